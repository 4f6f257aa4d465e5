import { Predicate } from "effect"
import { addSpend, blocksRequest } from "../budget.ts"
import type { ToolCall } from "../session.ts"
import { preview } from "../text.ts"
import { MINUTE } from "../time.ts"
import {
  awaitsPerson,
  clockRuns,
  type Goal,
  isAsleep,
  isClaimDue,
  isEnded,
  isLive,
  isRunning,
  isSuspended,
} from "./Goal.ts"
import type { Fields } from "./GoalEvent.ts"
import { messageWorker, moveTo, nextTurn, pause, wait, withCounters } from "./moves.ts"

export const MAX_STALLS = 3
const MAX_NUDGES = 3
export const SUBAGENT_SILENCE = 30 * MINUTE
const SHELL_WAIT = 10 * MINUTE

/** Out of turns without progress: one review decides between complete and paused. */
export const needsLastReview = (goal: Goal): boolean =>
  goal.status === "active" && goal.counters.stalls >= MAX_STALLS

/** Whether the session may send a model request. */
export const allowsRequests = (goal: Goal): boolean =>
  !goal.governsSession ||
  (goal.status !== "paused" &&
    !isSuspended(goal) &&
    (goal.pendingClaim === null || isClaimDue(goal)) &&
    blocksRequest(goal.usage, goal.limits) === undefined)

export const started = (goal: Goal, event: Fields<"Started">, now: number): Goal => {
  if (goal.status !== "queued") return goal
  const { ordinal, baseline, rehearsal = null } = event
  const begun = { ...goal, ordinal, baseline, rehearsal, startedAt: now }
  if (event.pausedBy !== undefined) {
    return {
      ...pause(begun, event.pausedBy, event.detail),
      governsSession: event.pausedBy !== "plan-mode",
    }
  }
  return nextTurn(begun, event.by === "worker" ? "worker" : "start", now)
}

export const paused = (goal: Goal, { reason, detail }: Fields<"Paused">): Goal =>
  isRunning(goal) || (goal.status === "blocked" && reason === "user")
    ? pause(goal, reason, detail)
    : goal

export const requesting = (goal: Goal, event: Fields<"Requesting">, now: number): Goal => {
  if (!isLive(goal)) return goal
  // The person's own message to the plan agent is still answered.
  if (event.planMode && isRunning(goal)) {
    return { ...pause(goal, "plan-mode"), governsSession: event.ownMessage }
  }
  const over = blocksRequest(goal.usage, goal.limits)
  const blocker = goal.status === "blocked" ? `It was blocked: ${goal.detail}` : undefined
  if (over !== undefined) return pause(goal, over, blocker)
  if (!event.fromRoot || !isAsleep(goal) || goal.pendingClaim !== null) return goal
  return goal.reason === "background"
    ? nextTurn(goal, "host", now)
    : messageWorker(goal, "host", now)
}

export const spent = (goal: Goal, event: Fields<"Spent">, now: number): Goal => {
  if (!goal.governsSession) return goal
  const charged = heardFrom({ ...goal, usage: addSpend(goal.usage, event.spend) }, now)
  const credited = event.changedFiles ? wroteFiles(charged) : charged
  if (!event.workerStep) return credited
  const turn = { ...credited.turn, stepped: true }
  return { ...withCounters(credited, { nudges: 0 }), turn, outage: null }
}

export const called = (goal: Goal, { novel, failed }: Fields<"Called">, now: number): Goal => {
  if (isEnded(goal)) return goal
  const heard = heardFrom(goal, now)
  const { effort } = goal.turn
  if (!novel) return effort === "none" ? withEffort(heard, "repeated") : heard
  if (!failed) return progressed(heard)
  return effort === "none" || effort === "repeated" ? withEffort(heard, "tried") : heard
}

const withEffort = (goal: Goal, effort: Goal["turn"]["effort"]): Goal => ({
  ...goal,
  turn: { ...goal.turn, effort },
})

/** A repeated call may have written only a check's output, or the same files as last time. */
const wroteFiles = (goal: Goal): Goal => {
  if (goal.turn.effort === "tried") return progressed(goal)
  return goal.turn.effort === "repeated" ? withEffort(goal, "rewrote") : goal
}

/** True if only a look at the files can tell whether this turn made progress. */
export const onlyRepeatedItself = ({ status, turn }: Goal): boolean =>
  status === "active" && (turn.effort === "repeated" || turn.effort === "rewrote")

export const filesChanged = (goal: Goal): Goal =>
  onlyRepeatedItself(goal) ? progressed(goal) : goal

