import type { Effect } from "effect"
import type { Host } from "../../layers/opencode2/Host.ts"
import type { Policy } from "../policy.ts"
import type { Services } from "../runtime.ts"
import type { Feed } from "./feed.ts"
import type { Lineage } from "../lineage.ts"

/** One loaded copy of the plugin, as its hooks, tools and commands share it. */
export interface Instance extends Host {
  readonly feed: Feed
  readonly lineage: Lineage
  readonly policy: Policy
  /** Runs a program on one of the host's fibers, once earlier events have been acted on. */
  readonly run: <A, E>(program: Effect.Effect<A, E, Services>) => Effect.Effect<A, E>
  /** What `opencode run` should print in place of a session's next model request. */
  readonly replies: Map<string, string>
}
