import { Clock, Effect, Option, Redacted, Schema, Semaphore } from "effect"
import { iso, preview } from "../../domain/text.ts"
import { HOUR, MINUTE, SECOND } from "../../domain/time.ts"
import { GitHubError } from "../../services/GitHub.ts"

export interface Address {
  /** With no slash at the end. */
  readonly api: string
  readonly graphql: string
  /** Where the forge's web pages are, which is also how `gh` names it. */
  readonly host: string
}

export const setting = (name: string): string => process.env[name]?.trim() ?? ""

export const findAddress: Effect.Effect<Address, GitHubError> = Effect.suspend(() => {
  const text = setting("GITHUB_API_URL") || "https://api.github.com"
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url === undefined || !/^https?:$/.test(url.protocol)) {
    const message = "GITHUB_API_URL must be an address such as https://HOST/api/v3."
    return Effect.fail(new GitHubError({ reason: "refused", message }))
  }
  const api = url.origin + url.pathname.replace(/\/+$/, "")
  return Effect.succeed({
    api,
    graphql: `${api.replace(/\/v3$/, "")}/graphql`,
    host: url.hostname.replace(/^api\.(?=github\.com$|.+\.ghe\.com$)/, ""),
  })
})

/** What a transport shows the forge. */
export interface Credential {
  /** Asked for before every request, so that it can be renewed. */
  readonly token: Effect.Effect<Redacted.Redacted, GitHubError>
  /** Makes the next token a new one. A token that a person gave has none. */
  readonly discard?: Effect.Effect<void>
  /** What to do when the forge turns it down. */
  readonly advice: string
}

export interface Reply {
  readonly status: number
  readonly headers: Readonly<Record<string, string | number | undefined>>
  readonly data: unknown
}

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
const complaintOf = (reply: Reply): string =>
  Option.match(decodeComplaint(reply.data), {
    onNone: () => "",
    onSome: ({ message, errors = [] }) => [message, ...errors.map(describe)].join(": "),
  })

const reasonOf = (status: number): GitHubError["reason"] => {
  if (status === 401) return "no-token"
  if (status === 404 || status === 410) return "gone"
  if (status === 405 || status === 409) return "conflict"
  return status === 408 || status >= 500 ? "passing" : "refused"
}

const isLimited = (reply: Reply): boolean => {
  if (reply.status === 429) return true
  if (reply.status === 422) return /submitted too quickly/i.test(complaintOf(reply))
  return (
    reply.status === 403 &&
    (reply.headers["retry-after"] !== undefined ||
      isSpent(reply) ||
      /rate limit|abuse detection/i.test(complaintOf(reply)))
  )
}

const isSpent = (reply: Reply): boolean => reply.headers["x-ratelimit-remaining"] === "0"

export const serverTime = (reply: Reply): number => Date.parse(String(reply.headers["date"]))

/** How long to send nothing, after `strikes` limited replies in a row before this one. */
const waitAfter = (reply: Reply, now: number, strikes: number): number => {
  const asked = Number(reply.headers["retry-after"]) * SECOND
  // Measured on the server's clock, since ours may be wrong.
  const reset = Number(reply.headers["x-ratelimit-reset"]) * SECOND - (serverTime(reply) || now)
  const stated = [asked, isSpent(reply) ? reset : NaN].find(Number.isFinite)
  return Math.min(Math.max(stated ?? MINUTE * 2 ** strikes, SECOND), HOUR)
}

/** The token goes first, so that cutting the text cannot leave a part of it. */
const safeMessage = (text: string, token: string): string =>
  preview(text.replaceAll(token, "[token]"), 600)

export type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE"

export const GRAPHQL = "/graphql"

interface Request {
  readonly method: Method
  /** From the API's root, with its query, already escaped; or `GRAPHQL`. */
  readonly path: string
  readonly headers?: Readonly<Record<string, string>>
  readonly data?: object
}

/** Sends a request once. A redirect or a 304 is a reply; a status from 400 up is an error. */
export type Send = (request: Request) => Effect.Effect<Reply, GitHubError>

export const isRedirect = ({ status }: Reply): boolean => status >= 300 && status !== 304

export const header = (reply: Reply, name: string): string => String(reply.headers[name] ?? "")

/** The one place where a redirect is followed, and only within the API. */
export const followingRedirect = ({ api, host }: Address, send: Send): Send =>
  Effect.fnUntraced(function* (request) {
    const reply = yield* send(request)
    if (!isRedirect(reply)) return reply
    const location = header(reply, "location")
    const target = URL.canParse(location, api) ? new URL(location, api).href : ""
    if (target.startsWith(`${api}/`))
      return yield* send({ ...request, path: target.slice(api.length) })
    const message = `${host} redirects ${request.path} to another address. Check GITHUB_API_URL.`
    return yield* new GitHubError({ reason: "refused", message })
  })

