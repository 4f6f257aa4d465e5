import { renew } from "../budget.ts"
import {
  type Goal,
  isAsleep,
  isEnded,
  isRestorable,
  isLive,
  isRunning,
  isSuspended,
  NO_COUNTERS,
} from "./Goal.ts"
import type { Fields } from "./GoalEvent.ts"
import { messageWorker, moveTo, nextTurn, pause, stopWaiting, withCounters } from "./moves.ts"

/** A verdict on the goal as it was no longer holds, for or against. */
const amended = (goal: Goal): Goal => ({
  ...withCounters(goal, { stalls: 0 }),
  termsVersion: goal.termsVersion + 1,
  standingRejection: null,
})

export const edited = (goal: Goal, { changes, busy }: Fields<"Edited">, now: number): Goal => {
  if (isEnded(goal)) return goal
  const budgeted: Goal = {
    ...goal,
    allowance: { ...goal.allowance, ...changes.budget },
    limits: { ...goal.limits, ...changes.budget },
  }
  const { objective, checks, protect, repeat } = changes
  if ((objective ?? checks ?? protect ?? repeat) === undefined) return budgeted
  const next = amended({
    ...budgeted,
    objective: objective ?? goal.objective,
    checks: checks ?? goal.checks,
    repeat: repeat ?? goal.repeat,
    protect: protect ?? goal.protect,
  })
  if (next.pendingClaim?.kind === "active") return stopWaiting(next)
  if (isAsleep(next)) return nextTurn(next, "edit", now)
  return next.status === "active" && busy ? messageWorker(next, "edit", now) : next
}

export const resumed = (goal: Goal, event: Fields<"Resumed">, now: number): Goal => {
  if (!canResume(goal)) return goal
  const kind = goal.turn.sequence === 0 ? "start" : event.withNote ? "reply" : "resume"
  return nextTurn({ ...refreshed(goal), reviewer: event.reviewer }, kind, now)
}

/** The goal becomes the session's newest. A review from before it ended no longer counts. */
export const restored = (goal: Goal, { ordinal }: Fields<"Restored">): Goal =>
  isRestorable(goal) ? { ...pause(amended(goal), "user"), ordinal, governsSession: false } : goal

/** An answer on the issue, stored as the goal's newest note. */
export const replied = (goal: Goal, now: number): Goal =>
  isEnded(goal) || goal.status === "queued" ? goal : nextTurn(refreshed(goal), "reply", now)

/** An answer to the host's request from outside the session, stored as the goal's newest note. */
export const answeredElsewhere = (goal: Goal, now: number): Goal =>
  isRunning(goal) ? messageWorker(amended(goal), "answer", now) : goal

export const canResume = (goal: Goal): boolean =>
  goal.status === "paused" || goal.status === "blocked" || goal.status === "waiting"

const refreshed = (goal: Goal): Goal => ({
  ...amended(goal),
  limits: renew(goal.usage, goal.limits, goal.allowance),
  counters: NO_COUNTERS,
  outage: null,
  branch: goal.reason === "moved" ? null : goal.branch,
})

export const wrote = (goal: Goal): Goal => {
  if (goal.status === "queued") return goal
  if (isEnded(goal)) {
    return goal.personWrote && !goal.governsSession
      ? goal
      : { ...goal, personWrote: true, governsSession: false }
  }
  return { ...amended(awake(goal)), personWrote: true, governsSession: isLive(goal) }
}

/** A person's message ends any wait without costing the goal a turn. */
const awake = (goal: Goal): Goal =>
  goal.status === "waiting"
    ? { ...stopWaiting(goal), turn: { ...goal.turn, stepped: false } }
    : goal

export const ended = (goal: Goal, status: "cleared" | "superseded"): Goal =>
  isEnded(goal) ? goal : { ...moveTo(goal, status), governsSession: false, personWrote: false }

export const interrupted = (goal: Goal, { at }: Fields<"Interrupted">): Goal =>
  // An interrupt from before the newest message was aimed at earlier work.
  isRunning(goal) && !isSuspended(goal) && at > goal.turn.messagedAt
    ? pause(goal, "interrupted")
    : goal
