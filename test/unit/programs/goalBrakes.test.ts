import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { HOUR, MINUTE } from "../../../src/domain/time.ts"
import { setAlarm } from "../../../src/programs/alarms/requests.ts"
import { onPersonWrote, onSessionEvent } from "../../../src/programs/events.ts"
import * as Ledger from "../../../src/programs/goal/ledger.ts"
import { setGoal, updateGoal } from "../../../src/programs/goal/tools.ts"
import { endTurn } from "../../../src/programs/goal/turns.ts"
import { attend } from "../../../src/programs/goal/watch.ts"
import { Sessions } from "../../../src/services/Sessions.ts"
import { partsOf, Store, StoreError } from "../../../src/services/Store.ts"
import {
  afterRestart,
  currentGoal,
  finishTurn,
  goalCommand,
  mayRequest,
  pass,
  passSlowly,
  pressEsc,
  SESSION,
  Simulation,
  spent,
  state,
  step,
  working,
} from "../../support/simulation.ts"

const block = Effect.andThen(updateGoal(SESSION, "blocked", "No key."), finishTurn())

it.effect("counts a blocked goal's wakes as turns, and holds them past its budget", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it --max-turns 3")
      yield* setAlarm(SESSION, { cron: "* * * * *" })
      yield* block
      yield* Effect.repeat(Effect.andThen(passSlowly(MINUTE), finishTurn()), { times: 4 })
      expect(world.sent).toHaveLength(3)
      expect(yield* currentGoal).toMatchObject({ status: "blocked", usage: { turns: 3 } })
    }),
  )
})

it.effect("charges and brakes the work that follows a message to a blocked goal", () =>
  working().run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it --max-tokens 200")
      yield* block
      yield* onPersonWrote(SESSION, "Here is the key")
      expect(yield* mayRequest).toBe(true)
      yield* step()
      expect([yield* mayRequest, yield* state]).toEqual([false, "paused budget-tokens"])
    }),
  ),
)

it.effect("charges a step that comes with its turn's end once, and before it decides", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it --max-tokens 200")
      const first = spent()
      yield* endTurn(SESSION, [], first)
      yield* onSessionEvent(first)
      yield* endTurn(SESSION, [], first)
      expect((yield* currentGoal).usage).toMatchObject({ turns: 2, tokens: 100 })
      yield* endTurn(SESSION, [], spent())
      expect([world.sent.length, yield* state]).toEqual([2, "paused budget-tokens"])
    }),
  )
})

it.effect("holds an alarm from before the goal in a pause, until the person writes", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* setAlarm(SESSION, { duration_seconds: 30 })
      yield* setGoal(SESSION, { objective: "Fix it", checks: [], budget: {} })
      yield* goalCommand("pause")
      yield* passSlowly(MINUTE)
      expect([world.sent.length, yield* mayRequest]).toEqual([0, false])
      yield* onPersonWrote(SESSION, "Hello")
      yield* pass(0)
      expect([world.sent.length, yield* state]).toEqual([1, "paused user"])
    }),
  )
})

it.effect("stops the subagents at Esc", () => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* pressEsc
      expect([yield* state, world.stops]).toEqual(["paused interrupted", 1])
    }),
  )
})

it.effect("leaves an orphaned goal to a process that has its project open", () =>
  working().provide(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      const elsewhere = { ...(yield* Sessions), directory: "/other" }
      const look = Ledger.currentGoal(SESSION)
      yield* afterRestart(Effect.provideService(look, Sessions, elsewhere), "stranger")
      expect((yield* currentGoal).owner).toBe("local")
      expect((yield* afterRestart(look))?.owner).toBe("restarted")
    }),
  ),
)

it.effect.each([
  [MINUTE, "active"],
  [2 * HOUR, "paused restart"],
] as const)("after %i ms down, the queue's next goal is %s", ([downtime, expected]) => {
  const world = new Simulation()
  return world.provide(
    Effect.gen(function* () {
      yield* Effect.forEach(["First", "--queue Second"], goalCommand)
      yield* updateGoal(SESSION, "complete", "Done.")
      world.jump(downtime)
      yield* afterRestart(attend(SESSION))
      expect([(yield* currentGoal).objective, yield* state]).toEqual(["Second", expected])
    }),
  )
})

it.effect.each([
  ["Esc", pressEsc, "paused interrupted"],
  ["/goal pause", goalCommand("pause"), "paused user"],
] as const)("holds the queue at %s during an approved goal's last words", ([, brake, expected]) => {
  const world = working()
  return world.run(
    Effect.gen(function* () {
      yield* Effect.forEach(["First", "--queue Second"], goalCommand)
      yield* updateGoal(SESSION, "complete", "Done.")
      yield* brake
      yield* passSlowly(MINUTE)
      expect([(yield* currentGoal).objective, yield* state]).toEqual(["Second", expected])
      expect([world.sent.length, yield* mayRequest]).toEqual([1, false])
    }),
  )
})

it.effect("refuses a goal's request, but not chat, while the goal cannot be written", () =>
  working().provide(
    Effect.gen(function* () {
      const store = yield* Store
      const update = () => Effect.fail(new StoreError({ message: "The disk is full." }))
      const full = { ...store, goals: { ...store.goals, update } }
      const mayRequestWhenFull = Effect.provide(mayRequest, partsOf(full))
      yield* goalCommand("Fix it")
      // Usage that was never recorded would otherwise keep the goal within its budget for ever.
      yield* passSlowly(2 * MINUTE)
      expect(yield* mayRequestWhenFull).toBe(false)
      yield* goalCommand("pause")
      yield* onPersonWrote(SESSION, "Hello")
      expect(yield* afterRestart(mayRequestWhenFull)).toBe(true)
    }),
  ),
)

it.effect.each([
  ["at work", [], "/project"],
  ["waiting for a subagent", [{ kind: "subagent" }], "/project"],
  ["at work, from another project", [], "/other"],
] as const)(
  "refuses the host's own resume of a goal left %s two hours ago",
  ([, jobs, directory]) => {
    const world = working()
    return world.provide(
      Effect.gen(function* () {
        yield* goalCommand("Fix it")
        yield* finishTurn(...jobs)
        world.jump(2 * HOUR)
        const sessions = { ...(yield* Sessions), directory }
        const allowed = yield* afterRestart(Effect.provideService(mayRequest, Sessions, sessions))
        expect([allowed, yield* state]).toEqual([false, "paused restart"])
      }),
    )
  },
)
