import { sentence } from "../text.ts"
import {
  type ClaimKind,
  type Goal,
  isLive,
  isRunning,
  isSuspended,
  PROTECTED_FILES_QUESTION,
} from "./Goal.ts"
import type { Fields } from "./GoalEvent.ts"
import { messageWorker, moveTo, nextTurn, pause, stopWaiting, withCounters } from "./moves.ts"
import { waitForProvider } from "./waitRules.ts"
import { needsLastReview } from "./workRules.ts"

const MAX_REJECTIONS = 5
const MAX_REFUSED_BLOCKS = 2
const MAX_VOID_VERDICTS = 3

export const acceptsClaim = (goal: Goal, claim: ClaimKind): boolean => {
  const isBlocked = goal.status === "blocked" || goal.pendingClaim?.kind === "active"
  return claim === "active" ? isBlocked : isRunning(goal) && !isSuspended(goal) && !isBlocked
}

/** A claim that had to wait has no tool call left to answer, so its outcome starts a turn. */
const outcome =
  <Event>(
    applies: (goal: Goal, event: Event) => boolean,
    rule: (goal: Goal, event: Event, now: number) => Goal,
  ) =>
  (goal: Goal, event: Event, now: number): Goal => {
    const hasWaited = goal.pendingClaim !== null
    const ready = hasWaited ? { ...stopWaiting(goal), outage: null } : goal
    if (!applies(ready, event)) return goal
    const judged = rule(ready, event, now)
    return hasWaited && judged.status === "active" ? nextTurn(judged, "verdict", now) : judged
  }

export const deferred = (goal: Goal, event: Fields<"Deferred">, now: number): Goal => {
  const { claim: kind, text, failure } = event
  if (!acceptsClaim(goal, kind)) return goal
  const message = `The review has to wait: ${sentence(failure.message)}`
  const next = waitForProvider(goal, { ...failure, message }, now)
  if (next.status === "paused") return next
  const blocker = kind === "active" ? (goal.pendingClaim?.blocker ?? goal.detail) : null
  return { ...next, pendingClaim: { kind, text, blocker } }
}

/** A review is the goal's spending, even when it is asked for from ordinary chat. */
export const claimed = (goal: Goal): Goal =>
  isLive(goal) && !goal.governsSession ? { ...goal, governsSession: true } : goal

const approve = (goal: Goal, { claim, reason }: Fields<"Approved">, now: number): Goal => {
  const settled = { ...withCounters(goal, { stalls: 0 }), standingRejection: null }
  return claim === "active" ? messageWorker(settled, "worker", now) : moveTo(settled, claim, reason)
}

export const approved = outcome((goal, { claim }) => acceptsClaim(goal, claim), approve)

const reject = (
  goal: Goal,
  { rejection, question, clearsItem, isFinal }: Fields<"Rejected">,
): Goal => {
  if (isFinal) return pause(goal, "rejected", rejection.reason)
  if (question !== undefined) {
    return { ...pause(goal, "user", question), openRequests: [PROTECTED_FILES_QUESTION] }
  }
  if (rejection.claim === "blocked") {
    const refusedBlocks = goal.counters.refusedBlocks + 1
    const counted = withCounters(goal, { refusedBlocks })
    return refusedBlocks < MAX_REFUSED_BLOCKS
      ? counted
      : pause(counted, "gave-up", rejection.reason)
  }
  // Failing a check after new work is how work goes; only the same claim again counts against it.
  // So is a rejection that finds an earlier item settled.
  const isFree = clearsItem || (rejection.by === "plugin" && goal.standingRejection === null)
  const rejections = goal.counters.rejections + (isFree ? 0 : 1)
  // A flaky check must not wipe out the reviewer's word, which would buy another review.
  const keepsStanding = rejection.by === "plugin" && goal.standingRejection?.by === "reviewer"
  const standingRejection = keepsStanding ? goal.standingRejection : rejection
  const counted = { ...withCounters(goal, { rejections }), standingRejection }
  if (needsLastReview(goal)) return pause(counted, "no-progress", rejection.reason)
  return rejections < MAX_REJECTIONS ? counted : pause(counted, "rejected", rejection.reason)
}

export const rejected = outcome(
  (goal, { rejection }) => acceptsClaim(goal, rejection.claim),
  reject,
)

export const voided = outcome<Fields<"Voided">>(isLive, (goal, { cause }) => {
  const voidVerdicts = goal.counters.voidVerdicts + 1
  const counted = withCounters(goal, { voidVerdicts })
  if (voidVerdicts >= MAX_VOID_VERDICTS) {
    const detail = `${voidVerdicts} reviews did not count. ${cause}`
    return pause(counted, "verifier-error", detail)
  }
  return needsLastReview(goal)
    ? pause(counted, "no-progress", `The last review did not count. ${cause}`)
    : counted
})

export const verifierFailed = (goal: Goal, { cause }: Fields<"VerifierFailed">): Goal =>
  isLive(goal) ? pause(goal, "verifier-error", cause) : goal
