import { dirname, join } from "node:path"
import type { Config } from "@opencode-ai/sdk/v2"
import { Effect, FileSystem, Record } from "effect"
import { replaceSettings } from "../jsonFile.ts"
import type { Host } from "./Host.ts"

const FILE = "opencode1-permissions.json"

/** A project's permission rules, its agents' included. */
export interface Rules {
  readonly permission: Config["permission"]
  readonly agents: Readonly<Record<string, Config["permission"]>>
}

/**
 * The host reads no config above a worktree, so rules that git does not track would be missing
 * there. They are left in the worktrees' parent, for Steward to apply as each one loads.
 */
export const leaveRules = Effect.fnUntraced(function* ({ call }: Host, home: string) {
  const { permission, agent = {} } = yield* call<Config>("GET", "/config")
  const rules: Rules = { permission, agents: Record.map(agent, (it) => it?.permission) }
  yield* replaceSettings(join(home, FILE), rules)
})

export const rulesLeftFor = Effect.fnUntraced(function* (worktree: string) {
  const fs = yield* FileSystem.FileSystem
  const file = join(dirname(worktree), FILE)
  if (!(yield* fs.exists(file))) return undefined
  return JSON.parse(yield* fs.readFileString(file)) as Rules
})
