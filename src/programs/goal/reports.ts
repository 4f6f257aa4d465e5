import { Effect } from "effect"
import { describeHistory, describeStatus } from "../../domain/goal/describe.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import { Database } from "../../services/store/Database.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { currentGoal } from "./ledger.ts"

const NO_GOAL = "This session has no goal. Start one with /goal <objective>. /jobs shows the jobs."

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

export const loadStories = Effect.promise(() => import("../stories.ts"))

export const receiptOf = Effect.fnUntraced(function* (goal: Goal) {
  const { storyOfGoal, describeReceipt } = yield* loadStories
  return describeReceipt(yield* storyOfGoal(goal))
})
