import { expect, it } from "vitest"
import { playOn } from "../../../chaos/simulated/run.ts"
import { Phase } from "../../../src/domain/bot/Task.ts"
import { releasedMoments } from "../../stored/phases.ts"

const moments = releasedMoments()

it("keeps a released task in every phase", () => {
  expect(new Set(moments.map(({ phase }) => phase))).toEqual(new Set(Phase.literals))
})

it.each(moments)("takes a released task on to its merge from: $name", async (moment) => {
  const { judge, forge, trace } = await playOn(moment)
  expect(judge.violation, trace.join("\n")).toBeUndefined()
  expect(forge.pulls).toMatchObject([{ isMerged: true }])
})
