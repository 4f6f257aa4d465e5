import { expect, it } from "@effect/vitest"
import { Clock, Effect, Fiber } from "effect"
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/domain/time.ts"
import { setAlarm } from "../../../src/programs/alarms/requests.ts"
import { onPersonWrote, onSessionEvent } from "../../../src/programs/events.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { noteToolCall } from "../../../src/programs/goal/turns.ts"
import {
  currentGoal,
  finishTurn,
  goalCommand,
  pass,
  passSlowly,
  SESSION,
  Simulation,
  START,
  state,
  step,
  working,
} from "../../support/simulation.ts"

const providerFails = (resetsAt?: number) =>
  onSessionEvent({
    _tag: "Failed",
    sessionID: SESSION,
    failure: { message: "503 Overloaded", passing: true, resetsAt },
  })

it.effect("backs off from an outage for 24 hours in one turn, then pauses with the cause", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      const waits: number[] = []
      yield* providerFails()
      for (let goal = yield* currentGoal; goal.deadline; goal = yield* currentGoal) {
        const wait = goal.deadline.at - (yield* Clock.currentTimeMillis)
        waits.push(wait / MINUTE)
        yield* pass(0)
        world.jump(wait - 5 * SECOND)
        yield* passSlowly(5 * SECOND)
        yield* providerFails()
      }
      expect(waits.slice(0, 7)).toEqual([1, 2, 4, 8, 16, 30, 30])
      expect((yield* Clock.currentTimeMillis) - START).toBe(DAY)
      expect(world.sent).toHaveLength(1 + waits.length)
      expect(yield* currentGoal).toMatchObject({
        reason: "provider-error",
        detail: expect.stringContaining("503 Overloaded"),
        usage: { turns: 1, activeMillis: 0 },
        counters: { stalls: 0 },
      })
    }),
  )
})

it.effect("starts the backoff afresh once the provider has answered", () =>
  working().run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* providerFails()
      yield* passSlowly(MINUTE)
      yield* step()
      yield* providerFails()
      expect((yield* currentGoal).deadline?.at).toBe(START + 2 * MINUTE)
    }),
  ),
)

it.effect("waits for a weekly limit's reset", () =>
  working().run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* providerFails(START + 6 * DAY)
      expect(yield* state).toBe("waiting provider")
      expect((yield* currentGoal).deadline?.at).toBe(START + 6 * DAY)
    }),
  ),
)

it.effect("pauses at once for a reset that is more than 8 days away", () =>
  working().run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* providerFails(START + 9 * DAY)
      expect(yield* state).toBe("paused provider-error")
    }),
  ),
)

it.effect("holds an alarm through an outage, and makes it the turn after the retry", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* setAlarm(SESSION, { duration_seconds: 10 })
      yield* providerFails()
      yield* passSlowly(MINUTE)
      yield* finishTurn()
      yield* pass(0)
      expect(world.sent.slice(1)).toMatchObject([
        { at: MINUTE, text: expect.stringContaining("provider was unavailable") },
        { at: MINUTE, text: expect.stringContaining("🔔") },
      ])
    }),
  )
})

it.effect("counts no active time and no stall while it sleeps on an alarm", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Wait --max-minutes 1")
      yield* setAlarm(SESSION, { duration_seconds: (6 * DAY) / SECOND })
      yield* finishTurn()
      yield* passSlowly(5 * MINUTE)
      world.jump(6 * DAY - 6 * MINUTE)
      yield* passSlowly(MINUTE)
      expect(world.sent.map(({ at }) => at)).toEqual([0, 6 * DAY])
      expect(yield* currentGoal).toMatchObject({
        status: "active",
        usage: { turns: 2, activeMillis: 0 },
        counters: { stalls: 0 },
      })
    }),
  )
})

it.effect("waits for a subagent until it has been silent for 30 minutes", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* finishTurn({ kind: "subagent" })
      yield* passSlowly(10 * MINUTE)
      yield* step(false)
      yield* passSlowly(30 * MINUTE - SECOND)
      expect(yield* state).toBe("waiting background")
      yield* pass(SECOND)
      expect(yield* state).toBe("paused wait-expired")
      expect(world.sent).toHaveLength(1)
    }),
  )
})

it.effect("waits 10 minutes for a background shell, and only in the turn that started it", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      const server = { kind: "shell", startedAt: START } as const
      yield* goalCommand("Fix it")
      yield* finishTurn(server)
      yield* passSlowly(11 * MINUTE)
      yield* finishTurn(server)
      expect(world.sent.map(({ at }) => at / MINUTE)).toEqual([0, 10, 11])
    }),
  )
})

