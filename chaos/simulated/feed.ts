import { Deferred, Effect, Queue } from "effect"
import type { SessionEvent } from "../../src/domain/session.ts"
import { SECOND } from "../../src/domain/time.ts"
import { onSessionEvent } from "../../src/programs/events.ts"
import { logged } from "../../src/programs/logged.ts"
import type { Process } from "./Process.ts"

export interface Feed {
  readonly emit: (event: SessionEvent) => void
  /** Waits until the events that have arrived are acted on, as the real hooks do. */
  readonly settled: Effect.Effect<void>
}

/** The host's events on their way to one plugin instance. Any may come twice, late or never. */
export const startFeed = Effect.fnUntraced(function* ({ world }: Process) {
  const queue = yield* Queue.unbounded<SessionEvent | Deferred.Deferred<void>>()
  const { dice, faults, timeline } = world
  let unhandled = 0

  const arrive = (event: SessionEvent) => {
    unhandled++
    Queue.offerUnsafe(queue, event)
  }
  const arriveLater = (event: SessionEvent) =>
    timeline.after(dice.between(0, dice.pick([50, 8 * SECOND])), () => arrive(event))

  yield* Effect.flatMap(Queue.take(queue), (item) =>
    Deferred.isDeferred<void, never>(item)
      ? Effect.asVoid(Deferred.succeed(item, undefined))
      : Effect.map(logged(`Handling ${item._tag}`)(onSessionEvent(item)), () => {
          unhandled--
        }),
  ).pipe(Effect.forever, Effect.forkScoped)

  return {
    emit: (event) => {
      if (faults.strikes("lost event", event._tag)) return
      if (faults.strikes("duplicate event", event._tag)) arriveLater(event)
      if (faults.strikes("late event", event._tag)) arriveLater(event)
      else arrive(event)
    },
    settled: Effect.suspend(() => {
      if (unhandled === 0) return Effect.void
      const reached = Deferred.makeUnsafe<void>()
      Queue.offerUnsafe(queue, reached)
      return Effect.asVoid(Effect.timeoutOption(Deferred.await(reached), "10 seconds"))
    }),
  } satisfies Feed
})
