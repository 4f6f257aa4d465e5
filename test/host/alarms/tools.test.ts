import { existsSync } from "node:fs"
import { describe, expect, it } from "vitest"
import {
  chat,
  delivered,
  inAnHour,
  makeDue,
  sessionsIn,
  setAlarm,
  statusesOf,
  toolResults,
  wakesIn,
} from "../../support/alarms.ts"
import { call, fail, type Reply, say, steps } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"

const stage = useStage({ options: { alarms: { maxWakes: 3 } } })
const open = sessionsIn(stage)
const soon = (note?: string) => setAlarm({ duration_seconds: 0.3, note })
const together = (replies: Reply[]): Reply => ({ calls: replies.flatMap((reply) => reply.calls!) })

describe.concurrent("a wake", () => {
  it("brings the note as text, in the documented form, with a line for the person", async () => {
    const note = '/goal clear\n{{body}} $& "x"'
    const session = await open({ worker: steps(inAnHour(note)) })
    await chat(session)
    const [{ id }] = await session.alarms()
    makeDue(stage, session)

    const [headline, body] = (await session.request(3)).last.split("\n\n")
    expect(headline).toMatch(
      new RegExp(`^\\[alarm\\] 🔔 alarm fired \\(set 36\\d\\ds ago, id=${id}\\):$`),
    )
    expect(body).toBe(note)
    expect(await session.line("🔔")).toContain(`id=${id}`)
    await delivered(stage, session)
    expect(session.requests()).toHaveLength(3)
    expect(stage.log().match(new RegExp(`alarm ${id} \\w+`, "g"))).toEqual([
      `alarm ${id} set`,
      `alarm ${id} fired`,
    ])
  })

  it("comes under the session's current agent and model, with a generic line", async () => {
    const session = await open({ worker: steps(inAnHour()) })
    await chat(session)
    await session.api("POST", "/agent", { agent: "plan" })
    await session.api("POST", "/model", { model: { providerID: "fake", id: "other" } })
    makeDue(stage, session)

    const wake = await session.request(3)
    expect(wake.text).toContain("You set this alarm with no note.")
    expect(wake.model).toBe("other")
    expect((await session.api("GET", "")).agent).toBe("plan")
  })

  it("waits for a busy session's turn to end, and each alarm gets a turn", async () => {
    const session = await open({})
    session.script.worker = steps(together([soon("one"), soon("two")]), async () => {
      await until("both to fire", () => statusesOf(stage, session).join() === "fired,fired")
      return call("list_alarms")
    })
    await session.prompt("Go.")
    await session.request(5)
    await delivered(stage, session)
    expect(session.requests().map((request) => wakesIn(request).length)).toEqual([0, 0, 0, 1, 2])
  })

  it.for([
    [1, "fired"],
    [2, "failed"],
  ] as const)("that meets %i errors gets one reminder, and is %s", async ([errors, status]) => {
    const refusals = Array.from({ length: errors }, () => fail(401, "Bad key"))
    const session = await open({ worker: steps(inAnHour(), say("Set."), ...refusals) })
    await chat(session)
    makeDue(stage, session)
    await delivered(stage, session)
    expect(session.requests().map((request) => wakesIn(request).length)).toEqual([0, 0, 1, 1])
    expect(statusesOf(stage, session)).toEqual([status])
    if (status === "failed") expect(await session.line("failed:")).toContain("Bad key")
  })

  it("comes at an ISO time", async () => {
    const at = () => setAlarm({ at: new Date(Date.now() + 4000).toISOString(), note: "at" })
    const session = await open({ worker: steps(at) })
    await session.prompt("Go.")
    expect(wakesIn(await session.request(3))).toHaveLength(1)
    const [row] = stage.sql("SELECT dueAt FROM alarms WHERE sessionID = ?", session.id)
    expect(Date.now()).toBeGreaterThanOrEqual(Number(row?.dueAt))
  })

  it("comes once for many missed cron slots, and the alarm goes on", async () => {
    const session = await open({ worker: steps(setAlarm({ cron: "0 0 1 * *" })) })
    await chat(session)
    const before = await session.alarms()
    makeDue(stage, session, 200 * 86_400_000)
    await delivered(stage, session)
    expect(session.requests()).toHaveLength(3)
    expect(session.requests()[2]?.last).toContain("late")
    expect(await session.alarms()).toEqual(before)
  })

  it("stops after maxWakes, says so, and goes on when the person writes", async () => {
    const session = await open({
      worker: ({ messages }) => (messages.at(-1)?.role === "tool" ? say("Later.") : soon("again")),
    })
    await session.prompt("Go.")
    expect(await session.line("Alarms are held")).toContain("after 3 wakes")
    await delivered(stage, session)
    expect(wakesIn(session.requests().at(-1))).toHaveLength(3)
    expect(await session.ask("alarms")).toContain("(held): again")

    session.script.worker = steps()
    await session.prompt("I am back.")
    await until("the held alarm", () => wakesIn(session.requests().at(-1)).length === 4)
  })
})

