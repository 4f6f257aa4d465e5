import { Effect, Layer } from "effect"
import { GitHub } from "../services/GitHub.ts"
import type { Access } from "./github/access.ts"

const load = Effect.promise(() => import("./github/connect.ts"))

export const layer: Layer.Layer<GitHub> = Layer.sync(GitHub, () => {
  // A rate limit belongs to the token, so connecting again must not forget it.
  const accesses = new Map<string, Access>()
  return {
    connect: (fullName) => Effect.flatMap(load, ({ connect }) => connect(fullName, accesses)),
  }
})
