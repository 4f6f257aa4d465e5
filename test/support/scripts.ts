import { PLUGIN } from "./host.ts"
import { call, type Reply, type Responder, say, textOf } from "./model.ts"
import type { Session } from "./session.ts"
import type { Stage } from "./stage.ts"
import { until } from "./wait.ts"

/** The host's own snapshots, two at every step, are most of what a scripted turn costs. */
export const QUICK = { snapshots: false }

let serial = 0

/** A call that was never made before, and so counts as progress. */
export const explore = (): Reply => call("read", { path: ".", limit: ++serial })

/** Makes one call in each turn, and never claims. */
export const eachTurn =
  (act: () => Reply): Responder =>
  ({ messages }) =>
    messages.at(-1)?.role === "tool" ? say("So far so good.") : act()

export const delegate = (background = false): Reply =>
  call("subagent", { agent: "general", description: "Help", prompt: "Help out.", background })

export const sleep = call("set_alarm", { duration_seconds: 3600 })

export const blocked = (reason: string): Reply => call("update_goal", { status: "blocked", reason })

export const summary: Responder = () => say("## Objective\n- Something else entirely.")

/** What each of the worker's tool calls gave back, oldest first. */
export const toolResults = (session: Session): string[] =>
  (session.requests().at(-1)?.messages ?? []).filter(({ role }) => role === "tool").map(textOf)

/** Answers the open permission request of a session or of one of its subagents. */
export async function decide(
  stage: Stage,
  sessionID: string,
  decision: "once" | "reject",
  message?: string,
) {
  const path = `/api/session/${sessionID}/permission`
  const request = await until("a permission request", async () => {
    return (await stage.host.api("GET", path)).data[0]
  })
  await stage.host.api("POST", `${path}/${request.id}/reply`, { decision, message })
  return request
}

/** Sets columns of the session's goal, as the passing of time or a damaged disk would. */
export const alterRow = (stage: Stage, session: Session, assignments: string) =>
  stage.sql(`UPDATE goals SET ${assignments} WHERE sessionID = ?`, session.id)

export const isAlive = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** A project's own `opencode.json`, with options for Steward. */
export const projectConfig = (options: unknown, config: object = {}) => ({
  "opencode.json": JSON.stringify({ plugins: [{ package: PLUGIN, options }], ...config }),
})
