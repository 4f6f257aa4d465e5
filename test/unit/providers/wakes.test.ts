import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { DAY, HOUR, SECOND } from "../../../src/domain/time.ts"
import { deliver } from "../../../src/programs/alarms/courier.ts"
import { fire } from "../../../src/programs/alarms/timer.ts"
import { setAlarm } from "../../../src/programs/alarms/requests.ts"
import { Store } from "../../../src/services/Store.ts"
import { pass, SESSION, Simulation, START } from "../../support/simulation.ts"

it.effect.each([3 * HOUR, 2 * DAY])("reminds of a wake once, at a reset %i ms away", (wait) => {
  const failure = {
    message: "The plan is spent",
    passing: true,
    isLimit: true,
    resetsAt: START + wait,
  }
  const fateOf = () =>
    Effect.sync(() =>
      world.sent.length > 1
        ? { isPresent: true, isAnswered: true }
        : { isPresent: true, isAnswered: false, failure },
    )
  const world: Simulation = new Simulation({ sessions: { fateOf } })
  return world.provide(
    Effect.gen(function* () {
      const { alarms, wakes } = yield* Store
      yield* setAlarm(SESSION, { duration_seconds: 1 })
      const wake = yield* fire((yield* alarms.get(1))!)
      yield* Effect.forkChild(deliver(wake!, true), { startImmediately: true })
      yield* pass(wait - SECOND, wait / 20)
      expect(world.sent).toHaveLength(1)
      yield* pass(HOUR, HOUR / 4)
      expect(world.sent).toHaveLength(2)
      expect(yield* alarms.get(1)).toMatchObject({ status: "fired" })
      expect(yield* wakes.unanswered("local")).toEqual([])
    }),
  )
})
