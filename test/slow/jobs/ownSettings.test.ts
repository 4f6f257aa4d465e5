import { Layer, Result, Struct } from "effect"
import { expect, it, onTestFinished } from "vitest"
import { type Configuration, parseOptions } from "../../../src/domain/options.ts"
import { Settings } from "../../../src/services/Settings.ts"
import { JobProject, writes } from "../../support/jobs.ts"
import { steps } from "../../support/model.ts"
import { SimulatedStage } from "../../support/simulatedStage.ts"

it("keeps a goal's snapshots under settings that were written before keepDays", async () => {
  const released = Struct.omit(Result.getOrThrow(parseOptions({})), ["keepDays", "rehearse"])
  const settings = Layer.succeed(Settings, released as Configuration)
  const stage = await new SimulatedStage({ settings }).start()
  onTestFinished(() => stage.dispose())
  const project = await new JobProject(stage).open({ worker: steps(...writes("a.txt")) })

  await project.session.command("goal", "Write a.txt")
  await project.line("Goal complete")

  expect((await project.rpc("diffGoal")).patch).toContain("+a.txt")
})
