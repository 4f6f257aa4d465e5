import { existsSync } from "node:fs"
import { Clock, Effect } from "effect"
import type { Fate, ProviderFailure } from "../../domain/session.ts"
import { SessionError } from "../../services/Sessions.ts"
import { isPassingStatus, withStatusCode } from "../hosting.ts"
import { type Host, type HostMessage, ref } from "./Host.ts"

type HostFailure = NonNullable<Extract<HostMessage, { readonly type: "idle" }>["error"]>

/** Rate and usage limits, outages, and connections that broke. */
const PASSING = /^provider\.(?:[\w-]+-limit|internal|transport|timeout|invalid-output)$/

export const failureOf = (
  { type, status, message, retryAfterMs, response }: HostFailure,
  at: number,
): ProviderFailure => {
  const stated = Date.parse(/"resetsAt"\s*:\s*"([^"]+)"/.exec(response?.body ?? "")?.[1] ?? "")
  const resetsAt = retryAfterMs === undefined ? stated || undefined : at + retryAfterMs
  return {
    message: withStatusCode(status, message),
    passing: PASSING.test(type) || isPassingStatus(status),
    resetsAt,
  }
}

/** A step that the person cut short is as much of an answer as they want. */
const isAnswer = (message: HostMessage): boolean =>
  message.type === "assistant" &&
  message.time.completed !== undefined &&
  (message.error === undefined || message.error.type === "aborted")

/** The host takes a message for a session whose folder is gone, and only then fails. */
const lostItsFolder = ({ message }: HostFailure): boolean => {
  const folder = /^Directory not found: (.+)/.exec(message)?.[1]
  return folder !== undefined && !existsSync(folder)
}

export const fateOf = Effect.fnUntraced(function* (
  { ctx, call }: Host,
  sessionID: string,
  messageID: string,
): Effect.fn.Return<Fate, SessionError> {
  const messages = yield* call(ctx.session.context(ref(sessionID)))
  const index = messages.findIndex((message) => message.id === messageID)
  const isPresent = index !== -1
  const since = messages.slice(index + 1)
  const last = since.at(-1)
  const error = last?.type === "idle" ? last.error : undefined
  if (error !== undefined && lostItsFolder(error)) {
    return yield* new SessionError({ reason: "gone", message: error.message })
  }
  // An execution that fails early leaves the message in the inbox, behind the older answers.
  const isAnswered = since.some(isAnswer) && (isPresent || error === undefined)
  const now = yield* Clock.currentTimeMillis
  return { isPresent, isAnswered, failure: error && failureOf(error, now) }
})
