import { expect, it } from "vitest"
import { askFirst } from "../../support/botStage.ts"
import { steps } from "../../support/model.ts"
import { expectWaitForReset, rateLimit } from "../../support/providers/limits.ts"
import { providerSuite } from "../../support/providers/suite.ts"
import { delegate } from "../../support/scripts.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { until } from "../../support/wait.ts"

const bots = useBotStage()
const { stage } = bots

providerSuite(bots)

it("does not let a goal's subagent sit through a long limit", async () => {
  const session = await stage.chat({ worker: steps(delegate(), rateLimit), subagent: rateLimit })
  await session.goal("Fix the build")
  await expectWaitForReset(session)
  expect(session.requests("subagent")).toHaveLength(1)
})

it("removes the session in which the bot asked its question", async () => {
  const project = await bots.project({ triage: () => askFirst("Which thing?") })
  const issue = await project.mention()
  await until("the question", () => project.posts(issue).join().includes("Which thing?"))
  const sessions = await stage.host.api("GET", `/api/session?directory=${project.clone.directory}`)
  expect(sessions.data).toEqual([])
})
