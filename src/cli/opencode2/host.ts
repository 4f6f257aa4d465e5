import { Effect, Option, Schema, Stream } from "effect"
import { StewardRpc } from "../../rpc.ts"
import type { Input, Method, Output } from "../../rpcMethods.ts"
import { describeToolCall, linesAbout, Host, HostError, shortfall, toHostModel } from "../Host.ts"
import { makeApi, type Start } from "./api.ts"

const OLDEST = "2.1.2"

const Created = Schema.Struct({ data: Schema.Struct({ id: Schema.String }) })
const DefaultModel = Schema.Struct({
  data: Schema.NullOr(Schema.Struct({ providerID: Schema.String, id: Schema.String })),
})

const isUnloaded = ({ reason }: HostError): boolean => reason === "unloaded"

export const make = Effect.fnUntraced(function* (server: string | undefined, start: Start) {
  const { found, send, read } = yield* makeApi(server, start)

  const defaultModel = (directory: string) =>
    read({ path: "/api/model/default", directory }, DefaultModel).pipe(
      Effect.map(({ data }) => (data === null ? undefined : `${data.providerID}/${data.id}`)),
    )

  const explainAbsence = (directory: string) =>
    Effect.flatMap(read({ path: "/api/plugin", directory }, Plugins), (plugins) =>
      whyUnloaded(directory, plugins),
    )

  const call = <M extends Method>(directory: string, method: M, input: Input<M>) => {
    const output = StewardRpc.methods[method].output as Schema.Decoder<Output<M>>
    const path = `/api/rpc/${StewardRpc.id}/${method}`
    const attempt = read({ path, directory, body: { input } }, Schema.Struct({ output }))
    return attempt.pipe(
      // It may only be slow to start. The host names no model until every plugin has settled.
      Effect.catchIf(isUnloaded, () => Effect.andThen(defaultModel(directory), attempt)),
      Effect.catchIf(isUnloaded, () => explainAbsence(directory)),
      Effect.map((reply): Output<M> => reply.output),
    )
  }

  return Host.of({
    family: "opencode2",
    about: Effect.map(found, ({ url, version, isOwn = false }) => ({
      url,
      isOwn,
      version,
      needs: shortfall(version, OLDEST),
    })),
    call,
    defaultModel,
    newSession: (directory, title, model) => {
      const body = { location: { directory }, title, model: model && toHostModel(model) }
      return Effect.map(read({ path: "/api/session", body }, Created), ({ data }) => data.id)
    },
    goal: (sessionID, text) =>
      Effect.asVoid(
        send({ path: `/api/session/${sessionID}/command`, body: { name: "goal", text } }),
      ),
    activity: (sessionID) =>
      Effect.map(send({ path: "/api/event" }), ({ stream }) => activityIn(stream, sessionID)),
    beforeNextLook: Effect.sleep("250 millis"),
    idle: (sessionID) =>
      Effect.asVoid(send({ path: `/api/experimental/session/${sessionID}/wait`, body: {} })),
  })
})

const event = <const Type extends string, Fields extends Schema.Struct.Fields>(
  type: Type,
  fields: Fields,
) =>
  Schema.Struct({
    type: Schema.Literal(type),
    data: Schema.Struct({ sessionID: Schema.String, ...fields }),
  })

const decodeEvent = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Union([
      event("session.tool.input.started", { id: Schema.String, name: Schema.String }),
      event("session.tool.called", {
        id: Schema.String,
        input: Schema.Record(Schema.String, Schema.Unknown),
      }),
      event("session.inbox.enqueued", {
        item: Schema.Struct({ payload: Schema.Struct({ description: Schema.String }) }),
      }),
    ]),
  ),
)

/** A session's tool calls and status lines, out of the host's feed of server-sent events. */
const activityIn = <E>(feed: Stream.Stream<Uint8Array, E>, sessionID: string) => {
  const toolNames = new Map<string, string>()
  const describe = (json: string): ReadonlyArray<string> => {
    const seen = Option.getOrUndefined(decodeEvent(json))
    if (seen?.data.sessionID !== sessionID) return []
    switch (seen.type) {
      case "session.tool.input.started":
        toolNames.set(seen.data.id, seen.data.name)
        return []
      case "session.tool.called": {
        const name = toolNames.get(seen.data.id) ?? "tool"
        toolNames.delete(seen.data.id)
        return [describeToolCall(name, seen.data.input)]
      }
      case "session.inbox.enqueued":
        return [seen.data.item.payload.description]
    }
  }
  return linesAbout(feed, sessionID, describe)
}

const Text = Schema.optional(Schema.String)

const Plugins = Schema.Struct({
  data: Schema.Array(
    Schema.Struct({
      id: Text,
      source: Schema.Struct({ target: Text, path: Text }),
      state: Schema.Struct({ error: Text, ref: Text }),
    }),
  ),
})

/** Why Steward's methods are missing in a project, from the host's list of plugins. */
const whyUnloaded = (directory: string, { data }: typeof Plugins.Type): HostError => {
  const unloaded = (problem: string, fix: string) =>
    new HostError({ reason: "unloaded", problem, fix })
  const failed = data.filter(({ state }) => state.error !== undefined)

  const own = failed.find(({ id }) => id === StewardRpc.id)?.state.error
  if (own !== undefined) {
    return unloaded(
      `Steward failed to start: ${own.replace(/^\w+: |\n\s+at .*/g, "")}`,
      "Put that right, then run `opencode reload`.",
    )
  }
  // A plugin that could not be installed or imported never got to say its id.
  const nameless = failed.filter(({ id }) => id === undefined)
  if (nameless.length === 0) {
    return unloaded(
      `Steward is not among OpenCode's plugins in ${directory}.`,
      "Run `opencode plugin add <git URL of Steward>`.",
    )
  }
  const sources = nameless.map(({ source }) => source.target ?? source.path).join(", ")
  const refs = nameless.flatMap(({ state }) => state.ref ?? []).join(", ") || "the plugin"
  return unloaded(
    `Steward is not loaded. OpenCode could not install or import ${sources}.`,
    `Look for ${refs} in OpenCode's log (\`opencode debug paths\`), then run \`opencode reload\`.`,
  )
}
