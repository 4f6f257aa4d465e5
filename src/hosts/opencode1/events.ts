import type { Hooks } from "@opencode-ai/plugin"
import type { AssistantMessage, Event, Part } from "@opencode-ai/sdk/v2"
import { Clock, Effect, type Scope } from "effect"
import type { SessionEvent, ToolCall } from "../../domain/session.ts"
import { spendOf } from "../../layers/hosting.ts"
import { toProviderFailure, type Turning } from "../../layers/opencode1/Activity.ts"
import { abort } from "../../layers/opencode1/Host.ts"
import { onSessionEvent } from "../../programs/events.ts"
import { CARRIER } from "../../signals.ts"
import type { Backlog } from "../backlog.ts"
import type { Services } from "../runtime.ts"
import type { WorktreeHooks } from "./worktreeHooks.ts"
import type { Instance, Program } from "./Instance.ts"

/** Events come many times a second while a model streams, so most must end here at no cost. */
export const eventHook = Effect.fnUntraced(function* (
  instance: Instance,
  backlog: Backlog<Services | Scope.Scope>,
  worktree: WorktreeHooks | undefined,
  onTuiCommand: (command: string) => void,
): Effect.fn.Return<NonNullable<Hooks["event"]>, never, Scope.Scope> {
  const { activity, lineage } = instance
  const clock = yield* Clock.Clock
  /** This project's running sessions, and whether the current step has changed files. */
  const changedFiles = new Map<string, boolean>()
  const titles = new Map<string, string>()
  // No idle is heard once the hooks are gone.
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => changedFiles.forEach((_, sessionID) => activity.forget(sessionID))),
  )

  const forRoot = (sessionID: string, act: (rootID: string) => Program): Program =>
    Effect.flatMap(lineage.find(sessionID), (place) => (place ? act(place.rootID) : Effect.void))

  const turn = (sessionID: string, turning: Turning): Program => {
    if (turning._tag === "Started") changedFiles.set(sessionID, false)
    else changedFiles.delete(sessionID)
    const event = toTurnEvent(sessionID, turning, clock.currentTimeMillisUnsafe())
    const cutsShort = turning._tag === "Failed" || turning._tag === "Interrupted"
    return forRoot(sessionID, (rootID) =>
      event && rootID === sessionID ? onSessionEvent(event) : Effect.void,
    ).pipe(Effect.ensuring(Effect.sync(() => cutsShort && activity.cutShort.delete(sessionID))))
  }

  /** This host has no hook for a retry, and would sleep through a whole week's limit. */
  const limitRetries = Effect.fnUntraced(function* (
    sessionID: string,
    message: string,
    next: number,
  ) {
    const now = yield* Clock.currentTimeMillis
    const { agent, since } = activity.retrying(sessionID, now)
    const retry = { sessionID, agent, wait: next - now, total: next - since }
    if (retry.wait <= 0 || (yield* instance.policy.mayRetry(retry))) return
    const responseHeaders = { "retry-after-ms": String(retry.wait) }
    activity.givenUp.set(sessionID, {
      name: "APIError",
      data: { message, isRetryable: true, responseHeaders },
    })
    yield* abort(instance, sessionID)
  })

  const jobFor = (sessionID: string, event: Event): Program | undefined => {
    const turning = activity.observe(sessionID, event)
    if (turning !== undefined) return turn(sessionID, turning)
    switch (event.type) {
      case "session.status": {
        const { status } = event.properties
        return status.type === "retry"
          ? limitRetries(sessionID, status.message, status.next)
          : undefined
      }
      case "message.part.updated": {
        const { part } = event.properties
        if (!changedFiles.has(sessionID)) return undefined
        if (part.type === "patch") changedFiles.set(sessionID, true)
        const call = finishedCall(part)
        return call && forRoot(sessionID, (rootID) => instance.policy.afterCall(rootID, call))
      }
      case "message.updated": {
        const { info } = event.properties
        const changed = changedFiles.get(sessionID)
        if (changed === undefined || info.role !== "assistant" || !info.time.completed) return
        changedFiles.set(sessionID, false)
        return forRoot(sessionID, (rootID) => onSessionEvent(toSpent(rootID, info, changed)))
      }
      case "session.updated": {
        const { title, parentID } = event.properties.info
        if (parentID !== undefined || titles.get(sessionID) === title) return undefined
        titles.set(sessionID, title)
        return onSessionEvent({ _tag: "Renamed", sessionID })
      }
      case "session.deleted":
        titles.delete(sessionID)
        changedFiles.delete(sessionID)
        return onSessionEvent({ _tag: "Deleted", sessionID })
      default: {
        const request = toRequestEvent(event)
        if (request === undefined) return undefined
        const tell = forRoot(sessionID, (rootID) =>
          onSessionEvent({ ...request, sessionID: rootID }),
        )
        return worktree?.onRequest(sessionID, event, tell) ?? tell
      }
    }
  }

  return async (input) => {
    // The hook's own types are those of an older server.
    const event = input.event as Event
    if (event.type === CARRIER) return onTuiCommand(event.properties.command)
    const sessionID = "sessionID" in event.properties ? event.properties.sessionID : undefined
    const job = typeof sessionID === "string" ? jobFor(sessionID, event) : undefined
    if (job !== undefined) backlog.add(event.type, job)
  }
})

const toTurnEvent = (sessionID: string, turning: Turning, at: number): SessionEvent | undefined => {
  const { _tag } = turning
  if (_tag === "Failed") return { _tag, sessionID, failure: toProviderFailure(turning.error, at) }
  if (_tag === "Stopped") return undefined
  return _tag === "Interrupted" ? { _tag, sessionID, at } : { _tag, sessionID }
}

/** A permission request or a question, asked or answered. */
const toRequestEvent = ({ type, properties }: Event): SessionEvent | undefined => {
  switch (type) {
    case "permission.asked": {
      const { sessionID, id, permission, patterns } = properties
      const text = `${permission}: ${patterns.join(", ")}`
      return { _tag: "Asked", sessionID, id, kind: "permission", text }
    }
    case "question.asked": {
      const { sessionID, id, questions } = properties
      const text = questions.map(({ question }) => question).join("\n")
      const [first, another] = questions
      const options = first && !another ? first.options.map(({ label }) => label) : []
      return { _tag: "Asked", sessionID, id, kind: "question", text, options }
    }
    case "permission.replied":
    case "question.replied":
    case "question.rejected": {
      const { sessionID, requestID: id } = properties
      const refused =
        type === "permission.replied" ? properties.reply === "reject" : type === "question.rejected"
      return { _tag: "Answered", sessionID, id, refused }
    }
    default:
      return undefined
  }
}

/** Each model request is an assistant message of its own. */
const toSpent = (
  rootID: string,
  { id, sessionID, tokens, cost, summary, error, finish }: AssistantMessage,
  changedFiles: boolean,
): SessionEvent => ({
  _tag: "Spent",
  sessionID: rootID,
  key: id,
  spend: spendOf({ tokens, cost }),
  workerStep: sessionID === rootID && !summary && error === undefined && finish !== undefined,
  changedFiles,
})

/** The hook after a tool call misses those that fail, so calls are read from their parts. */
const finishedCall = (part: Part): ToolCall | undefined => {
  if (part.type !== "tool") return undefined
  const { tool, state } = part
  if (state.status === "error")
    return { tool, input: state.input, output: state.error, failed: true }
  // The host publishes an old call again as it prunes the output.
  if (state.status !== "completed" || state.time.compacted !== undefined) return undefined
  return { tool, input: state.input, output: state.output, failed: Boolean(state.metadata["exit"]) }
}
