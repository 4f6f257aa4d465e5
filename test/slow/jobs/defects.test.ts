import { afterAll, beforeAll, expect, it } from "vitest"
import { Prompts } from "../../../src/services/Prompts.ts"
import { withMethods } from "../../../src/testing/index.ts"
import { JobProject, writes } from "../../support/jobs.ts"
import { steps } from "../../support/model.ts"
import { SimulatedStage } from "../../support/simulatedStage.ts"

let isBroken = true
const stage = new SimulatedStage({
  prompts: withMethods(Prompts, (base) => ({
    render: (name, values) => {
      if (isBroken && name === "job/worktree") throw new Error("Out of ink")
      return base.render(name, values)
    },
  })),
})
beforeAll(() => stage.start())
afterAll(() => stage.dispose())

it("pauses a job that meets a defect, says why, and goes on after a resume", async () => {
  const work = await new JobProject(stage).open({ worker: steps(...writes("a.txt")) })
  const job = await work.pursue("--worktree Add a", "paused", "job-error")
  expect(await work.line("paused")).toContain("Out of ink")

  isBroken = false
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
})
