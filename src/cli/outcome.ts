import { goalNeedsPerson } from "../domain/standing.ts"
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
