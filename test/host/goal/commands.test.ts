import { describe, expect, it } from "vitest"
import { claim, hang, held, say, steps, write } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"
import { eachTurn, explore, sleep, summary, QUICK } from "../../support/scripts.ts"

const stage = useStage({ config: QUICK })

describe.concurrent("/goal", () => {
  it("gives store, worker and reviewer the same 100,000 characters", async () => {
    const objective = `Fix "it" $& $1 {{tag}} 'ünï' 目标\n\n\tmake ls --color work\n`
      .repeat(3000)
      .slice(0, 99_999)
      .concat(".")
    const session = await stage.chat({ worker: steps(claim()) })
    const goal = await session.pursue(objective, "complete")
    expect(goal.objective).toBe(objective)
    expect(session.requests()[0]?.system).toContain(objective)
    expect(session.requests("reviewer")[0]?.text).toContain(objective)
  })

  it("takes an unknown flag as part of the objective, and says that there are no checks", async () => {
    const session = await stage.chat({ worker: steps(claim()) })
    const goal = await session.pursue("make ls --color work", "complete")
    expect(goal.objective).toBe("make ls --color work")
    expect(await session.line("Goal started")).toContain("No checks")
  })

  it("starts nothing on a near miss or a bad flag value", async () => {
    const session = await stage.chat()
    await expect(session.goal("stauts")).rejects.toThrow("Did you mean /goal status")
    await expect(session.goal("work --max-turns lots")).rejects.toThrow("--max-turns needs")
    await expect(session.goal("x".repeat(100_001))).rejects.toThrow("100,000")
    await expect(session.goal("work", [{ uri: "file:///no/such.txt" }])).rejects.toThrow("such.txt")
    await expect(session.goal("resume")).rejects.toThrow("no unfinished goal")
    expect(await session.state()).toBeNull()
    expect(session.requests()).toEqual([])
  })

  it("supersedes a running goal, and lists history through supersede and clear", async () => {
    const session = await stage.chat({ worker: hang })
    await session.goal("first aim")
    await session.request(1)
    await session.goal("second aim")
    const { system } = await session.request(2)
    expect(system).toContain("second aim")
    expect(system).not.toContain("first aim")
    expect(await session.state()).toMatchObject({ status: "active", objective: "second aim" })
    await session.goal("clear")
    await session.settles("cleared")
    expect(await session.ask("goal", "list")).toBe(
      "1. superseded: first aim\n2. cleared: second aim",
    )
    expect(await session.title()).toBe("My session")
    expect(session.requests()).toHaveLength(2)
  })

  it("restores a superseded goal with its terms, usage and baseline", async () => {
    const session = await stage.session({
      worker: steps(write("early.txt", "before the slip\n"), hang, hang, claim()),
    })
    await session.goal("first aim —check “test -f early.txt” --protect README.md --max-cost $5")
    await session.request(2)
    await session.goal("a slip")
    await session.request(3)
    await session.goal("restore")
    expect(await session.settles("paused", "user")).toMatchObject({
      objective: "first aim",
      checks: ["test -f early.txt"],
      protect: ["README.md"],
      limits: { cost: 5 },
      usage: { turns: 1, tokens: 110 },
    })

    await session.goal("resume and skip item 3")
    await session.settles("complete")
    const evidence = session.requests("reviewer")[0]?.text
    expect(evidence).toContain("+before the slip")
    expect(evidence).toContain("and skip item 3")
  })

  it("edits objective, checks and budgets of a running goal, and keeps its usage", async () => {
    const second = held(say("Thinking."))
    const session = await stage.chat({ worker: steps(explore(), second, claim()) })
    await session.goal("old aim")
    await session.request(2)
    await session.goal("--edit new aim --check true --max-turns 7")
    expect(await session.state()).toMatchObject({ usage: { turns: 1, tokens: 110 } })
    second.release()
    const goal = await session.settles("complete")
    expect(goal).toMatchObject({ objective: "new aim", checks: ["true"], limits: { turns: 7 } })
    expect(session.requests()[2]?.last).toContain("edited the goal")
    expect(session.requests()[2]?.system).toContain("new aim")
    expect(session.requests("reviewer")[0]?.text).not.toContain("old aim")
  })

  it("starts a queued goal when the current one completes", async () => {
    const first = held(claim())
    const session = await stage.chat({ worker: steps(first, say("One."), claim()) })
    await session.goal("first aim")
    await session.goal("--queue second aim")
    expect(await session.state()).toMatchObject({ objective: "first aim" })
    first.release()
    await session.request(4)
    expect(await session.settles("complete")).toMatchObject({ objective: "second aim" })
    expect(session.requests()).toHaveLength(4)
  })

  it("drops the queue on clear", async () => {
    const session = await stage.chat({ worker: hang })
    await session.goal("first aim")
    await session.goal("--queue second aim")
    await session.goal("clear")
    await session.settles("cleared")
    expect(await session.ask("goal", "list")).toBe("1. cleared: first aim\n2. cleared: second aim")
  })

  it("answers questions with no model request: in an error when busy with no TUI, in a line when idle", async () => {
    const first = held(claim())
    const session = await stage.chat({ worker: steps(first) })
    await session.goal("the aim")
    await session.request(1)
    const answers = { "": "Objective: the aim", list: "1. ", report: "## Usage", help: "--protect" }
    await Promise.all(
      Object.entries(answers).map(([question, answer]) =>
        expect(session.goal(question)).rejects.toThrow(answer),
      ),
    )
    first.release()
    await session.settles("complete")
    for (const [question, answer] of Object.entries(answers)) {
      expect(await session.ask("goal", question)).toContain(answer)
    }
    await session.idle()
    expect(session.requests()).toHaveLength(2)
  })
})

