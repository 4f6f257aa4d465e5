import { blocksRequest, blocksTurn } from "../budget.ts"
import type { MessageKind, Goal, GoalStatus, PauseReason, WaitReason } from "./Goal.ts"

export const moveTo = (goal: Goal, status: GoalStatus, detail: string | null = null): Goal => ({
  ...goal,
  status,
  reason: null,
  detail,
  deadline: null,
  openRequests: [],
  pendingClaim: null,
})

export const pause = (goal: Goal, reason: PauseReason, detail?: string): Goal => ({
  ...moveTo(goal, "paused", detail),
  reason,
})

export const wait = (
  goal: Goal,
  reason: WaitReason,
  deadline: Goal["deadline"] = null,
  detail?: string,
): Goal => ({ ...moveTo(goal, "waiting", detail), reason, deadline })

/** Ends a wait, and starts no turn. A goal that was blocked before its claim had to wait still is. */
export const stopWaiting = (goal: Goal): Goal =>
  goal.pendingClaim?.kind === "active"
    ? moveTo(goal, "blocked", goal.pendingClaim.blocker)
    : moveTo(goal, "active")

export const withCounters = (goal: Goal, counters: Partial<Goal["counters"]>): Goal => ({
  ...goal,
  counters: { ...goal.counters, ...counters },
})

/** Sets the worker going again within its current turn, budgets permitting. */
export const messageWorker = (goal: Goal, kind: MessageKind, now: number): Goal => {
  const spent = blocksRequest(goal.usage, goal.limits)
  if (spent !== undefined) return pause(goal, spent)
  const sequence = goal.turn.sequence + 1
  return {
    ...moveTo(goal, "active"),
    governsSession: true,
    turn: { ...goal.turn, sequence, messageKind: kind, messagedAt: now, stepped: false },
  }
}

/** Begins another turn, budgets permitting. */
export const nextTurn = (goal: Goal, kind: MessageKind, now: number): Goal => {
  if (goal.parent?.isReviewOnly) return withoutWorker(goal, kind)
  const spent = blocksTurn(goal.usage, goal.limits)
  if (spent !== undefined) return pause(goal, spent)
  const usage = { ...goal.usage, turns: goal.usage.turns + 1 }
  return messageWorker(
    { ...goal, usage, turn: { ...goal.turn, startedAt: now, effort: "none" } },
    kind,
    now,
  )
}

/** In place of a turn, such a goal has its files judged. After a verdict, the rest is its parent's. */
const withoutWorker = (goal: Goal, kind: MessageKind): Goal =>
  kind === "verdict"
    ? pause(goal, "rejected", goal.standingRejection?.reason)
    : {
        ...moveTo(goal, "waiting", "The files are being judged."),
        governsSession: true,
        standingRejection: null,
        pendingClaim: { kind: "complete", text: null, blocker: null },
      }
