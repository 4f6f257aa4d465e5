import { relative, resolve } from "node:path"
import type { Config } from "@opencode-ai/plugin"
import type { Event, PermissionRequest } from "@opencode-ai/sdk/v2"
import { Effect, Predicate } from "effect"
import type { Operation } from "../../domain/bot/Task.ts"
import { simpleCommands } from "../../domain/shellWords.ts"
import { editedFiles } from "../../domain/writes.ts"
import * as Node from "../../layers/node.ts"
import { type Rules, rulesLeftFor } from "../../layers/OpenCode1Models.ts"
import type { Guards } from "../policy.ts"
import { explained } from "../commands.ts"
import type { Instance, Program } from "./Instance.ts"

/** Puts this host's calls and permission requests in the terms of the bot's guards. */
export interface WorktreeHooks {
  readonly configure: (config: Config) => void
  /** The host tells of no operation that the user's rules allow, so it is read from the call. */
  readonly operationOf: (tool: string, args: unknown) => Operation | undefined
  /** Settles a worker's permission request. Anyone else's is left to `otherwise`. */
  readonly onRequest: (sessionID: string, event: Event, otherwise: Program) => Program
}

export const worktreeHooks = Effect.fnUntraced(function* (instance: Instance, guards: Guards) {
  const { call, directory, guarded } = instance
  const rules = yield* Effect.provide(rulesLeftFor(directory), Node.layer)
  yield* Effect.acquireRelease(
    Effect.sync(() => guarded.add(directory)),
    () => Effect.sync(() => guarded.delete(directory)),
  )

  const settle = Effect.fnUntraced(function* (sessionID: string, request: PermissionRequest) {
    const action = request.permission === "bash" ? "shell" : request.permission
    const message = yield* Effect.match(
      explained(guards.judge(sessionID, { action, resources: request.patterns }, "ask")),
      {
        onSuccess: (ruling) => (ruling ? ruling.denial : "The task is over."),
        onFailure: (error) => error.message,
      },
    )
    const reply = message === undefined ? { reply: "once" } : { reply: "reject", message }
    // Rejecting one request has the host reject the session's others.
    yield* Effect.ignore(call("POST", `/permission/${request.id}/reply`, reply), { log: true })
  })

  return {
    configure: (config) => rules && applyRules(config, rules),
    operationOf: (tool, args) => operationOf(directory, tool, args),
    onRequest: Effect.fnUntraced(function* (sessionID, event, otherwise) {
      if ((yield* guards.workerOf(sessionID)) === undefined) yield* otherwise
      else if (event.type === "permission.asked") yield* settle(sessionID, event.properties)
    }),
  } satisfies WorktreeHooks
})

/** Later rules win, so the main checkout's go last. */
const applyRules = (config: Config, { permission, agents }: Rules): void => {
  const last = (own: object = {}, left: unknown): object => {
    const added = Predicate.isObject(left) ? left : {}
    return {
      ...Object.fromEntries(Object.entries(own).filter(([key]) => !(key in added))),
      ...added,
    }
  }
  config.permission = last(config.permission, permission)
  config.agent ??= {}
  for (const [name, left] of Object.entries(agents)) {
    config.agent[name] = {
      ...config.agent[name],
      permission: last(config.agent[name]?.permission, left),
    }
  }
}

/** What a call would ask the host's rules for, where the bot has rules of its own. */
const operationOf = (directory: string, tool: string, args: unknown): Operation | undefined => {
  const text = (key: string): string => (Predicate.hasProperty(args, key) ? String(args[key]) : "")
  const files = editedFiles({ tool, input: args })
  if (files !== undefined) {
    return {
      action: "edit",
      resources: files.map((it) => relative(directory, resolve(directory, it))),
    }
  }
  switch (tool) {
    case "bash":
      return { action: "shell", resources: simpleCommands(text("command")) }
    case "set_alarm":
      return { action: "shell", resources: simpleCommands(text("until")) }
    default:
      return undefined
  }
}
