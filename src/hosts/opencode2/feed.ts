import { Effect, Schedule, type Scope, Stream } from "effect"
import type { SessionEvent, Spent } from "../../domain/session.ts"
import { spendOf } from "../../layers/hosting.ts"
import { failureOf, type Host, type HostContext } from "../../layers/opencode2/Host.ts"
import { onSessionEvent } from "../../programs/events.ts"
import { startBacklog } from "../backlog.ts"
import type { Lineage } from "../lineage.ts"
import type { Services } from "../runtime.ts"

export interface Feed {
  /** Waits until every event so far has been acted on. */
  readonly settled: Effect.Effect<void>
  /** Has `end` store the usage of the session's last step, if that is still held back. */
  readonly withLastStep: (
    sessionID: string,
    end: (lastStep: Spent | undefined) => Effect.Effect<void>,
  ) => Effect.Effect<void>
  /** Sessions whose current execution is under `opencode run`, which exits at the first idle. */
  readonly headless: Set<string>
  /** Sessions whose execution Steward is failing, only to print a command's answer. */
  readonly answering: Set<string>
}

const cutsShort = ({ type }: HostEvent): boolean =>
  type === "session.execution.interrupted" || type === "session.execution.failed"

/** Every instance hears every project's events, and acts on those of its own. */
export const startFeed = Effect.fnUntraced(function* (host: Host, lineage: Lineage) {
  const backlog = yield* startBacklog<Services | Scope.Scope>()
  const headless = new Set<string>()
  const answering = new Set<string>()

  // A turn's last step waits for the idle hook, which saves a write between two turns.
  // Any other event, or a wait for the feed to settle, lets it go as usual.
  let held: RequestEnded | undefined

  const enqueue = (event: HostEvent): void => {
    const release = Effect.sync(
      () => cutsShort(event) && host.cutShort.delete(sessionOf(event) ?? ""),
    )
    backlog.add(event.type, Effect.ensuring(handle(event), release))
  }

  const letGo = (): void => {
    if (held !== undefined) enqueue(held)
    held = undefined
  }

  const withLastStep: Feed["withLastStep"] = Effect.fnUntraced(function* (sessionID, end) {
    const place = yield* Effect.orElseSucceed(lineage.of(sessionID), () => undefined)
    const event = held
    if (event?.data.sessionID !== sessionID || place?.rootID !== sessionID)
      return yield* end(undefined)
    held = undefined
    return yield* Effect.onInterrupt(end(spentIn(event, sessionID)), () =>
      Effect.sync(() => enqueue(event)),
    )
  })

  const observe = (event: HostEvent): void => {
    letGo()
    if (event.type === "session.step.ended" && event.data.finish === "stop") held = event
    else if (event.type === "shell.created") {
      const { id, metadata } = event.data.info
      host.shells.set(id, { sessionID: metadata["sessionID"], startedAt: event.created })
    } else if (event.type === "shell.exited") host.shells.delete(event.data.id)
    else {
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
      enqueue(event)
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
  const settled = Effect.andThen(Effect.sync(letGo), backlog.settled)
  return { settled, withLastStep, headless, answering } satisfies Feed
})

const EVENT_TYPES = [
  "session.step.ended",
  "session.step.failed",
  "session.compaction.ended",
  "session.compaction.failed",
  "session.execution.started",
  "session.execution.succeeded",
  "session.execution.failed",
  "session.execution.interrupted",
  "session.renamed",
  "session.moved",
  "session.deleted",
  "permission.asked",
  "permission.replied",
  "form.created",
  "form.replied",
  "form.cancelled",
  "shell.created",
  "shell.exited",
] as const

const WANTED: ReadonlySet<string> = new Set(EVENT_TYPES)

/** OpenCode 2.1 takes no list of types, and sends every token of every answer. */
const subscribe = (ctx: HostContext) =>
  Stream.filter(ctx.event.subscribe({ types: EVENT_TYPES }), ({ type }) => WANTED.has(type))

type HostEvent = Stream.Success<ReturnType<typeof subscribe>>
type RequestEnded = Extract<
  HostEvent,
  { type: `session.${"step" | "compaction"}.${"ended" | "failed"}` }
>

const sessionOf = (event: HostEvent): string | undefined => {
  if (event.type === "form.created") return event.data.form.sessionID
  return "sessionID" in event.data ? event.data.sessionID : undefined
}

const spentIn = (event: RequestEnded, rootID: string): Spent => ({
  _tag: "Spent",
  sessionID: rootID,
  key: event.id,
  spend: spendOf(event.data),
  workerStep: event.data.sessionID === rootID && event.type === "session.step.ended",
  changedFiles: "files" in event.data && (event.data.files?.length ?? 0) > 0,
})

/** What an event of the session `rootID`, or of one of its subagents, means to Steward. */
const translate = (event: HostEvent, rootID: string): SessionEvent | undefined => {
  const sessionID = rootID
  const fromRoot = sessionOf(event) === rootID
  switch (event.type) {
    case "session.step.ended":
    case "session.step.failed":
    case "session.compaction.ended":
    case "session.compaction.failed":
      return spentIn(event, rootID)
    case "permission.asked": {
      const { id, action, resources } = event.data
      const text = `${action}: ${resources.join(", ")}`
      return {
        _tag: "Asked",
        sessionID,
        id,
        kind: "permission",
        text,
        askedIn: event.data.sessionID,
      }
    }
    case "form.created": {
      const { id, fields } = event.data.form
      const text = fields.map((field) => field.description ?? field.title).join("\n")
      const [field, another] = fields
      const choices = field && !another && "options" in field ? field.options : undefined
      const options = choices?.map(({ label }) => label) ?? []
      return { _tag: "Asked", sessionID, id, kind: "question", text, options }
    }
    case "permission.replied": {
      const { requestID: id, reply } = event.data
      return { _tag: "Answered", sessionID, id, refused: reply === "reject" }
    }
    case "form.replied":
    case "form.cancelled": {
      const refused = event.type === "form.cancelled"
      return { _tag: "Answered", sessionID, id: event.data.id, refused }
    }
    default:
      return fromRoot ? translateRootEvent(event, sessionID) : undefined
  }
}

const translateRootEvent = (event: HostEvent, sessionID: string): SessionEvent | undefined => {
  switch (event.type) {
    case "session.execution.started":
      return { _tag: "Started", sessionID }
    case "session.execution.succeeded":
      return { _tag: "Finished", sessionID }
    case "session.execution.failed":
      return { _tag: "Failed", sessionID, failure: failureOf(event.data.error, event.created) }
    case "session.execution.interrupted":
      // A shutdown is not a wish to stop: the goal goes on when the project next loads.
      return event.data.reason === "user"
        ? { _tag: "Interrupted", sessionID, at: event.created }
        : undefined
    case "session.renamed":
      return { _tag: "Renamed", sessionID }
    default:
      return undefined
  }
}
