import { Stream } from "effect"
import type { SessionEvent } from "../../domain/session.ts"
import { spendOf } from "../../layers/hosting.ts"
import { failureOf } from "../../layers/opencode2/fate.ts"
import type { HostContext } from "../../layers/opencode2/Host.ts"

export const EVENT_TYPES = [
  "session.step.ended",
  "session.step.failed",
  "session.compaction.ended",
  "session.compaction.failed",
  "session.execution.started",
  "session.execution.succeeded",
  "session.execution.failed",
  "session.execution.interrupted",
  "session.inbox.enqueued",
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
export const subscribe = (ctx: HostContext) =>
  Stream.filter(ctx.event.subscribe({ types: EVENT_TYPES }), ({ type }) => WANTED.has(type))

export type HostEvent = Stream.Success<ReturnType<typeof subscribe>>

export const sessionOf = (event: HostEvent): string | undefined => {
  if (event.type === "form.created") return event.data.form.sessionID
  return "sessionID" in event.data ? event.data.sessionID : undefined
}

/** What an event of the session `rootID`, or of one of its subagents, means to Steward. */
export const translate = (event: HostEvent, rootID: string): SessionEvent | undefined => {
  const sessionID = rootID
  const fromRoot = sessionOf(event) === rootID
  switch (event.type) {
    case "session.step.ended":
    case "session.step.failed":
    case "session.compaction.ended":
    case "session.compaction.failed": {
      const workerStep = fromRoot && event.type === "session.step.ended"
      const changedFiles = "files" in event.data && (event.data.files?.length ?? 0) > 0
      const spend = spendOf(event.data)
      return { _tag: "Spent", sessionID, key: event.id, spend, workerStep, changedFiles }
    }
    case "permission.asked":
      return { _tag: "Asked", sessionID, id: event.data.id, kind: "permission" }
    case "form.created":
      return { _tag: "Asked", sessionID, id: event.data.form.id, kind: "question" }
    case "permission.replied": {
      const { requestID: id, reply } = event.data
      return { _tag: "Answered", sessionID, id, refused: reply === "reject" }
    }
    case "form.replied":
    case "form.cancelled":
      return {
        _tag: "Answered",
        sessionID,
        id: event.data.id,
        refused: event.type !== "form.replied",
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
