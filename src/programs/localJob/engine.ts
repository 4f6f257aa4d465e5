import { Cause, Effect, Schema } from "effect"
import type { Goal } from "../../domain/goal/Goal.ts"
import { type Action, JOB_ERROR, nextAction } from "../../domain/localJob/driver.ts"
import { hasEnded, type LocalJob, shortID } from "../../domain/localJob/LocalJob.ts"
import type { LocalJobEvent } from "../../domain/localJob/LocalJobEvent.ts"
import { preview, sentence } from "../../domain/text.ts"
import { JobGit } from "../../services/JobGit.ts"
import { type Span, WorkspaceError } from "../../services/Workspace.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { JobError } from "../job/owner.ts"
import { requireGuards } from "../job/step.ts"
import { land, replay } from "./landing.ts"
import { dispatch, dispatchAndEndGoal, reread, retried, tellPerson } from "./ledger.ts"
import { runTrial } from "./measure.ts"
import { chooseNext, openGoalOf, work } from "./steps.ts"
import { carryOut } from "./wishes.ts"
import { remove, tidy } from "./worktree.ts"

const ACTIONS = {
  wish: (row: LocalJob) => (row.wish === null ? Effect.void : carryOut(row, row.wish)),
  tidy,
  remove,
  replay,
  land,
  choose: chooseNext,
  work,
} satisfies Record<Action, unknown>

/** Does nothing if the row has come to ask for something else. */
const perform = Effect.fnUntraced(function* (known: LocalJob, action: Action) {
  const row = yield* reread(known)
  if (nextAction(row) === action) yield* ACTIONS[action](row)
})

const REASONS: Partial<Record<JobError["reason"], string>> = {
  "setup-failed": "setup-error",
  "check-unusable": "check-error",
  "no-measure": "measure-error",
}

type Trouble = { readonly message: string }

const eventFor = (action: Action, error: Trouble): LocalJobEvent => {
  const { message } = error
  if (action === "wish") return { _tag: "Refused", message }
  if (action === "land") return { _tag: "LandingFailed", message }
  const reason = (Schema.is(JobError)(error) && REASONS[error.reason]) || JOB_ERROR
  return { _tag: "Held", hold: { status: "paused", reason, detail: message } }
}

/** Most failures change the job's status, which is announced. The others need a line of their own. */
const recordFailure = Effect.fnUntraced(function* (
  known: LocalJob,
  action: Action,
  error: Trouble,
) {
  const row = yield* dispatch(known, eventFor(action, error))
  const why = preview(error.message, 1000)
  if (action === "land" && row.outcome === null) {
    yield* tellPerson(row, `Job ${shortID(row)} has not landed its finished steps. ${why}`)
  } else if (action !== "wish" && hasEnded(row)) {
    const left = `Job ${shortID(row)} leaves its worktree in ${row.job.worktree}.`
    yield* tellPerson(row, `${left} ${sentence(why)} /jobs discard ${shortID(row)} tries again.`)
  }
})

const withJobWorktrees = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  JobGit.use(({ worktrees }) => Effect.provideService(effect, Worktrees, worktrees))

/** Does whatever the job's row asks for, until it has to wait. Every action is safe to repeat. */
export const drive = Effect.fn("driveJob")(
  function* (known: LocalJob) {
    for (let revision = -1; ;) {
      const row = yield* reread(known)
      const action = nextAction(row)
      if (action === undefined || row.revision === revision) return
      revision = row.revision
      yield* perform(row, action).pipe(
        retried,
        // A store that fails could not record the failure either, so the loop tries again.
        Effect.catchIf(
          (error) => error._tag !== "StoreError",
          (error) => recordFailure(row, action, error),
        ),
        // Else the job would look active for ever, and a wish that met the defect would bar all others.
        Effect.catchDefect((defect) =>
          Effect.andThen(
            Effect.logError("The job failed", Cause.die(defect)),
            recordFailure(row, action, { message: `Steward failed: ${String(defect)}` }),
          ),
        ),
      )
    }
  },
  (driving, { id }) => Effect.annotateLogs(withJobWorktrees(driving), "job", id),
)

/** The gate's `Trial`, which runs in the worktree's own instance of the plugin. */
export const trial = (goal: Goal, span: Span) =>
  withJobWorktrees(runTrial(goal, span)).pipe(
    Effect.mapError((cause) => new WorkspaceError({ message: cause.message, cause })),
  )

/** After a restart, the step's goal goes on once the host has loaded its worktree. */
export const wakeWorker = Effect.fnUntraced(function* (row: LocalJob) {
  if ((yield* openGoalOf(row)) === undefined) return
  yield* Effect.catchTag(requireGuards(row.job), "JobError", ({ message }) =>
    dispatchAndEndGoal(row, {
      _tag: "Restarted",
      hold: { status: "paused", reason: JOB_ERROR, detail: message },
    }),
  )
})
