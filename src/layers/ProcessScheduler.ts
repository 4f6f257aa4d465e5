import { Clock, Effect, Latch, Layer, Schedule } from "effect"
import { MINUTE, SECOND } from "../domain/time.ts"
import { Scheduler } from "../services/Scheduler.ts"
import type { StoreError } from "../services/store/Database.ts"
import { type Exclusively, makeLocks } from "./locks.ts"
import { shared } from "./shared.ts"
import type { Presence } from "./sqlite/presence.ts"

/** Other processes add rows and clocks jump, and neither wakes a timer. */
const LONGEST_SLEEP = 5 * SECOND

/** A quiet host often stalls for some 20 ms when a timer wakes it, so that is got over with early. */
const EARLY_WAKE = 100

const BACKOFF = Schedule.min([Schedule.exponential(SECOND), Schedule.spaced(MINUTE)])

/** What a process's plugin instances have in common. */
export interface Coordination extends Presence {
  readonly exclusively: Exclusively
  readonly pokes: Map<string, Latch.Latch>
}

export const coordinate = (presence: Presence): Coordination => ({
  ...presence,
  exclusively: makeLocks(),
  pokes: new Map(),
})

export const make = ({ exclusively, pokes, ...presence }: Coordination): Scheduler["Service"] => {
  const loop: Scheduler["Service"]["loop"] = (name, pass) => {
    const poked = pokes.get(name) ?? Latch.makeUnsafe()
    pokes.set(name, poked)
    const rest = (millis: number) => Effect.timeoutOption(poked.await, Math.max(millis, 1))
    const round = Effect.gen(function* () {
      yield* poked.close
      const next = (yield* Effect.sandbox(pass)) ?? Infinity
      const now = yield* Clock.currentTimeMillis
      const delay = next - now
      // Idle loops all wake at the same moments, since it is the waking that costs the host.
      if (delay > LONGEST_SLEEP + EARLY_WAKE)
        return yield* rest(LONGEST_SLEEP - (now % LONGEST_SLEEP))
      if (delay > EARLY_WAKE) yield* rest(delay - EARLY_WAKE)
      return yield* rest(Math.min(next - (yield* Clock.currentTimeMillis), EARLY_WAKE))
    }).pipe(
      Effect.tapError((cause) => Effect.logError(`The ${name} loop failed`, cause)),
      Effect.retry(BACKOFF),
      Effect.orDie,
    )
    return exclusively(`loop ${name}`, Effect.forever(round))
  }

  const poke = (name: string): Effect.Effect<void> =>
    Effect.suspend(() => Effect.asVoid(pokes.get(name)?.open ?? Effect.void))

  return Scheduler.of({ ...presence, exclusively, loop, poke })
}

/** Loaded late, since the test layers import this file on a Node that may have no SQLite. */
const announcePresence = (directory: string) =>
  Effect.flatMap(
    Effect.promise(() => import("./sqlite/presence.ts")),
    (presence) => presence.announcePresence(directory),
  )

export const layer = (directory: string): Layer.Layer<Scheduler, StoreError> =>
  Layer.effect(
    Scheduler,
    Effect.map(
      shared(`scheduler ${directory}`, Effect.map(announcePresence(directory), coordinate)),
      make,
    ),
  )
