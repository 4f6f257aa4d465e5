import { expect, it } from "vitest"
import type { Finding } from "../../../src/domain/Finding.ts"
import { setAlarm } from "../../support/alarms.ts"
import { delivers } from "../../support/botStage.ts"
import { approve, claim, hang, reject, say, steps, write } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { until } from "../../support/wait.ts"
import { onRelease, release } from "../release.ts"
import { steward } from "../steward.ts"

const bots = useBotStage(onRelease)
const { stage } = bots

const run = ({ directory }: Repository, ...args: string[]) =>
  steward(stage.host, directory, ...args).ended

it("examines, steers and shows the bot", async () => {
  const project = await bots.project({ worker: steps(...delivers("a.txt")) })
  const { clone } = project
  const { findings }: { findings: Finding[] } = JSON.parse(
    (await run(clone, "doctor", "--json")).out,
  )
  expect(Object.fromEntries(findings.map(({ name, status }) => [name, status]))).toMatchObject({
    host: "ok",
    plugin: "ok",
    reviewer: "ok",
    "reviewer tools": release === "1.19" ? "skipped" : "ok",
    database: "ok",
    config: "ok",
    token: "ok",
  })
  expect(stage.model.requests).toEqual([])

  expect(await run(clone, "pause")).toMatchObject({ code: 0 })
  const issue = project.hosted.openIssue("@opencodebot please do the thing")
  expect(await run(clone, "resume")).toMatchObject({ code: 0, out: "Scans are on.\n" })
  await project.reaches(issue, "idle")
  const [status, up, retry] = await Promise.all([
    run(clone, "status"),
    run(clone, "up"),
    run(clone, "retry", "99"),
  ])
  expect(status.out).toMatch(/#1 +pull request open/)
  expect(up.out).toContain(`loaded  ${clone.directory}`)
  expect(retry).toMatchObject({ code: 1, err: expect.stringContaining("99") })
})

it("runs a goal through a sleep and a rejection, and prints its receipt", async () => {
  stage.fallback = {
    worker: steps(
      setAlarm({ duration_seconds: 1 }),
      say("Waiting."),
      write("a.txt", "one"),
      claim(),
      write("b.txt", "two"),
      claim(),
    ),
    reviewer: steps(reject("thin", "a second file"), approve),
  }
  const project = new Repository(stage.host.home)
  const ran = await run(
    project,
    "run",
    "Write",
    "--check",
    "test -f a.txt",
    "--model",
    "fake/other",
  )

  expect(ran).toMatchObject({ code: 0, out: expect.stringMatching(/^Goal complete\./) })
  expect(ran.err).toMatch(/alarm fired[^]* write \S*a\.txt/)
  expect(stage.model.requests.findLast(({ role }) => role === "worker")?.model).toBe("other")
  expect((await run(project, "report")).out).toContain("- test -f a.txt: exit 0")
})

it("pauses its goal when it is cancelled", async () => {
  stage.fallback = { worker: hang }
  const before = stage.model.requests.length
  const { directory } = new Repository(stage.host.home)
  const { child, ended } = steward(stage.host, directory, "run", "Go on and on")
  const { sessionID } = await until("the worker", () => stage.model.requests[before], 60_000)
  child.kill("SIGTERM")

  expect((await ended).code).toBe(130)
  const goal = await stage.host.rpc(directory, "getGoal", { sessionID })
  expect(goal).toMatchObject({ status: "paused", reason: "user" })
})
