import { explain, stateOf } from "../domain/goal/describe.ts"
import { goalNeedsPerson } from "../domain/standing.ts"
import { count, money, preview } from "../domain/text.ts"
import type { GoalView } from "../rpc.ts"
import { EXIT } from "./exit.ts"

type State = Pick<GoalView, "status" | "reason">

/** How `run` ends for a goal in this state, or undefined while the goal goes on by itself. */
export const exitCodeOf = (goal: State): number | undefined => {
  const { status, reason } = goal
  if (status === "complete") return EXIT.ok
  if (status === "blocked") return EXIT.blocked
  if (reason?.startsWith("budget-")) return EXIT.budget
  if (reason?.endsWith("-error")) return EXIT.error
  if (goalNeedsPerson(goal)) return EXIT.person
  return status === "active" || status === "waiting" ? undefined : EXIT.error
}

/** What `run` says about a goal's move. How it ended is for the result to say. */
export const progressBetween = (before: GoalView | undefined, goal: GoalView): Array<string> => {
  const { usage, limits, lastReview: review } = goal
  const lines: Array<string> = []
  if (review !== null && review.at !== before?.lastReview?.at) {
    lines.push(
      `Claim "${review.claim}" ${review.verdict}: ${preview(review.reason, 500)}`,
      ...review.unmet.map((item) => `  unmet: ${preview(item, 500)}`),
    )
  }
  if (exitCodeOf(goal) !== undefined) return lines
  if (usage.turns !== before?.usage.turns) {
    const spent = `${money(usage.cost)} and ${count(usage.tokens, "token")} so far`
    lines.push(`Turn ${usage.turns} of ${limits.turns}, ${spent}.`)
  }
  if (goal.status === "waiting" && stateOf(goal) !== (before && stateOf(before))) {
    lines.push(`Goal ${stateOf(goal)}. ${explain(goal)}`.trimEnd())
  }
  return lines
}
