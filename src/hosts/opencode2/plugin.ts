import { Effect, Layer, type Scope } from "effect"
import { type HostContext, makeHost } from "../../layers/opencode2/Host.ts"
import * as OpenCode2Reviewer from "../../layers/OpenCode2Reviewer.ts"
import * as OpenCode2Sessions from "../../layers/OpenCode2Sessions.ts"
import { startBackground } from "../../programs/background.ts"
import { composeLayers, type Layers } from "../runtime.ts"
import { registerCommands } from "./commands.ts"
import { startFeed } from "./feed.ts"
import { registerIdleHook } from "./idleHook.ts"
import type { Instance } from "./Instance.ts"
import { makeLineage } from "./lineage.ts"
import { registerPromptHook } from "./promptHook.ts"
import { registerRequestHooks } from "./requestHooks.ts"
import { registerRpc } from "./rpc.ts"
import { registerTools } from "./tools.ts"

/** One project's plugin instance. If it cannot start, the host shows why and chat goes on. */
export const load = Effect.fnUntraced(function* (
  ctx: HostContext,
  layers: Layers,
): Effect.fn.Return<void, unknown, Scope.Scope> {
  const host = yield* makeHost(ctx)
  const layer = composeLayers(
    {
      options: ctx.options,
      sessions: OpenCode2Sessions.layer(host),
      reviewer: OpenCode2Reviewer.layer(host),
    },
    layers,
  )
  const services = yield* Layer.build(Layer.fresh(layer))
  const lineage = yield* makeLineage(host)
  const feed = yield* Effect.provide(startFeed(host, lineage), services)
  const instance: Instance = {
    ...host,
    feed,
    lineage,
    run: (program) => Effect.andThen(feed.settled, Effect.provide(program, services)),
    replies: new Map(),
  }

  yield* Effect.provide(
    Effect.all([
      registerRequestHooks(instance),
      registerPromptHook(instance),
      registerIdleHook(instance),
      registerTools(instance),
      registerCommands(instance),
      registerRpc(instance),
      startBackground,
    ]),
    services,
  )
}, Effect.orDie)
