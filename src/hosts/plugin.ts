import type { Plugin } from "@opencode-ai/plugin"
import { Effect, type Scope } from "effect"
import type { HostContext } from "../layers/opencode2/Host.ts"
import type { Layers } from "./runtime.ts"

/** What a plugin's entry exports by default. Each host calls its own key, and loads only that code. */
export interface StewardPlugin {
  readonly id: string
  /** OpenCode 1. */
  readonly server: Plugin
  /** OpenCode 2. */
  readonly effect: (context: HostContext) => Effect.Effect<void, never, Scope.Scope>
}

/** The plugin, with any of its services replaced. */
export const makePlugin = (layers: Layers = {}): StewardPlugin => ({
  id: "steward",
  server: async (input, options = {}) =>
    (await import("./opencode1/plugin.ts")).load(input, options, layers),
  effect: (context) =>
    Effect.flatMap(
      Effect.promise(() => import("./opencode2/plugin.ts")),
      ({ load }) => load(context, layers),
    ),
})
