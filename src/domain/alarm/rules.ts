import { Result } from "effect"
import { blocksTurn } from "../budget.ts"
import { type Goal, isAsleep, isRunning } from "../goal/Goal.ts"
import { DAY } from "../time.ts"
import { type Alarm, isOpen, isProbing, PROBE_INTERVAL, type ProbeOutcome } from "./Alarm.ts"
import { nextSlot } from "./cron.ts"
import { MAX_DAYS_UNDER_A_GOAL } from "./request.ts"

const revised = (alarm: Alarm, changes: Partial<Alarm>): Alarm => ({
  ...alarm,
  ...changes,
  revision: alarm.revision + 1,
})

export const withStatus = (alarm: Alarm, status: Alarm["status"]): Alarm =>
  revised(alarm, { status })

const recursAt = ({ trigger, goalID }: Alarm, now: number): number | undefined => {
  if (trigger.kind !== "cron") return undefined
  const slot = Result.getOrUndefined(nextSlot(trigger.expression, now))
  const latest = goalID === null ? Infinity : now + MAX_DAYS_UNDER_A_GOAL * DAY
  return slot !== undefined && slot <= latest ? slot : undefined
}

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

/** A pause holds the goal's own alarms, and until the person writes, all of the session's. */
export const isHeldByPause = (alarm: Alarm, goal: Goal | undefined): boolean =>
  goal?.status === "paused" && (goal.governsSession || goal.id === alarm.goalID)

/** Under a goal a wake is a turn, so it waits until the goal has room for one. */
export const mustWait = (alarm: Alarm, goal: Goal | undefined): boolean => {
  if (goal === undefined) return false
  if (goal.status === "blocked") return blocksTurn(goal.usage, goal.limits) !== undefined
  if (isRunning(goal)) return !isAsleep(goal) || goal.reason === "provider"
  return isHeldByPause(alarm, goal)
}

/**
 * Whether an alarm is what starts the goal's next turn: one that is due, one set in this turn, or
 * any of the goal's own if the worker found nothing else to do.
 */
export const awaitsAlarm = (goal: Goal, alarms: ReadonlyArray<Alarm>, now: number): boolean =>
  alarms.filter(isOpen).some((alarm) => {
    if (alarm.dueAt <= now && !isProbing(alarm)) return true
    if (alarm.goalID !== goal.id) return false
    return alarm.goalTurn === goal.usage.turns || goal.turn.effort !== "progress"
  })
