import { Clock, Effect } from "effect"
import { totalUsage } from "../../domain/budget.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import { transition } from "../../domain/goal/transition.ts"
import { goalIDOf } from "../../domain/job/Job.ts"
import { grantOfJob } from "../../domain/localJob/budget.ts"
import type { LocalJob } from "../../domain/localJob/LocalJob.ts"
import { hasStopped, needsItsProject } from "../../domain/standing.ts"
import { type JobView, viewJob, viewReview } from "../../domain/views.ts"
import { isInside, iso } from "../../domain/text.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"

export const usageOf = ({ job }: LocalJob) =>
  GoalStore.use((goals) => Effect.map(goals.usages(job.goalPrefix), totalUsage))

/** A step's goal is taken over in its worktree, which loads a moment after the job's project. */
const asAfterRestart = Effect.fnUntraced(function* (goal: Goal) {
  const { owner, isAlive } = yield* Scheduler
  if (yield* isAlive(goal.owner)) return goal
  return transition(
    goal,
    { _tag: "Adopted", owner, previousDied: true },
    yield* Clock.currentTimeMillis,
  )
})

export const showJob = Effect.fnUntraced(function* (row: LocalJob) {
  const { directory } = yield* Sessions
  const { isAlive } = yield* Scheduler
  const usage = yield* usageOf(row)
  const goalID = goalIDOf(row.job)
  const stored = row.goalState ? yield* GoalStore.use(({ get }) => get(goalID)) : undefined
  const goal = stored && (yield* asAfterRestart(stored))
  const lastRequestAt = yield* Journal.use((journal) => journal.lastRequestAt(goalID))
  const stop = goal?.reason === "restart" && { status: "paused", reason: "restart", detail: null }
  const view = viewJob(stop ? { ...row, goalState: stop } : row, usage)
  const reviews = goal && hasStopped(goal) ? yield* Journal.use((it) => it.reviews(goalID)) : []
  const last = reviews.at(-1)
  return {
    ...view,
    lastReview: last === undefined ? null : viewReview(last),
    lastActiveAt: lastRequestAt === undefined ? null : iso(lastRequestAt),
    // This project is loaded, and takes its own jobs over at once.
    isUnattended:
      needsItsProject(view) && row.directory !== directory && !(yield* isAlive(row.owner)),
    resumeGrants: grantOfJob(row, usage, goal),
  } satisfies JobView
})

/** The jobs of the checkout that this project is in, or that this worktree was made from. */
export const jobsHere = Effect.fnUntraced(function* (since: number) {
  const { host, directory } = yield* Sessions
  const all = yield* LocalJobStore.use((jobs) => jobs.recent(host, since))
  const here = all.find(({ job }) => isInside(job.worktree, directory))?.directory ?? directory
  return all.filter((row) => row.directory === here || isInside(row.job.checkout, here))
})
