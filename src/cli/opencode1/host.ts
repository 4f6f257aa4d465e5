import { Effect, Latch, Option, Schedule, Schema, Stream } from "effect"
import type { HttpClient } from "effect/http"
import { StewardRpc } from "../../rpc.ts"
import type { Input, Method, Output } from "../../rpcMethods.ts"
import {
  describeToolCall,
  eventsNaming,
  Host,
  type HostError,
  shortfall,
  toHostModel,
} from "../Host.ts"
import { decoded, type Endpoint, greet, type Request, sendTo } from "../http.ts"
import { type Api, makeCalls, Session } from "./calls.ts"

type Server = Endpoint & { readonly version: string }

const OLDEST = "1.19.5"
const SHORTEST_PAUSE = "500 millis"
const LONGEST_PAUSE = "5 seconds"

const Config = Schema.Struct({ model: Schema.optional(Schema.String) })
/** It names only the sessions that are not idle. */
const Statuses = Schema.Record(Schema.String, Schema.Unknown)

/** The OpenCode 1 that listens at `url`, if one does and takes the password. */
export const findAt = (url: string) => {
  const { env } = process
  const username = env["OPENCODE_SERVER_USERNAME"]
  const password = env["OPENCODE_SERVER_PASSWORD"] ?? env["OPENCODE_PASSWORD"]
  return greet({ url, username, password }, "/global/health").pipe(
    Effect.option,
    Effect.map(Option.filter(({ version }) => version.startsWith("1."))),
  )
}

export const make = Effect.fnUntraced(function* (server: Server) {
  const { url, version } = server
  const http = yield* Effect.context<HttpClient.HttpClient>()
  const send = (request: Request) => Effect.provide(sendTo(server, request), http)
  const read: Api["read"] = (request, as) => Effect.flatMap(send(request), decoded(as))
  const ask = yield* makeCalls({ url, read })
  const stirred = Latch.makeUnsafe()

  const directoryOf = (sessionID: string): Effect.Effect<string, HostError> =>
    Effect.map(read({ path: `/session/${sessionID}` }, Session), ({ directory }) => directory)

  return Host.of({
    family: "opencode1",
    about: Effect.succeed({ url, version, needs: shortfall(version, OLDEST) }),
    call: <M extends Method>(directory: string, method: M, input: Input<M>) =>
      ask(directory, method, input, StewardRpc.methods[method].output as Schema.Decoder<Output<M>>),
    defaultModel: (directory) =>
      Effect.map(read({ path: "/config", query: { directory } }, Config), ({ model }) => model),
    newSession: (directory, title, model) => {
      const body = { title, model: model && toHostModel(model) }
      const created = read({ path: "/session", query: { directory }, body }, Session)
      return Effect.map(created, ({ id }) => id)
    },
    goal: Effect.fnUntraced(function* (sessionID, text) {
      yield* ask(yield* directoryOf(sessionID), "goal", { sessionID, text }, Schema.Unknown)
    }),
    activity: Effect.fnUntraced(function* (sessionID) {
      const query = { directory: yield* directoryOf(sessionID) }
      const { stream } = yield* send({ path: "/event", query })
      return Stream.ignore(activityIn(stream, sessionID, stirred))
    }),
    // A call is a whole prompt to this host, which is too dear to repeat while nothing happens.
    beforeNextLook: Effect.sleep(SHORTEST_PAUSE).pipe(
      Effect.andThen(Effect.timeoutOption(stirred.await, LONGEST_PAUSE)),
      Effect.andThen(stirred.close),
      Effect.asVoid,
    ),
    idle: Effect.fnUntraced(function* (sessionID) {
      const query = { directory: yield* directoryOf(sessionID) }
      yield* Effect.repeat(read({ path: "/session/status", query }, Statuses), {
        schedule: Schedule.spaced(SHORTEST_PAUSE),
        while: (statuses) => sessionID in statuses,
      })
    }),
  })
})

const Part = Schema.Union([
  Schema.Struct({
    id: Schema.String,
    tool: Schema.String,
    state: Schema.Struct({
      status: Schema.Literals(["running", "completed", "error"]),
      input: Schema.Record(Schema.String, Schema.Unknown),
    }),
  }),
  Schema.Struct({ id: Schema.String, ignored: Schema.Literal(true), text: Schema.String }),
])

const decodeEvent = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({
      type: Schema.String,
      properties: Schema.Struct({ sessionID: Schema.String, part: Schema.optional(Part) }),
    }),
  ),
)

/** A session's tool calls and status lines. `stirred` opens whenever its goal may have moved. */
const activityIn = <E>(
  feed: Stream.Stream<Uint8Array, E>,
  sessionID: string,
  stirred: Latch.Latch,
) => {
  // The host publishes a part again at each change.
  const shown = new Set<string>()
  const describe = (json: string): ReadonlyArray<string> => {
    const seen = Option.getOrUndefined(decodeEvent(json))
    if (seen?.properties.sessionID !== sessionID || seen.type === "message.part.delta") return []
    stirred.openUnsafe()
    const { part } = seen.properties
    if (part === undefined || shown.has(part.id)) return []
    shown.add(part.id)
    return ["tool" in part ? describeToolCall(part.tool, part.state.input) : part.text]
  }
  return eventsNaming(feed, sessionID).pipe(Stream.map(describe), Stream.flattenIterable)
}
