import type { Config, Hooks, PluginInput } from "@opencode-ai/plugin"
import { Cause, Effect, Exit, FiberSet, Layer, Predicate, Scope, Struct } from "effect"
import { AGENT_DESCRIPTIONS } from "../../domain/session.ts"
import { dataDirectory } from "../../layers/dataDirectory.ts"
import { forAgentShell } from "../../layers/environment.ts"
import { getSession, type Host, makeHost, toast } from "../../layers/opencode1/Host.ts"
import * as OpenCode1Models from "../../layers/OpenCode1Models.ts"
import * as OpenCode1Sessions from "../../layers/OpenCode1Sessions.ts"
import { noteShell } from "../../layers/workerShells.ts"
import { startBackground } from "../../programs/background.ts"
import { startBacklog } from "../backlog.ts"
import { COMMANDS, explained } from "../commands.ts"
import { makeLineage } from "../lineage.ts"
import { makePolicy } from "../policy.ts"
import { composeLayers, type Layers, type Services } from "../runtime.ts"
import { isCall, reply, serveClients } from "./rpc.ts"
import { eventHook } from "./events.ts"
import type { Instance } from "./Instance.ts"
import { promptHooks } from "./promptHooks.ts"
import { requestHooks } from "./requestHooks.ts"
import { toolHooks } from "./tools.ts"

/** One project's plugin instance. If it cannot start, it says why and chat goes on. */
export const load = (input: PluginInput, options: unknown, layers: Layers): Promise<Hooks> => {
  const scope = Scope.makeUnsafe()
  const close = Scope.close(scope, Exit.void)
  const dispose = () => Effect.runPromise(close)
  return Effect.gen(function* () {
    const host = yield* makeHost(input)
    const sessions = OpenCode1Sessions.layer(host)
    const layer = composeLayers({ options, sessions, ...OpenCode1Models.layers(host) }, layers)
    const hooks = yield* Layer.build(Layer.fresh(layer)).pipe(
      Effect.flatMap((services) => Effect.provide(start(host), services)),
      Effect.catchCause((cause) => Effect.andThen(close, standIn(host, cause))),
    )
    return { ...hooks, dispose }
  }).pipe(Scope.provide(scope), Effect.runPromise)
}

/** The hook's `env` is laid over the host's own, and holds for every shell in the project. */
const withholdSecrets = ({ directory }: Host, env: Record<string, string>): void => {
  Object.assign(env, forAgentShell(dataDirectory(), directory, { ...process.env, ...env }))
}

/** The host keeps no word of why a plugin failed, so these hooks stay to tell those who call. */
const standIn = Effect.fnUntraced(function* (host: Host, cause: Cause.Cause<unknown>) {
  const failure = Cause.prettyErrors(cause)[0]?.message ?? "It was interrupted."
  const message = `Steward failed to start: ${failure}`
  const log = host.call("POST", "/log", { service: "steward", level: "error", message })
  // The host answers no request until its plugins have loaded.
  yield* Effect.forkDetach(Effect.andThen(toast(host, message, "error"), Effect.ignore(log)))
  return {
    "shell.env": async (_, { env }) => withholdSecrets(host, env),
    "chat.message": async (_, { parts }) => {
      for (const call of parts.filter(isCall)) reply(call, { unloaded: failure })
    },
  } satisfies Hooks
})

const start = Effect.fnUntraced(function* (host: Host) {
  const backlog = yield* startBacklog<Services | Scope.Scope>()
  const runPromise = yield* FiberSet.makeRuntimePromise<Services | Scope.Scope>()
  const lineage = yield* makeLineage((id) =>
    Effect.map(getSession(host, id), ({ parentID }) => ({ parentID, isHere: true })),
  )
  const policy = yield* makePolicy(lineage, host.directory)
  const instance: Instance = {
    ...host,
    lineage,
    policy,
    run: (program, signal) =>
      runPromise(Effect.andThen(backlog.settled, explained(program)), { signal }),
  }
  const worktree =
    policy.guards &&
    (yield* (yield* Effect.promise(() => import("./worktreeHooks.ts"))).worktreeHooks(
      instance,
      policy.guards,
    ))

  let program: string | undefined
  const hooks: Hooks = {
    ...promptHooks(instance),
    ...(yield* requestHooks(instance)),
    ...toolHooks(instance, worktree),
    event: yield* eventHook(instance, backlog, worktree, yield* serveClients(instance)),
    "shell.env": async ({ sessionID }, { env }) => {
      withholdSecrets(host, env)
      noteShell(() => ({ sessionID, program, env: { ...process.env, ...env } }))
    },
    config: async (config) => {
      program = "shell" in config && typeof config.shell === "string" ? config.shell : undefined
      worktree?.configure(config)
      configure(config)
    },
  }
  yield* startBackground
  return hooks
})

/**
 * The host runs any !`command` in the words that it puts into a template, and appends them to one
 * with no placeholder. This placeholder is for a word that is never there.
 */
const NO_WORDS = "$1000000"

const configure = (config: Config): void => {
  config.command ??= {}
  for (const { name, description } of COMMANDS) {
    config.command[name] = { template: NO_WORDS, description, subtask: false }
  }
  config.agent ??= {}
  for (const [name, description] of Object.entries(AGENT_DESCRIPTIONS)) {
    const pinned = Struct.pick(config.agent[name] ?? {}, ["model", "variant", "temperature"])
    config.agent[name] = { ...pinned, description, mode: "subagent", hidden: true }
    Object.assign(config.agent[name], { permission: { "*": "deny" } })
  }
  // The host lists even hidden agents in the task tool of every request, unless they are denied.
  const permission: Record<string, unknown> = (config.permission ??= {})
  const { task } = permission
  permission["task"] = {
    ...(Predicate.isObject(task) ? task : task !== undefined && { "*": task }),
    "steward-*": "deny",
  }
}
