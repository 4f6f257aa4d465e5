import { Deferred, Effect, Queue } from "effect"
import type { SessionEvent, Spent } from "../../src/domain/session.ts"
import { SECOND } from "../../src/domain/time.ts"
import { onSessionEvent } from "../../src/programs/events.ts"
import { logged } from "../../src/programs/logged.ts"
import type { Process } from "./Process.ts"

export interface Feed {
  readonly emit: (event: SessionEvent) => void
  /** As `emit`, but it waits to be taken, or else for the next event or hook. */
  readonly hold: (event: Spent) => void
  readonly take: (sessionID: string) => Spent | undefined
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

  let held: Spent | undefined
  const letGo = () => {
    if (held !== undefined) arrive(held)
    held = undefined
  }
  const send = (event: SessionEvent, inTime: () => void) => {
    letGo()
    if (faults.strikes("lost event", event._tag)) return
    if (faults.strikes("duplicate event", event._tag)) arriveLater(event)
    if (faults.strikes("late event", event._tag)) arriveLater(event)
    else inTime()
  }

  return {
    emit: (event) => send(event, () => arrive(event)),
    hold: (event) => send(event, () => (held = event)),
    take: (sessionID) => {
      const taken = held?.sessionID === sessionID ? held : undefined
      if (taken !== undefined) held = undefined
      return taken
    },
    settled: Effect.suspend(() => {
      letGo()
      if (unhandled === 0) return Effect.void
      const reached = Deferred.makeUnsafe<void>()
      Queue.offerUnsafe(queue, reached)
      return Effect.asVoid(Effect.timeoutOption(Deferred.await(reached), "10 seconds"))
    }),
  } satisfies Feed
})
