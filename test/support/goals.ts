import { Result } from "effect"
import type { Budget } from "../../src/domain/budget.ts"
import { type Goal, type GoalID, queuedGoal } from "../../src/domain/goal/Goal.ts"
import { transition } from "../../src/domain/goal/transition.ts"
import { parseOptions } from "../../src/domain/options.ts"

/** A goal in its first turn, begun at time 0. */
export function startedGoal(budget: Partial<Budget> = {}): Goal {
  const defaults = Result.getOrThrow(parseOptions({}))
  const limits = { ...defaults.budget, ...budget }
  const queued = queuedGoal(
    {
      id: "the-goal" as GoalID,
      sessionID: "session",
      directory: "/project",
      host: "host",
      owner: "a",
    },
    {
      objective: "Fix it",
      checks: [],
      protect: [],
      reviewer: null,
      timing: defaults.timing,
      allowance: limits,
      limits,
    },
    0,
  )
  return transition(
    queued,
    { _tag: "Started", ordinal: 1, baseline: null, by: "person", pausedBy: undefined },
    0,
  )
}
