import { DateTime } from "effect"
import { preview } from "../text.ts"
import { SECOND } from "../time.ts"
import { type Alarm, firesBy } from "./Alarm.ts"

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
    trigger.kind === "until" ? ` (or once this succeeds: ${preview(trigger.command, 60)})` : "",
    alarm.status === "held" ? " (held)" : "",
    note === null ? "" : `: ${preview(note, 80)}`,
  ].join("")
}

export const describeAlarms = (alarms: ReadonlyArray<Alarm>): string =>
  alarms.map(describeAlarm).join("\n") || "No alarms are pending in this session."
