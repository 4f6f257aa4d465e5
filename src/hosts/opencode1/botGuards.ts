import { relative, resolve } from "node:path"
import type { Config } from "@opencode-ai/plugin"
import type { Event, PermissionRequest } from "@opencode-ai/sdk/v2"
import { Effect, Predicate } from "effect"
import type { Operation } from "../../domain/bot/Task.ts"
import { refusal } from "../../domain/Refusal.ts"
import { simpleCommands } from "../../domain/shellWords.ts"
import * as Node from "../../layers/node.ts"
import { type Rules, rulesLeftFor } from "../../layers/opencode1/worktreeRules.ts"
import { guide, judge, type Post, postOf, redirectQuestion } from "../botGuards.ts"
import { BOT_TOOLS } from "../botTools.ts"
import { explained } from "../commands.ts"
import type { Request } from "../requests.ts"
import type { Tool } from "../tools.ts"
import type { Instance, Program } from "./Instance.ts"

/** What an instance adds in one of the bot's worktrees. A person's own session there gets none of it. */
export interface Guards {
  readonly tools: ReadonlyArray<Tool>
  /** Fails if the bot's rules forbid a tool call. */
  readonly inspect: (sessionID: string, tool: string, args: unknown) => Program
  readonly configure: (config: Config) => void
  readonly guide: (request: Request) => Program
  /** Settles a worker's permission request. Anyone else's is left to `otherwise`. */
  readonly onRequest: (sessionID: string, event: Event, otherwise: Program) => Program
}

export const makeGuards = Effect.fnUntraced(function* (instance: Instance) {
  const { call, directory, guarded, lineage } = instance
  const rules = yield* Effect.provide(rulesLeftFor(directory), Node.layer)
  yield* Effect.acquireRelease(
    Effect.sync(() => guarded.add(directory)),
    () => Effect.sync(() => guarded.delete(directory)),
  )

  /** The host tells of no operation that the user's rules allow, so the bot's look at the call. */
  const inspect = Effect.fnUntraced(function* (sessionID: string, tool: string, args: unknown) {
    const post = yield* postOf(lineage, sessionID)
    if (post === undefined) return
    if (tool === "question") return yield* redirectQuestion(post, args)
    const operation = operationOf(directory, tool, args)
    const denial = operation && (yield* judge(post, directory, operation, "allow"))
    if (denial !== undefined) return yield* refusal(denial)
  })

  const settle = Effect.fnUntraced(function* (post: Post, request: PermissionRequest) {
    const action = request.permission === "bash" ? "shell" : request.permission
    const message = yield* judge(
      post,
      directory,
      { action, resources: request.patterns },
      "ask",
    ).pipe(
      explained,
      Effect.catch((error) => Effect.succeed(error.message)),
    )
    const reply = message === undefined ? { reply: "once" } : { reply: "reject", message }
    // Rejecting one request has the host reject the session's others.
    yield* Effect.ignore(call("POST", `/permission/${request.id}/reply`, reply), { log: true })
  })

  return {
    tools: BOT_TOOLS,
    guide: (request) => guide(lineage, request),
    configure: (config) => rules && applyRules(config, rules),
    onRequest: Effect.fnUntraced(function* (sessionID, event, otherwise) {
      const post = yield* postOf(lineage, sessionID)
      if (post === undefined) yield* otherwise
      else if (event.type === "permission.asked") yield* settle(post, event.properties)
    }),
    inspect,
  } satisfies Guards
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

const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$/gm

/** What a call would ask the host's rules for, where the bot has rules of its own. */
const operationOf = (directory: string, tool: string, args: unknown): Operation | undefined => {
  const text = (key: string): string => (Predicate.hasProperty(args, key) ? String(args[key]) : "")
  const edit = (paths: ReadonlyArray<string>): Operation => ({
    action: "edit",
    resources: paths.map((path) => relative(directory, resolve(directory, path))),
  })
  switch (tool) {
    case "bash":
      return { action: "shell", resources: simpleCommands(text("command")) }
    case "set_alarm":
      return { action: "shell", resources: simpleCommands(text("until")) }
    case "edit":
    case "write":
      return edit([text("filePath")])
    case "apply_patch":
      return edit([...text("patchText").matchAll(PATCHED_FILE)].map(([, path = ""]) => path.trim()))
    default:
      return undefined
  }
}
