import { describe, expect, it } from "vitest"
import {
  delivered,
  inAnHour,
  makeDue,
  pluginsWith,
  sessionsIn,
  setAlarm,
  statusesOf,
  wakesIn,
} from "../../support/alarms.ts"
import { call, claim, fail, type Reply, type Responder, say, steps } from "../../support/model.ts"
import type { Session } from "../../support/session.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"

const stage = useStage({
  config: { plugins: pluginsWith("impatient", { alarms: { maxWakes: 4 } }) },
})
const open = sessionsIn(stage)

async function asleep(alarm: Reply, ...afterwards: (Reply | Responder)[]) {
  const session = await open({ worker: steps(alarm, say("Asleep."), ...afterwards) })
  await session.goal("Wait for the deploy")
  await session.settles("waiting", "alarm")
  return session
}

const held = (session: Session) =>
  until("the alarm to be held", () => statusesOf(stage, session)[0] === "held")

describe.concurrent("a goal that sets an alarm", () => {
  it("spends nothing until the wake, which is its next turn", async () => {
    const session = await asleep(inAnHour("look again"), claim())
    expect(await session.title()).toBe("[goal waiting: alarm] My session")
    expect(session.requests()).toHaveLength(2)
    makeDue(stage, session)

    expect((await session.settles("complete")).usage.turns).toBe(2)
    expect(session.requests()).toHaveLength(4)
    expect(session.requests()[2]?.last).toContain("look again")
    expect(new Set(session.requests().map((request) => request.system)).size).toBe(1)
  })

  it("sleeps again after a cron alarm recurs", async () => {
    const session = await asleep(setAlarm({ cron: `0 ${(new Date().getHours() + 12) % 24} * * *` }))
    makeDue(stage, session)
    await delivered(stage, session)
    expect((await session.settles("waiting", "alarm")).usage.turns).toBe(2)
    expect(session.requests()).toHaveLength(3)
  })

  it("gets an alarm that came due in mid-turn as its next turn", async () => {
    const session = await open({})
    const whenHeld = () => held(session).then(() => say("Asleep."))
    session.script.worker = steps(setAlarm({ duration_seconds: 0.1 }), whenHeld, claim())
    await session.goal("Wait for the deploy")
    expect((await session.settles("complete")).usage.turns).toBe(2)
    expect(session.requests().map((request) => wakesIn(request).length)).toEqual([0, 0, 1, 1])
  })

  it("goes on when the person cancels the alarm", async () => {
    const session = await asleep(inAnHour(), claim())
    await session.command("alarms", `cancel ${(await session.alarms())[0].id}`)
    await session.settles("complete")
    expect(session.requests()[2]?.last).toContain("The wait is over")
  })

  it("holds the alarm while paused, and gets it after a resume", async () => {
    const session = await asleep(inAnHour(), say("Resumed."), claim())
    await session.goal("pause")
    makeDue(stage, session)
    await held(session)
    expect(session.requests()).toHaveLength(2)

    await session.goal("resume")
    await session.settles("complete")
    expect(wakesIn(session.requests().at(-1))).toHaveLength(1)
  })

  it.each([
    ["cleared", (session: Session) => session.goal("clear"), "cleared"],
    ["superseded", (session: Session) => session.goal("Do something else"), "complete"],
    ["completed", (session: Session) => session.prompt("It is deployed."), "complete"],
  ])("loses the alarm when it is %s", async (_, end, status) => {
    const session = await asleep(inAnHour(), claim())
    await end(session)
    await session.settles(status)
    expect(statusesOf(stage, session)).toEqual(["cancelled"])
  })

  it("may not look more than 7 days ahead", async () => {
    const session = await open({
      worker: steps(setAlarm({ duration_seconds: 8 * 86_400 }), claim()),
    })
    await session.goal("Wait for the deploy")
    await session.settles("complete")
    expect(session.requests()[1]?.last).toContain("at most 7 days")
  })

  it("is paused by maxWakes, and not as stalled, when it only ever re-arms", async () => {
    const session = await open({
      worker: ({ messages }) =>
        messages.at(-1)?.role === "tool" ? say("Asleep.") : setAlarm({ duration_seconds: 0.2 }),
    })
    await session.goal("Wait for the deploy")
    const goal = await session.settles("paused", "wait-expired")
    expect(goal.detail).toContain("after 4 wakes")
    expect(goal.usage.turns).toBe(5)

    session.script.worker = steps(claim())
    await session.goal("resume")
    await session.settles("complete")
  })

  it("is paused by its turn budget in place of a wake", async () => {
    const session = await open({ worker: steps(setAlarm({ duration_seconds: 0.2 })) })
    await session.goal("Wait for the deploy --max-turns 1")
    await session.settles("paused", "budget-turns")
    await held(session)
    expect(session.requests()).toHaveLength(2)
  })
})

describe.concurrent("a goal whose provider fails", () => {
  async function failing(error: Reply, ...afterwards: Reply[]) {
    const session = await open({ worker: steps(error, ...afterwards) })
    await session.goal("Fix the build")
    return session
  }

  const endWait = (session: Session) =>
    stage.sql(
      `UPDATE goals SET deadline = json_set(deadline, '$.at', 0), revision = revision + 1
       WHERE sessionID = ?`,
      session.id,
    )

  it("waits out an hour's rate limit, then goes on once, in the same turn", async () => {
    const session = await failing(fail(429, "Slow down", { "retry-after": "3600" }), claim())
    const { waitingUntil, detail } = await session.settles("waiting", "provider")
    expect((Date.parse(waitingUntil!) - Date.now()) / 60_000).toBeCloseTo(60, -0.5)
    expect(detail).toContain("429 Slow down")
    expect(session.requests()).toHaveLength(1)

    endWait(session)
    expect((await session.settles("complete")).usage.turns).toBe(1)
    expect(session.requests()).toHaveLength(3)
  })

  it("goes on by itself at the stated reset", async () => {
    const session = await failing(fail(429, "Slow down", { "retry-after": "1" }), claim())
    await session.settles("complete")
    expect(session.requests()[1]?.last).toContain("provider was unavailable")
  })

  it("backs off from an outage, and pauses with the cause after 24 hours", async () => {
    const outage = fail(503, "Overloaded")
    const session = await failing(outage, outage)
    await session.settles("waiting", "provider")
    stage.sql(
      "UPDATE goals SET outage = json_set(outage, '$.since', 0) WHERE sessionID = ?",
      session.id,
    )
    endWait(session)
    expect((await session.settles("paused", "provider-error")).detail).toMatch(
      /Overloaded.*24 hours/,
    )
  })

  it("stays silent when paused during the backoff, until resumed", async () => {
    const session = await failing(fail(503, "Overloaded"), call("get_goal"), claim())
    await session.settles("waiting", "provider")
    await session.goal("pause")
    expect((await session.settles("paused", "user")).waitingUntil).toBeNull()
    expect(session.requests()).toHaveLength(1)
    await session.goal("resume")
    await session.settles("complete")
  })

  it.each([401, 400])("pauses with the cause on HTTP %i", async (status) => {
    const session = await failing(fail(status, "No good"))
    expect((await session.settles("paused", "provider-error")).detail).toContain("No good")
    expect(session.requests()).toHaveLength(1)
  })
})
