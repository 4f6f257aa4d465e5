import { Effect } from "effect"
import { type Goal, isEnded } from "../../domain/goal/Goal.ts"
import { leftOfJobBudget, withGrantsOf } from "../../domain/localJob/budget.ts"
import { commitMessage, ideaIn, notesIn } from "../../domain/localJob/commitMessage.ts"
import { sessionTitle } from "../../domain/localJob/describe.ts"
import { choose, reactTo } from "../../domain/localJob/driver.ts"
import {
  currentStep,
  hasEnded,
  headOf,
  type JobPlan,
  type JobStep,
  type LocalJob,
  workFolderOf,
} from "../../domain/localJob/LocalJob.ts"
import { couldNotRun, describeCheck, shortened } from "../../domain/review/checks.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Journal } from "../../services/store/goals.ts"
import { runChecks } from "../goal/inspect.ts"
import { JobError } from "../job/owner.ts"
import { isMarkerCheck, launch } from "../job/start.ts"
import * as Step from "../job/step.ts"
import { closingReview, handOver } from "./handOver.ts"
import { asOwner, dispatch, dispatchAndEndGoal, reread } from "./ledger.ts"
import { usageOf } from "./list.ts"
import { measureHead } from "./measure.ts"
import { followPlan, readPlan, withTicks } from "./plan.ts"
import { checkTermsOf, prepare, remoteOf } from "./worktree.ts"

export const chooseNext = Effect.fnUntraced(function* (known: LocalJob) {
  const row = yield* Effect.flatMap(followPlan(known), withCurrentBest)
  yield* dispatch(row, choose(row, yield* usageOf(row)))
})

const withCurrentBest = Effect.fnUntraced(function* (row: LocalJob) {
  const { measure, landing } = row
  if (measure === null || landing !== null || measure.best?.commit === headOf(row)) return row
  yield* prepare(row)
  // What is measured may be something that a check builds.
  yield* rehearse(row)
  return yield* measureHead(row, measure)
})

/** Starts the current step, or acts on what has become of its goal. */
export const work = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  const goal = yield* Step.goalOf(row.job)
  if (goal === undefined) return yield* start(row)
  if (goal.status === "complete") return yield* finish(row, goal)
  if (!(yield* git.isThere(Step.worktreeOf(row.job)))) {
    return yield* Effect.asVoid(dispatchAndEndGoal(row, { _tag: "Restarted" }))
  }
  const last = (yield* Journal.use((journal) => journal.reviews(goal.id))).at(-1)
  const event = reactTo(row, goal, last)
  yield* event._tag === "GoalSeen" ? dispatch(row, event) : dispatchAndEndGoal(row, event)
})

const start = Effect.fn("startStep")(function* (row: LocalJob) {
  const git = yield* JobGit
  const owner = asOwner(row)
  const step = currentStep(row)
  const baseline = yield* prepare(row)
  const rehearsal = row.job.sessions.length === 0 ? yield* rehearse(row) : []
  if (step?.shelved) {
    const worktree = yield* Step.worktreeWithOutput(row.job)
    const conflicts = yield* git.unshelve(worktree, headOf(row), step.shelved)
    yield* owner.record({ _tag: "MergedIn", conflicts })
  }
  yield* git.copyConfig(Step.worktreeOf(row.job), row.origin.folder)

  const { plan, checks, protect, repeat, worker } = row
  const told = yield* step
    ? handOver(row, step)
    : plan
      ? closingReview(row, plan)
      : Effect.undefined
  if (told === undefined) return
  const { objective, ...material } = told
  const budget = leftOfJobBudget(row, yield* usageOf(row))
  const { asFiles = (_, commit) => Effect.succeed(commit) } = git.worktrees
  yield* launch(owner, {
    session: {
      directory: workFolderOf(row),
      title: sessionTitle(row, step),
      model: worker.model ?? undefined,
      agent: worker.agent ?? undefined,
    },
    home: row.job.worktree.replace(/[\\/][^\\/]+$/, ""),
    baseline: step ? baseline : yield* asFiles(remoteOf(row), row.origin.commit),
    request: { objective, checks, protect, repeat, budget },
    files: row.files,
    parent: {
      directory: row.directory,
      isLocal: true,
      title: step === undefined || step.source === "try" ? row.objective : step.title,
      isReviewOnly: !step,
      hasTrial: step?.source === "try",
      ...material,
    },
    adjust: (goal) => ({
      ...goal,
      rehearsal: rehearsal.length > 0 ? rehearsal : null,
      allowance: { ...goal.allowance, ...row.allowance },
    }),
  })
})

