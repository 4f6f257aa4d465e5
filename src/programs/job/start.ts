import { Effect, Schedule } from "effect"
import type { GoalRequest } from "../../domain/goal/command.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import { goalIDOf, type Job, sessionIDOf } from "../../domain/job/Job.ts"
import type { JobEvent } from "../../domain/job/transition.ts"
import { describeCheck } from "../../domain/review/checks.ts"
import type { Attachment } from "../../domain/session.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { MINUTE, SECOND } from "../../domain/time.ts"
import { Agents, type WorkerSession } from "../../services/Agents.ts"
import { Workspace } from "../../services/Workspace.ts"
import { type Remote, Worktrees } from "../../services/Worktrees.ts"
import { draftGoal, startGoal } from "../goal/start.ts"
import { JobError, type Owner } from "./owner.ts"
import { requireGuards, stopSession, worktreeOf, worktreeWithOutput } from "./step.ts"

const SETUP_TIMEOUT = 30 * MINUTE

/** What a job's owner decides about its files. */
export interface WorktreeTerms<E, R> {
  /** Where submodules and LFS content come from. */
  readonly remote: Remote
  /** The newest commit of the branch that the job starts from. */
  readonly base: Effect.Effect<string, E, R>
  /** The newest commit of the job's own branch, if that is also kept where others can add to it. */
  readonly tip: Effect.Effect<string | undefined, E, R>
  /** What the reviewer sees: the step's changes, all since the base, or those after merging it in. */
  readonly review: "step" | "branch" | "merge"
  /** Adds files to each new worktree, before its setup. */
  readonly furnish?: Effect.Effect<void, E, R>
  /** Run once in each new worktree. */
  readonly setup: Setup | undefined
}

interface Setup {
  readonly command: string
  readonly directory: string
  /** The session whose shell and environment it gets. */
  readonly shellOf?: string
}

/** What a job's owner decides about a step's goal. */
export interface GoalTerms {
  readonly session: Omit<WorkerSession, "id">
  /** The folder above the worktree, which gets the host's config for it. */
  readonly home: string
  readonly baseline: string
  readonly request: GoalRequest
  readonly files?: ReadonlyArray<Attachment>
  readonly parent: Omit<NonNullable<Goal["parent"]>, "id">
  readonly adjust?: (goal: Goal) => Goal
}

/**
 * The first half of starting a step, and safe to repeat. Makes the worktree and sets it up, and gives
 * what the step's work is to be compared with.
 */
export const readyWorktree = Effect.fn("readyWorktree")(function* <E, R>(
  owner: Owner,
  terms: WorktreeTerms<E, R>,
) {
  const { job } = owner
  const worktrees = yield* Worktrees
  // The last worker may still be at its closing words, and must not write files any more.
  if (job.sessions.length > 0) yield* stopSession(sessionIDOf(job, job.step.run - 1))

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
  if (!(yield* owner.current).isSetUp) {
    if (terms.furnish) yield* terms.furnish
    if (terms.setup) yield* setUp(owner, terms.setup)
    if (terms.furnish ?? terms.setup) yield* owner.record({ _tag: "SetUp" })
  }
  return baseline
})

const advance = (owner: Owner, event: JobEvent) =>
  Effect.andThen(owner.record(event), owner.current)

/** Merges, brings in submodules and LFS content, and gives what the work is to be compared with. */
const completeFiles = Effect.fnUntraced(function* <E, R>(
  owner: Owner,
  { review, base, remote }: WorktreeTerms<E, R>,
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

const setUp = Effect.fnUntraced(function* (owner: Owner, { command, directory, shellOf }: Setup) {
  const workspace = yield* Workspace
  const result = yield* workspace
    .recordOutput(directory)
    .pipe(
      Effect.andThen(workspace.run(directory, command, SETUP_TIMEOUT, shellOf)),
      Effect.scoped,
      (running) => unlessOvertaken(owner, running),
    )
  if (result.exitCode === 0) return
  const message = `The setup command failed.\n${describeCheck(result)}`
  return yield* new JobError({ reason: "setup-failed", message })
})

const EACH_SECOND = Schedule.spaced(SECOND)

/** A stop does not wait for a long command. */
export const unlessOvertaken = <A, E, R>(owner: Owner, running: Effect.Effect<A, E, R>) =>
  Effect.raceFirst(running, Effect.andThen(Effect.repeat(owner.current, EACH_SECOND), Effect.never))

const FIND_MARKERS = `! ${shellCommand(["grep", "-sHn", "-e", "^<<<<<<< ", "--"])}`

export const isMarkerCheck = (check: string): boolean => check.startsWith(FIND_MARKERS)

/** Markers that a worker leaves alone are in no diff, so a check has to find them. */
const noMarkers = ({ step, worktree }: Job, directory: string): ReadonlyArray<string> => {
  const up = directory.slice(worktree.length).replace(/[\\/][^\\/]+/g, "../")
  const paths = step.conflicts.map((path) => up + path)
  return paths.length === 0 ? [] : [`${FIND_MARKERS} ${shellCommand(paths)} | grep .`]
}

/** The second half of starting a step: opens its session, and starts its goal there. */
export const launch = Effect.fn("launch")(function* (owner: Owner, terms: GoalTerms) {
  const { session, request, adjust = (goal) => goal } = terms
  const agents = yield* Agents
  const job = yield* owner.current
  const sessionID = sessionIDOf(job)

  yield* owner.record({ _tag: "SessionOpened", sessionID })
  yield* agents.equip(terms.home)
  yield* agents.openWorker({ ...session, id: sessionID })
  yield* requireGuards(job)

  const draft = yield* draftGoal(sessionID, request, terms.files)
  yield* owner.current
  const goal = adjust({
    ...draft.goal,
    id: goalIDOf(job),
    directory: session.directory,
    parent: { ...terms.parent, id: job.id },
    checks: [...request.checks, ...noMarkers(job, session.directory)],
    baseline: terms.baseline,
    // Nobody is at a job's session to resume it.
    timing: { ...draft.goal.timing, resumeWithinMinutes: Number.MAX_SAFE_INTEGER },
  })
  yield* startGoal({ ...draft, goal }, "person")
})
