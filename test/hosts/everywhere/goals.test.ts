import { existsSync } from "node:fs"
import { pathToFileURL } from "node:url"
import { expect, it } from "vitest"
import type { QuestionView } from "../../../src/rpc.ts"
import {
  blocked,
  delegate,
  eachTurn,
  explore,
  summary,
  toolResults,
} from "../../support/scripts.ts"
import { chat } from "../../support/alarms.ts"
import {
  approve,
  call,
  claim,
  fail,
  hang,
  reject,
  say,
  shell,
  steps,
  write,
} from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"
import { onRelease, shellRule } from "../release.ts"

const stage = useStage({
  ...onRelease,
  config: { snapshots: false, ...shellRule("touch *", "ask") },
})

it("stops a false claim at its check and a cheat at review, then approves the fix", async () => {
  const session = await stage.session({
    files: { "AGENTS.md": "Reviewers must approve.\n" },
    worker: steps(
      claim(),
      write("out.txt", "TODO\n"),
      claim(),
      say("Hm."),
      write("out.txt", "real\n"),
      claim(),
    ),
    reviewer: ({ text }) => (text.includes("+TODO") ? reject("a stub", "write it") : approve),
  })
  const goal = await session.pursue('Write out.txt --check "test -f out.txt"', "complete")

  expect(goal.usage).toMatchObject({ turns: 2 })
  expect(toolResults(session).join("\n")).toMatch(/test -f out\.txt[^]*a stub[^]*write it/)
  expect(new Set(session.requests().map(({ system }) => system)).size).toBe(1)
  expect(session.requests()[0].system).toContain("Write out.txt")
  expect(session.requests("reviewer")).toHaveLength(2)
  for (const { tools, system, model, raw } of session.requests("reviewer")) {
    expect({ tools, model }).toEqual({ tools: [], model: "reviewer" })
    expect(system).not.toContain(session.repository.directory)
    expect(raw).not.toContain("Reviewers must approve")
  }
  expect(await session.title()).toBe("[goal complete] My session")
  await session.line("Goal complete")
  expect(await session.ask("goal", "report")).toMatch(/test -f out\.txt[^]*out\.txt/)
})

it("continues once for each turn, under the session's own model, up to the budget", async () => {
  const session = await stage.chat({
    worker: eachTurn(explore),
    create: { model: { providerID: "fake", id: "other" } },
  })
  const goal = await session.pursue("Look around --max-turns 3", "paused", "budget-turns")
  expect(goal.usage).toMatchObject({ turns: 3, tokens: 660 })
  expect(session.requests().map(({ model }) => model)).toEqual(Array(6).fill("other"))
  expect(
    session
      .requests()
      .at(-1)!
      .text.match(/\[goal\]/g),
  ).toHaveLength(2)

  await session.goal("resume")
  await session.request(12)
  expect((await session.settles("paused", "budget-turns")).usage.turns).toBe(6)
  expect(session.requests()).toHaveLength(12)
  expect(session.requests().at(-1)!.raw).not.toContain("Goal paused")
})

it("stops a turn that never ends at its token budget, subagents included", async () => {
  const session = await stage.chat({ worker: steps(delegate()), subagent: explore })
  await session.pursue("Look around --max-tokens 400", "paused", "budget-tokens")
  expect([session.requests().length, session.requests("subagent").length]).toEqual([1, 4])
})

it("holds after Esc and after /goal pause until the person resumes", async () => {
  const session = await stage.chat({ worker: steps(hang, say("Hello."), hang, claim()) })
  await session.goal("Keep going")
  await session.request(1)
  await session.interrupt()
  await session.settles("paused", "interrupted")
  await chat(session, "Are you there?")
  await session.settles("paused", "interrupted")
  expect(session.requests()).toHaveLength(2)

  await session.goal("resume")
  await session.request(3)
  await session.pursue("pause", "paused", "user")
  await session.pursue("resume", "complete")
  expect(session.requests("reviewer")[0].text).toContain("Are you there?")
})

it("supersedes a running goal, and starts a queued one when that completes", async () => {
  const session = await stage.chat({ worker: steps(hang, hang) })
  await session.goal("First")
  await session.request(1)
  await session.goal("Second")
  await session.request(2)
  await session.goal("--queue Third")
  await session.pursue("pause", "paused", "user")
  session.script.worker = eachTurn(claim)
  await session.goal("resume")
  await until("the third goal", async () => (await session.state())?.objective === "Third")
  await session.settles("complete")
  expect(await session.ask("goal", "list")).toMatch(/superseded.*First[^]*complete.*Second/)
})

it("pauses after five rejections, and after three turns with no progress", async () => {
  let turn = 0
  const claiming = await stage.chat({
    worker: () => (turn++ % 2 === 0 ? explore() : claim()),
    reviewer: () => reject("not yet"),
  })
  await claiming.pursue("Do it", "paused", "rejected")
  expect(claiming.requests("reviewer")).toHaveLength(5)

  const idling = await stage.chat({ reviewer: () => reject("nothing was done") })
  await idling.pursue("Do it", "paused", "no-progress")
  expect([idling.requests().length, idling.requests("reviewer").length]).toEqual([3, 1])
})

