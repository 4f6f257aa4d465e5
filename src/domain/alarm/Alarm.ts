import { DateTime, Schema } from "effect"
import { GoalID } from "../goal/Goal.ts"
import { preview, previewCommand } from "../text.ts"
import { SECOND } from "../time.ts"

export const PROBE_INTERVAL = 15 * SECOND
export const PROBE_TIMEOUT = 60 * SECOND

export const ProbeOutcome = Schema.Struct({ succeeded: Schema.Boolean, output: Schema.String })
export type ProbeOutcome = typeof ProbeOutcome.Type

export const Trigger = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("once") }),
  Schema.Struct({ kind: Schema.Literal("cron"), expression: Schema.String }),
  Schema.Struct({
    kind: Schema.Literal("until"),
    command: Schema.String,
    deadline: Schema.Finite,
    /** Null while the command is still being tried. */
    outcome: Schema.NullOr(ProbeOutcome),
  }),
])
export type Trigger = typeof Trigger.Type

export const Alarm = Schema.Struct({
  id: Schema.Int,
  uuid: Schema.String,
  revision: Schema.Int,
  sessionID: Schema.String,
  directory: Schema.String,
  host: Schema.String,
  owner: Schema.String,
  /** A `held` alarm is due, and waits for its session to be ready for it. */
  status: Schema.Literals(["pending", "held", "fired", "cancelled", "failed"]),
  trigger: Trigger,
  note: Schema.NullOr(Schema.String),
  createdAt: Schema.Finite,
  /** When it next needs attention: for `until`, the next try. */
  dueAt: Schema.Finite,
  firings: Schema.Int,
  maxWakes: Schema.Int,
  goalID: Schema.NullOr(GoalID),
  /** The goal's turn in which it was set or last recurred. */
  goalTurn: Schema.NullOr(Schema.Int),
})
export type Alarm = typeof Alarm.Type

/** A fired alarm's message, stored until a model has answered it. */
export const Wake = Schema.Struct({
  messageID: Schema.String,
  alarmID: Schema.Int,
  sessionID: Schema.String,
  host: Schema.String,
  owner: Schema.String,
  text: Schema.String,
  label: Schema.String,
  /** A goal's wake is its next turn; any other waits for the session's turn to end. */
  startsGoalTurn: Schema.Boolean,
})
export type Wake = typeof Wake.Type

export const isOpen = ({ status }: Alarm): boolean => status === "pending" || status === "held"

export const isProbing = ({ trigger }: Alarm): boolean =>
  trigger.kind === "until" && trigger.outcome === null

/** The latest time at which it will fire. */
export const firesBy = ({ trigger, dueAt }: Alarm): number =>
  trigger.kind === "until" && trigger.outcome === null ? trigger.deadline : dueAt

export const wakeHeadline = (alarm: Alarm, now: number): string =>
  `🔔 alarm fired (set ${secondsBetween(alarm.createdAt, now)}s ago, id=${alarm.id})`

export const secondsBetween = (earlier: number, later: number): number =>
  Math.max(0, Math.round((later - earlier) / SECOND))

/** Local, as `at` and `cron` are. */
const localTime = (epochMillis: number): string =>
  DateTime.formatIsoOffset(
    DateTime.makeZonedUnsafe(epochMillis, { timeZone: DateTime.zoneMakeLocal() }),
  ).replace("+00:00", "Z")

export const describeAlarm = (alarm: Alarm): string => {
  const { trigger, note } = alarm
  return [
    `id=${alarm.id} due ${localTime(firesBy(alarm))}`,
    trigger.kind === "cron" ? ` (cron ${preview(trigger.expression, 60)})` : "",
    trigger.kind === "until"
      ? ` (or once this succeeds: ${previewCommand(trigger.command, 60)})`
      : "",
    alarm.status === "held" ? " (held)" : "",
    note === null ? "" : `: ${preview(note, 80)}`,
  ].join("")
}

export const describeAlarms = (alarms: ReadonlyArray<Alarm>): string =>
  alarms.map(describeAlarm).join("\n") || "No alarms are pending in this session."
