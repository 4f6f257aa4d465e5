import { join } from "node:path"
import { PLUGIN } from "./host.ts"
import { call, type ModelRequest, type Reply, textOf } from "./model.ts"
import { Repository } from "./repository.ts"
import type { Session } from "./session.ts"
import type { SessionOptions, Stage } from "./stage.ts"
import { until } from "./wait.ts"

export const setAlarm = (input: Record<string, unknown>): Reply => call("set_alarm", input)
export const inAnHour = (note?: string): Reply => setAlarm({ duration_seconds: 3600, note })

/** A `plugins` setting with Steward and one of the plugins in `./plugins`. */
export const pluginsWith = (name: "witness" | "impatient", options: object = {}) => [
  { package: PLUGIN, options: { reviewer: { model: "fake/reviewer" }, ...options } },
  { package: join(import.meta.dirname, "plugins", name) },
]

/** Opens sessions that share one project, which spares loading the plugin for each. */
export function sessionsIn(stage: Stage) {
  let repository: Repository | undefined
  return (options: SessionOptions) =>
    stage.session({ repository: (repository ??= new Repository(stage.host.home)), ...options })
}

/** Sends a prompt and waits for its turn to end. */
export async function chat(session: Session, text = "Go.") {
  const before = session.requests().length
  await session.prompt(text)
  await session.request(before + 1)
  await session.idle()
}

/** Moves a session's open alarms back in time, so that they were due `agoMillis` ago. */
export function makeDue(stage: Stage, session: Session, agoMillis = 0) {
  stage.sql(
    `UPDATE alarms SET createdAt = createdAt - (dueAt - ?1), dueAt = ?1, revision = revision + 1
     WHERE sessionID = ?2 AND status IN ('pending', 'held')`,
    Date.now() - agoMillis,
    session.id,
  )
}

export const statusesOf = (stage: Stage, session: Session) =>
  stage
    .sql("SELECT status FROM alarms WHERE sessionID = ? ORDER BY id", session.id)
    .map((row) => row.status)

/** Waits until the session has no due alarm left and every wake has been seen through. */
export const delivered = (stage: Stage, session: Session) =>
  until("the wakes to be delivered", () => {
    const outstanding = stage.sql(
      `SELECT 1 FROM wakes WHERE sessionID = ?1
       UNION ALL SELECT 1 FROM alarms WHERE sessionID = ?1 AND status = 'pending' AND dueAt <= ?2`,
      session.id,
      Date.now(),
    )
    return outstanding.length === 0
  })

/** The wake messages in a request's conversation. */
export const wakesIn = (request: ModelRequest | undefined): string[] =>
  request?.text.match(/\[alarm\] 🔔.*/g) ?? []

export const toolResults = (request: ModelRequest): string[] =>
  request.messages.filter(({ role }) => role === "tool").map(textOf)
