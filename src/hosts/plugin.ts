import type { Effect, Scope } from "effect"
import type { HostContext } from "../layers/opencode2/Host.ts"
import { load } from "./opencode2/plugin.ts"
import type { Layers } from "./runtime.ts"

/** What a plugin's entry exports by default. */
export interface StewardPlugin {
  readonly id: string
  readonly effect: (context: HostContext) => Effect.Effect<void, never, Scope.Scope>
}

/** The plugin, with any of its services replaced. */
export const makePlugin = (layers: Layers = {}): StewardPlugin => ({
  id: "steward",
  effect: (context) => load(context, layers),
})
