import { describe, expect, it } from "vitest"
import { call, claim, hang, held, say, shell, steps } from "../../support/model.ts"
import type { Session } from "../../support/session.ts"
import { useStage } from "../../support/useStage.ts"
import { alterRow, decide, delegate, explore, QUICK } from "../../support/scripts.ts"

const stage = useStage({
  config: { ...QUICK, permissions: [{ action: "shell", resource: "echo *", effect: "ask" }] },
})

const inBackground = (command: string) => call("shell", { command, background: true })
/** Ends with the test's host, whose home it watches. */
const untilExists = (name: string) =>
  `while [ -d "$HOME" ] && [ ! -f "$HOME/${name}" ]; do sleep 0.1; done`

const question = call("question", {
  questions: [
    { question: "Which?", header: "Pick", options: [{ label: "Red", description: "Warm" }] },
  ],
})

const row = (session: Session, expression: string) =>
  stage.sql(`SELECT ${expression} AS it FROM goals WHERE sessionID = ?`, session.id)[0]?.it
const minutesToWait = (session: Session) =>
  Math.round(Number(row(session, "deadline ->> 'at' - updatedAt")) / 60_000)
const endWait = (session: Session) =>
  alterRow(stage, session, "deadline = json_set(deadline, '$.at', 1)")

describe.concurrent("a background subagent", () => {
  it("brings no prompt while it runs, and one when it ends", async () => {
    const report = held(say("Helped."))
    const session = await stage.chat({
      worker: steps(delegate(true), say("Waiting."), claim()),
      subagent: report,
    })
    await session.pursue("the aim", "waiting", "background")
    expect(session.requests()).toHaveLength(2)
    report.release()
    expect((await session.settles("complete")).usage.turns).toBe(2)
    expect(session.requests()).toHaveLength(4)
    expect(session.requests()[2]?.last).toContain("Helped.")
  })

  it("that is silent for 30 minutes pauses the goal", async () => {
    const session = await stage.chat({ worker: steps(delegate(true)), subagent: hang })
    await session.pursue("the aim", "waiting", "background")
    expect(minutesToWait(session)).toBe(30)
    endWait(session)
    await session.settles("paused", "wait-expired")
    expect(session.requests()).toHaveLength(2)
  })

  it("that asks for a permission shows as waiting, and is waited for again after it", async () => {
    const ask = held(shell("echo hi"))
    const report = held(say("Helped."))
    const session = await stage.chat({
      worker: steps(delegate(true), say("Waiting."), claim()),
      subagent: steps(ask, report),
    })
    await session.pursue("the aim", "waiting", "background")
    ask.release()
    await session.reaches("waiting", "permission")
    await decide(stage, (await session.request(1, "subagent")).sessionID, "once")
    await session.reaches("waiting", "background")
    report.release()
    await session.settles("complete")
    expect(session.requests()).toHaveLength(4)
  })
})

describe.concurrent("a background shell", () => {
  it("is waited for, and wakes the goal when it ends", async () => {
    const session = await stage.chat({
      worker: steps(inBackground(untilExists("built")), say("Waiting."), claim()),
    })
    await session.pursue("the aim", "waiting", "background")
    session.repository.write({ "../built": "" })
    await session.settles("complete")
    expect(session.requests()).toHaveLength(4)
  })

  it("is waited for 10 minutes, and only in the turn that started it", async () => {
    const server = inBackground(untilExists("never"))
    const session = await stage.chat({
      worker: steps(server, say("Waiting."), explore(), say("On."), claim()),
    })
    await session.pursue("the aim", "waiting", "background")
    expect(minutesToWait(session)).toBe(10)
    endWait(session)
    expect((await session.settles("complete")).usage.turns).toBe(3)
    expect(session.requests()[2]?.last).toContain("The wait is over")
  })
})

describe.concurrent("a request to the person", () => {
  it("for a permission shows as waiting and stops the clock", async () => {
    const session = await stage.chat({ worker: steps(shell("echo hi"), claim()) })
    await session.goal("the aim --max-minutes 1")
    await session.reaches("waiting", "permission")
    alterRow(stage, session, "updatedAt = updatedAt - 3600000")
    await decide(stage, session.id, "once")
    await session.settles("complete")
    expect(row(session, "usage ->> 'activeMillis'")).toBeLessThan(60_000)
  })

  it.for([undefined, "Not that one."])("that is refused pauses (message: %s)", async (message) => {
    const session = await stage.chat({ worker: steps(shell("echo hi"), claim()) })
    await session.goal("the aim")
    await decide(stage, session.id, "reject", message)
    await session.settles("paused", "user")
    expect(session.requests()).toHaveLength(1)
    await session.goal("resume")
    await session.settles("complete")
  })

  it("from a subagent shows as waiting, and pauses when refused", async () => {
    const session = await stage.chat({
      worker: steps(delegate()),
      subagent: steps(shell("echo hi")),
    })
    await session.goal("the aim")
    await session.reaches("waiting", "permission")
    await decide(stage, (await session.request(1, "subagent")).sessionID, "reject")
    await session.settles("paused", "user")
    expect(session.requests()).toHaveLength(1)
  })

  it("with a question shows as waiting, and the reviewer sees the answer", async () => {
    const session = await stage.chat({ worker: steps(question, claim()) })
    await session.goal("the aim")
    await session.reaches("waiting", "question")
    const [form] = await session.api("GET", "/form")
    await session.api("POST", `/form/${form.id}/reply`, { answer: { q0: "Crimson" } })
    await session.settles("complete")
    expect(session.requests("reviewer")[0]?.text).toContain("Crimson")
  })

  it("with a question that is dismissed pauses", async () => {
    const session = await stage.chat({ worker: steps(question) })
    await session.goal("the aim")
    await session.reaches("waiting", "question")
    const [form] = await session.api("GET", "/form")
    await session.api("DELETE", `/form/${form.id}`)
    await session.settles("paused", "user")
    expect(session.requests()).toHaveLength(1)
  })
})
