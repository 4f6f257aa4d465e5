export interface LoggedRequest {
  method: string
  /** From the API's root, without the query. */
  path: string
  query: Record<string, string>
  /** As GitHub's OpenAPI description names it, such as `GET /repos/{owner}/{repo}/issues`. */
  route: string | undefined
  login: string | undefined
  headers: Record<string, string | string[] | undefined>
  body: Record<string, unknown>
  /** Zero until it has been answered. */
  status: number
}

/**
 * Which requests are meant. A string is a method, the end of a path, or both: `"POST /comments"`.
 * A RegExp is tried on `METHOD /path`.
 */
export type Match = string | RegExp | ((request: LoggedRequest) => boolean)

export interface Reply {
  status: number
  headers?: Record<string, string>
  json?: unknown
}

export type Fault =
  | { kind: "reply"; reply: Reply }
  | { kind: "lose" | "cut" }
  | { kind: "before" | "after"; action: () => unknown }

export interface Failure {
  status?: number
  message?: string
  headers?: Record<string, string>
  /** `Infinity` lasts until `heal`. */
  times?: number
}

function matches(match: Match, request: LoggedRequest): boolean {
  if (typeof match === "function") return match(request)
  if (match instanceof RegExp) return match.test(`${request.method} ${request.path}`)
  return match.split(" ").every((part) => part === request.method || request.path.endsWith(part))
}

/** The log of API requests, and scripted trouble for those to come. */
export class Traffic {
  readonly log: LoggedRequest[] = []
  #faults: { match: Match; fault: Fault; times: number }[] = []

  requests(match: Match = ""): LoggedRequest[] {
    return this.log.filter((request) => matches(match, request))
  }

  /** Answers with an error, 502 unless told otherwise, and does nothing. */
  failNext(match: Match, { status = 502, message = "Server Error", headers, times }: Failure = {}) {
    this.#script(match, { kind: "reply", reply: { status, headers, json: { message } } }, times)
  }

  /** Answers with a secondary rate limit. Null leaves `retry-after` out. */
  limitNext(match: Match = "", retryAfterSeconds: number | null = 60, status: 403 | 429 = 403) {
    this.failNext(match, {
      status,
      message: "You have exceeded a secondary rate limit.",
      headers: retryAfterSeconds === null ? {} : { "retry-after": String(retryAfterSeconds) },
    })
  }

  /** Does what was asked, then drops the socket. */
  loseNextReply(match: Match) {
    this.#script(match, { kind: "lose" })
  }

  /** Does what was asked, and drops the socket halfway through the reply's body. */
  cutNextReply(match: Match) {
    this.#script(match, { kind: "cut" })
  }

  /** Runs `action` just before the request is handled, which waits for it if it is a promise. */
  beforeNext(match: Match, action: () => unknown) {
    this.#script(match, { kind: "before", action })
  }

  /** Runs `action` once the request has been handled, and holds the reply until it is done. */
  afterNext(match: Match, action: () => unknown) {
    this.#script(match, { kind: "after", action })
  }

  /** Forgets the trouble that is still scripted. */
  heal() {
    this.#faults = []
  }

  takeFault(request: LoggedRequest): Fault | undefined {
    const next = this.#faults.find(({ match, times }) => times > 0 && matches(match, request))
    if (next) next.times -= 1
    return next?.fault
  }

  #script(match: Match, fault: Fault, times = 1) {
    this.#faults.push({ match, fault, times })
  }
}
