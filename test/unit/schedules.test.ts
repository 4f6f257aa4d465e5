import { beforeAll, expect, it } from "vitest"
import { makeSimulator, type Simulate } from "../../chaos/simulated/run.ts"
import { randomSchedule } from "../../chaos/simulated/stories.ts"

let simulate: Simulate
beforeAll(async () => void (simulate = await makeSimulator()), 60_000)

// Each is too rare for a short run of random schedules to meet. Holding a step back would move
// their faults to other moments.
it.each([
  ["a worker that the host resumes after its task was stopped", 10990],
  ["a worker whose closing request comes after the stop", 14582],
  ["a worker whose question crosses the stop", 15582],
  ["a /retry while a post waits out an outage", 14632],
  ["a wish that comes while a job's worktree is being loaded", 15399],
  ["a discard whose first try at committing an approved step fails", 13635],
  ["a discard whose every try at committing an approved step fails", 18980],
  ["a step that is approved just as a landing sets it aside", 33212],
])("keeps its promises through %s", async (_, seed) => {
  const { violation, trace } = await simulate({ ...randomSchedule(seed), holdsLastStep: false })
  expect(violation, trace.join("\n")).toBeUndefined()
})
