import { Effect, Schema } from "effect"
import { StewardRpc } from "../../rpc.ts"
import type { Input, Method, Output } from "../../rpcMethods.ts"
import { Host, type HostError } from "../Host.ts"
import { shortfall, toHostModel } from "../hostValues.ts"
import { activityIn } from "./activity.ts"
import { makeApi } from "./api.ts"
import { Plugins, whyUnloaded } from "./plugins.ts"

const OLDEST = "2.1.2"

const Created = Schema.Struct({ data: Schema.Struct({ id: Schema.String }) })
const DefaultModel = Schema.Struct({
  data: Schema.NullOr(Schema.Struct({ providerID: Schema.String, id: Schema.String })),
})

const isUnloaded = ({ reason }: HostError): boolean => reason === "unloaded"

export const make = Effect.fnUntraced(function* (server: string | undefined) {
  const { found, send, read } = yield* makeApi(server)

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
    about: Effect.map(found, ({ url, version }) => ({
      url,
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
