import { Effect, Layer, type Scope } from "effect"
import { dataDirectory } from "../../layers/dataDirectory.ts"
import { forAgentShell } from "../../layers/environment.ts"
import { type HostContext, makeHost, ref } from "../../layers/opencode2/Host.ts"
import * as OpenCode2Models from "../../layers/OpenCode2Models.ts"
import * as OpenCode2Sessions from "../../layers/OpenCode2Sessions.ts"
import { startBackground } from "../../programs/background.ts"
import { makeLineage } from "../lineage.ts"
import { makePolicy } from "../policy.ts"
import { composeLayers, type Layers } from "../runtime.ts"
import { registerCommands } from "./commands.ts"
import { startFeed } from "./feed.ts"
import { registerIdleHook, registerPromptHook } from "./turnHooks.ts"
import type { Instance } from "./Instance.ts"
import { registerRequestHooks } from "./requestHooks.ts"
import { registerRpc } from "./rpc.ts"
import { registerTools, registerWorktreeHooks } from "./tools.ts"

/** The hook names no session, so it holds for every shell in the project. */
const registerShellHook = (ctx: HostContext) =>
  ctx.shell.hook("create.before", ({ env }) =>
    Effect.sync(() => {
      const changes = forAgentShell(dataDirectory(), ctx.location.directory, env)
      for (const [name, value] of Object.entries(changes)) {
        if (value === undefined) delete env[name]
        else env[name] = value
      }
    }),
  )

/** One project's plugin instance. If it cannot start, the host shows why and chat goes on. */
export const load = Effect.fnUntraced(function* (
  ctx: HostContext,
  layers: Layers,
): Effect.fn.Return<void, unknown, Scope.Scope> {
  const host = yield* makeHost(ctx)
  const sessions = OpenCode2Sessions.layer(host)
  const layer = composeLayers(
    { options: ctx.options, sessions, ...OpenCode2Models.layers(host) },
    layers,
  )
  const services = yield* Layer.build(Layer.fresh(layer))
  const lineage = yield* makeLineage((id) =>
    Effect.map(host.call(ctx.session.get(ref(id))), ({ parentID, location }) => ({
      parentID,
      isHere: location.directory === ctx.location.directory,
    })),
  )
  const feed = yield* Effect.provide(startFeed(host, lineage), services)
  const policy = yield* makePolicy(lineage, ctx.location.directory)
  const instance: Instance = {
    ...host,
    feed,
    lineage,
    policy,
    run: (program) => Effect.andThen(feed.settled, Effect.provide(program, services)),
    replies: new Map(),
  }

  yield* Effect.provide(
    Effect.all([
      policy.guards ? registerWorktreeHooks(instance, policy.guards) : Effect.void,
      registerRequestHooks(instance),
      registerPromptHook(instance),
      registerIdleHook(instance),
      registerShellHook(ctx),
      registerTools(instance),
      registerCommands(instance),
      registerRpc(instance),
      startBackground,
    ]),
    services,
  )
}, Effect.orDie)
