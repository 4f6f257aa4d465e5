import { expect, it } from "@effect/vitest"
import { Effect, Fiber } from "effect"
import type { Message } from "../../../src/domain/session.ts"
import { HOUR, MINUTE, SECOND } from "../../../src/domain/time.ts"
import { deliver } from "../../../src/programs/alarms/courier.ts"
import { fire, runAlarms } from "../../../src/programs/alarms/timer.ts"
import { setAlarm } from "../../../src/programs/alarms/requests.ts"
import { SessionError, type Sessions } from "../../../src/services/Sessions.ts"
import { Store } from "../../../src/services/Store.ts"
import { localScheduler } from "../../../src/testing/index.ts"
import {
  finishTurn,
  goalCommand,
  pass,
  passSlowly,
  SESSION,
  Simulation,
} from "../../support/simulation.ts"

/** A session as the host keeps it, whose calls can stop for good at a chosen point. */
class Conversation {
  readonly messages: Message[] = []
  /** How many messages stood in the conversation at each answer of the model. */
  readonly answers: number[] = []
  /** How many of the messages a compaction has folded away. */
  folded = 0
  callsLeft = Infinity
  private running = false

  readonly sessions: Partial<Sessions["Service"]> = {
    send: (_, message) =>
      this.call(() => {
        if (this.messages.some(({ id }) => id === message.id)) return
        this.messages.push(message)
        this.running = true
      }),
    awaitIdle: () =>
      this.call(() => {
        if (this.running) this.answers.push(this.messages.length)
        this.running = false
      }),
    fateOf: (_, id) =>
      this.call(() => {
        const index = this.messages.findIndex((message) => message.id === id)
        return { isPresent: index >= this.folded, isAnswered: this.answers.length > 0 }
      }),
  }

  crash() {
    this.running = false
  }

  private call<A>(act: () => A) {
    const point = Effect.suspend(() => (this.callsLeft-- > 0 ? Effect.void : Effect.never))
    return point.pipe(Effect.map(act), Effect.tap(point))
  }
}

const runProcess = Effect.fnUntraced(function* (owner: string) {
  const timer = yield* Effect.forkChild(
    runAlarms.pipe(Effect.scoped, Effect.provide(localScheduler(owner))),
  )
  yield* pass(2 * SECOND)
  yield* Fiber.interrupt(timer)
})

const range = (length: number) => Array.from({ length }, (_, index) => index)
const crashes = range(7).flatMap((first) =>
  range(13).flatMap((second) => [false, true].map((compacts) => ({ first, second, compacts }))),
)

it.effect("gives one message and one answer, wherever two crashes and a compaction fall", () =>
  Effect.forEach(crashes, (crash) => {
    const conversation = new Conversation()
    return new Simulation({ sessions: conversation.sessions }).provide(
      Effect.gen(function* () {
        yield* setAlarm(SESSION, { duration_seconds: 1 })
        for (const [index, calls] of [crash.first, crash.second, Infinity].entries()) {
          conversation.callsLeft = calls
          yield* runProcess(`process ${index}`)
          conversation.crash()
          if (crash.compacts) conversation.folded = conversation.messages.length
        }
        const { alarms } = yield* Store
        expect({
          ...crash,
          wakes: conversation.messages.filter(({ text }) => text.includes("🔔")).length,
          answers: conversation.answers.length,
          owners: yield* alarms.owners("fake"),
        }).toEqual({ ...crash, wakes: 1, answers: 1, owners: [] })
      }),
    )
  }),
)

const failure = (reason: "gone" | "failed") =>
  Effect.fail(new SessionError({ reason, message: reason }))

it.effect("retries a passing error with backoff, and then delivers once", () => {
  let attempts = 0
  const awaitIdle = () => (++attempts <= 4 ? failure("failed") : Effect.void)
  const world = new Simulation({ sessions: { awaitIdle } })
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: 1 })
      yield* pass(MINUTE)
      expect(world.sent.map(({ at }) => at / SECOND)).toEqual([1 + 1 + 2 + 4 + 8])
    }),
  )
})

it.effect("fails every alarm of a session that is gone, with a log line each", () => {
  const world = new Simulation({ sessions: { send: () => failure("gone") } })
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: 1 })
      yield* setAlarm(SESSION, { cron: "0 * * * *" })
      yield* pass(10 * SECOND)
      expect(world.log.filter((line) => line.includes(" failed: "))).toEqual(
        [1, 2].map((id) => `alarm ${id} failed: session ${SESSION} is gone`),
      )
      expect(yield* (yield* Store).alarms.owners("fake")).toEqual([])
    }),
  )
})

it.effect.each(["clear", "Another aim"])("drops a goal's stored wake at /goal %s", (command) => {
  let isDown = false
  const get = (id: string) =>
    isDown ? failure("failed") : Effect.succeed({ id, parentID: undefined, title: "", agent: "" })
  const world = new Simulation({ sessions: { get, isBusy: () => Effect.succeed(true) } })
  return world.run(
    Effect.gen(function* () {
      const { wakes } = yield* Store
      yield* goalCommand("Wait")
      yield* setAlarm(SESSION, { duration_seconds: 1 })
      yield* finishTurn()
      isDown = true
      yield* pass(5 * SECOND)
      expect(yield* wakes.unanswered("local")).toHaveLength(1)
      isDown = false
      yield* goalCommand(command)
      yield* pass(MINUTE)
      expect(world.sent.filter(({ text }) => text.includes("alarm"))).toEqual([])
      expect(yield* wakes.unanswered("local")).toEqual([])
    }),
  )
})

/** A session whose first `failures` tries at an answer fail. */
function failing(failures: number, passing: boolean) {
  const failed = { message: "HTTP error", passing, resetsAt: undefined }
  const fateOf = () =>
    Effect.sync(() =>
      world.sent.length > failures
        ? { isPresent: true, isAnswered: true }
        : { isPresent: true, isAnswered: false, failure: failed },
    )
  const world: Simulation = new Simulation({ sessions: { fateOf } })
  return world
}

it.effect("keeps a wake through an outage, and reminds the model with backoff", () => {
  const world = failing(3, true)
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: 60 })
      yield* passSlowly(20 * MINUTE)
      expect(world.sent.map(({ at }) => at / MINUTE)).toEqual([1, 2, 4, 8])
      expect(yield* (yield* Store).alarms.get(1)).toMatchObject({ status: "fired" })
    }),
  )
})

it.effect.each([
  ["a lasting error", false, MINUTE],
  ["an outage of over 24 hours", true, 25 * HOUR],
] as const)("marks an alarm failed after %s, and says so", ([, passing, time]) => {
  const world = failing(Infinity, passing)
  return world.provide(
    Effect.gen(function* () {
      const { alarms, wakes } = yield* Store
      yield* setAlarm(SESSION, { duration_seconds: 1 })
      const wake = yield* fire((yield* alarms.get(1))!)
      yield* Effect.forkChild(deliver(wake!, true))
      yield* pass(time, time / 50)
      expect(world.lines.at(-1)).toBe("Alarm 1 failed: HTTP error")
      expect(yield* alarms.get(1)).toMatchObject({ status: "failed" })
      expect(yield* wakes.unanswered("local")).toEqual([])
    }),
  )
})
