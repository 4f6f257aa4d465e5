import { expect, it } from "vitest"
import { delivers, proceed, runs } from "../../support/botStage.ts"
import { call, claim, fail, say, steps } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

it("waits out an outage of the provider and of GitHub, whatever maxAttempts is", async () => {
  const project = await bots.project({
    config: { maxAttempts: 1 },
    triage: steps(fail(503, "Unavailable"), proceed()),
    worker: runs(delivers("a")),
  })
  project.hosted.failNext("POST /pulls")
  const { issue } = await project.published()
  expect(project.requests("triage")).toHaveLength(2)
  expect(project.hosted.requests("POST /pulls")).toHaveLength(2)
  expect(project.kinds(issue)).toEqual(["ack", "result"])
})

it("says once that a mention waits for tomorrow's budget, and takes it up then", async () => {
  const project = await bots.project({
    config: { dailyBudget: { tokens: 50_000 } },
    worker: runs(delivers("a"), delivers("b")),
  })
  const { issue, pull } = await project.published()
  bots.stage.sql("UPDATE bots SET spent = json_set(spent, '$.tokens', 60000)")
  for (const text of ["@opencodebot add b", "@opencodebot hello?"]) await project.reply(pull, text)
  await project.reaches(issue, "idle", 1)
  expect(project.posts(pull)).toEqual([expect.stringContaining("tomorrow")])

  bots.stage.sql("UPDATE bots SET spent = json_set(spent, '$.day', 'yesterday')")
  await project.scan()
  await project.reaches(issue, "idle", 2)
})

it("has a task that wakes wait for a slot before its next request", async () => {
  const release = Promise.withResolvers<void>()
  const project = await bots.project({
    config: { concurrency: 1 },
    worker: runs(
      [call("set_alarm", { duration_seconds: 3600 }), say("Later."), ...delivers("a")],
      [async () => (await release.promise, claim("Nothing to do.")), say("Done.")],
    ),
  })
  const sleeper = await project.mention()
  await project.reaches(sleeper, "sleeping")
  const other = await project.mention()
  await project.request(3)
  bots.stage.sql("UPDATE alarms SET dueAt = ?", Date.now())
  await project.reaches(sleeper, "queued")
  expect(project.requests("worker")).toHaveLength(3)

  release.resolve()
  await project.reaches(other, "idle")
  expect((await project.reaches(sleeper, "idle")).sessions).toHaveLength(1)
})
