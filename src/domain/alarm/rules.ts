import { Result } from "effect"
import { type Goal, isAsleep, isRunning } from "../goal/Goal.ts"
import { type Alarm, isOpen, isProbing, PROBE_INTERVAL, type ProbeOutcome } from "./Alarm.ts"
import { nextSlot } from "./request.ts"

const revised = (alarm: Alarm, changes: Partial<Alarm>): Alarm => ({
  ...alarm,
  ...changes,
  revision: alarm.revision + 1,
})

export const withStatus = (alarm: Alarm, status: Alarm["status"]): Alarm =>
  revised(alarm, { status })

const recursAt = ({ trigger }: Alarm, now: number): number | undefined =>
  trigger.kind === "cron" ? Result.getOrUndefined(nextSlot(trigger.expression, now)) : undefined

/** Lets a recurring alarm's slot pass without a wake. */
export const skipped = (alarm: Alarm, now: number): Alarm => {
  const dueAt = recursAt(alarm, now)
  return revised(alarm, dueAt === undefined ? { status: "fired" } : { dueAt })
}

/** A recurring alarm moves to its next slot and counts as set in the turn that it starts. */
export const fired = (alarm: Alarm, goal: Goal | undefined, now: number): Alarm => {
  const firings = alarm.firings + 1
  const dueAt = recursAt(alarm, now)
  if (dueAt === undefined) return revised(alarm, { status: "fired", firings })
  const goalTurn = goal?.id === alarm.goalID ? goal.usage.turns : alarm.goalTurn
  return revised(alarm, { dueAt, firings, goalTurn })
}

/** Moves the alarm out of the timer's way for one try. After a crash the next try is then due. */
export const probeStarted = (alarm: Alarm, now: number): Alarm =>
  revised(alarm, { dueAt: now + PROBE_INTERVAL })

export const probed = (alarm: Alarm, outcome: ProbeOutcome, now: number): Alarm => {
  if (alarm.trigger.kind !== "until") return alarm
  const { deadline } = alarm.trigger
  return outcome.succeeded || now >= deadline
    ? revised(alarm, { trigger: { ...alarm.trigger, outcome }, dueAt: now })
    : revised(alarm, { dueAt: Math.min(now + PROBE_INTERVAL, deadline) })
}

export const isHeldByPause = (alarm: Alarm, goal: Goal | undefined): boolean =>
  goal?.id === alarm.goalID && goal.status === "paused"

/** Under a goal a wake is a turn, so it waits until the turn before it, or an outage, is over. */
export const mustWait = (alarm: Alarm, goal: Goal | undefined): boolean =>
  isHeldByPause(alarm, goal) ||
  (goal !== undefined && isRunning(goal) && (!isAsleep(goal) || goal.reason === "provider"))

/** Whether an alarm is what starts the goal's next turn: one set in this turn, or one that is due. */
export const awaitsAlarm = (goal: Goal, alarms: ReadonlyArray<Alarm>, now: number): boolean =>
  alarms.some(
    (alarm) =>
      isOpen(alarm) &&
      ((alarm.goalID === goal.id && alarm.goalTurn === goal.usage.turns) ||
        (alarm.dueAt <= now && !isProbing(alarm))),
  )
