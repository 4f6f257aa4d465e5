import { Effect, Layer, Option } from "effect"
import { FetchHttpClient } from "effect/http"
import { Host } from "./Host.ts"
import * as OpenCode1 from "./opencode1/host.ts"
import * as OpenCode2 from "./opencode2/host.ts"

const connect = Effect.fnUntraced(function* (server: string | undefined) {
  const old = server === undefined ? Option.none() : yield* OpenCode1.findAt(server)
  return Option.isSome(old) ? yield* OpenCode1.make(old.value) : yield* OpenCode2.make(server)
})

/** Either OpenCode at `server`, or else the background service, which only OpenCode 2 has. */
export const hostAt = (server: string | undefined) =>
  Layer.provide(Layer.effect(Host, connect(server)), FetchHttpClient.layer)
