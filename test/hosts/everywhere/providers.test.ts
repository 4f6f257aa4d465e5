import { describe, expect, it } from "vitest"
import { askFirst, delivers, proceed } from "../../support/botStage.ts"
import { approve, call, claim, say, steps } from "../../support/model.ts"
import { endWait, expectWaitForReset, rateLimit, RESET } from "../../support/providers/limits.ts"
import { delegate, toolResults } from "../../support/scripts.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { until } from "../../support/wait.ts"
import { onRelease, release } from "../release.ts"

// What holds of limits and of almost-right answers, with the host's own retries on.
const bots = useBotStage(onRelease)
const { stage } = bots

describe.concurrent("a goal", () => {
  it("takes over from the host's retries when the worker meets a long limit", async () => {
    const session = await stage.chat({ worker: steps(rateLimit, claim()) })
    await session.goal("Fix the build")
    await expectWaitForReset(session)
    expect(session.requests()).toHaveLength(1)
    endWait(stage, session)
    expect((await session.settles("complete")).usage.turns).toBe(1)
  })

  it("has its claim judged after the reviewer's limit, with no new work", async () => {
    const session = await stage.chat({
      worker: steps(claim()),
      reviewer: steps(rateLimit, approve),
    })
    await session.goal("Fix the build")
    await expectWaitForReset(session)
    const worked = session.requests().length
    endWait(stage, session)
    await session.settles("complete")
    expect(session.requests()).toHaveLength(worked)
    expect(session.requests("reviewer")).toHaveLength(2)
  })

  it("is set, woken and approved by models that fill in blanks and think aloud", async () => {
    const blanks = { checks: [], max_turns: 0, max_tokens: null, max_minutes: 0 }
    const alarm = { duration_seconds: 0, at: "", cron: "0 9 1 1 *", until: "", note: null }
    const session = await stage.chat({
      worker: steps(
        call("set_alarm", alarm),
        call("set_goal", { objective: "Fix the build", ...blanks }),
        call("update_goal", { status: "complete", evidence: "Done.", reason: null }),
      ),
      reviewer: () => say("<think>\nverdict: rejected\n</think>\nVerdict: Approve"),
    })
    await session.prompt("Set a goal")
    expect((await session.settles("complete")).limits.turns).toBe(50)
    expect(toolResults(session)[0]).toContain("Alarm set")
    expect(session.requests("reviewer")).toHaveLength(1)
  })

  it("is not approved by a reviewer whose server cut the prompt", async () => {
    const session = await stage.chat({
      worker: steps(claim()),
      reviewer: () => ({ ...approve, usage: { input: 1024 } }),
    })
    const goal = await session.pursue("Do all of it. ".repeat(600), "paused", "verifier-error")
    expect(goal.detail).toContain("read only 1,024 tokens")
  })
})

it("has the bot wait out a limit at triage, and charges what triage then used", async () => {
  const project = await bots.project({
    config: { maxAttempts: 1 },
    triage: steps(rateLimit, { ...proceed(), usage: { input: 100_000, output: 0 } }),
    worker: steps(...delivers("a.txt")),
  })
  const issue = await project.mention()
  await until("the wait", () => project.row(issue)?.problem)
  expect(project.row(issue)).toMatchObject({ attempts: 0 })
  expect(Number(project.row(issue)?.wakeAt) / 1000).toBeCloseTo(RESET, -2.5)

  stage.sql("UPDATE tasks SET wakeAt = 0, revision = revision + 1")
  await project.scan()
  await project.reaches(issue, "idle")
  const [bot] = stage.sql("SELECT spent FROM bots")
  const { tokens, cost } = JSON.parse(String(bot?.spent))
  expect(tokens).toBeGreaterThan(100_000)
  expect(cost).toBeCloseTo(0.1)

  for (const { sessionID, tools } of project.requests("triage")) {
    expect(tools).toEqual([])
    expect(sessionID).toMatch(/^ses_/)
  }
})

describe.runIf(release === "2.2")("on OpenCode 2.2, Steward", () => {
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
    const sessions = await stage.host.api(
      "GET",
      `/api/session?directory=${project.clone.directory}`,
    )
    expect(sessions.data).toEqual([])
  })
})
