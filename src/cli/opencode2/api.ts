import { Duration, Effect, Option, Schedule, Schema } from "effect"
import { HttpClient, HttpClientRequest, type HttpClientResponse } from "effect/http"
import { preview } from "../../domain/text.ts"
import { HostError } from "../Host.ts"
import { type Endpoint, givenEndpoint, publishedEndpoint, startService } from "./endpoint.ts"

export interface Request {
  readonly path: string
  readonly directory?: string
  /** Makes it a POST. */
  readonly body?: unknown
}

type Response = HttpClientResponse.HttpClientResponse

const GREETING_PATIENCE = "10 seconds"
/** The host answers 503 while a project's plugins are still being installed or started. */
const WHILE_LOADING = Schedule.spaced("1 second").pipe(Schedule.upTo({ duration: "3 minutes" }))

const Info = Schema.Struct({ version: Schema.String })
const decodeComplaint = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({ message: Schema.String, type: Schema.optional(Schema.String) }),
  ),
)

const unreachable = (url: string, how: string): HostError =>
  new HostError({
    reason: "unreachable",
    problem: `OpenCode at ${url} ${how}.`,
    fix: "Check that it runs there: `opencode service status`, or the address given to --server.",
  })

const complaint = (url: string, status: number, text: string): HostError => {
  if (status === 401) {
    const problem = `OpenCode at ${url} did not accept the password.`
    return new HostError({ reason: "unreachable", problem, fix: "Set OPENCODE_PASSWORD to it." })
  }
  const said = Option.getOrUndefined(decodeComplaint(text))
  if (said === undefined) return unreachable(url, `answered ${status} ${preview(text, 200)}`.trim())
  const reason = said.type === "rpc.unavailable" ? "unloaded" : "refused"
  return new HostError({ reason, problem: said.message })
}

const decoded =
  <A>(as: Schema.Decoder<A>) =>
  (response: Response): Effect.Effect<A, HostError> =>
    response.json.pipe(
      Effect.flatMap(Schema.decodeUnknownEffect(as)),
      Effect.mapError(
        ({ message }) =>
          new HostError({
            reason: "refused",
            problem: `The reply from ${response.request.url} makes no sense: ${preview(message, 200)}`,
            fix: "Check that this is OpenCode 2, with the same version of Steward as this command.",
          }),
      ),
    )

/** OpenCode 2's HTTP API, at `server` or else at the background service. */
export const makeApi = Effect.fnUntraced(function* (server: string | undefined) {
  const client = yield* HttpClient.HttpClient
  const platform =
    yield* Effect.context<Effect.Services<typeof publishedEndpoint | typeof startService>>()

  const sendTo = Effect.fnUntraced(function* (
    { url, password }: Endpoint,
    { path, directory, body }: Request,
  ) {
    const address = url.replace(/\/+$/, "") + path
    const bare =
      body === undefined
        ? HttpClientRequest.get(address)
        : HttpClientRequest.bodyJsonUnsafe(HttpClientRequest.post(address), body)
    const response = yield* bare.pipe(
      HttpClientRequest.setUrlParams({ "location[directory]": directory }),
      HttpClientRequest.basicAuth("opencode", password ?? ""),
      client.execute,
      Effect.repeat({ while: ({ status }) => status === 503, schedule: WHILE_LOADING }),
      Effect.mapError(() => unreachable(url, "does not answer")),
    )
    if (response.status < 400) return response
    return yield* complaint(
      url,
      response.status,
      yield* Effect.orElseSucceed(response.text, () => ""),
    )
  })

  const greet = (endpoint: Endpoint) =>
    sendTo(endpoint, { path: "/api/info" }).pipe(
      Effect.flatMap(decoded(Info)),
      Effect.map(({ version }) => ({ ...endpoint, version })),
      Effect.timeoutOrElse({
        duration: GREETING_PATIENCE,
        orElse: () => unreachable(endpoint.url, `did not answer within ${GREETING_PATIENCE}`),
      }),
    )
  const findService = Effect.flatMap(publishedEndpoint, greet)
  const find =
    server === undefined
      ? Effect.catch(findService, () => Effect.andThen(startService, findService))
      : greet(givenEndpoint(server))
  const [found, forget] = yield* Effect.cachedInvalidateWithTTL(
    Effect.provide(find, platform),
    Duration.infinity,
  )

  // A service that was restarted may have another port and password.
  const send = (request: Request): Effect.Effect<Response, HostError> =>
    Effect.flatMap(found, (endpoint) => sendTo(endpoint, request)).pipe(
      Effect.tapError(({ reason }) => (reason === "unreachable" ? forget : Effect.void)),
    )
  const read = <A>(request: Request, as: Schema.Decoder<A>): Effect.Effect<A, HostError> =>
    Effect.flatMap(send(request), decoded(as))

  return { found, send, read }
})
