import { expect, it, onTestFinished, vi } from "@effect/vitest"
import { Clock, Effect, Latch } from "effect"
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/domain/time.ts"
import { cancelAlarm, setAlarm } from "../../../src/programs/alarms/requests.ts"
import { keepLoaded } from "../../../src/programs/keepLoaded.ts"
import { SessionError, Sessions } from "../../../src/services/Sessions.ts"
import { pass, SESSION, Simulation, START } from "../../support/simulation.ts"

it.effect("fires at its time to the millisecond, between two looks", () => {
  const world = new Simulation()
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: 7.123 })
      yield* pass(7122)
      expect(world.sent).toEqual([])
      yield* pass(1)
      expect(world.sent.map(({ at }) => at)).toEqual([7123])
    }),
  )
})

it.effect("does not fire a 30-day alarm early", () => {
  const world = new Simulation()
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: (30 * DAY) / SECOND })
      yield* pass(MINUTE)
      world.jump(30 * DAY - 2 * MINUTE)
      yield* pass(2 * MINUTE)
      expect(world.sent.map(({ at }) => at)).toEqual([30 * DAY])
      expect(world.sent[0]?.text).not.toContain("late")
    }),
  )
})

it.effect("fires once, marked late, within 5 s of a clock jump past its time", () => {
  const world = new Simulation()
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: 600 })
      yield* pass(0)
      world.jump(30 * MINUTE)
      yield* pass(15 * MINUTE, 5 * SECOND)
      expect(world.sent.map(({ at }) => at)).toEqual([30 * MINUTE + 5 * SECOND])
      expect(world.sent[0]?.text).toContain("late by 1205s")
    }),
  )
})

it.effect("follows a clock that is set back", () => {
  const world = new Simulation()
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: 3 })
      yield* pass(0)
      world.jump(-MINUTE)
      yield* pass(2 * MINUTE)
      expect(world.sent.map(({ at }) => at)).toEqual([3 * SECOND])
    }),
  )
})

it.effect("collapses the cron slots that a suspend missed, then keeps to its line", () => {
  const world = new Simulation()
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { cron: "*/2 * * * *" })
      yield* pass(0)
      world.jump(HOUR)
      yield* pass(4 * MINUTE)
      expect(world.sent.map(({ at }) => (at - HOUR) / SECOND)).toEqual([5, 120, 240])
      expect(new Set(world.sent.map(({ id }) => id)).size).toBe(3)
    }),
  )
})

it.effect("collapses the cron slots that pass during one long turn", () => {
  const idle = Latch.makeUnsafe()
  const world = new Simulation({ sessions: { awaitIdle: () => idle.await } })
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { cron: "* * * * *" })
      yield* pass(10.5 * MINUTE, 5 * SECOND)
      yield* idle.open
      yield* pass(MINUTE)
      expect(world.sent.map(({ at }) => at / MINUTE)).toEqual([10.5, 11])
    }),
  )
})

function probing(exitCodeOf: (attempt: number) => number, takes = 0) {
  const tries: { second: number; timeout: number }[] = []
  const run = Effect.fnUntraced(function* (_: string, command: string, timeout: number) {
    const attempt = tries.push({
      second: ((yield* Clock.currentTimeMillis) - START) / SECOND,
      timeout,
    })
    yield* Effect.sleep(takes)
    return { command, exitCode: exitCodeOf(attempt), timedOut: false, output: `try ${attempt}` }
  })
  return { tries, world: new Simulation({ workspace: { run } }) }
}

it.effect("tries an until command every 15 s, for 60 s each, until it succeeds", () => {
  const { tries, world } = probing((attempt) => (attempt < 4 ? 1 : 0))
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { until: "ready" })
      yield* pass(2 * MINUTE)
      expect(tries).toEqual([0, 15, 30, 45].map((second) => ({ second, timeout: MINUTE })))
      expect(world.sent.map(({ text }) => text)).toEqual([
        expect.stringMatching(/succeeded[^]*try 4/),
      ])
    }),
  )
})

it.effect("never overlaps slow tries, and stops trying once cancelled", () => {
  const { tries, world } = probing((attempt) => (attempt < 2 ? 1 : 0), 40 * SECOND)
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { until: "ready" })
      yield* pass(MINUTE)
      yield* cancelAlarm(SESSION, 1)
      yield* pass(2 * MINUTE)
      expect(tries.map(({ second }) => second)).toEqual([0, 55])
      expect(world.sent).toEqual([])
    }),
  )
})

it.effect("gives up on an until command after 24 hours", () => {
  const { world } = probing(() => 1)
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { until: "ready" })
      yield* pass(0)
      world.jump(DAY - MINUTE)
      yield* pass(2 * MINUTE)
      expect(world.sent).toMatchObject([{ at: DAY, text: expect.stringContaining("Time ran out") }])
    }),
  )
})

it.effect("refuses the 101st pending alarm of a session, and not another session's", () =>
  new Simulation().run(
    Effect.gen(function* () {
      const request = { duration_seconds: 60 }
      yield* Effect.replicateEffect(setAlarm(SESSION, request), 100)
      expect((yield* Effect.flip(setAlarm(SESSION, request))).message).toContain("100 pending")
      expect(yield* setAlarm("ses_other", request)).toContain("id=101")
    }),
  ),
)

it.effect("keeps the plugin loaded every 30 s while an alarm is pending, and only then", () => {
  const world = new Simulation()
  return world.run(
    Effect.gen(function* () {
      yield* pass(MINUTE)
      expect(world.keptLoaded).toBe(0)
      yield* setAlarm(SESSION, { duration_seconds: 100 })
      yield* pass(5 * MINUTE, 5 * SECOND)
      expect(world.keptLoaded).toBe(3)
    }),
  )
})

it.effect("has one project stay loaded for the alarms, and the next when that one cannot", () => {
  const kept: string[] = []
  const loadProject = (directory: string, outcome: Effect.Effect<void, SessionError>) =>
    keepLoaded.pipe(
      Effect.updateService(Sessions, (sessions) => ({
        ...sessions,
        directory,
        keepLoaded: Effect.suspend(() => (kept.push(directory), outcome)),
      })),
      Effect.forkChild,
      Effect.andThen(pass(0)),
    )
  return new Simulation().provide(
    Effect.gen(function* () {
      yield* loadProject("removed", Effect.fail(new SessionError({ reason: "gone", message: "" })))
      yield* loadProject("second", Effect.void)
      yield* loadProject("third", Effect.void)
      yield* setAlarm(SESSION, { duration_seconds: 3600 })
      yield* pass(MINUTE)
      expect(kept).toEqual(["removed", "second", "second"])
    }),
  )
})

it.effect("takes blank arguments as not given, and answers in local time", () => {
  vi.stubEnv("TZ", "Asia/Kolkata")
  onTestFinished(() => void vi.unstubAllEnvs())
  return new Simulation().provide(
    Effect.gen(function* () {
      const answer = yield* setAlarm(SESSION, { at: "2030-02-01T09:00", cron: "" })
      expect(answer).toContain("due 2030-02-01T09:00:00.000+05:30")
      expect(yield* setAlarm(SESSION, { duration_seconds: 60, at: " " })).toContain("Alarm set")
    }),
  )
})
