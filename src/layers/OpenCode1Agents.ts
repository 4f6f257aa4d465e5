import { dirname, join } from "node:path"
import type { Config } from "@opencode-ai/sdk/v2"
import { Effect, FileSystem, type Layer, Record } from "effect"
import type { Agents } from "../services/Agents.ts"
import { agentsOver, NEVER_PUBLISH } from "./hosting.ts"
import { replaceSettings } from "./jsonFile.ts"
import { abort, getSession, type Host, type HostMessage, sessionPath } from "./opencode1/Host.ts"
import { toolless } from "./OpenCode1Reviewer.ts"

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
const leaveRules = Effect.fnUntraced(function* ({ call }: Host, home: string) {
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

export const layer = (host: Host): Layer.Layer<Agents> => {
  const { call } = host
  return agentsOver(toolless(host), {
    usages: (sessionID) =>
      Effect.map(call<Array<HostMessage>>("GET", `${sessionPath(sessionID)}/message`), (messages) =>
        messages.flatMap(({ info }) => (info.role === "assistant" ? [info] : [])),
      ),
    remove: (sessionID) =>
      Effect.andThen(abort(host, sessionID), call("DELETE", sessionPath(sessionID))),
    equip: (home) => leaveRules(host, home),
    openWorker: Effect.fnUntraced(function* ({ id, directory, title, model, agent }) {
      const chosen = model && {
        providerID: model.providerID,
        id: model.modelID,
        variant: model.variant,
      }
      // Only this route takes an id, and it takes neither title nor rules.
      const session = { id, location: { directory }, model: chosen, agent }
      yield* call("POST", "/api/session", session)
      if ((yield* getSession(host, id)).permission !== undefined) return
      const permission = NEVER_PUBLISH.map((pattern) => ({
        permission: "bash",
        pattern,
        action: "deny",
      }))
      yield* call("PATCH", sessionPath(id), { title, permission })
    }),
    isGuarded: (sessionID) =>
      Effect.map(getSession(host, sessionID), ({ directory }) => host.guarded.has(directory)),
  })
}
