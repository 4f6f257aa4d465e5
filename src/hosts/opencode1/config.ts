import type { Config } from "@opencode-ai/plugin"
import { Predicate, Struct } from "effect"
import { AGENT_DESCRIPTIONS } from "../../domain/session.ts"
import { COMMANDS } from "../commands.ts"

/**
 * The host runs any !`command` in the words that it puts into a template, and appends them to one
 * with no placeholder. This placeholder is for a word that is never there.
 */
const NO_WORDS = "$1000000"

export const configure = (config: Config): void => {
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
