import { type ClaimKind, type Goal, isLive, isRunning, isSuspended } from "./Goal.ts"
import type { Fields } from "./GoalEvent.ts"
import { cue, moveTo, pause, withCounters } from "./moves.ts"
import { needsLastReview } from "./workRules.ts"

export const MAX_REJECTIONS = 5
export const MAX_REFUSED_BLOCKS = 2
export const MAX_VOID_VERDICTS = 3

export const acceptsClaim = (goal: Goal, claim: ClaimKind): boolean =>
  claim === "active" ? goal.status === "blocked" : isRunning(goal) && !isSuspended(goal)

/** A review is the goal's spending, even when it is asked for from ordinary chat. */
export const claimed = (goal: Goal): Goal =>
  isLive(goal) && !goal.engaged ? { ...goal, engaged: true } : goal

export const approved = (goal: Goal, { claim, reason }: Fields<"Approved">, now: number): Goal => {
  if (!acceptsClaim(goal, claim)) return goal
  const settled = { ...withCounters(goal, { stalls: 0 }), standingRejection: null }
  return claim === "active" ? cue(settled, "worker", now) : moveTo(settled, claim, reason)
}

export const rejected = (goal: Goal, { rejection }: Fields<"Rejected">): Goal => {
  if (!acceptsClaim(goal, rejection.claim)) return goal
  if (rejection.claim === "blocked") {
    const refusedBlocks = goal.counters.refusedBlocks + 1
    const counted = withCounters(goal, { refusedBlocks })
    return refusedBlocks < MAX_REFUSED_BLOCKS
      ? counted
      : pause(counted, "gave-up", rejection.reason)
  }
  // Failing a check after new work is how work goes; only the same claim again counts against it.
  const isFree = rejection.by === "plugin" && goal.standingRejection === null
  const rejections = goal.counters.rejections + (isFree ? 0 : 1)
  // A flaky check must not wipe out the reviewer's word, which would buy another review.
  const keepsStanding = rejection.by === "plugin" && goal.standingRejection?.by === "reviewer"
  const standingRejection = keepsStanding ? goal.standingRejection : rejection
  const counted = { ...withCounters(goal, { rejections }), standingRejection }
  if (needsLastReview(goal)) return pause(counted, "no-progress", rejection.reason)
  return rejections < MAX_REJECTIONS ? counted : pause(counted, "rejected", rejection.reason)
}

export const voided = (goal: Goal, { cause }: Fields<"Voided">): Goal => {
  if (!isLive(goal)) return goal
  const voidVerdicts = goal.counters.voidVerdicts + 1
  const counted = withCounters(goal, { voidVerdicts })
  if (voidVerdicts >= MAX_VOID_VERDICTS) {
    const detail = `${voidVerdicts} verdicts were void. ${cause}`
    return pause(counted, "verifier-error", detail)
  }
  return needsLastReview(goal)
    ? pause(counted, "no-progress", `The last review was void. ${cause}`)
    : counted
}

export const verifierFailed = (goal: Goal, { cause }: Fields<"VerifierFailed">): Goal =>
  isLive(goal) ? pause(goal, "verifier-error", cause) : goal
