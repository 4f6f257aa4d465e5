import { Duration, Effect, type Schema } from "effect"
import type { HostError } from "../Host.ts"
import { decoded, greet, type Request, type Response, sendTo } from "../http.ts"
import { givenEndpoint, publishedEndpoint, startService } from "./endpoint.ts"

type ProjectRequest = Request & { readonly directory?: string }

const INFO = "/api/info"

/** OpenCode 2's HTTP API, at `server` or else at the background service. */
export const makeApi = Effect.fnUntraced(function* (server: string | undefined) {
  const findService = Effect.flatMap(publishedEndpoint, (endpoint) => greet(endpoint, INFO))
  const find =
    server === undefined
      ? Effect.catch(findService, () => Effect.andThen(startService, findService))
      : greet(givenEndpoint(server), INFO)
  const platform = yield* Effect.context<Effect.Services<typeof find>>()
  const [found, forget] = yield* Effect.cachedInvalidateWithTTL(
    Effect.provide(find, platform),
    Duration.infinity,
  )

  // A service that was restarted may have another port and password.
  const send = ({ directory, ...request }: ProjectRequest): Effect.Effect<Response, HostError> =>
    Effect.flatMap(found, (endpoint) =>
      sendTo(endpoint, { ...request, query: { "location[directory]": directory } }),
    ).pipe(
      Effect.tapError(({ reason }) => (reason === "unreachable" ? forget : Effect.void)),
      Effect.provide(platform),
    )
  const read = <A>(request: ProjectRequest, as: Schema.Decoder<A>): Effect.Effect<A, HostError> =>
    Effect.flatMap(send(request), decoded(as))

  return { found, send, read }
})
