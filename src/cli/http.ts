import * as http from "node:http"
import * as https from "node:https"
import { buffer } from "node:stream/consumers"
import { Effect, Option, Schedule, Schema } from "effect"
import {
  FetchHttpClient,
  HttpClient,
  HttpClientRequest,
  type HttpClientResponse,
} from "effect/http"
import { OWN_CONNECTION } from "../domain/session.ts"
import { preview } from "../domain/text.ts"
import { HostError } from "./Host.ts"

export interface Endpoint {
  readonly url: string
  readonly username?: string | undefined
  readonly password?: string | undefined
  readonly isOwn?: boolean
}

export interface Request {
  readonly path: string
  readonly query?: Readonly<Record<string, string | undefined>>
  /** Without it, a request with a body is a POST and any other a GET. */
  readonly method?: "DELETE"
  readonly body?: unknown
}

export type Response = HttpClientResponse.HttpClientResponse

const GREETING_PATIENCE = "10 seconds"
/** The host answers 503 while a project's plugins are still being installed or started. */
const WHILE_LOADING = Schedule.spaced("1 second").pipe(Schedule.upTo({ duration: "3 minutes" }))

const Greeting = Schema.Struct({ version: Schema.String })
const Complaint = Schema.Struct({ message: Schema.String, type: Schema.optional(Schema.String) })
const decodeComplaint = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Union([Complaint, Schema.Struct({ data: Complaint })])),
)

const unreachable = (url: string, how: string): HostError =>
  new HostError({
    reason: "unreachable",
    problem: `OpenCode at ${url} ${how}.`,
    fix: "Check that it runs there: `opencode service status`, or the address given to --server.",
  })

const complaint = (url: string, status: number, text: string): HostError => {
  if (status === 401) {
    return new HostError({
      reason: "unreachable",
      problem: `OpenCode at ${url} did not accept the password.`,
      fix: "Set OPENCODE_PASSWORD to it, or OPENCODE_SERVER_PASSWORD for OpenCode 1.",
    })
  }
  const said = Option.getOrUndefined(decodeComplaint(text))
  if (said === undefined) return unreachable(url, `answered ${status} ${preview(text, 200)}`.trim())
  const { type, message } = "data" in said ? said.data : said
  return new HostError({
    reason: type === "rpc.unavailable" ? "unloaded" : "refused",
    problem: message,
  })
}

export const senseless = (url: string, cause: string): HostError =>
  new HostError({
    reason: "refused",
    problem: `The reply from ${url} makes no sense: ${preview(cause, 200)}`,
    fix: "Check that this is OpenCode, with the same version of Steward as this command.",
  })

export const decoded =
  <A>(as: Schema.Decoder<A>) =>
  (response: Response): Effect.Effect<A, HostError> =>
    response.json.pipe(
      Effect.flatMap(Schema.decodeUnknownEffect(as)),
      Effect.mapError(({ message }) => senseless(response.request.url, message)),
    )

export const sendTo = Effect.fnUntraced(function* (
  { url, username = "opencode", password = "" }: Endpoint,
  { path, query = {}, method, body }: Request,
) {
  const address = url.replace(/\/+$/, "") + path
  const bare =
    body === undefined
      ? HttpClientRequest.make(method ?? "GET")(address)
      : HttpClientRequest.bodyJsonUnsafe(HttpClientRequest.post(address), body)
  const response = yield* bare.pipe(
    HttpClientRequest.setUrlParams(query),
    HttpClientRequest.basicAuth(username, password),
    HttpClientRequest.setHeaders(OWN_CONNECTION),
    HttpClient.execute,
    Effect.repeat({ while: ({ status }) => status === 503, schedule: WHILE_LOADING }),
    Effect.mapError(() => unreachable(url, "does not answer")),
  )
  if (response.status < 400) return response
  const text = yield* Effect.orElseSucceed(response.text, () => "")
  return yield* complaint(url, response.status, text)
})

const patientFetch: typeof fetch = async (input, init) => {
  const request = new Request(input, init)
  const { url, method, signal } = request
  const body = Buffer.from(await request.arrayBuffer())
  const reply = await new Promise<http.IncomingMessage>((resolve, reject) =>
    (url.startsWith("https:") ? https : http)
      .request(url, { method, signal, headers: Object.fromEntries(request.headers) }, resolve)
      .on("error", reject)
      .end(body),
  )
  const content = await buffer(reply)
  return new Response(content.length === 0 ? null : content, { status: reply.statusCode ?? 500 })
}

/** Node's `fetch` gives up on a reply after five minutes, and has no option against that. */
export const withoutDeadline = <A, E, R>(asking: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.provideService(asking, FetchHttpClient.Fetch, patientFetch)

/** Asks a server for its version, at the path where its kind of host tells it. */
export const greet = (endpoint: Endpoint, path: string) =>
  sendTo(endpoint, { path }).pipe(
    Effect.flatMap(decoded(Greeting)),
    Effect.map(({ version }) => ({ ...endpoint, version })),
    Effect.timeoutOrElse({
      duration: GREETING_PATIENCE,
      orElse: () => unreachable(endpoint.url, `did not answer within ${GREETING_PATIENCE}`),
    }),
  )
