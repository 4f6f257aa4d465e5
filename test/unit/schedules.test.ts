import { beforeAll, expect, it } from "vitest"
import { makeSimulator, type Simulate } from "../../chaos/simulated/run.ts"
import { randomSchedule } from "../../chaos/simulated/stories.ts"

let simulate: Simulate
beforeAll(async () => void (simulate = await makeSimulator()), 60_000)

// Each is too rare for a short run of random schedules to meet. The last column is as it was
// when the seed failed, since holding a step back moves the faults to other moments.
it.each([
  ["a worker that the host resumes after its task was stopped", 10990, false],
  ["a worker whose closing request comes after the stop", 14582, false],
  ["a worker whose question crosses the stop", 15582, false],
  ["a /retry while a post waits out an outage", 14632, false],
  ["a wish that comes while a job's worktree is being loaded", 15399, false],
  ["a discard whose first try at committing an approved step fails", 13635, false],
  ["a discard whose every try at committing an approved step fails", 18980, false],
  ["a step that is approved just as a landing sets it aside", 33212, false],
  ["a step that is added to the plan while a complete job is being landed", 6882, true],
])("keeps its promises through %s", async (_, seed, holdsLastStep) => {
  const { violation, trace } = await simulate({ ...randomSchedule(seed), holdsLastStep })
  expect(violation, trace.join("\n")).toBeUndefined()
})