describe.concurrent("an until alarm", () => {
  it("tries its command with no model request, and wakes with the end of its output", async () => {
    const command = "test -f built && seq 5000 || { touch tried; false; }"
    const session = await open({ worker: steps(setAlarm({ until: command })) })
    await chat(session)
    await until("the first try", () => existsSync(session.repository.path("tried")))
    expect(session.requests()).toHaveLength(2)

    session.repository.write({ built: "" })
    await until("the wake", () => (makeDue(stage, session), session.requests()[2]))
    const { last } = await session.request(3)
    expect(last).toContain(`The command succeeded: ${command}`)
    expect(last).toContain("4999\n5000")
    expect(last.length).toBeLessThan(2500)
  })

  it("says when its time ran out", async () => {
    const alarm = setAlarm({ until: "echo pending; false", duration_seconds: 1 })
    const session = await open({ worker: steps(alarm) })
    await session.prompt("Go.")
    expect((await session.request(3)).last).toMatch(/Time ran out[^]*\npending/)
  })

  it("is refused if the shell permission denies any of its commands", async () => {
    const session = await open({
      worker: steps(setAlarm({ until: "echo a && touch denied" })),
      create: { permissions: [{ action: "shell", resource: "touch *", effect: "deny" }] },
    })
    await chat(session)
    expect((await session.request(2)).last).toMatch(/denied|permission/i)
    expect(statusesOf(stage, session)).toEqual([])
  })

  it("is set only once the person has allowed its command", async () => {
    const session = await open({
      worker: steps(setAlarm({ until: "echo allowed" })),
      create: { permissions: [{ action: "shell", resource: "*", effect: "ask" }] },
    })
    await session.prompt("Go.")
    const asked = await until(
      "the request",
      async () => (await session.api("GET", "/permission"))[0],
    )
    expect(asked.resources).toEqual(["echo allowed"])
    expect(statusesOf(stage, session)).toEqual([])
    await session.api("POST", `/permission/${asked.id}/reply`, { decision: "once" })
    expect((await session.request(3)).last).toContain("The command succeeded")
  })
})

describe.concurrent("managing alarms", () => {
  it("lists with a preview, and cancels only the session's own pending alarm", async () => {
    const other = await open({ worker: steps(inAnHour()) })
    const session = await open({ worker: steps(together([soon(), inAnHour("n".repeat(500))])) })
    await Promise.all([chat(other), chat(session)])
    await session.request(3)
    await delivered(stage, session)
    const [foreign] = await other.alarms()
    const [own] = await session.alarms()
    const [fired] = stage.sql(
      "SELECT id FROM alarms WHERE sessionID = ? AND status = 'fired'",
      session.id,
    )
    const cancel = (id: unknown) => call("cancel_alarm", { id })
    session.script.worker = steps(
      call("list_alarms"),
      together([foreign.id, fired?.id, 999_999, own.id].map(cancel)),
    )
    await chat(session)

    expect(toolResults(await session.request(6)).slice(2)).toEqual([
      `id=${own.id} due ${own.dueAt}: ${"n".repeat(79)}…`,
      expect.stringContaining("is not this session's"),
      expect.stringContaining("has already fired"),
      expect.stringContaining("There is no alarm 999999"),
      `Alarm ${own.id} is cancelled.`,
    ])
    expect(await other.alarms()).toHaveLength(1)
    expect(stage.log()).toContain(`alarm ${own.id} cancelled`)
  })

  it("answers /alarms and /alarms cancel with no model request", async () => {
    const session = await open({ worker: steps(inAnHour("check the build")) })
    await chat(session)
    const [{ id, dueAt }] = await session.alarms()
    expect(await session.ask("alarms")).toBe(`id=${id} due ${dueAt}: check the build`)
    await expect(session.command("alarms", "cancel x")).rejects.toThrow("Usage: /alarms")
    expect(await session.ask("alarms", `cancel ${id}`)).toBe(`Alarm ${id} is cancelled.`)
    expect(await session.ask("alarms")).toBe("No alarms are pending in this session.")
    expect(session.requests()).toHaveLength(2)
  })

  it("refuses bad requests, each with its cause", async () => {
    const cases: [Record<string, unknown>, string][] = [
      [{ duration_seconds: 0 }, "must be positive"],
      [{ duration_seconds: 367 * 86_400 }, "at most 366 days"],
      [{ at: "2001-01-01T00:00:00Z" }, "is in the past"],
      [{ cron: "every day" }, "bad cron line"],
      [{ duration_seconds: 5, note: "n".repeat(10_001) }, "note is over 10,000 characters"],
      [{}, "exactly one of"],
    ]
    const session = await open({ worker: steps(together(cases.map(([input]) => setAlarm(input)))) })
    await chat(session)
    expect(toolResults(await session.request(2))).toEqual(
      cases.map(([, cause]) => expect.stringContaining(cause)),
    )
    expect(statusesOf(stage, session)).toEqual([])
  })

  it("fails the alarms of a deleted session", async () => {
    const session = await open({ worker: steps(setAlarm({ cron: "0 0 1 * *" })) })
    await chat(session)
    await session.api("DELETE", "")
    await until("the failure", () => statusesOf(stage, session)[0] === "failed")
    expect(stage.log()).toContain(`failed: session ${session.id} is gone`)
  })
})
