import type { ProviderFailure } from "./session.ts"
import { DAY, MINUTE, SECOND } from "./time.ts"

/** What a host passes on of a model request that failed. */
export interface FailureReport {
  /** What the host took it for. `unknown` leaves it to the provider's words. */
  readonly kind: "limit" | "outage" | "lasting" | "unknown"
  readonly message: string
  readonly status?: number | undefined
  readonly body?: string | undefined
  /** With names in lower case. */
  readonly headers?: Readonly<Record<string, string>> | undefined
  readonly retryAfterMillis?: number | undefined
}

/** A stated reset is waited for up to this long, which covers a weekly plan. */
export const LONGEST_STATED_WAIT = 8 * DAY

const LONGEST_READ = 20_000

const LIMIT =
  /(?:rate|usage|subscription|session|hour|daily|weekly|monthly).?limit|hit your (?:\w+ )?limit|too.many.requests|throttl|resource.exhausted|HTTP 429/i
const OUTAGE =
  /overloaded|unavailable|timed? ?out|connection|socket|network|fetch failed|terminated|exhausted its retries|(?:HTTP|API Error:) 5\d\d/i
/** These often come as a 429, though no wait cures them. */
const NEEDS_A_PERSON =
  /insufficient.(?:quota|balance|credits)|usage_not_included|credit balance|request too large/i

const UNITS: Readonly<Record<string, number>> = {
  ms: 1,
  mil: 1,
  s: SECOND,
  m: MINUTE,
  h: 60 * MINUTE,
  d: DAY,
}
const AMOUNT = String.raw`(\d+(?:\.\d+)?) ?(ms|mil|[smhd])(?:[a-z]*)`

/** As in `1m26.4s` or `2 hours 5 minutes`. */
const millisIn = (duration: string): number =>
  [...duration.toLowerCase().matchAll(new RegExp(AMOUNT, "g"))]
    .map(([, amount, unit = ""]) => Number(amount) * (UNITS[unit] ?? 0))
    .reduce((sum, millis) => sum + millis, 0)

/** A date, or seconds or milliseconds since the epoch. */
const instantOf = (text: string): number =>
  /^[\d.]+$/.test(text) ? Number(text) * (Number(text) < 1e11 ? SECOND : 1) : Date.parse(text)

/** A JSON field, also inside a string that holds JSON, as a gateway passes it on. */
const field = (name: string): RegExp =>
  new RegExp(String.raw`"(?:${name})\\?"\s*:\s*(?:\\?")?([\w:.+-]+)`, "i")

type Reading = readonly [pattern: RegExp, toTime: (value: string, now: number) => number]

const afterSeconds = (value: string, now: number): number => now + Number(value) * SECOND
const afterDuration = (value: string, now: number): number => now + millisIn(value)

/** The ways to state a reset. The first that is there counts, and a delay needs no common clock. */
const RESETS: ReadonlyArray<Reading> = [
  [field("resets_in_seconds|retry_after|retry_after_seconds"), afterSeconds],
  [field("resets?_?at|x-ratelimit-reset"), instantOf],
  [field("quotaResetDelay|retryDelay"), afterDuration],
  [/\bresets? (?:at|on) (\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d))/i, instantOf],
  [/limit reached\|(\d{10})\b/i, instantOf],
  [
    /regain access on (\d{4}-\d\d-\d\d at \d\d:\d\d) UTC/,
    (value) => Date.parse(`${value.replace(" at ", "T")}Z`),
  ],
  [
    new RegExp(
      String.raw`\b(?:(?:try again|retry|resets?) (?:in|after)|wait) ((?:${AMOUNT}[ ,]*(?:and )?)+)`,
      "i",
    ),
    afterDuration,
  ],
]

const resetInWords = (words: string, now: number): number | undefined =>
  RESETS.map(([pattern, toTime]) => {
    const value = pattern.exec(words)?.[1]
    return value === undefined ? NaN : toTime(value, now)
  }).find(Number.isFinite)

const resetInHeaders = ({ headers = {}, retryAfterMillis }: FailureReport, now: number): number => {
  const millis = retryAfterMillis ?? Number.parseFloat(headers["retry-after-ms"] ?? "")
  if (Number.isFinite(millis)) return now + millis
  const after = headers["retry-after"] ?? ""
  return /^[\d.]+$/.test(after) ? afterSeconds(after, now) : Date.parse(after)
}

/** Tells, for every provider and both hosts, whether a failure will pass, and when. */
export const readFailure = (report: FailureReport, now: number): ProviderFailure => {
  const { kind, status, body = "" } = report
  const message = status === undefined ? report.message : `${status} ${report.message}`
  const words = `${message.slice(0, LONGEST_READ)}\n${body.slice(0, LONGEST_READ)}`
  // A header may name the next minute while the body names the end of the plan's week.
  const stated = [resetInWords(words, now) ?? NaN, resetInHeaders(report, now)]
    .map((time) => new Date(Math.ceil(time)).getTime())
    .filter(Number.isFinite)
  const resetsAt = stated.length === 0 ? undefined : Math.max(...stated)

  const lasting = { message, status, passing: false, resetsAt: undefined }
  if (status === 401 || (resetsAt === undefined && NEEDS_A_PERSON.test(words))) return lasting
  const isLimit =
    kind === "limit" ||
    status === 429 ||
    LIMIT.test(message) ||
    (resetsAt !== undefined && (kind === "unknown" || status === 402 || LIMIT.test(words)))
  if (isLimit) return { message, status, passing: true, isLimit, resetsAt }
  const isOutage =
    kind === "outage" ||
    status === 408 ||
    (status ?? 0) >= 500 ||
    (kind === "unknown" && status === undefined && OUTAGE.test(message))
  return isOutage ? { message, status, passing: true, resetsAt } : lasting
}