/** A check that merely fails is often the point. One that cannot run would doom the work. */
const rehearse = Effect.fnUntraced(function* (row: LocalJob) {
  if (row.checks.length === 0) return []
  const checks = yield* runChecks(yield* checkTermsOf(row), 1)
  const unusable = checks.find(couldNotRun)
  if (unusable === undefined) return checks.map(shortened)
  const message = `A check cannot run in the worktree.\n${describeCheck(unusable)}\nIf the job itself is to add that program, write the check as \`CMD || exit 1\`.`
  return yield* new JobError({ reason: "check-unusable", message })
})

/** A person's wish never costs a step its approval. */
export const finishIfApproved = Effect.fnUntraced(function* (row: LocalJob) {
  const goal = row.current === null ? undefined : yield* Step.goalOf(row.job)
  if (goal?.status !== "complete") return row
  yield* finish(row, goal)
  return yield* reread(row)
})

const finish = Effect.fn("finishStep")(function* (row: LocalJob, goal: Goal) {
  const step = currentStep(row)
  if (step === undefined) return yield* Effect.asVoid(dispatch(row, { _tag: "Accepted" }))
  const draft = step.source === "draft" ? row.plan : null
  if (draft && !(yield* isUsable(row, step, draft))) return
  const approval = yield* Step.approvalOf(row.job)
  const commit = yield* commitApproved(row, step, approval)
  // Only now is the file without its writer's ticks.
  if (draft) yield* dispatch(row, yield* readDraft(row, draft))
  const terms = {
    checks: goal.checks.filter((check) => !isMarkerCheck(check)),
    protect: goal.protect,
    repeat: goal.repeat,
    limits: withGrantsOf(row, goal, yield* usageOf(row)),
  }
  yield* dispatch(row, {
    _tag: "StepDone",
    commit,
    notes: notesIn(approval.review),
    idea: ideaIn(approval.review),
    terms,
  })
})

const commitApproved = Effect.fnUntraced(function* (
  row: LocalJob,
  step: JobStep,
  approval: Step.Approval,
) {
  const git = yield* JobGit
  const { job } = row
  const doneFor = row.steps.find(({ key }) => key === step.redoes) ?? step
  // A plan's step gets its commit all the same, which is the record that it is done.
  if (Step.changesNothing(approval) && doneFor.source !== "plan") return null
  const files = yield* Step.filesToCommit(job, approval, remoteOf(row), undefined)
  const tree = yield* withTicks(row, doneFor, { tree: files.tree, parent: headOf(row) })
  const commit = yield* Step.commitStep(asOwner(row), approval, {
    tree,
    message: commitMessage(row, doneFor, approval.review),
    author: row.origin.author,
  })
  const worktree = Step.worktreeOf(job)
  yield* git.keep(worktree, commit)
  // A discarded job has other files by now, and they are replaced whole.
  if (hasEnded(row) || !(yield* git.isThere(worktree))) return commit
  if (tree !== files.tree && row.plan?.path) yield* git.checkOut(worktree, commit, row.plan.path)
  yield* git.worktrees.settle(worktree, commit)
  return commit
})

const readDraft = (row: LocalJob, plan: JobPlan) =>
  readPlan(row, plan, `${row.job.worktree}/${plan.path}`)

/** If the plan that the step wrote has no steps, the step is done again. */
const isUsable = Effect.fnUntraced(function* (row: LocalJob, step: JobStep, plan: JobPlan) {
  const { render } = yield* Prompts
  return yield* readDraft(row, plan).pipe(
    Effect.as(true),
    Effect.catchTag("ProjectError", ({ message: problem }) => {
      const setback = render("job/no-steps", { problem })
      const hold = { status: "paused", reason: "rejected", detail: setback }
      const again = { _tag: "Restarted", setback, ...(step.setback !== null && { hold }) } as const
      return Effect.as(dispatchAndEndGoal(row, again, { evenIfApproved: true }), false)
    }),
  )
})

/** The step's goal, if it has one that can still go on. */
export const openGoalOf = Effect.fnUntraced(function* (row: LocalJob) {
  const goal = row.current === null ? undefined : yield* Step.goalOf(row.job)
  return goal && !isEnded(goal) ? goal : undefined
})