describe.concurrent("the session's title", () => {
  it("carries the state and keeps the person's words, also after a rename", async () => {
    const session = await stage.chat({ worker: hang })
    await session.goal("the aim")
    expect(await session.title()).toBe("[goal active] My session")
    await session.api("PATCH", "", { title: "Night shift" })
    await until("the mark", async () => (await session.title()) === "[goal active] Night shift")
    await session.goal("pause")
    expect(await session.title()).toBe("[goal paused: user] Night shift")
  })

  it("comes from the objective in an untitled session, at no request", async () => {
    const session = await stage.chat({ create: { title: undefined }, worker: steps(claim()) })
    await session.pursue("tidy the docs", "complete")
    expect(await session.title()).toBe("[goal complete] tidy the docs")
    expect(session.requests()).toHaveLength(2)
  })
})

describe.concurrent("a status line", () => {
  it("is never read by the model", async () => {
    const session = await stage.chat({ worker: eachTurn(explore), compaction: summary })
    await session.pursue("the aim --max-turns 1", "paused", "budget-turns")
    await session.line("The turn budget is spent")
    await session.prompt("Hello")
    await session.idle()
    await session.api("POST", "/compact", {})
    await session.idle()
    await session.prompt("Hello again")
    await session.idle()
    expect(session.requests()).toHaveLength(6)
    for (const { raw } of [...session.requests(), ...session.requests("compaction")]) {
      expect(raw).not.toMatch(/status line|Goal started|budget is spent/)
    }
  })

  it("costs no request at a manual compaction, and leaves a sleeping goal asleep", async () => {
    const session = await stage.chat({ worker: steps(sleep), compaction: summary })
    await session.pursue("the aim", "waiting", "alarm")
    await session.line("sleeps")
    await session.api("POST", "/compact", {})
    await session.idle()
    expect(session.requests("compaction")).toHaveLength(1)
    expect(session.requests()).toHaveLength(2)
    expect(await session.state()).toMatchObject({ status: "waiting", reason: "alarm" })
  })

  it("costs no request when a message is repeated, nor beside a queued one", async () => {
    const session = await stage.chat()
    const message = { id: "msg_repeated", text: "Hello" }
    await session.api("POST", "/prompt", message)
    await session.idle()
    await session.goal("help")
    await session.api("POST", "/prompt", message)
    await session.idle()
    expect(session.requests()).toHaveLength(1)

    await session.goal("help")
    await session.api("POST", "/prompt", { text: "Queued", delivery: "queue" })
    expect((await session.request(2)).last).toBe("Queued")
    await session.idle()
    expect(session.requests()).toHaveLength(2)
  })
})
