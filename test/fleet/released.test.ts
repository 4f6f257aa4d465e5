import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { playOn } from "../../chaos/simulated/run.ts"
import { SharedDatabase } from "../../chaos/simulated/SharedDatabase.ts"
import type { ForgeKey } from "../../src/domain/bot/Task.ts"
import { MIGRATIONS } from "../../src/layers/postgres/migrations.ts"
import { contents, sharedContents, written } from "../stored/contents.ts"
import { releasedMoments } from "../stored/phases.ts"
import { useScratch } from "../support/workspace.ts"
import { usePostgres } from "./postgres.ts"
import { newDirectory, openStorage } from "./stores.ts"

const STORED = join(import.meta.dirname, "../stored")
const formats = readdirSync(STORED).filter((name) => name.startsWith("postgres-"))
const scratch = useScratch()
const postgres = usePostgres()

it.each(formats)("opens a database of %s whole", async (format) => {
  const copy = join(scratch, format)
  cpSync(join(STORED, format), copy, { recursive: true })
  const url = postgres.restore(readFileSync(join(copy, "dump.sql"), "utf8"))
  const { shared, own } = written(copy)
  expect(await sharedContents(copy, postgres, url)).toMatchObject(shared)
  expect(await contents(copy)).toMatchObject(own)
})

const isTaskRow = (statement: string) => statement.startsWith("INSERT INTO tasks ")

// The release wrote the same columns and values to both databases.
it.live.each(releasedMoments())("takes a released task on to its merge from: $name", (moment) =>
  Effect.gen(function* () {
    const url = postgres.restore(
      [
        readFileSync(join(STORED, "postgres-2/dump.sql"), "utf8"),
        "SET search_path = steward; DELETE FROM tasks;",
        moment.database.find(isTaskRow),
      ].join("\n"),
    )
    const database = moment.database.filter((statement) => !isTaskRow(statement))
    const directory = newDirectory(scratch)
    mkdirSync(directory)
    using own = new DatabaseSync(join(directory, "steward.db"))
    own.exec(database.join(";"))
    const { store, tasks } = yield* openStorage(directory, { STEWARD_DATABASE_URL: url })
    const task = yield* tasks.about("forge.invalid/1" as ForgeKey, 1)
    const shared = new SharedDatabase({ tasks, fleet: store.fleet! }, task!)

    const world = yield* Effect.promise(() => playOn({ ...moment, database }, shared))
    expect(world.judge.violation, world.trace.join("\n")).toBeUndefined()
    expect(world.forge.pulls).toMatchObject([{ isMerged: true }])
    expect(postgres.query(url, "SELECT phase FROM steward.tasks")).toEqual([["closed"]])
  }),
)

it("keeps a database of the current format, which test/stored/writePostgres.ts makes", () => {
  expect(formats).toContain(`postgres-${Object.keys(MIGRATIONS).length}`)
})
