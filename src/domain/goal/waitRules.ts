import { blocksTurn, millisLeft } from "../budget.ts"
import { LONGEST_STATED_WAIT } from "../providerFailure.ts"
import type { ProviderFailure } from "../session.ts"
import { iso, sentence } from "../text.ts"
import { DAY, MINUTE, SECOND } from "../time.ts"
import { awaitsPerson, clockRuns, type Goal, isAsleep, isEnded, isRunning } from "./Goal.ts"
import type { Fields } from "./GoalEvent.ts"
import { messageWorker, moveTo, nextTurn, pause, wait } from "./moves.ts"
import { SUBAGENT_SILENCE } from "./workRules.ts"

export const LONGEST_OUTAGE = DAY
const FIRST_BACKOFF = MINUTE
const LONGEST_BACKOFF = 30 * MINUTE
/** Keeps a provider that always says "retry now" from being asked in a tight loop. */
const SHORTEST_RESET = SECOND

export const outageBackoff = (retries: number): number =>
  Math.min(FIRST_BACKOFF * 2 ** retries, LONGEST_BACKOFF)

export const asked = (goal: Goal, { id, kind, text }: Fields<"Asked">): Goal => {
  if (!isRunning(goal) || goal.openRequests.includes(id)) return goal
  // A background subagent can ask while the worker sleeps, and the sleep outlasts the answer.
  if (goal.reason === "alarm" || goal.reason === "provider") return goal
  return { ...wait(goal, kind, null, text), openRequests: [...goal.openRequests, id] }
}

export const suspended = (goal: Goal, { kind }: Fields<"Suspended">): Goal =>
  isRunning(goal) ? wait(goal, kind, null, "It was asked on the issue.") : goal

export const answered = (goal: Goal, { id, refused }: Fields<"Answered">): Goal => {
  if (!isRunning(goal)) return goal
  // A request that was answered elsewhere is withdrawn, which the host reports as a refusal.
  const isWithdrawn = goal.turn.messageKind === "answer" && !goal.openRequests.includes(id)
  if (refused && !isWithdrawn) return pause(goal, "user", "A request was refused.")
  if (!awaitsPerson(goal) || !goal.openRequests.includes(id)) return goal
  const openRequests = goal.openRequests.filter((open) => open !== id)
  return openRequests.length > 0 ? { ...goal, openRequests } : moveTo(goal, "active")
}

export const providerFailed = (
  goal: Goal,
  { failure }: Fields<"ProviderFailed">,
  now: number,
): Goal => {
  if (!isRunning(goal) || isAsleep(goal)) return goal
  if (!failure.passing) return pause(goal, "provider-error", failure.message)
  return waitForProvider(goal, failure, now)
}

/** Waits until the stated reset, else for longer each time. Pauses if that leads nowhere. */
export const waitForProvider = (goal: Goal, failure: ProviderFailure, now: number): Goal => {
  const { message, resetsAt } = failure
  const { since, retries } = goal.outage ?? { since: now, retries: 0 }
  const shortest = Math.min(SHORTEST_RESET * 2 ** retries, LONGEST_BACKOFF)
  const at =
    resetsAt === undefined
      ? Math.min(now + outageBackoff(retries), since + LONGEST_OUTAGE)
      : Math.max(resetsAt, now + shortest)
  if (at > now + LONGEST_STATED_WAIT) {
    return pause(goal, "provider-error", `${message} (not over until ${iso(at)})`)
  }
  // A reset that is hours away is a spent plan, which does not count as time in an outage.
  const isSpentPlan = at > now + LONGEST_BACKOFF
  if (at <= now || (at > since + LONGEST_OUTAGE && !isSpentPlan)) {
    return pause(goal, "provider-error", `${message} (not over within 24 hours)`)
  }
  const detail = `${sentence(message)} Trying again at ${iso(at)}.`
  const waiting = wait(goal, "provider", { at, outcome: "continue" }, detail)
  return { ...waiting, outage: { since: isSpentPlan ? at : since, retries: retries + 1 } }
}

export const alarmFired = (goal: Goal, now: number): Goal => {
  if (isAsleep(goal) && goal.pendingClaim === null) return nextTurn(goal, "alarm", now)
  // The worker may look at its blocker again, but only the reviewer makes the goal active.
  if (goal.status === "blocked" && blocksTurn(goal.usage, goal.limits) === undefined) {
    return { ...goal, usage: { ...goal.usage, turns: goal.usage.turns + 1 } }
  }
  // An alarm that outlives the goal wakes the session as ordinary chat.
  return isEnded(goal) && goal.governsSession ? { ...goal, governsSession: false } : goal
}

export const alarmCancelled = (goal: Goal, now: number): Goal =>
  goal.reason === "alarm" ? nextTurn(goal, "waited", now) : goal

export const ticked = (goal: Goal, now: number): Goal => {
  if (clockRuns(goal) && millisLeft(goal.usage, goal.limits) <= 0) return pause(goal, "budget-time")
  if (goal.deadline === null || now < goal.deadline.at) return goal
  if (goal.deadline.outcome === "pause") {
    const detail = `A subagent was silent for ${SUBAGENT_SILENCE / MINUTE} minutes.`
    return pause(goal, "wait-expired", detail)
  }
  if (goal.pendingClaim !== null) {
    return { ...goal, deadline: null, detail: "The wait is over, and the claim is being judged." }
  }
  return goal.reason === "provider"
    ? messageWorker(goal, "retry", now)
    : nextTurn(goal, "waited", now)
}

/** When `ticked` next has something to do. */
export const nextTick = (goal: Goal): number =>
  Math.min(
    goal.deadline?.at ?? Infinity,
    clockRuns(goal) ? goal.updatedAt + millisLeft(goal.usage, goal.limits) : Infinity,
  )
