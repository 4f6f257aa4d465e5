import { Effect, Layer, Option } from "effect"
import { Flag, GlobalFlag } from "effect/cli"
import { FetchHttpClient } from "effect/http"
import { Host } from "./Host.ts"
import * as OpenCode1 from "./opencode1/host.ts"
import type { Start } from "./opencode2/api.ts"
import * as OpenCode2 from "./opencode2/host.ts"

export const Server = GlobalFlag.Setting("server")({
  flag: Flag.String("server").pipe(
    Flag.withMetavar("URL"),
    Flag.withDescription("Use this OpenCode server in place of the background service"),
    Flag.filter(
      (url) => /^https?:\/\/[^@]+$/.test(url) && URL.canParse(url),
      () => "an address like http://127.0.0.1:4096",
    ),
    Flag.optional,
  ),
})

const connect = Effect.fnUntraced(function* (start: Start) {
  const server = Option.getOrUndefined(yield* Server)
  const old = server === undefined ? Option.none() : yield* OpenCode1.findAt(server)
  return yield* Option.isSome(old) ? OpenCode1.make(old.value) : OpenCode2.make(server, start)
})

/** Either OpenCode at `--server`, or else the background service, which only OpenCode 2 has. */
export const hostLayer = (start: Start) =>
  Layer.provide(Layer.effect(Host, connect(start)), FetchHttpClient.layer)