/** The schema's own message would quote the reply, which may hold anything. */
export const decodeReply = <A>(
  { host }: Address,
  path: string,
  as: Schema.Decoder<A>,
  data: unknown,
): Effect.Effect<A, GitHubError> =>
  Effect.mapError(Schema.decodeUnknownEffect(as)(data), () => {
    const message = `The reply of ${host} for ${path.split("?")[0]} was cut off or malformed.`
    return new GitHubError({ reason: "passing", message })
  })

/** A JSON Web Token is taken only as a bearer token. */
const authorization = (token: string): string =>
  `${token.split(".").length === 3 ? "bearer" : "token"} ${token}`

const TIMEOUT_SECONDS = 30
const WRITE_GAP_MILLIS = 1000

const silent = (): void => {}

/** One account's line to one forge: a request at a time, and none while a rate limit lasts. */
export const makeTransport = Effect.fnUntraced(function* (
  { api, graphql, host }: Address,
  credential: Credential,
) {
  const { Octokit } = yield* Effect.promise(() => import("@octokit/rest"))
  const octokit = new Octokit({
    baseUrl: api,
    userAgent: "opencode-steward",
    // Octokit would print every 304 on the host's terminal.
    log: { debug: silent, info: silent, warn: silent, error: silent },
  })
  const line = yield* Semaphore.make(1)
  let quietUntil = 0
  let strikes = 0
  let nextWriteAt = 0

  const failure = (request: Request, token: string, what: string, status?: number): GitHubError => {
    const text = `${request.method} ${request.path.split("?")[0]} on ${host} ${what}`
    const message = safeMessage(text, token)
    return status === undefined
      ? new GitHubError({ reason: "passing", message })
      : new GitHubError({ reason: reasonOf(status), message, status })
  }
  const limited = (): GitHubError =>
    new GitHubError({
      reason: "limited",
      message: `The rate limit of ${host} allows no request until ${iso(quietUntil)}.`,
      retryAt: quietUntil,
    })

  const exchange = (request: Request, token: string) =>
    Effect.tryPromise({
      try: (signal): Promise<Reply> =>
        octokit
          .request({
            method: request.method,
            url: request.path === GRAPHQL ? graphql : request.path,
            headers: {
              authorization: authorization(token),
              "x-github-api-version": "2022-11-28",
              ...request.headers,
            },
            data: request.data,
            // Left to itself, fetch answers a 301 to a POST with a GET.
            request: { signal, redirect: "manual" },
          })
          .catch((error: { response?: Reply }) => error.response ?? Promise.reject(error)),
      catch: (error) => failure(request, token, `got no reply: ${(error as Error).message}`),
    }).pipe(
      Effect.timeoutOrElse({
        duration: TIMEOUT_SECONDS * 1000,
        orElse: () =>
          Effect.fail(failure(request, token, `got no reply in ${TIMEOUT_SECONDS} seconds.`)),
      }),
    )

  const paced = Effect.fnUntraced(function* (request: Request, token: string) {
    if (request.method === "GET" || host !== "github.com") return yield* exchange(request, token)
    const wait = Math.min(nextWriteAt - (yield* Clock.currentTimeMillis), WRITE_GAP_MILLIS)
    if (wait > 0) yield* Effect.sleep(wait)
    const noteWrite = Effect.map(Clock.currentTimeMillis, (now) => {
      nextWriteAt = now + WRITE_GAP_MILLIS
    })
    return yield* Effect.ensuring(exchange(request, token), noteWrite)
  })

  const attempt: Send = Effect.fnUntraced(function* (request) {
    if ((yield* Clock.currentTimeMillis) < quietUntil) return yield* limited()
    const token = Redacted.value(yield* credential.token)
    const reply = yield* paced(request, token)
    const now = yield* Clock.currentTimeMillis
    const wasLimited = isLimited(reply)
    if (wasLimited || isSpent(reply)) quietUntil = now + waitAfter(reply, now, strikes)
    strikes = wasLimited ? strikes + 1 : 0
    if (wasLimited) return yield* limited()
    if (reply.status < 400) return reply
    const advice = reply.status === 401 ? `(the token was not accepted). ${credential.advice}` : ""
    const what = `answered ${reply.status} ${complaintOf(reply)} ${advice}`
    return yield* failure(request, token, what, reply.status)
  }, line.withPermits(1))

  const { discard } = credential
  if (discard === undefined) return attempt
  // A request that was turned down has done nothing, so even a write can be sent again.
  const send: Send = (request) =>
    Effect.catchIf(
      attempt(request),
      ({ status }) => status === 401,
      () => Effect.andThen(discard, attempt(request)),
    )
  return send
})
