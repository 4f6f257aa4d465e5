import { Effect } from "effect"
import { hasStarted, type Task } from "../../domain/bot/Task.ts"
import { sessionIDOf } from "../../domain/job/Job.ts"
import { parseModel } from "../../domain/model.ts"
import type { Refusal } from "../../domain/Refusal.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { preview } from "../../domain/text.ts"
import type { Project, ProjectError } from "../../services/Project.ts"
import type { Prompts } from "../../services/Prompts.ts"
import { type WorktreeError, Worktrees } from "../../services/Worktrees.ts"
import { startStep, type StepTerms } from "../job/start.ts"
import { continueGoal, endStep, recoverStep, requireGuards, stopSession } from "../job/step.ts"
import { Bot, BotError, remoteOf } from "./Bot.ts"
import { advance, asOwner, dispatchWithGoal } from "./ledger.ts"
import { guidance, objectiveOf } from "./material.ts"
import { triageVersion } from "./triage.ts"

/** Starts a round, which is one step of the task's job. */
export const prepare = Effect.fn("prepare")(function* (task: Task) {
  const bot = yield* Bot
  const worktrees = yield* Worktrees
  if (!hasStarted(task) && task.triageVersion !== (yield* triageVersion)) {
    return yield* advance(task, { _tag: "TriageOutdated" })
  }
  const { config, checks } = bot
  const { issue, request, round } = task
  const remote = remoteOf(bot, task)
  const terms: StepTerms<BotError | ProjectError | Refusal | WorktreeError, Project | Prompts> = {
    title: `#${issue} ${preview(request.title, 60)} (round ${round.number})`,
    model: parseModel(config.model),
    remote,
    preflight: guidance("all", task.directory, config),
    base: Effect.filterOrFail(
      worktrees.fetch(remote, task.base ?? ""),
      (head) => head !== undefined,
      () => new BotError({ reason: "base-gone", message: `The base branch ${task.base} is gone.` }),
    ),
    tip: worktrees.fetch(remote, task.job.branch),
    // Whatever a new pull request would hold is reviewed, also if it was on the branch already.
    review: task.pull === null ? "branch" : round.kind === "conflict" ? "merge" : "step",
    setup: config.setup && shellCommand(config.setup),
    goal: (job) =>
      Effect.map(objectiveOf({ ...task, job }), (objective) => ({
        objective,
        checks,
        protect: [],
        budget: {},
      })),
    ciOutput: round.output,
  }
  yield* startStep(asOwner(task), terms)
  return yield* advance(task, { _tag: "StepStarted" })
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
  return yield* advance(task, { _tag: "Stopped" })
})
