import { Effect, Schedule } from "effect"
import type { GoalRequest } from "../../domain/goal/command.ts"
import { goalIDOf, type Job, sessionIDOf } from "../../domain/job/Job.ts"
import type { JobEvent } from "../../domain/job/transition.ts"
import { describeCheck } from "../../domain/review/checks.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { MINUTE, SECOND } from "../../domain/time.ts"
import { Agents, type WorkerSession } from "../../services/Agents.ts"
import { Workspace } from "../../services/Workspace.ts"
import { type Remote, Worktrees } from "../../services/Worktrees.ts"
import { draftGoal, startGoal } from "../goal/start.ts"
import { JobError, type Owner } from "./owner.ts"
import { goalOf, requireGuards, stopSession, worktreeOf, worktreeWithOutput } from "./step.ts"

const SETUP_TIMEOUT = 30 * MINUTE

/** What a job's owner decides about a step. */
export interface StepTerms<E, R> extends Pick<WorkerSession, "title" | "model"> {
  /** Where submodules and LFS content come from. */
  readonly remote: Remote
  /** Fails if the step would be doomed, before anything is made. */
  readonly preflight: Effect.Effect<unknown, E, R>
  /** The newest commit of the branch that the job starts from. */
  readonly base: Effect.Effect<string, E, R>
  /** The newest commit of the job's own branch, if that is also kept where others can add to it. */
  readonly tip: Effect.Effect<string | undefined, E, R>
  /** What the reviewer sees: the step's changes, all since the base, or those after merging it in. */
  readonly review: "step" | "branch" | "merge"
  /** A shell command, run once in each new worktree. */
  readonly setup: string | undefined
  readonly goal: (job: Job) => Effect.Effect<GoalRequest, E, R>
  /** The output of checks that failed elsewhere, for the reviewer. */
  readonly ciOutput?: string
}

/** Makes the worktree ready and starts the step's goal in it. Every part is safe to repeat. */
export const startStep = Effect.fn("startStep")(function* <E, R>(
  owner: Owner,
  terms: StepTerms<E, R>,
) {
  const { job } = owner
  const worktrees = yield* Worktrees
  // Only the record of it was lost. After a restart, the goal goes on once its worktree is loaded.
  if ((yield* goalOf(job)) !== undefined) return yield* requireGuards(job)
  yield* terms.preflight
  // The last worker may still be at its closing words, and must not write files any more.
  if (job.sessions.length > 0) yield* stopSession(sessionIDOf(job, job.step.run - 1))

  if (worktrees.pin) yield* worktrees.pin(job.checkout, "before-work")
  const tip = yield* terms.tip
  // Files that another machine or a lost database left there stand on nobody knows what.
  if (job.head === null) yield* worktrees.setAside(worktreeOf(job))
  const head = job.head ?? tip ?? (yield* terms.base)
  yield* advance(owner, { _tag: "Based", commit: head, remoteUrl: terms.remote.url })
  if (yield* worktrees.ensure(worktreeOf(job), head)) yield* owner.record({ _tag: "WorktreeMade" })
  if (tip !== undefined && tip !== head) {
    const conflicts = yield* worktrees.carry(yield* worktreeWithOutput(job), head, tip)
    yield* owner.record({ _tag: "Carried", onto: tip, conflicts })
  }

  const baseline = yield* completeFiles(owner, terms, head, tip)
  if (terms.setup !== undefined) yield* setUp(owner, terms.setup)
  yield* launch(owner, terms, baseline)
})

const advance = (owner: Owner, event: JobEvent) =>
  Effect.andThen(owner.record(event), owner.current)

/** Merges, brings in submodules and LFS content, and gives what the work is to be compared with. */
const completeFiles = Effect.fnUntraced(function* <E, R>(
  owner: Owner,
  { review, base, remote }: StepTerms<E, R>,
  head: string,
  tip: string | undefined,
) {
  const { fill, asFiles, forkPoint } = yield* Worktrees
  const job = yield* owner.current
  const tree = review === "merge" ? yield* mergeIn(owner, job, tip ?? head, base) : (tip ?? head)
  const baseline =
    review === "branch" && tip !== undefined
      ? yield* forkPoint(job.checkout, yield* base, tip)
      : tree
  if (fill) yield* fill(worktreeOf(job), remote, tree)
  return asFiles ? yield* asFiles(remote, baseline) : baseline
})

const mergeIn = Effect.fnUntraced(function* <E, R>(
  owner: Owner,
  job: Job,
  head: string,
  base: Effect.Effect<string, E, R>,
) {
  const worktrees = yield* Worktrees
  const commit = job.step.merging ?? (yield* base)
  yield* advance(owner, { _tag: "MergeBegun", commit })
  const { tree, conflicts } = yield* worktrees.mergeIn(yield* worktreeWithOutput(job), head, commit)
  yield* advance(owner, { _tag: "MergedIn", conflicts })
  return tree
})

const setUp = Effect.fnUntraced(function* (owner: Owner, command: string) {
  const workspace = yield* Workspace
  const { isSetUp, worktree } = yield* owner.current
  if (isSetUp) return
  const result = yield* workspace.recordOutput(worktree).pipe(
    Effect.andThen(workspace.run(worktree, command, SETUP_TIMEOUT)),
    Effect.scoped,
    // A stop does not wait for a long install.
    Effect.raceFirst(Effect.andThen(Effect.repeat(owner.current, EACH_SECOND), Effect.never)),
  )
  if (result.exitCode === 0) return yield* owner.record({ _tag: "SetUp" })
  const message = `The setup command failed.\n${describeCheck(result)}`
  return yield* new JobError({ reason: "setup-failed", message })
})

const EACH_SECOND = Schedule.spaced(SECOND)

/** Markers that a worker leaves alone are in no diff, so a check has to find them. */
const noMarkersIn = (paths: ReadonlyArray<string>): ReadonlyArray<string> =>
  paths.length === 0
    ? []
    : [`! ${shellCommand(["grep", "-sHn", "-e", "^<<<<<<< ", "--", ...paths])} | grep .`]

const launch = Effect.fnUntraced(function* <E, R>(
  owner: Owner,
  { title, model, ciOutput = "", goal: requestFor }: StepTerms<E, R>,
  baseline: string,
) {
  const agents = yield* Agents
  const worktrees = yield* Worktrees
  const job = yield* owner.current
  const sessionID = sessionIDOf(job)

  yield* owner.record({ _tag: "SessionOpened", sessionID })
  yield* agents.equip(worktrees.homeOf(job.checkout))
  yield* agents.openWorker({ id: sessionID, directory: job.worktree, title, model })
  yield* requireGuards(job)

  const request = yield* requestFor(job)
  const draft = yield* draftGoal(sessionID, request)
  yield* owner.current
  const goal = {
    ...draft.goal,
    id: goalIDOf(job),
    directory: job.worktree,
    parent: { id: job.id, directory: job.checkout, ciOutput },
    checks: [...request.checks, ...noMarkersIn(job.step.conflicts)],
    baseline,
    // Nobody is at a job's session to resume it.
    timing: { ...draft.goal.timing, resumeWithinMinutes: Number.MAX_SAFE_INTEGER },
  }
  yield* startGoal({ ...draft, goal }, "person")
})