it.effect("stops a turn that never ends at the time budget, which a resume grants again", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it --max-minutes 3")
      for (const round of [1, 2]) {
        yield* passSlowly(3 * MINUTE - SECOND)
        expect(yield* state).toBe("active")
        yield* pass(SECOND)
        expect([yield* state, world.stops]).toEqual(["paused budget-time", round])
        yield* goalCommand("resume")
      }
    }),
  )
})

it.effect("counts neither a suspend nor a wait for permission as active time", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it --max-minutes 5")
      world.jump(8 * HOUR)
      yield* passSlowly(5 * SECOND)
      yield* onSessionEvent({ _tag: "Asked", sessionID: SESSION, id: "1", kind: "permission" })
      yield* passSlowly(10 * MINUTE)
      yield* onSessionEvent({ _tag: "Answered", sessionID: SESSION, id: "1", refused: false })
      yield* passSlowly(MINUTE)
      expect(yield* state).toBe("active")
    }),
  )
})

it.effect("gives a silent reviewer 120 s twice, then pauses with that cause", () => {
  let asked = 0
  return working({ reviewer: () => (asked++, Effect.never) }).run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      const claim = yield* Effect.forkChild(updateGoal(SESSION, "complete", "Done."))
      yield* passSlowly(4 * MINUTE - SECOND)
      expect([asked, yield* state]).toEqual([2, "active"])
      yield* pass(SECOND)
      expect(yield* Fiber.join(claim)).toContain("No answer within 120 s")
      expect([asked, yield* state]).toEqual([2, "paused verifier-error"])
    }),
  )
})

it.effect.each([5, 6, 7, 8, 9])("does not nudge before it hears of an Esc at %i s", (second) => {
  let busy = true
  const world = new Simulation({ sessions: { isBusy: () => Effect.sync(() => busy) } })
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* pass(second * SECOND)
      busy = false
      yield* pass(1.5 * SECOND)
      yield* onSessionEvent({
        _tag: "Interrupted",
        sessionID: SESSION,
        at: START + second * SECOND,
      })
      yield* passSlowly(MINUTE)
      expect([yield* state, world.sent.length]).toEqual(["paused interrupted", 1])
    }),
  )
})

it.effect("nudges a session that starts no turn three times, then pauses", () => {
  const world = new Simulation()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* pass(MINUTE)
      expect([yield* state, world.sent.length]).toEqual(["paused no-progress", 4])
    }),
  )
})

it.effect("sleeps on an alarm from an earlier turn once the worker has nothing else to do", () =>
  working().run(
    Effect.gen(function* () {
      yield* goalCommand("Wait for the deploy")
      yield* setAlarm(SESSION, { duration_seconds: 3600 })
      yield* finishTurn()
      yield* Effect.forEach(["pause", "resume"], goalCommand)
      yield* noteToolCall(SESSION, { tool: "read", input: {}, output: "", failed: false })
      yield* finishTurn()
      expect(yield* state).toBe("active")
      yield* finishTurn()
      yield* passSlowly(MINUTE)
      expect(yield* currentGoal).toMatchObject({ reason: "alarm", counters: { stalls: 0 } })
    }),
  ),
)

it.effect("does not sleep on a cron alarm whose next slot is over 7 days away", () =>
  working().run(
    Effect.gen(function* () {
      yield* goalCommand("Wait")
      yield* setAlarm(SESSION, { cron: "1 12 10 1 *" })
      yield* finishTurn()
      yield* passSlowly(MINUTE)
      yield* finishTurn()
      expect(yield* currentGoal).toMatchObject({ status: "active", usage: { turns: 3 } })
    }),
  ),
)

it.effect.each([
  ["a resume", goalCommand("resume")],
  ["a message", onPersonWrote(SESSION, "Go on")],
  ["a turn's end with no subagent left", finishTurn()],
] as const)("stops waiting for a subagent's request at %s", ([, act]) =>
  working().run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* onSessionEvent({ _tag: "Asked", sessionID: SESSION, id: "1", kind: "permission" })
      yield* finishTurn({ kind: "subagent" })
      expect(yield* state).toBe("waiting permission")
      yield* act
      expect(yield* currentGoal).toMatchObject({ status: "active", openRequests: [] })
    }),
  ),
)
