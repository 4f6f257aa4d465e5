import { Effect } from "effect"
import { totalUsage } from "../../domain/budget.ts"
import type { LocalJob } from "../../domain/localJob/LocalJob.ts"
import { viewJob } from "../../domain/views.ts"
import { isInside } from "../../domain/text.ts"
import { Sessions } from "../../services/Sessions.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"

export const usageOf = ({ job }: LocalJob) =>
  GoalStore.use((goals) => Effect.map(goals.usages(job.goalPrefix), totalUsage))

export const showJob = (row: LocalJob) => Effect.map(usageOf(row), (usage) => viewJob(row, usage))

/** The jobs of the checkout that this project is in, or that this worktree was made from. */
export const jobsHere = Effect.fnUntraced(function* (since: number) {
  const { host, directory } = yield* Sessions
  const all = yield* LocalJobStore.use((jobs) => jobs.recent(host, since))
  const here = all.find(({ job }) => isInside(job.worktree, directory))?.directory ?? directory
  return all.filter((row) => row.directory === here || isInside(row.job.checkout, here))
})
