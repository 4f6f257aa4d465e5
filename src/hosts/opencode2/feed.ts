import { Effect, type Latch, Schedule, type Scope, Stream } from "effect"
import type { Host } from "../../layers/opencode2/Host.ts"
import { onSessionEvent } from "../../programs/events.ts"
import { startBacklog } from "../backlog.ts"
import type { Lineage } from "../lineage.ts"
import type { Services } from "../runtime.ts"
import { type HostEvent, sessionOf, subscribe, translate } from "./translate.ts"

export interface Feed {
  /** Waits until every event so far has been acted on. */
  readonly settled: Effect.Effect<void>
  /** Latches that open when a session gets input, by session. */
  readonly inputWaiters: Map<string, Latch.Latch>
  /** Sessions whose current execution is under `opencode run`, which exits at the first idle. */
  readonly headless: Set<string>
  /** Sessions whose execution Steward is failing, only to print a command's answer. */
  readonly answering: Set<string>
}

const cutsShort = ({ type }: HostEvent): boolean =>
  type === "session.execution.interrupted" || type === "session.execution.failed"

/** Every instance hears every project's events, and acts on those of its own. */
export const startFeed = Effect.fnUntraced(function* (host: Host, lineage: Lineage) {
  const { add, settled } = yield* startBacklog<Services | Scope.Scope>()
  const inputWaiters = new Map<string, Latch.Latch>()
  const headless = new Set<string>()
  const answering = new Set<string>()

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
        if (answering.delete(sessionID) && event.type === "session.execution.failed") return
        if (cutsShort(event)) host.cutShort.add(sessionID)
      }
      const release = Effect.sync(() => cutsShort(event) && host.cutShort.delete(sessionID))
      add(event.type, Effect.ensuring(handle(event), release))
    }
  }

  const handle = Effect.fnUntraced(function* (event: HostEvent) {
    const sessionID = sessionOf(event)
    if (sessionID === undefined) return
    if (event.type === "session.moved") return yield* lineage.forget
    if (event.type === "session.deleted")
      return yield* onSessionEvent({ _tag: "Deleted", sessionID })
    const place = yield* lineage.find(sessionID)
    const translated = place?.isHere ? translate(event, place.rootID) : undefined
    if (translated !== undefined) yield* onSessionEvent(translated)
  })

  yield* Stream.runForEach(subscribe(host.ctx), (event) => Effect.sync(() => observe(event))).pipe(
    Effect.catchCause((cause) => Effect.logError("The event subscription failed", cause)),
    Effect.repeat(Schedule.spaced("1 second")),
    Effect.forkScoped({ startImmediately: true }),
  )
  return { settled, inputWaiters, headless, answering } satisfies Feed
})