const progressed = (goal: Goal): Goal => ({
  ...withEffort(withCounters(goal, { stalls: 0 }), "progress"),
  standingRejection: null,
})

/** Any sign of life from a subagent restarts the wait for it. */
const heardFrom = (goal: Goal, now: number): Goal =>
  goal.deadline?.outcome === "pause"
    ? { ...goal, deadline: { at: now + SUBAGENT_SILENCE, outcome: "pause" } }
    : goal

export const turnEnded = (goal: Goal, event: Fields<"TurnEnded">, now: number): Goal => {
  if (isEnded(goal) && goal.governsSession) return { ...goal, governsSession: false }
  const hasSubagent = event.background.some((job) => job.kind === "subagent")
  // Nobody is left who could have asked: the request went with an interrupted subagent.
  if (awaitsPerson(goal) && !isSuspended(goal) && !hasSubagent) {
    return turnEnded(moveTo(goal, "active"), event, now)
  }
  // With no step since the last message, this signal repeats one that was already acted on.
  if (goal.status !== "active" || !goal.turn.stepped || needsLastReview(goal)) return goal
  const over = blocksRequest(goal.usage, goal.limits)
  if (over !== undefined) return pause(goal, over)
  if (event.awaitsAlarm) return wait(goal, "alarm")
  if (hasSubagent) {
    return wait(goal, "background", { at: now + SUBAGENT_SILENCE, outcome: "pause" })
  }
  if (
    event.background.some((job) => job.kind === "shell" && job.startedAt >= goal.turn.startedAt)
  ) {
    return wait(goal, "background", { at: now + SHELL_WAIT, outcome: "continue" })
  }
  const stalls = goal.turn.effort === "progress" ? 0 : goal.counters.stalls + 1
  const counted = withCounters(goal, { stalls })
  return needsLastReview(counted) ? counted : nextTurn(counted, "continue", now)
}

/** The goal is active, yet its session is idle and no step followed the last message. */
export const nudged = (goal: Goal, { messageLost }: Fields<"Nudged">, now: number): Goal => {
  if (goal.status !== "active") return goal
  const nudges = goal.counters.nudges + 1
  if (nudges > MAX_NUDGES) return pause(goal, "no-progress", "The session does not start a turn.")
  const counted = withCounters(goal, { nudges })
  return messageLost ? counted : messageWorker(counted, "nudge", now)
}

export const adopted = (goal: Goal, event: Fields<"Adopted">, now: number): Goal => {
  if (goal.owner === event.owner || isEnded(goal)) return goal
  const owned = { ...goal, owner: event.owner }
  if (!event.previousDied || !isRunning(goal) || isSuspended(goal)) return owned
  if (clockRuns(goal) && now - goal.updatedAt > goal.timing.resumeWithinMinutes * MINUTE) {
    return pause(owned, "restart")
  }
  // Open requests and background jobs die with their process; alarms and outages outlive it.
  const cutShort = clockRuns(goal) || awaitsPerson(goal)
  return cutShort ? { ...moveTo(owned, "active"), turn: { ...goal.turn, stepped: false } } : owned
}

const SWITCHES =
  /\b(?:git|gh|glab|gt|jj)\b[^]{0,500}\b(?:checkout|switch|co|sw|branch|symbolic-ref|rebase|bisect|flow|develop)\b/

/** Git does not record who switched branch, so the worker's command has to show that it could. */
export const canSwitchBranch = ({ input }: Pick<ToolCall, "input">): boolean =>
  ["command", "code"].some(
    (key) => Predicate.hasProperty(input, key) && SWITCHES.test(String(input[key])),
  )

const describeBranch = (name: string): string =>
  name === "" ? "a detached HEAD" : preview(name, 100)

/** A goal follows its worker to another branch. If anybody else switches, it pauses. */
export const branchSeen = (goal: Goal, { name, moment }: Fields<"BranchSeen">): Goal => {
  if (!isRunning(goal)) return goal
  const known = goal.branch
  if (known !== null && known.name !== name && !known.workerMaySwitch) {
    const detail = `It was on ${describeBranch(known.name)}, and is now on ${describeBranch(name)}. Switch back first, unless the work should go on here.`
    return pause(goal, "moved", detail)
  }
  const workerMaySwitch =
    moment === "before-switch" || (moment === "other" && known?.workerMaySwitch === true)
  const isSame = known?.name === name && known.workerMaySwitch === workerMaySwitch
  return isSame ? goal : { ...goal, branch: { name, workerMaySwitch } }
}
