import { Clock, Effect, Redacted, Semaphore } from "effect"
import { iso } from "../../domain/text.ts"
import { GitHubError } from "../../services/GitHub.ts"
import { type Address, howToLogIn } from "./address.ts"
import * as Failures from "./failures.ts"

export interface Request {
  readonly method: "GET" | "POST" | "PATCH" | "PUT" | "DELETE"
  /** From the API's root, with its query, already escaped. */
  readonly path: string
  readonly headers?: Readonly<Record<string, string>>
  readonly data?: object
}

/** Sends a request once. A redirect or a 304 is a reply; a status from 400 up is an error. */
export type Send = (request: Request) => Effect.Effect<Failures.Reply, GitHubError>

const TIMEOUT_SECONDS = 30
const WRITE_GAP_MILLIS = 1000

const silent = (): void => {}

/** One token's line to one forge: a request at a time, and none while a rate limit lasts. */
export const makeTransport = Effect.fnUntraced(function* (
  { api, host }: Address,
  token: Redacted.Redacted,
) {
  const { Octokit } = yield* Effect.promise(() => import("@octokit/rest"))
  const octokit = new Octokit({
    auth: Redacted.value(token),
    baseUrl: api,
    userAgent: "opencode-steward",
    // Octokit would print every 304 on the host's terminal.
    log: { debug: silent, info: silent, warn: silent, error: silent },
  })
  const line = yield* Semaphore.make(1)
  let quietUntil = 0
  let strikes = 0
  let nextWriteAt = 0

  const failure = (request: Request, reason: GitHubError["reason"], what: string): GitHubError => {
    const text = `${request.method} ${request.path.split("?")[0]} on ${host} ${what}`
    return new GitHubError({ reason, message: Failures.safeMessage(text, Redacted.value(token)) })
  }
  const limited = (): GitHubError =>
    new GitHubError({
      reason: "limited",
      message: `The rate limit of ${host} allows no request until ${iso(quietUntil)}.`,
      retryAt: quietUntil,
    })

  const exchange: Send = (request) =>
    Effect.tryPromise({
      try: (signal): Promise<Failures.Reply> =>
        octokit
          .request({
            method: request.method,
            url: request.path,
            headers: { "x-github-api-version": "2022-11-28", ...request.headers },
            data: request.data,
            // Left to itself, fetch answers a 301 to a POST with a GET.
            request: { signal, redirect: "manual" },
          })
          .catch((error: { response?: Failures.Reply }) => error.response ?? Promise.reject(error)),
      catch: (error) => failure(request, "passing", `got no reply: ${(error as Error).message}`),
    }).pipe(
      Effect.timeoutOrElse({
        duration: TIMEOUT_SECONDS * 1000,
        orElse: () =>
          Effect.fail(failure(request, "passing", `got no reply in ${TIMEOUT_SECONDS} seconds.`)),
      }),
    )

  const paced = Effect.fnUntraced(function* (request: Request) {
    if (request.method === "GET" || host !== "github.com") return yield* exchange(request)
    const wait = Math.min(nextWriteAt - (yield* Clock.currentTimeMillis), WRITE_GAP_MILLIS)
    if (wait > 0) yield* Effect.sleep(wait)
    const noteWrite = Effect.map(Clock.currentTimeMillis, (now) => {
      nextWriteAt = now + WRITE_GAP_MILLIS
    })
    return yield* Effect.ensuring(exchange(request), noteWrite)
  })

  const send: Send = Effect.fnUntraced(function* (request) {
    if ((yield* Clock.currentTimeMillis) < quietUntil) return yield* limited()
    const reply = yield* paced(request)
    const now = yield* Clock.currentTimeMillis
    const isLimited = Failures.isLimited(reply)
    if (isLimited || Failures.isSpent(reply))
      quietUntil = now + Failures.waitAfter(reply, now, strikes)
    strikes = isLimited ? strikes + 1 : 0
    if (isLimited) return yield* limited()
    if (reply.status < 400) return reply
    const advice = reply.status === 401 ? `(the token was not accepted). ${howToLogIn(host)}` : ""
    const what = `answered ${reply.status} ${Failures.complaintOf(reply)} ${advice}`
    return yield* failure(request, Failures.reasonOf(reply.status), what)
  }, line.withPermits(1))

  return send
})
