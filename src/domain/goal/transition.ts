import { isSameRow } from "../event.ts"
import { clockRuns, type Goal } from "./Goal.ts"
import type { GoalEvent } from "./GoalEvent.ts"
import { branchSeen } from "./branchRules.ts"
import * as Gate from "./gateRules.ts"
import * as Person from "./personRules.ts"
import * as Wait from "./waitRules.ts"
import * as Work from "./workRules.ts"
import { SECOND } from "../time.ts"

/** A running goal's row is written at least this often. */
export const CHECKPOINT_MILLIS = 30 * SECOND

/** A longer gap between writes means that the machine slept or its clock jumped. */
const LONGEST_ACTIVE_GAP = 3 * CHECKPOINT_MILLIS

/** The goal after `event`. Its revision grows unless the event means nothing to it. */
export const transition = (goal: Goal, event: GoalEvent, now: number): Goal => {
  // The time since a dead process last wrote is downtime, not work.
  const timed = event._tag === "Adopted" ? goal : bankTime(goal, now)
  const next = decide(timed, event, now)
  // At a request too, so that a store which has stopped taking the usage stops the work.
  const isCheckpoint =
    (event._tag === "Ticked" || event._tag === "Requesting") &&
    clockRuns(goal) &&
    now - goal.updatedAt >= CHECKPOINT_MILLIS
  if (isSameRow(next, timed) && !isCheckpoint) return goal
  return { ...next, revision: goal.revision + 1, updatedAt: now }
}

const bankTime = (goal: Goal, now: number): Goal => {
  if (!clockRuns(goal)) return goal
  const elapsed = Math.min(Math.max(now - goal.updatedAt, 0), LONGEST_ACTIVE_GAP)
  return { ...goal, usage: { ...goal.usage, activeMillis: goal.usage.activeMillis + elapsed } }
}

const decide = (goal: Goal, event: GoalEvent, now: number): Goal => {
  switch (event._tag) {
    case "Edited":
      return Person.edited(goal, event, now)
    case "Resumed":
      return Person.resumed(goal, event, now)
    case "Restored":
      return Person.restored(goal, event)
    case "PersonWrote":
      return Person.wrote(goal)
    case "Replied":
      return Person.replied(goal, now)
    case "Cleared":
      return Person.ended(goal, "cleared")
    case "Superseded":
      return Person.ended(goal, "superseded")
    case "Interrupted":
      return Person.interrupted(goal, event)
    case "Started":
      return Work.started(goal, event, now)
    case "Paused":
      return Work.paused(goal, event)
    case "Requesting":
      return Work.requesting(goal, event, now)
    case "Spent":
      return Work.spent(goal, event, now)
    case "Called":
      return Work.called(goal, event, now)
    case "FilesChanged":
      return Work.filesChanged(goal)
    case "BranchSeen":
      return branchSeen(goal, event)
    case "TurnEnded":
      return Work.turnEnded(goal, event, now)
    case "Nudged":
      return Work.nudged(goal, event, now)
    case "Adopted":
      return Work.adopted(goal, event, now)
    case "Asked":
      return Wait.asked(goal, event)
    case "Suspended":
      return Wait.suspended(goal, event)
    case "Answered":
      return Wait.answered(goal, event)
    case "ProviderFailed":
      return Wait.providerFailed(goal, event, now)
    case "AlarmFired":
      return Wait.alarmFired(goal, now)
    case "AlarmCancelled":
      return Wait.alarmCancelled(goal, now)
    case "Ticked":
      return Wait.ticked(goal, now)
    case "Claimed":
      return Gate.claimed(goal)
    case "Approved":
      return Gate.approved(goal, event, now)
    case "Rejected":
      return Gate.rejected(goal, event, now)
    case "Voided":
      return Gate.voided(goal, event, now)
    case "Deferred":
      return Gate.deferred(goal, event, now)
    case "VerifierFailed":
      return Gate.verifierFailed(goal, event)
  }
}
