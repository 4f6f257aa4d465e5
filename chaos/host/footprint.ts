import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { readdirSync } from "node:fs"
import { median } from "../../bench/figures.ts"
import { megabytes } from "../../bench/process.ts"
import { bytesSent } from "../../bench/traffic.ts"
import { type JobProject, objectiveIn } from "../../test/support/jobs.ts"
import { Stage } from "../../test/support/stage.ts"

export type Footprint = Readonly<Record<keyof typeof MOST_GROWTH, number>>

/** What is kept of each step adds up, so the database is compared step for step. */
const MOST_GROWTH = {
  "kB sent for a step": 1.2,
  "MB of memory": 1.3,
  "open files": 1.3,
  "loaded projects": 1,
  "kB of database for a step": 1.2,
  "MB of other data": 1.2,
}

/** A step that a kill or a landing cut short repeats requests, which is no growth. So, the median. */
function bytesForAStep({ requests }: JobProject, titles: ReadonlyArray<string>): number {
  const sent = titles.map((title) => requests.filter((it) => objectiveIn(it).endsWith(title)))
  assert.ok(sent.every(({ length }) => length > 0))
  return median(sent.map(bytesSent))
}

/** How things stand after `step`, with the cost of the steps that have the `recent` titles. */
export async function footprintOf(work: JobProject, step: number, recent: ReadonlyArray<string>) {
  const { stage } = work
  assert.ok(stage instanceof Stage)
  const { host } = stage
  const [{ bytes }] = stage.sql(
    "SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size",
  )
  const du = ["-sk", "--exclude=steward.db*", "--exclude=snapshots", host.dataDirectory]
  const loaded: unknown[] = await host.api("GET", "/api/debug/location")
  // The step under way has one, and the step before it may not have lost its own yet.
  assert.ok(readdirSync(`${host.dataDirectory}/snapshots`).length <= 2, "Snapshots pile up")
  assert.match(work.git("count-objects", "--verbose"), /^packs: 0$/m, "Packs pile up")
  return {
    "kB sent for a step": bytesForAStep(work, recent) / 1000,
    "MB of memory": megabytes(host, "VmRSS"),
    "open files": readdirSync(`/proc/${host.pid}/fd`).length,
    "loaded projects": loaded.length,
    "kB of database for a step": Number(bytes) / step / 1000,
    "MB of other data": Number.parseInt(execFileSync("du", du, { encoding: "utf8" })) / 1000,
  } satisfies Footprint
}

export function compare(early: Footprint, late: Footprint): string[] {
  const lines = Object.entries(MOST_GROWTH).map(([key, most]) => {
    const name = key as keyof Footprint
    const line = `${name}: ${early[name].toFixed(1)}, then ${late[name].toFixed(1)}`
    return late[name] <= early[name] * most ? line : `${line}, which is NOT FLAT`
  })
  assert.doesNotMatch(lines.join("\n"), /NOT FLAT/)
  return lines
}
