import { createHash } from "node:crypto"
import { Effect } from "effect"
import { BaseAnswer, TriageAnswer } from "../../domain/bot/answers.ts"
import { hasStarted, type Task } from "../../domain/bot/Task.ts"
import { type BaseChoice, finalShortcut, readBaseChoice } from "../../domain/bot/workRules.ts"
import { sessionIDOf } from "../../domain/job/Job.ts"
import { parseModel } from "../../domain/model.ts"
import { section } from "../../domain/review/evidence.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { preview } from "../../domain/text.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { launch, readyWorktree } from "../job/start.ts"
import {
  continueGoal,
  endStep,
  goalOf,
  recoverStep,
  requireGuards,
  stopSession,
} from "../job/step.ts"
import { askModel } from "./ask.ts"
import { Bot, BotError, remoteOf } from "./Bot.ts"
import { advance, asOwner, dispatchWithGoal } from "./ledger.ts"
import { guidance, issueSection, objectiveOf, remarkSections } from "./material.ts"
import { requireSigningKey } from "./signing.ts"

// From an issue to a round that is under way. `publish.ts` has the rest.

const triageVersion = Prompts.useSync(({ render }) =>
  createHash("sha256").update(render("bot/triage", {})).digest("hex").slice(0, 12),
)

export const triage = Effect.fn("triage")(function* (task: Task) {
  const answer = yield* askModel({
    purpose: "triage",
    byStranger: task.request.byStranger,
    answer: TriageAnswer,
    material: (tag) => [issueSection(task, tag), ...remarkSections(task.dialogue, tag)],
  })
  const version = yield* triageVersion
  yield* advance(task, { _tag: "Triaged", answer, version })
})

export const chooseBase = Effect.fn("chooseBase")(function* (task: Task) {
  const bot = yield* Bot
  const worktrees = yield* Worktrees
  // An adopted pull request has its base already.
  if (task.pull !== null) return yield* advance(task, { _tag: "BaseChosen", base: task.base })

  const usual = bot.config.baseBranch ?? (yield* bot.forge.repository).defaultBranch
  const choice = yield* readChoice(task, usual)
  if (choice === "unclear") return yield* advance(task, { _tag: "BaseUnclear" })
  const base = choice === "default" ? usual : choice.branch
  const head = yield* worktrees.fetch(yield* remoteOf(task), base)
  if (head === undefined) return yield* advance(task, { _tag: "BaseUnclear", missing: base })
  return yield* advance(task, { _tag: "BaseChosen", base })
})

const readChoice = Effect.fnUntraced(function* (task: Task, usual: string) {
  const shortcut = finalShortcut(task)
  if (shortcut !== undefined) return { branch: shortcut } satisfies BaseChoice
  const answer = yield* askModel({
    purpose: "base",
    answer: BaseAnswer,
    material: (tag) => [
      section(tag, "default-branch", usual),
      ...(task.request.byStranger ? [] : [issueSection(task, tag)]),
      ...remarkSections(task.dialogue, tag),
    ],
  })
  return readBaseChoice(task, answer, usual)
})

/** Starts a round, which is one step of the task's job. */
export const prepare = Effect.fn("prepare")(function* (task: Task) {
  if (!hasStarted(task) && task.triageVersion !== (yield* triageVersion)) {
    return yield* advance(task, { _tag: "TriageOutdated" })
  }
  // If only the record of it was lost, the goal goes on once its worktree is loaded.
  yield* (yield* goalOf(task.job)) === undefined ? startRound(task) : requireGuards(task.job)
  return yield* advance(task, { _tag: "StepStarted" })
})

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
    tip: worktrees.fetch(remote, job.branch),
    // Whatever a new pull request would hold is reviewed, also if it was on the branch already.
    review:
      task.pull === null
        ? "branch"
        : ["conflict", "update"].includes(round.kind)
          ? "merge"
          : "step",
    setup: config.setup && { command: shellCommand(config.setup), directory: job.worktree },
  })
  const objective = yield* objectiveOf({ ...task, job: yield* owner.current })
  yield* launch(owner, {
    session: {
      directory: job.worktree,
      title: `#${issue} ${preview(request.title, 60)} (round ${round.number})`,
      model: parseModel(config.model),
    },
    home: worktrees.homeOf(job.checkout),
    baseline,
    request: { objective, checks, protect: [], budget: {} },
    parent: { directory: job.checkout, ciOutput: round.output ?? "" },
  })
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
