import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import type { Message } from "../../../src/domain/session.ts"
import { SECOND } from "../../../src/domain/time.ts"
import { dispatch } from "../../../src/programs/goal/ledger.ts"
import { SessionError } from "../../../src/services/Sessions.ts"
import { Store } from "../../../src/services/Store.ts"
import {
  currentGoal,
  goalCommand,
  pass,
  Simulation,
  state,
  working,
} from "../../support/simulation.ts"

const failure = (reason: "gone" | "failed") =>
  Effect.fail(new SessionError({ reason, message: reason }))

const ABSENT = Effect.succeed({ isPresent: false, isAnswered: false })

it.effect("gives the objective one id while it waits in the inbox, and nudges it along", () => {
  const world = new Simulation({ sessions: { fateOf: () => ABSENT } })
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Paint the shed")
      yield* pass(4 * SECOND)
      const starts = world.sent.filter(({ text }) => text.includes("Paint the shed"))
      expect(new Set(starts.map(({ id }) => id)).size).toBe(1)
      expect(world.sent.at(-1)?.text).toContain("The session was cut off")
    }),
  )
})

it.effect("keeps trying an objective that the host does not take, and then pauses", () => {
  const tries: Message[] = []
  const send = (_: string, message: Message) =>
    Effect.andThen(
      Effect.sync(() => tries.push(message)),
      failure("failed"),
    )
  return new Simulation({ sessions: { send } }).run(
    Effect.gen(function* () {
      yield* goalCommand("Paint the shed")
      yield* pass(30 * SECOND)
      expect(tries.map(({ id }) => id)).toEqual(Array(5).fill(tries[0].id))
      expect(yield* state).toBe("paused no-progress")
    }),
  )
})

it.effect.each([
  ["pause", "[goal paused: user] Shed"],
  ["clear", "Shed"],
])("sets the title later if that failed at /goal %s", ([command, expected]) => {
  let title = "Shed"
  let isDown = false
  return working({
    sessions: {
      get: (id) => Effect.sync(() => ({ id, title, parentID: undefined, agent: undefined })),
      setTitle: (_, text) => (isDown ? failure("failed") : Effect.sync(() => void (title = text))),
    },
  }).run(
    Effect.gen(function* () {
      yield* goalCommand("Paint the shed")
      isDown = true
      yield* goalCommand(command)
      yield* pass(10 * SECOND)
      expect(title).toBe("[goal active] Shed")
      isDown = false
      yield* pass(10 * SECOND)
      expect(title).toBe(expected)
      expect(yield* (yield* Store).titles.stale("fake", "/project")).toEqual([])
    }),
  )
})

it.effect("gives up the title of a session that is gone", () =>
  working({ sessions: { setTitle: () => failure("gone") } }).run(
    Effect.gen(function* () {
      yield* goalCommand("Paint the shed")
      expect(yield* (yield* Store).titles.stale("fake", "/project")).toEqual([])
    }),
  ),
)

it.effect("ends a wait for a permission whose answer was missed, once the session is idle", () =>
  new Simulation().run(
    Effect.gen(function* () {
      yield* goalCommand("Paint the shed")
      const asked = { _tag: "Asked", id: "request", kind: "permission" } as const
      yield* dispatch(yield* currentGoal, asked)
      expect(yield* state).toBe("waiting permission")
      yield* pass(8 * SECOND)
      expect(yield* state).toBe("active")
    }),
  ),
)

it.effect("refuses an edit that the goal's end overtook", () => {
  let overtake: Effect.Effect<unknown, unknown> = Effect.void
  const isBusy = () => Effect.suspend(() => Effect.as(Effect.orDie(overtake), true))
  return working({ sessions: { isBusy } }).run(
    Effect.gen(function* () {
      yield* goalCommand("Paint the shed")
      const clear = dispatch(yield* currentGoal, { _tag: "Cleared" })
      overtake = Effect.provide(clear, yield* Effect.context<Effect.Services<typeof clear>>())
      const { message } = yield* Effect.flip(goalCommand("--edit Paint the house"))
      expect(message).toContain("The goal ended just before this edit")
    }),
  )
})
