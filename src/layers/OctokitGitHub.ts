import { Effect, Layer } from "effect"
import { ChildProcessSpawner } from "effect/process"
import { GitHub } from "../services/GitHub.ts"
import type { Send } from "./github/transport.ts"
import * as Node from "./node.ts"

const make = Effect.gen(function* () {
  const spawner = yield* ChildProcessSpawner.ChildProcessSpawner
  // A rate limit belongs to the token, so connecting again must not forget it.
  const transports = new Map<string, Send>()

  return GitHub.of({
    connect: (fullName) =>
      Effect.promise(() => import("./github/connect.ts")).pipe(
        Effect.flatMap(({ connect }) => connect(fullName, transports)),
        Effect.provideService(ChildProcessSpawner.ChildProcessSpawner, spawner),
      ),
  })
})

export const layer: Layer.Layer<GitHub> = Layer.provide(Layer.effect(GitHub, make), Node.layer)
