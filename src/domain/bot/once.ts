import { SECOND } from "../time.ts"
import { block } from "./moves.ts"
import { hasWork, holdsSlot, type Task } from "./Task.ts"
import * as Words from "./words.ts"

// When a run of `opencode-steward once` is over, and what its end means for a task.

/** The forge works out whether a pull request can be merged only once it is asked. */
const MERGEABILITY_PATIENCE = 20 * SECOND

/** `forge` is a short wait, whose end only another scan shows. */
export type Awaited = "bot" | "forge" | "budget" | "someone"

export const awaitedBy = (task: Task, isOverBudget: boolean, now: number): Awaited => {
  const { phase, pull, outbox, unsorted } = task
  const needsModel = ["triage", "base", "queued"].includes(phase) || unsorted.length > 0
  if (needsModel) return isOverBudget && outbox.length === 0 ? "budget" : "bot"
  if (hasWork(task) || isInRound(task)) return "bot"
  const blocker = phase === "idle" ? pull?.mergeBlocker : undefined
  const isBeingWorkedOut =
    blocker === "not-mergeable" && now - task.updatedAt < MERGEABILITY_PATIENCE
  return blocker === "checks-none" || isBeingWorkedOut ? "forge" : "someone"
}

const isInRound = (task: Task): boolean =>
  holdsSlot(task) || task.phase === "sleeping" || task.phase === "publishing"

/**
 * The run has ended, and taken the round's session and files with it. A permission was asked for
 * those. A round that was cut off counts, or one that never fits into a run would be paid for in each.
 */
export const afterRun = (task: Task, maxRounds: number): Task => {
  if (task.question?.topic === "permission") {
    return block(task, "failed", Words.PERMISSION_LOST, "preparing")
  }
  if (!isInRound(task)) return task
  const counted = { ...task, rounds: task.rounds + 1 }
  return counted.rounds > maxRounds
    ? block(counted, "rounds", Words.outOfRounds(maxRounds), "preparing")
    : counted
}
