import { Effect, Layer } from "effect"
import { Phone } from "../services/Phone.ts"
import type { Environment } from "./environment.ts"

const load = Effect.promise(() => import("./ntfy.ts"))

/** Only the process's environment can name a topic, and never a project's options. */
export const layer = (env: Environment): Layer.Layer<never> =>
  Layer.succeed(
    Phone,
    env["STEWARD_NTFY_URL"]?.trim()
      ? Effect.flatMap(load, ({ openTopic }) => openTopic(env))
      : undefined,
  )
