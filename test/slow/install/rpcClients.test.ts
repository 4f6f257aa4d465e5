import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import type { Notice, Overview } from "../../../src/rpc.ts"
import { askFirst, delivers } from "../../support/botStage.ts"
import { call, claim, hang, reject, say, steps, write } from "../../support/model.ts"
import type { Repository } from "../../support/repository.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { until } from "../../support/wait.ts"

const bots = useBotStage({
  options: {
    reviewer: { model: "fake/reviewer" },
    notify: ["sh", "-c", "env > .git/notify.env; cat >> .git/notices"],
  },
})
const { stage } = bots

/** Waits for the notify command to have run `count` times in a project. */
const notified = (project: Repository, count: number): Promise<Notice[]> =>
  until(`${count} notices`, () => {
    const text = readFileSync(project.path(".git/notices"), { encoding: "utf8", flag: "a+" })
    const lines = text.split("\n").slice(0, -1)
    return lines.length >= count && lines.map((line) => JSON.parse(line))
  })

test("a goal's end reaches clients and the notify command, which gets no secret", async () => {
  const session = await stage.session({ worker: steps(write("a.txt", "a"), claim(), say("Done.")) })
  const events = stage.host.events()
  await events.next()
  const goal = await session.pursue('Write a.txt --check "test -f a.txt"', "complete")

  const types = new Set<string>()
  let notice: Notice | undefined
  for await (const { type, data } of events) {
    types.add(type)
    if (type === "rpc.steward.notice") notice = data
    if (notice && types.has("rpc.steward.changed")) break
  }
  expect(notice).toEqual({
    kind: "goal-complete",
    title: "Goal complete: Write a.txt",
    message: "The evidence shows it.",
    directory: session.repository.directory,
    sessionID: session.id,
    goalID: goal.id,
    issue: null,
    at: expect.any(String),
  })
  expect(await notified(session.repository, 1)).toEqual([notice])
  const environment = readFileSync(session.repository.path(".git/notify.env"), "utf8")
  expect(environment).toContain("HOME=")
  expect(environment).not.toContain(stage.host.env.GITHUB_TOKEN)
  expect(environment).not.toContain(stage.host.env.OPENCODE_PASSWORD)
})

test("overview and report cover this project, or all", async () => {
  const other = await stage.session({ worker: steps(write("a.txt", "a"), claim(), say("Done.")) })
  const finished = await other.pursue("Write a.txt", "complete")
  const session = await stage.session({
    worker: steps(claim(), call("set_alarm", { duration_seconds: 3600 }), say("Asleep.")),
    reviewer: () => reject("Half done", "the other half"),
  })
  const { directory } = session.repository
  const rpc = (method: string, input = {}) => stage.host.rpc(directory, method, input)
  await expect(rpc("report")).rejects.toThrow("This project has no goal yet.")
  const goal = await session.pursue("Do both halves --check true", "waiting", "alarm")

  expect(await rpc("overview")).toMatchObject({
    goals: [
      {
        id: goal.id,
        directory,
        lastReview: {
          verdict: "rejected",
          reason: "Half done",
          unmet: ["the other half"],
          checks: [{ command: "true", exitCode: 0 }],
        },
      },
    ],
    alarms: [{ sessionID: session.id, directory }],
    tasks: [],
    bots: [{ directory, state: "off", problem: null, lastScanAt: null }],
  })
  const listed = async () => ((await rpc("overview", { all: true })) as Overview).goals
  expect(await listed()).toContainEqual(finished)
  stage.sql("UPDATE goals SET updatedAt = 1 WHERE id IN (?, ?)", finished.id, goal.id)
  expect((await listed()).map(({ id }) => id)).toContain(goal.id)
  expect((await listed()).map(({ id }) => id)).not.toContain(finished.id)

  expect((await rpc("report")).markdown).toContain("## Objective\nDo both halves")
  expect((await rpc("report", { sessionID: other.id })).goal.id).toBe(finished.id)
  expect((await rpc("report", { goalID: finished.id.slice(0, 8) })).goal.id).toBe(finished.id)
  await expect(rpc("report", { goalID: "" })).rejects.toThrow("More than one goal")
  await expect(rpc("report", { goalID: "%" })).rejects.toThrow("No goal's id starts with")
  await expect(rpc("steerBot", { action: "pause" })).rejects.toThrow("This project has no bot")
})

test("the bot and its tasks are steered, and each notice comes once", async () => {
  const project = await bots.project({
    triage: steps(askFirst("Which one?"), say('{"decision":"proceed","comment":"Yes."}')),
    worker: hang,
  })
  const issue = await project.mention()
  await project.reaches(issue, "asking")
  await project.reply(issue, "The first.")
  await project.request(1)
  await project.reaches(issue, "working")
  await expect(project.rpc("steerTask", { issue, action: "retry" })).rejects.toThrow(
    "is working, so there is nothing to retry",
  )
  await project.rpc("steerTask", { issue, action: "stop" })
  await project.reaches(issue, "blocked")
  project.script.worker = steps(...delivers("a.txt"))
  await project.rpc("steerTask", { issue, action: "retry" })
  await project.reaches(issue, "idle")

  expect(await notified(project.clone, 3)).toMatchObject([
    { kind: "task-question", issue, message: "Which one?", sessionID: null },
    { kind: "task-blocked", issue },
    { kind: "task-complete", issue, directory: project.clone.directory },
  ])
  await project.rpc("steerBot", { action: "pause" })
  const overview: Overview = await project.rpc("overview")
  expect(overview.goals).toEqual([])
  expect(overview.bots).toMatchObject([{ state: "paused", lastScanAt: expect.any(String) }])
  expect(overview.tasks[0]?.usage.tokens).toBeGreaterThanOrEqual(330)
  expect(await project.rpc("steerBot", { action: "resume" })).toEqual({ problem: null })
  expect((await project.rpc("overview")).bots[0].state).toBe("running")
})
