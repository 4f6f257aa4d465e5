import { applyRule, isSameRow, type Rules } from "../event.ts"
import { clockRuns, type Goal } from "./Goal.ts"
import type { GoalEvent } from "./GoalEvent.ts"
import * as Gate from "./gateRules.ts"
import * as Person from "./personRules.ts"
import * as Wait from "./waitRules.ts"
import * as Work from "./workRules.ts"
import { SECOND } from "../time.ts"

/** A running goal's row is written at least this often. */
const CHECKPOINT_MILLIS = 30 * SECOND

/** A longer gap between writes means that the machine slept or its clock jumped. */
export const LONGEST_ACTIVE_GAP = 3 * CHECKPOINT_MILLIS

/** The goal after `event`. Its revision grows unless the event means nothing to it. */
export const transition = (goal: Goal, event: GoalEvent, now: number): Goal => {
  // The time since a dead process last wrote is downtime, not work.
  const timed = event._tag === "Adopted" ? goal : bankTime(goal, now)
  const next = applyRule(RULES, timed, event, now)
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

const RULES: Rules<Goal, GoalEvent> = {
  Edited: Person.edited,
  Resumed: Person.resumed,
  Restored: Person.restored,
  PersonWrote: Person.wrote,
  Replied: (goal, _, now) => Person.replied(goal, now),
  AnsweredElsewhere: (goal, _, now) => Person.answeredElsewhere(goal, now),
  Cleared: (goal) => Person.ended(goal, "cleared"),
  Superseded: (goal) => Person.ended(goal, "superseded"),
  Interrupted: Person.interrupted,
  Started: Work.started,
  Paused: Work.paused,
  Requesting: Work.requesting,
  Spent: Work.spent,
  Called: Work.called,
  FilesChanged: Work.filesChanged,
  BranchSeen: Work.branchSeen,
  TurnEnded: Work.turnEnded,
  Nudged: Work.nudged,
  Adopted: Work.adopted,
  Asked: Wait.asked,
  Suspended: Wait.suspended,
  Answered: Wait.answered,
  ProviderFailed: Wait.providerFailed,
  AlarmFired: (goal, _, now) => Wait.alarmFired(goal, now),
  AlarmCancelled: (goal, _, now) => Wait.alarmCancelled(goal, now),
  Ticked: (goal, _, now) => Wait.ticked(goal, now),
  Claimed: Gate.claimed,
  Approved: Gate.approved,
  Rejected: Gate.rejected,
  Voided: Gate.voided,
  Deferred: Gate.deferred,
  VerifierFailed: Gate.verifierFailed,
}
