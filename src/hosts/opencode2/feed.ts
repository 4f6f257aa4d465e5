import { Deferred, Effect, Latch, Queue, Schedule, Stream } from "effect"
import type { Host } from "../../layers/opencode2/Host.ts"
import { onSessionEvent } from "../../programs/events.ts"
import { logged } from "../../programs/logged.ts"
import type { Lineage } from "./lineage.ts"
import { type HostEvent, sessionOf, subscribe, translate } from "./translate.ts"

export interface Feed {
  /** Waits until every event so far has been acted on, so that a hook reads a row that is up to date. */
  readonly settled: Effect.Effect<void>
  /** Latches that open when a session gets input, by session. */
  readonly inputWaiters: Map<string, Latch.Latch>
  /** Sessions whose current execution is under `opencode run`, which exits at the first idle. */
  readonly headless: Set<string>
}

const cutsShort = ({ type }: HostEvent): boolean =>
  type === "session.execution.interrupted" || type === "session.execution.failed"

/** Every instance hears every project's events, and acts on those of its own. */
export const startFeed = Effect.fnUntraced(function* (host: Host, lineage: Lineage) {
  const queue = yield* Queue.unbounded<HostEvent | Deferred.Deferred<void>>()
  const inputWaiters = new Map<string, Latch.Latch>()
  const headless = new Set<string>()
  let unhandled = 0

  const observe = (event: HostEvent): void => {
    if (event.type === "shell.created") {
      const { id, metadata } = event.data.info
      host.shells.set(id, { sessionID: metadata["sessionID"], startedAt: event.created })
    } else if (event.type === "shell.exited") host.shells.delete(event.data.id)
    else if (event.type === "session.inbox.enqueued") {
      inputWaiters.get(event.data.sessionID)?.openUnsafe()
    } else {
      const sessionID = sessionOf(event) ?? ""
      if (event.type === "session.execution.started") {
        host.running.add(sessionID)
        host.stopping.delete(sessionID)
      } else if (event.type.startsWith("session.execution.")) {
        host.running.delete(sessionID)
        headless.delete(sessionID)
        const isOwnStop = host.stopping.delete(sessionID)
        if (isOwnStop && event.type === "session.execution.interrupted") return
        if (cutsShort(event)) host.cutShort.add(sessionID)
      }
      unhandled++
      Queue.offerUnsafe(queue, event)
    }
  }

  const handle = Effect.fnUntraced(function* (event: HostEvent) {
    const sessionID = sessionOf(event)
    if (sessionID === undefined) return
    if (event.type === "session.moved") return yield* lineage.forget
    if (event.type === "session.deleted")
      return yield* onSessionEvent({ _tag: "Deleted", sessionID })
    const place = yield* Effect.catchIf(
      lineage.of(sessionID),
      (error) => error.reason === "gone",
      () => Effect.undefined,
    )
    const translated = place?.isHere ? translate(event, place.rootID) : undefined
    if (translated !== undefined) yield* onSessionEvent(translated)
  })

  yield* Stream.runForEach(subscribe(host.ctx), (event) => Effect.sync(() => observe(event))).pipe(
    logged("The event subscription"),
    Effect.repeat(Schedule.spaced("1 second")),
    Effect.forkScoped({ startImmediately: true }),
  )
  yield* Effect.flatMap(Queue.take(queue), (item) =>
    Deferred.isDeferred<void, never>(item)
      ? Effect.asVoid(Deferred.succeed(item, undefined))
      : Effect.map(logged(`Handling ${item.type}`)(handle(item)), () => {
          unhandled--
          if (cutsShort(item)) host.cutShort.delete(sessionOf(item) ?? "")
        }),
  ).pipe(Effect.forever, Effect.forkScoped)

  const settled = Effect.suspend(() => {
    if (unhandled === 0) return Effect.void
    const reached = Deferred.makeUnsafe<void>()
    Queue.offerUnsafe(queue, reached)
    // The handler stops when the plugin unloads, and a hook must not wait for it for ever.
    return Effect.asVoid(Effect.timeoutOption(Deferred.await(reached), "10 seconds"))
  })
  return { settled, inputWaiters, headless } satisfies Feed
})
