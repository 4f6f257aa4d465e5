import { expect, it } from "vitest"
import { delivers, intent, runs } from "../../support/botStage.ts"
import { approve, call } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

it("spares the round for a thank-you, and merges past neither a hold label nor a stop", async () => {
  const project = await bots.project({ worker: runs(delivers("a")), intent: () => intent("none") })
  const { hosted } = project
  const { issue, pull } = await project.published()
  await project.reply(pull, "Thanks!")
  expect(await project.reaches(issue, "idle")).toMatchObject({ round: 1 })
  expect(project.requests("intent")[0]!.text).toContain("Thanks!")
  expect(project.posts(pull)).toEqual([])

  hosted.label(pull, "DO-NOT-MERGE")
  hosted.setCheck(pull, "ci", "success")
  await project.reply(pull, "/merge")
  await project.reaches(issue, "idle")
  expect(project.posts(pull).at(-1)).toContain("label")

  await project.reply(pull, "/stop")
  hosted.unlabel(pull, "DO-NOT-MERGE")
  await project.reply(pull, "/retry")
  await project.scan()
  await project.reaches(issue, "idle")
  expect(hosted.pull(pull).state).toBe("open")
})

it("publishes nothing after words that mean stop, even if the work is approved meanwhile", async () => {
  const project = await bots.project({
    worker: runs(delivers("a")),
    intent: () => intent("stop"),
    reviewer: async () => (await project.reply(1, "Leave this, I will do it by hand"), approve),
  })
  await project.reaches(await project.mention(), "blocked")
  expect(project.hosted.branches()).toEqual(["main"])
})

it("lets no request through from a stopped task's session that the host resumes", async () => {
  const project = await bots.project({ worker: runs([call("ask_issue", { question: "Why?" })]) })
  const issue = await project.mention()
  await project.reaches(issue, "asking")
  await project.reply(issue, "/stop")
  await project.reaches(issue, "blocked")

  const before = project.requests("worker")
  await bots.stage.resume(before.at(-1)!.sessionID)
  expect(project.requests("worker")).toHaveLength(before.length)
})
