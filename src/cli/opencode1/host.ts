import { Effect, Latch, Option, Schedule, Schema, ScopedCache, Semaphore, Stream } from "effect"
import type { HttpClient } from "effect/http"
import { StewardRpc } from "../../rpc.ts"
import type { Input, Method, Output } from "../../rpcMethods.ts"
import { describeToolCall, linesAbout, Host, HostError, shortfall, toHostModel } from "../Host.ts"
import { decoded, type Endpoint, greet, type Request, sendTo, senseless } from "../http.ts"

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
  const read: Read = (request, as) => Effect.flatMap(send(request), decoded(as))
  const ask = yield* makeCalls(url, read)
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
      return activityIn(stream, sessionID, stirred)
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

type Read = <A>(request: Request, as: Schema.Decoder<A>) => Effect.Effect<A, HostError>

const Session = Schema.Struct({ id: Schema.String, directory: Schema.String })

/** The host lists no session that has a parent, nor continues one, and never looks the parent up. */
const COURIER = { title: "Steward's command line", parentID: "ses_steward" }
const TIME_TO_TIDY = "5 seconds"

const Answer = Schema.Struct({
  output: Schema.optionalKey(Schema.Unknown),
  error: Schema.optionalKey(Schema.String),
  unloaded: Schema.optionalKey(Schema.String),
})
const Reply = Schema.Struct({
  parts: Schema.NonEmptyArray(
    Schema.Struct({ metadata: Schema.Struct({ [StewardRpc.id]: Answer }) }),
  ),
})

const whyUnloaded = (directory: string, failure: string | undefined): HostError =>
  new HostError({
    reason: "unloaded",
    ...(failure === undefined
      ? {
          problem: `Steward is not loaded in ${directory}.`,
          fix: 'Name it under "plugin" in opencode.json. If it is there, look in OpenCode\'s log (`opencode debug paths`).',
        }
      : {
          problem: `Steward failed to start: ${failure}`,
          fix: "Put that right, then restart OpenCode.",
        }),
  })

/**
 * This host serves no routes for plugins, so calls travel as messages that no model reads. Each
 * project gets a session to carry them, which is deleted when the scope closes.
 */
const makeCalls = Effect.fnUntraced(function* (url: string, read: Read) {
  const openCourier = Effect.fnUntraced(function* (directory: string) {
    const { id } = yield* Effect.acquireRelease(
      read({ path: "/session", query: { directory }, body: COURIER }, Session),
      (session) =>
        read({ method: "DELETE", path: `/session/${session.id}` }, Schema.Unknown).pipe(
          Effect.timeout(TIME_TO_TIDY),
          Effect.ignore,
        ),
      { interruptible: true },
    )
    const turn = yield* Semaphore.make(1)
    return (call: object) => {
      const metadata = { [StewardRpc.id]: call }
      // With the same ids each call replaces the last, so a long run leaves no long session.
      const part = { id: `prt_${id}`, type: "text", text: "", ignored: true, metadata }
      const body = { messageID: `msg_${id}`, noReply: true, parts: [part] }
      return turn.withPermit(read({ path: `/session/${id}/message`, body }, Reply))
    }
  })
  const couriers = yield* ScopedCache.make({ lookup: openCourier, capacity: Infinity })

  return Effect.fnUntraced(function* <A>(
    directory: string,
    method: string,
    input: unknown,
    as: Schema.Decoder<A>,
  ): Effect.fn.Return<A, HostError> {
    const carry = yield* ScopedCache.get(couriers, directory)
    const { parts } = yield* carry({ method, input })
    const { output, error, unloaded } = parts[0].metadata[StewardRpc.id]
    if (error !== undefined) return yield* new HostError({ reason: "refused", problem: error })
    // With no plugin to answer it, a call comes back as it was sent.
    if (output === undefined) return yield* whyUnloaded(directory, unloaded)
    return yield* Effect.mapError(Schema.decodeEffect(as)(output), ({ message }) =>
      senseless(url, message),
    )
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
  return linesAbout(feed, sessionID, describe)
}
