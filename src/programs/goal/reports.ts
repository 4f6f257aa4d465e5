import { Effect } from "effect"
import { describeHistory, describeReceipt, describeStatus } from "../../domain/goal/describe.ts"
import { type Goal, isEnded } from "../../domain/goal/Goal.ts"
import { Database } from "../../services/store/Database.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { workUpTo } from "./gather.ts"
import { currentTree } from "./inspect.ts"
import { currentGoal } from "./ledger.ts"
import { markedWork } from "./work.ts"

const NO_GOAL = "This session has no goal. Start one with /goal <objective>."

const withWarnings = Effect.fnUntraced(function* (text: string, sessionID: string) {
  const goalStore = yield* GoalStore
  const database = yield* Database
  const ids = yield* goalStore.unreadable(sessionID)
  const warnings = ids.map((id) => `Warning: stored goal ${id} is unreadable. It was kept.`)
  const problem = yield* database.problem
  return [text, ...warnings, ...(problem === undefined ? [] : [`Warning: ${problem}`])].join("\n")
})

export const status = Effect.fnUntraced(function* (sessionID: string) {
  const journal = yield* Journal
  const goalStore = yield* GoalStore
  const goal = yield* currentGoal(sessionID)
  if (goal === undefined) return yield* withWarnings(NO_GOAL, sessionID)
  const reviews = yield* journal.reviews(goal.id)
  const goals = yield* goalStore.history(sessionID)
  return yield* withWarnings(describeStatus(goal, reviews.at(-1), goals), sessionID)
})

export const history = Effect.fnUntraced(function* (sessionID: string) {
  const goalStore = yield* GoalStore
  const goals = yield* goalStore.history(sessionID)
  return yield* withWarnings(describeHistory(goals) || NO_GOAL, sessionID)
})

export const receipt = Effect.fnUntraced(function* (sessionID: string) {
  const goal = yield* currentGoal(sessionID)
  return goal === undefined ? yield* withWarnings(NO_GOAL, sessionID) : yield* receiptOf(goal)
})

export const receiptOf = Effect.fnUntraced(function* (goal: Goal) {
  const journal = yield* Journal
  const workspace = yield* Workspace
  const reviews = yield* journal.reviews(goal.id)
  const work =
    (yield* markedWork(goal)) ??
    (isEnded(goal) ? undefined : yield* workUpTo(goal, yield* currentTree(goal)))
  const files =
    work === undefined
      ? reviews.findLast((review) => review.tree !== null)?.files
      : yield* workspace.changes(goal, work)
  // Once the snapshots are gone, only an approval vouches for the files at the goal's end.
  const isDated = work === undefined && files !== undefined && goal.status !== "complete"
  return describeReceipt(goal, reviews, files, isDated)
})
