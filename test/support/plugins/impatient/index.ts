import type { Plugin } from "@opencode/plugin/effect"
import { Effect } from "effect"

/** Makes the host give up on a provider at the first error, where it would retry for 85 s. */
export default {
  id: "impatient",
  effect: (context: Plugin.Context) =>
    context.session.hook("retry", (retry) =>
      Effect.sync(() => {
        retry.decision = { retry: false }
      }),
    ),
}
