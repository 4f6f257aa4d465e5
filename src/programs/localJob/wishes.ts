// What a person asks of a job is stored as a wish, and done here by the process that drives it. So
// it is done once, whoever asked, and is finished after a crash.
import { Effect } from "effect"
import { isRunning } from "../../domain/goal/Goal.ts"
import {
  currentStep,
  hasEnded,
  headOf,
  isBeingLanded,
  type LocalJob,
  stateOfJob,
  type Wish,
} from "../../domain/localJob/LocalJob.ts"
import { refusal } from "../../domain/Refusal.ts"
import { count } from "../../domain/text.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Settings } from "../../services/Settings.ts"
import { runGoalCommand } from "../goal/commands.ts"
import { goalOf, requireGuards, worktreeOf } from "../job/step.ts"
import { dispatch, dispatchAndEndGoal, mayPass, reread, retried } from "./ledger.ts"
import { usageOf } from "./list.ts"
import { readPlan } from "./plan.ts"
import { finishIfApproved, openGoalOf } from "./steps.ts"
import { remake, tidy } from "./worktree.ts"

export const carryOut = Effect.fn("carryOut")(function* (row: LocalJob, wish: Wish) {
  if (wish.action === "resume") return yield* resume(row)
  if (wish.action === "discard" && hasEnded(row) && row.hold !== null) {
    return yield* dispatch(row, { _tag: "RemovalRetried" })
  }
  if (hasEnded(row)) return yield* refusal(`The job is ${row.outcome} already.`)
  switch (wish.action) {
    case "pause":
      return yield* pause(row)
    case "land":
      return yield* beginLanding(yield* finishIfApproved(row))
    case "discard":
      return yield* discard(row)
    case "back":
      return yield* goBack(yield* finishIfApproved(row), wish.step)
  }
})

const discard = Effect.fnUntraced(function* (known: LocalJob) {
  const finished = yield* retried(Effect.flatMap(reread(known), finishIfApproved)).pipe(
    // The very failure that stopped the job may be one to commit.
    Effect.catchIf(
      (error) => error._tag !== "StoreError",
      ({ message }) =>
        Effect.as(Effect.logWarning(`An approved step is not committed. ${message}`), undefined),
    ),
  )
  const evenIfApproved = finished === undefined
  // A drafted plan is read from the worktree, so it cannot be finished without one.
  const keepsStep = evenIfApproved && currentStep(known)?.source !== "draft"
  return yield* dispatchAndEndGoal(
    finished ?? known,
    { _tag: "Discarded", keepsStep },
    { evenIfApproved },
  )
})

/** Commits the step that a discard could not. If git will never take its files, it is done again. */
const finishKeptStep = Effect.fnUntraced(function* (row: LocalJob) {
  if (row.staleFiles !== null) yield* tidy(row)
  return yield* Effect.flatMap(reread(row), finishIfApproved).pipe(
    Effect.catchIf(
      (error) => error._tag !== "StoreError" && !mayPass(error),
      () => dispatch(row, { _tag: "SetAside", question: null }),
    ),
  )
})

const pause = Effect.fnUntraced(function* (row: LocalJob) {
  if (stateOfJob(row).status === "complete") return yield* refusal("The job is complete already.")
  const open = yield* openGoalOf(row)
  // It may be approved at this very moment, and the job is then held in its place.
  if (open) yield* Effect.ignore(runGoalCommand(open.sessionID, { _tag: "pause" }, []))
  const goal = yield* goalOf(row.job)
  const state = { status: "paused", reason: "user", detail: null }
  if (goal?.reason !== "user") return yield* dispatch(row, { _tag: "Paused", hold: state })
  yield* dispatch(row, { _tag: "GoalSeen", state })
  return yield* dispatch(row, { _tag: "Paused", hold: null })
})

const resume = Effect.fnUntraced(function* (known: LocalJob) {
  const { worktrees } = yield* JobGit
  if (known.outcome === "landed") return yield* refusal("The job is landed already.")
  if (known.remains === "nothing") {
    return yield* refusal("The job was discarded more than keepDays ago, and its work is gone.")
  }
  // With a resume, the person vouches for git's settings as they now are.
  if (worktrees.pin) yield* worktrees.pin(known.job.checkout, "now")
  const row = hasEnded(known) && known.current !== null ? yield* finishKeptStep(known) : known
  // With no step left to do, nothing else would bring its branch back.
  if (row.remains === "commits") yield* remake(row, headOf(row))
  const goal = yield* openGoalOf(row)
  if (goal !== undefined && !isRunning(goal)) {
    if (yield* isWithdrawn(row))
      yield* dispatchAndEndGoal(row, { _tag: "SetAside", question: null })
    else yield* resumeGoal(row, goal.sessionID)
  }
  // Setting the option is how a person mends a setup that does not work.
  const setup = row.hold?.reason === "setup-error" ? (yield* Settings).setup : undefined
  return yield* dispatch(row, { _tag: "Resumed", usage: yield* usageOf(row), setup })
})

const resumeGoal = Effect.fnUntraced(function* (row: LocalJob, sessionID: string) {
  const git = yield* JobGit
  // Without its worktree, the step is about to be started again.
  if (!(yield* git.isThere(worktreeOf(row.job)))) return
  yield* requireGuards(row.job)
  yield* runGoalCommand(sessionID, { _tag: "resume" }, [])
  const { status = "active", reason = null, detail = null } = (yield* goalOf(row.job)) ?? {}
  yield* dispatch(row, { _tag: "GoalSeen", state: { status, reason, detail } })
})

/** True if the person has ticked, reworded or removed the step that stood still. */
const isWithdrawn = Effect.fnUntraced(
  function* (row: LocalJob) {
    const step = currentStep(row)
    if (row.plan === null || step?.source !== "plan") return false
    const { plan } = yield* readPlan(row, row.plan, row.plan.file)
    return !plan.steps.some(({ key, status }) => key === step.key && status === "pending")
  },
  Effect.orElseSucceed(() => false),
)

const beginLanding = Effect.fnUntraced(function* (row: LocalJob) {
  const hasWork = headOf(row) !== row.base || row.outcome === "complete" || row.landing !== null
  if (!hasWork) return yield* refusal("No finished step is waiting to be landed.")
  return yield* dispatch(row, { _tag: "LandingBegun" })
})

const goBack = Effect.fnUntraced(function* (row: LocalJob, number: number) {
  const git = yield* JobGit
  const { checkout } = row.job
  if (isBeingLanded(row)) {
    return yield* refusal("The job is being landed. Let that finish first.")
  }
  const step = row.steps[number - 1]
  if (number !== 0 && step === undefined) {
    return yield* refusal(`The job has ${count(row.steps.length, "step")}, and 0 is its start.`)
  }
  if (step !== undefined && step.commit === null) {
    return yield* refusal(`Step ${number} has no commit to go back to. It is ${step.status}.`)
  }
  const head = step?.commit ?? row.start
  const isLandedBeyond =
    step === undefined
      ? row.steps.some(({ isLanded }) => isLanded)
      : !(yield* git.worktrees.contains(checkout, head, row.base))
  if (isLandedBeyond) return yield* refusal("A later step is landed. Undo that with git revert.")
  const undone = yield* git.commits(checkout, { from: head, to: headOf(row) })
  return yield* dispatchAndEndGoal(row, { _tag: "WentBack", head, undone })
})
