// A budget flag covers a whole job. Each step gets what is left of it, and a goal's default for
// every budget that no flag named.
import { Record } from "effect"
import {
  blocksTurn,
  type Budget,
  type BudgetReason,
  type Grant,
  grantOf,
  renew,
  type Usage,
} from "../budget.ts"
import type { Goal } from "../goal/Goal.ts"
import { MINUTE } from "../time.ts"
import type { LocalJob } from "./LocalJob.ts"
import { withMoreTries } from "./measureRules.ts"

type JobBudget = LocalJob["limits"]

const UNLIMITED: Budget = { turns: Infinity, tokens: Infinity, minutes: Infinity, cost: null }

const usedOf = (usage: Usage, key: keyof Budget): number =>
  key === "minutes" ? usage.activeMillis / MINUTE : usage[key]

const mapLimits = (
  limits: JobBudget,
  change: (limit: number, key: keyof Budget) => number | null,
): JobBudget =>
  Record.map(limits as Budget, (limit, key) =>
    limit === null ? null : change(limit, key),
  ) as Budget

export const spentJobBudget = ({ limits }: LocalJob, usage: Usage): BudgetReason | undefined =>
  blocksTurn(usage, { ...UNLIMITED, ...limits })

export const leftOfJobBudget = ({ limits }: LocalJob, usage: Usage): JobBudget =>
  mapLimits(limits, (limit, key) => Math.max(limit - usedOf(usage, key), 0))

export const renewJobBudget = ({ limits, allowance }: LocalJob, usage: Usage): JobBudget => {
  const renewed = renew(usage, { ...UNLIMITED, ...limits }, { ...UNLIMITED, ...allowance })
  return mapLimits(limits, (_, key) => renewed[key])
}

/** What a resume of the job would add. `goal` is that of the step which is under way. */
export const grantOfJob = (row: LocalJob, usage: Usage, goal: Goal | undefined): Grant => {
  const ofJob = grantOf(usage, { ...UNLIMITED, ...row.limits }, { ...UNLIMITED, ...row.allowance })
  const tries = (withMoreTries(row).measure?.limit ?? 0) - (row.measure?.limit ?? 0)
  return {
    ...(goal && grantOf(goal.usage, goal.limits, goal.allowance)),
    ...ofJob,
    ...(tries > 0 && { tries }),
  }
}

/** What a person granted in a step's own session counts for the job. `usage` includes that goal's. */
export const withGrantsOf = ({ limits }: LocalJob, goal: Goal, usage: Usage): JobBudget =>
  mapLimits(limits, (limit, key) => {
    const granted = goal.limits[key]
    if (granted === null) return null
    return Math.max(limit, usedOf(usage, key) - usedOf(goal.usage, key) + granted)
  })
