import { mkdtempSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { playOn } from "../../../chaos/simulated/run.ts"
import { NOT_MERGED } from "../../../src/domain/bot/blockers.ts"
import { Phase } from "../../../src/domain/bot/Task.ts"
import { contents } from "../../stored/contents.ts"
import { releasedMoments } from "../../stored/phases.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const moments = releasedMoments()

it("keeps a released task in every phase", () => {
  expect(new Set(moments.map(({ phase }) => phase))).toEqual(new Set(Phase.literals))
})

it.each(moments)("takes a released task on to its merge from: $name", async (moment) => {
  const { judge, forge, trace } = await playOn(moment)
  expect(judge.violation, trace.join("\n")).toBeUndefined()
  expect(forge.pulls).toMatchObject([{ isMerged: true }])
})

/** Opens a released task in its second round, after setting one value in a JSON column. */
function openWith(column: string, path: string, value: string) {
  const { database } = moments.find(({ name }) => name.startsWith("working, round 2"))!
  const directory = mkdtempSync(join(scratch, "released-"))
  using released = new DatabaseSync(join(directory, "steward.db"))
  released.exec(database.join(";"))
  released.prepare(`UPDATE tasks SET ${column} = json_set(${column}, ?, ?)`).run(path, value)
  return contents(directory)
}

const ADDED_SINCE = /^(unverified|draft|hold-label|checks-stalled|behind|protected|queued)$/

it.each(Object.entries(NOT_MERGED).filter(([name]) => !ADDED_SINCE.test(name)))(
  "reads a released pull request's %s",
  async (name, sentence) => {
    const { tasks } = await openWith("pull", "$.holdup", sentence)
    expect(tasks[0]?.pull?.mergeBlocker).toBe(name)
  },
)

it("keeps the failing checks' output for the reviewer of a released round", async () => {
  const output = `It's "red" 目标\n{"a": 1}`
  const { goals } = await openWith("round", "$.output", output)
  expect(goals.map(({ goal }) => goal?.parent?.ciOutput)).toEqual([undefined, output])
})
