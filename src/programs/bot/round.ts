import { Effect } from "effect"
import { outputOf } from "../../domain/bot/pullRules.ts"
import {
  hasStarted,
  isRestarting,
  remoteBranchOf,
  reviewScopeOf,
  type Task,
} from "../../domain/bot/Task.ts"
import { sessionIDOf } from "../../domain/job/Job.ts"
import { parseModel } from "../../domain/model.ts"
import { passed } from "../../domain/review/checks.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { preview } from "../../domain/text.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { launch, readyWorktree } from "../job/start.ts"
import {
  continueGoal,
  endStep,
  goalOf,
  recoverStep,
  removeWorktree,
  requireGuards,
  stopSession,
} from "../job/step.ts"
import { Bot, BotError, remoteOf } from "./Bot.ts"
import { advance, asOwner, dispatchWithGoal, requireCurrent } from "./ledger.ts"
import { backgroundOf, guidance, objectiveOf } from "./material.ts"
import { requireSigningKey } from "./publish.ts"
import { triageVersion } from "./triage.ts"
import { runTheChecks } from "./work.ts"

// Starting, resuming and stopping a round. `publish.ts` has how it ends.

/** Starts a round, which is one step of the task's job. */
export const prepare = Effect.fn("prepare")(function* (task: Task) {
  if (!hasStarted(task) && task.triageVersion !== (yield* triageVersion)) {
    return yield* advance(task, { _tag: "TriageOutdated" })
  }
  // If only the record of it was lost, the goal goes on once its worktree is loaded.
  if ((yield* goalOf(task.job)) !== undefined) yield* requireGuards(task.job)
  else if (yield* hasNothingToMerge(task)) {
    const { maxRounds } = (yield* Bot).config
    return yield* advance(task, { _tag: "NothingToMerge", maxRounds })
  } else if (!(yield* startRound(task))) return
  return yield* advance(task, { _tag: "StepStarted" })
})

const hasNothingToMerge = Effect.fnUntraced(function* (task: Task) {
  if (task.round.kind !== "update" || task.job.step.merging !== null) return false
  const worktrees = yield* Worktrees
  const remote = yield* remoteOf(task)
  const base = yield* worktrees.fetch(remote, task.base ?? "")
  const tip = yield* worktrees.fetch(remote, remoteBranchOf(task))
  if (base === undefined || tip === undefined) return false
  return yield* worktrees.contains(task.directory, tip, base)
})

/** Runs the checks on the base, before a task's first work. Tells whether one fails there. */
const rehearse = Effect.fnUntraced(function* (task: Task) {
  const { pull, job, round } = task
  if (pull !== null || job.sessions.length > 0 || round.rehearsal !== null) return false
  const results = yield* runTheChecks(task)
  if (results.length === 0) return false
  yield* advance(task, { _tag: "Rehearsed", results })
  return !results.every(passed)
})

/** Gives false if something has to be said first. The task is then prepared once more. */
const startRound = Effect.fnUntraced(function* (task: Task) {
  const bot = yield* Bot
  const worktrees = yield* Worktrees
  const { config, checks } = bot
  const { issue, request, round, job } = task
  const remote = yield* remoteOf(task)
  const owner = asOwner(task)
  yield* guidance("all", task.directory, config)
  if (worktrees.pin) yield* worktrees.pin(job.checkout, "before-work")
  yield* requireSigningKey(task)
  const baseline = yield* readyWorktree(owner, {
    remote,
    base: Effect.filterOrFail(
      worktrees.fetch(remote, task.base ?? ""),
      (head) => head !== undefined,
      () => new BotError({ reason: "base-gone", message: `The base branch ${task.base} is gone.` }),
    ),
    tip: worktrees.fetch(remote, remoteBranchOf(task)),
    review: reviewScopeOf(task),
    setup: config.setup && { command: shellCommand(config.setup), directory: job.worktree },
  })
  if (yield* rehearse(task)) return false
  if (round.kind === "feedback") yield* readFailures(task)
  const current = yield* requireCurrent(task)
  const objective = yield* objectiveOf(current)
  yield* launch(owner, {
    session: {
      directory: job.worktree,
      title: `#${issue} ${preview(request.title, 60)} (round ${round.number})`,
      model: parseModel(config.model),
    },
    home: worktrees.homeOf(job.checkout),
    baseline,
    request: { objective, checks, protect: [], budget: {} },
    parent: { directory: job.checkout, ciOutput: current.round.output, ...backgroundOf(current) },
    adjust: (goal) => ({ ...goal, rehearsal: current.round.rehearsal ?? goal.rehearsal }),
  })
  return true
})

/** "CI is red, fix it" needs the output as much as a repair does. */
const readFailures = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  if (task.pull === null) return
  const output = outputOf(yield* forge.checks(task.pull.head))
  yield* advance(task, { _tag: "FailuresRead", output })
})

/** Sets a waiting goal going again, with the reply if there is one. */
export const resume = Effect.fn("resume")(function* (task: Task) {
  const { config } = yield* Bot
  const step = yield* recoverStep(asOwner(task))
  if (step === "approved") return yield* advance(task, { _tag: "StepApproved" })
  if (step === "lost") return yield* advance(task, { _tag: "StepLost" })
  yield* guidance("all", task.directory, config)
  yield* requireGuards(task.job)
  return yield* dispatchWithGoal(task, {
    when: ({ epoch }) => epoch === task.epoch,
    task: { _tag: "StepResumed" },
    goal: (goal) => continueGoal(goal, task.job, task.epoch),
  })
})

export const stop = Effect.fnUntraced(function* (task: Task) {
  yield* endStep(task.job)
  // A goal that was already approved has ended, but its worker may still be at its closing words.
  yield* stopSession(sessionIDOf(task.job))
  if (isRestarting(task)) yield* removeWorktree(task.job)
  return yield* advance(task, { _tag: "Stopped" })
})
