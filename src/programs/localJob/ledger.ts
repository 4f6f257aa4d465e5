import { Clock, Effect, Schedule, Schema } from "effect"
import { isEnded } from "../../domain/goal/Goal.ts"
import { goalIDOf } from "../../domain/job/Job.ts"
import { grantOfJob } from "../../domain/localJob/budget.ts"
import { jobLine, jobNotice, strayWarning } from "../../domain/localJob/describe.ts"
import { type LocalJob, stateOfJob, shortID, type Stray } from "../../domain/localJob/LocalJob.ts"
import type { LocalJobEvent } from "../../domain/localJob/LocalJobEvent.ts"
import { transition } from "../../domain/localJob/transition.ts"
import { jobNeeds } from "../../domain/question/needs.ts"
import { hasStopped } from "../../domain/standing.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { SessionError, Sessions } from "../../services/Sessions.ts"
import { atomically, StoreError } from "../../services/store/Database.ts"
import { Journal } from "../../services/store/goals.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"
import { WorkspaceError } from "../../services/Workspace.ts"
import { WorktreeError } from "../../services/Worktrees.ts"
import * as Goals from "../goal/ledger.ts"
import { JobError, type Owner } from "../job/owner.ts"
import { goalOf, stopSession } from "../job/step.ts"
import { logged } from "../logged.ts"
import { localJobLoop } from "../loops.ts"
import { notifyAbout, track } from "../questions/ledger.ts"
import { usageOf } from "./list.ts"

type Known = Pick<LocalJob, "id">
type Change = { readonly before: LocalJob; readonly after: LocalJob }

export const mayPass = (error: unknown): boolean =>
  (Schema.is(WorktreeError)(error) && error.reason === "failed") ||
  Schema.is(SessionError)(error) ||
  Schema.is(WorkspaceError)(error) ||
  (Schema.is(JobError)(error) && error.reason === "unguarded")

/** Tries long enough for another git to let go of a lock, or the host to finish a reload. */
export const retried = <A, E, R>(action: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.retry(action, { schedule: Schedule.exponential("500 millis"), times: 3, while: mayPass })

export const reread = Effect.fnUntraced(function* ({ id }: Known) {
  const row = yield* LocalJobStore.use((jobs) => jobs.get(id))
  return row ?? (yield* new StoreError({ message: `The row of job ${id} is unreadable.` }))
})

/** The one place where a job is changed. Run it in a transaction. */
export const commit = Effect.fnUntraced(function* (known: Known, event: LocalJobEvent) {
  const before = yield* reread(known)
  const after = transition(before, event, yield* Clock.currentTimeMillis)
  if (after.revision !== before.revision) {
    yield* LocalJobStore.use((jobs) => jobs.update(before, after))
    yield* trackNeeds(after)
  }
  return { before, after } satisfies Change
})

/** What a resume would add, if the job has stopped. */
const grantAtStop = Effect.fnUntraced(function* (row: LocalJob) {
  if (!hasStopped(stateOfJob(row))) return undefined
  return grantOfJob(row, yield* usageOf(row), row.goalState ? yield* goalOf(row.job) : undefined)
})

const trackNeeds = Effect.fnUntraced(function* (row: LocalJob) {
  const journal = yield* Journal
  const reviews = hasStopped(stateOfJob(row)) ? yield* journal.reviews(goalIDOf(row.job)) : []
  const grant = yield* grantAtStop(row)
  yield* track(row.id, () => jobNeeds(row, reviews.at(-1), grant))
})

export const announce = Effect.fnUntraced(function* ({ before, after }: Change) {
  if (after.revision === before.revision) return
  const notifier = yield* Notifier
  yield* notifier.changed
  yield* Scheduler.use(({ poke }) => poke(localJobLoop(after.directory)))
  const grant = yield* logged("Reading the budgets")(grantAtStop(after))
  const notice = jobNotice(before, after, grant)
  if (notice === undefined) return
  yield* Effect.annotateLogs(
    Effect.logInfo(`The job is ${stateOfJob(after).status}`),
    "job",
    after.id,
  )
  yield* notifyAbout(after.id, notice)
  yield* tellPerson(after, jobLine(after, before, grant))
})

/** Shows a line in the session that the job was started in. */
export const tellPerson = (row: LocalJob, text: string) =>
  Sessions.use(({ showStatus }) => showStatus(row.sessionID, text))

/** Records an event, then tells whom it concerns. Gives the job as it then stands. */
export const dispatch = Effect.fnUntraced(function* (known: Known, event: LocalJobEvent) {
  const change = yield* atomically(commit(known, event))
  yield* announce(change)
  return change.after
}, Effect.uninterruptible)

export const recordStray = (row: LocalJob, stray: Stray) =>
  Effect.andThen(
    dispatch(row, { _tag: "CheckoutChanged", ...stray }),
    tellPerson(row, `Job ${shortID(row)}. ${strayWarning(stray)}`),
  )

/**
 * For an event after which the step's goal is of no more use. Both are one write. If the step has
 * been approved meanwhile, nothing is written, and the job's next pass commits it.
 */
export const dispatchAndEndGoal = Effect.fnUntraced(function* (
  row: LocalJob,
  event: LocalJobEvent,
  { evenIfApproved = false }: { readonly evenIfApproved?: boolean } = {},
) {
  const write = Effect.gen(function* () {
    const goal = yield* goalOf(row.job)
    if (!evenIfApproved && row.current !== null && goal?.status === "complete") return undefined
    const change = yield* commit(row, event)
    const isOpen = goal !== undefined && !isEnded(goal)
    return {
      goal,
      change,
      ending: isOpen ? yield* Goals.commit(goal.id, { _tag: "Cleared" }) : undefined,
    }
  })
  const written = yield* atomically(write)
  if (written === undefined) return row
  const { goal, change, ending } = written
  if (goal !== undefined) yield* stopSession(goal.sessionID)
  if (ending !== undefined) yield* Goals.react(ending)
  yield* announce(change)
  return change.after
}, Effect.uninterruptible)

/** Nothing overtakes it: a job's fiber is interrupted when a person wants something else. */
export const asOwner = (row: LocalJob): Owner => ({
  job: row.job,
  current: Effect.map(reread(row), ({ job }) => job),
  record: (change) => Effect.asVoid(dispatch(row, { _tag: "JobChanged", change })),
})
