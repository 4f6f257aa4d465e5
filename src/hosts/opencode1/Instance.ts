import type { Effect, Scope } from "effect"
import type { Host } from "../../layers/opencode1/Host.ts"
import type { Lineage } from "../lineage.ts"
import type { Policy } from "../policy.ts"
import type { Services } from "../runtime.ts"

export type Program<A = void> = Effect.Effect<
  A,
  { readonly message: string },
  Services | Scope.Scope
>

/** One loaded copy of the plugin, as its hooks, tools and commands share it. */
export interface Instance extends Host {
  readonly lineage: Lineage
  readonly policy: Policy
  /** Runs a program for a hook, once earlier events have been acted on. It rejects with an Error. */
  readonly run: <A>(program: Program<A>, signal?: AbortSignal) => Promise<A>
}