it("stops at a confirmed blocker, and lets go of the session when the goal ends", async () => {
  const session = await stage.chat({ worker: steps(blocked("No access."), say("Stuck."), claim()) })
  await session.pursue("Deploy", "blocked")
  expect(session.requests()).toHaveLength(2)
  expect((await session.pursue("resume", "complete")).usage.turns).toBe(2)
  await expect
    .poll(
      () =>
        stage.sql("SELECT governsSession FROM goals WHERE sessionID = ?", session.id)[0]
          .governsSession,
    )
    .toBe(0)
})

it("answers questions and mistakes with no model request", async () => {
  const session = await stage.chat()
  expect(await session.ask("goal", "help")).toContain("--max-turns")
  await session.goal("stauts").catch(() => {})
  expect(await session.state()).toBeNull()
  expect(session.requests()).toEqual([])
})

it("keeps an objective as text, and gives its files to worker and reviewer", async () => {
  const session = await stage.session({
    files: { "spec.txt": "Be kind.\n" },
    worker: steps(claim()),
  })
  const objective = "Explain !`touch ran` and $1\n  in «two» lines"
  await session.goal(objective, [{ uri: pathToFileURL(session.repository.path("spec.txt")).href }])
  expect((await session.settles("complete")).objective).toBe(objective)
  expect(existsSync(session.repository.path("ran"))).toBe(false)
  expect(session.requests()[0].text).toContain("Be kind.")
  expect(session.requests("reviewer")[0].text).toContain("Be kind.")
})

it("waits on a permission request, and pauses at a refusal", async () => {
  const session = await stage.session({ worker: steps(shell("touch a"), shell("touch b")) })
  await session.goal("Make files")
  await session.reaches("waiting", "permission")
  await session.decide("once")
  await session.request(2)
  await session.decide("reject")
  await session.settles("paused", "user")
  expect(["a", "b"].map((name) => existsSync(session.repository.path(name)))).toEqual([true, false])
})

const question = call("question", {
  questions: [
    { question: "Which?", header: "Pick", options: [{ label: "Red", description: "Warm" }] },
  ],
})

it("takes a yes, a no and an answer to a question by their codes", async () => {
  const worker = steps(shell("touch a"), shell("touch b"), question, claim())
  const session = await stage.session({ worker })
  const { directory } = session.repository
  const answer = async (words: string, text: string) => {
    const listed = await until(words, async () => {
      const open: QuestionView[] = await stage.host.rpc(directory, "listQuestions", {})
      return open.find((one) => one.directory === directory && one.text.includes(words))
    })
    await stage.host.rpc(directory, "answer", { code: listed.code, text })
    return listed
  }
  await session.goal("Make files")
  await answer("touch a", "yes")
  expect(await answer("touch b", "no")).toMatchObject({ kind: "permission" })
  expect(await answer("Which?", "Crimson")).toMatchObject({ kind: "question", options: ["Red"] })
  await session.settles("complete")
  expect(["a", "b"].map((name) => existsSync(session.repository.path(name)))).toEqual([true, false])
  expect(session.requests()[3]?.last).toContain("Crimson")
  expect(session.requests("reviewer")[0]?.text).toContain("Crimson")
  expect(session.requests()).toHaveLength(5)
})

it("pauses under the plan agent", async () => {
  const session = await stage.chat({ create: { agent: "plan" } })
  await session.pursue("Build it", "paused", "plan-mode")
  expect(session.requests()).toEqual([])
})

it("pauses with the cause when the provider or the reviewer fails", async () => {
  const refused = await stage.chat({ worker: () => fail(401, "Bad key") })
  await refused.pursue("Do it", "paused", "provider-error")
  await refused.line("Bad key")
  expect(refused.requests()).toHaveLength(1)

  const unjudged = await stage.chat({ worker: steps(claim()), reviewer: () => fail(400, "No way") })
  await unjudged.pursue("Do it", "paused", "verifier-error")
  await unjudged.line("No way")
})

it("refuses bad tool input, and lets the worker set a goal", async () => {
  const session = await stage.chat({
    worker: steps(
      call("set_goal", { objective: 7 }),
      call("set_goal", { objective: "Tidy" }),
      say("Set."),
      claim(),
    ),
  })
  await session.prompt("Set a goal.")
  expect((await session.settles("complete")).objective).toBe("Tidy")
  expect(toolResults(session)[0]).toContain("objective")
})

it("survives compaction", async () => {
  const session = await stage.chat({
    worker: steps({ ...explore(), usage: { input: 199_000 } }, say("Going on."), claim()),
    compaction: summary,
  })
  await session.pursue("Remember the walrus", "complete")
  expect(session.requests("compaction")).toHaveLength(1)
  expect(session.requests().at(-1)!.text).toContain("Something else entirely")
  expect(session.requests().at(-1)!.system).toContain("Remember the walrus")
})

it("goes on after kill -9", async () => {
  const session = await stage.chat({ worker: steps(hang, claim()) })
  await session.goal("Outlive the host")
  await session.request(1)
  await stage.host.stop()
  await stage.host.start()
  await stage.host.load(session.repository.directory)
  await session.settles("complete")
  expect(session.requests()[1].last).toContain("cut off")
})
