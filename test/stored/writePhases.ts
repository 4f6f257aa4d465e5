// Has a release play the bot's stories in its own simulated world, and keeps the moments at which
// the task has just changed its state. Usage: writePhases.ts CHECKOUT RELEASE
import { writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { gzipSync } from "node:zlib"
import type { Disk } from "../../chaos/simulated/Disk.ts"
import { encode, type Moment } from "../../chaos/simulated/Moment.ts"
import type { World } from "../../chaos/simulated/World.ts"

const [checkout, release] = process.argv.slice(2)
const load = (name: string) => import(resolve(checkout!, "chaos/simulated", name))
const { Maintainer } = await load("Maintainer.ts")
const { Process } = await load("Process.ts")
const { plainSchedule } = await load("stories.ts")
const simulate = await (await load("run.ts")).makeSimulator()

function dump(disk: Disk): string[] {
  const parts = disk.read<{ type: string; name: string; sql: string }>(
    "SELECT * FROM sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY rowid",
  )
  return parts.flatMap(({ type, name, sql }) => {
    if (type !== "table") return [sql]
    const columns = disk
      .read<{ name: string }>(`SELECT name FROM pragma_table_info('${name}')`)
      .map((column) => `"${column.name}"`)
    const values = columns.map((column) => `quote(${column})`).join(" || ', ' || ")
    const rows = disk.read<{ row: string }>(`SELECT ${values} AS row FROM ${name}`)
    return [
      sql,
      ...rows.map(({ row }) => `INSERT INTO ${name} (${columns.join()}) VALUES (${row})`),
    ]
  })
}

const STATE = `SELECT phase, concat_ws(', ', phase, 'then ' || next, question ->> 'topic',
  'round ' || (round ->> 'number'), iif(parent IS NULL, NULL, 'based'),
  iif(round ->> 'commit' IS NULL, NULL, iif(pushed = round ->> 'commit', 'pushed', 'committed')),
  iif(pull IS NULL, NULL, 'with a pull request'), iif(outbox = '[]', NULL, 'with a post')) AS name
  FROM tasks`

const moments = new Map<string, string>()
let maintainer: Moment["maintainer"] = {}
let story = ""

const { look } = Maintainer.prototype
Maintainer.prototype.look = function () {
  maintainer = Object(this)
  look.call(this)
}
const { committed } = Process.prototype
Process.prototype.committed = function (tables: ReadonlySet<string>) {
  committed.call(this, tables)
  const world: World = this.world
  const { disk } = world.equipment
  const [state] = tables.has("tasks") ? disk.read<{ phase: string; name: string }>(STATE) : []
  // A reply that the maintainer has in mind is a function, which cannot be kept.
  if (state === undefined || moments.has(state.name) || maintainer["owed"]) return
  const { names, quirks, files, forge, judge } = Object(world)
  const sessions = [...world.sessions.values()]
  const { elapsed } = world.timeline
  const rest = { elapsed, names, quirks, sessions, files, forge, judge, maintainer }
  moments.set(state.name, encode({ ...state, story, database: dump(disk), ...rest }))
}

for (story of ["bot", "stop"]) {
  const schedule = plainSchedule(story)
  // A worker that sleeps is still there to be stopped.
  if (story === "stop") schedule.story.quirks = ["once", "once", "once"]
  const { violation } = await simulate(schedule)
  if (violation) throw new Error(violation.detail)
}
const target = join(import.meta.dirname, `phases-${release}.json.gz`)
// Fails if the release has its fixture, which must never be written again.
writeFileSync(target, gzipSync(`[${[...moments.values()].join()}]`), { flag: "wx" })
console.log([...moments.keys()].join("\n"))
