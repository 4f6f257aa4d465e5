import { existsSync } from "node:fs"
import { DateTime, Effect } from "effect"
import { type FailureReport, readFailure } from "../../domain/providerFailure.ts"
import type { Fate, ProviderFailure } from "../../domain/session.ts"
import { SessionError } from "../../services/Sessions.ts"
import { type Host, type HostMessage, ref } from "./Host.ts"

type HostFailure = NonNullable<Extract<HostMessage, { readonly type: "idle" }>["error"]>

const kindOf = (type: string): FailureReport["kind"] => {
  if (/^provider\.[\w-]+-limit$/.test(type)) return "limit"
  if (/^provider\.(?:internal|transport|timeout|invalid-output)$/.test(type)) return "outage"
  return type === "provider.unknown" ? "unknown" : "lasting"
}

export const failureOf = (
  { type, status, message, retryAfterMs, response }: HostFailure,
  at: number,
): ProviderFailure =>
  readFailure(
    { kind: kindOf(type), status, message, body: response?.body, retryAfterMillis: retryAfterMs },
    at,
  )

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
  const failure = last && error && failureOf(error, DateTime.toEpochMillis(last.time.created))
  return { isPresent, isAnswered, failure }
})
