import { Option, Schema } from "effect"
import { preview } from "../../domain/text.ts"
import type { GitHubError } from "../../services/GitHub.ts"

export interface Reply {
  readonly status: number
  readonly headers: Readonly<Record<string, string | number | undefined>>
  readonly data: unknown
}

const SECOND = 1000
const MINUTE = 60 * SECOND
const HOUR = 60 * MINUTE

const Detail = Schema.Union([
  Schema.String,
  Schema.Struct({
    message: Schema.optional(Schema.String),
    field: Schema.optional(Schema.String),
    code: Schema.optional(Schema.String),
  }),
])
const decodeComplaint = Schema.decodeUnknownOption(
  Schema.Struct({ message: Schema.String, errors: Schema.optional(Schema.Array(Detail)) }),
)

const describe = (detail: typeof Detail.Type): string =>
  typeof detail === "string" ? detail : (detail.message ?? [detail.field, detail.code].join(" "))

/** What the forge said was wrong. A proxy's error page says nothing. */
export const complaintOf = (reply: Reply): string =>
  Option.match(decodeComplaint(reply.data), {
    onNone: () => "",
    onSome: ({ message, errors = [] }) => [message, ...errors.map(describe)].join(": "),
  })

export const reasonOf = (status: number): GitHubError["reason"] => {
  if (status === 401) return "no-token"
  if (status === 404 || status === 410) return "gone"
  if (status === 405 || status === 409) return "conflict"
  return status === 408 || status >= 500 ? "passing" : "refused"
}

export const isLimited = (reply: Reply): boolean => {
  if (reply.status === 429) return true
  if (reply.status === 422) return /submitted too quickly/i.test(complaintOf(reply))
  return (
    reply.status === 403 &&
    (reply.headers["retry-after"] !== undefined ||
      isSpent(reply) ||
      /rate limit|abuse detection/i.test(complaintOf(reply)))
  )
}

export const isSpent = (reply: Reply): boolean => reply.headers["x-ratelimit-remaining"] === "0"

export const serverTime = (reply: Reply): number => Date.parse(String(reply.headers["date"]))

/** How long to send nothing, after `strikes` limited replies in a row before this one. */
export const waitAfter = (reply: Reply, now: number, strikes: number): number => {
  const asked = Number(reply.headers["retry-after"]) * SECOND
  // Measured on the server's clock, since ours may be wrong.
  const reset = Number(reply.headers["x-ratelimit-reset"]) * SECOND - (serverTime(reply) || now)
  const stated = [asked, isSpent(reply) ? reset : NaN].find(Number.isFinite)
  return Math.min(Math.max(stated ?? MINUTE * 2 ** strikes, SECOND), HOUR)
}

/** The token goes first, so that cutting the text cannot leave a part of it. */
export const safeMessage = (text: string, token: string): string =>
  preview(text.replaceAll(token, "[token]"), 600)
