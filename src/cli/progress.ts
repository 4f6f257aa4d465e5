import { explain, stateOf } from "../domain/goal/describe.ts"
import { count, money, preview } from "../domain/text.ts"
import type { GoalView } from "../rpc.ts"
import { exitCodeOf } from "./outcome.ts"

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
