import { Effect } from "effect"
import { type Goal, isEnded } from "../../domain/goal/Goal.ts"
import { goalIDOf, type Job, sessionIDOf } from "../../domain/job/Job.ts"
import type { Review } from "../../domain/review/Review.ts"
import { Agents } from "../../services/Agents.ts"
import { Sessions } from "../../services/Sessions.ts"
import { WakeStore } from "../../services/store/alarms.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import type { NewCommit, Remote, Reviewed, Worktree } from "../../services/Worktrees.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { commit, react } from "../goal/ledger.ts"
import { JobError, type Owner } from "./owner.ts"

// What can be done with a step once it has started: go on with it, end it, or commit it.

export const worktreeOf = ({ checkout, worktree, branch }: Job): Worktree => ({
  directory: checkout,
  path: worktree,
  branch,
})

/** For what reads the files, and must not take the output of `setup` and checks for work. */
export const worktreeWithOutput = Effect.fnUntraced(function* (job: Job) {
  const workspace = yield* Workspace
  // A worktree that was deleted has none.
  const output = yield* Effect.orElseSucceed(workspace.output(job.worktree), () => [])
  return { ...worktreeOf(job), output } satisfies Worktree
})

export const goalOf = (job: Job) => GoalStore.use((goals) => goals.get(goalIDOf(job)))

/** The job's goals that ran on this machine, oldest first. */
export const goalsOf = Effect.fnUntraced(function* (job: Job) {
  const found = []
  for (let run = 1; run <= job.step.run; run++) {
    const goal = yield* goalOf({ ...job, step: { ...job.step, run } })
    if (goal !== undefined) found.push({ run, goal })
  }
  return found
})

export const stopSession = (sessionID: string) =>
  Sessions.use(({ stop }) => Effect.ignore(stop(sessionID)))

/** Loads the step's worktree in the host, which its goal needs in order to go on after a restart. */
export const requireGuards = Effect.fnUntraced(function* (job: Job) {
  const agents = yield* Agents
  if (yield* agents.isGuarded(sessionIDOf(job))) return
  return yield* new JobError({
    reason: "unguarded",
    message:
      "Steward is not loaded in the worktree, so the work would run unguarded. See whether the repository's own OpenCode config turns it off.",
  })
})

/** Finds out what is left of a step that has waited. One that is `lost` has to be started again. */
export const recoverStep = Effect.fnUntraced(function* ({ job, record }: Owner) {
  const worktrees = yield* Worktrees
  const goal = yield* goalOf(job)
  if (goal?.status === "complete") return "approved"
  const wasDeleted = job.head !== null && (yield* worktrees.ensure(worktreeOf(job), job.head))
  if (goal !== undefined && !isEnded(goal) && !wasDeleted) return "waiting"
  yield* endStep(job)
  if (wasDeleted) yield* record({ _tag: "WorktreeMade" })
  return "lost"
})

/** Records that a waiting goal goes on. The reply is stored once for each `occasion`. */
export const continueGoal = Effect.fnUntraced(function* (goal: Goal, job: Job, occasion: number) {
  const journal = yield* Journal
  const wakeStore = yield* WakeStore
  const { reply } = job.step
  if (reply === null) return yield* commit(goal.id, { _tag: "Resumed", reviewer: goal.reviewer })
  // With the job in another database, a crash can lose its change and keep this one.
  if (yield* journal.markSeen(goal.id, `reply ${occasion}`)) {
    yield* journal.addNote(goal.id, { text: reply, files: [] })
  }
  yield* wakeStore.resetCount(goal.sessionID)
  return yield* commit(goal.id, { _tag: "Replied" })
})

/** Ends a step's goal and whatever its session is doing. The files stay. */
export const endGoal = Effect.fnUntraced(function* (goal: Goal) {
  const sessions = yield* Sessions
  const change = yield* commit(goal.id, { _tag: "Cleared" })
  // Before anything slow, since a cleared goal no longer brakes the session.
  yield* Effect.ignore(sessions.stop(goal.sessionID), { log: true })
  yield* react(change)
})

export const endStep = Effect.fnUntraced(function* (job: Job) {
  const goal = yield* goalOf(job)
  if (goal !== undefined && !isEnded(goal)) yield* endGoal(goal)
})

export interface Approval extends Reviewed {
  readonly goal: Goal
  readonly review: Review
}

export const approvalOf = Effect.fnUntraced(function* (job: Job) {
  const journal = yield* Journal
  const goal = yield* goalOf(job)
  const review = goal && (yield* journal.reviews(goal.id)).at(-1)
  const isApproved = goal?.status === "complete" && review?.outcome === "approved"
  if (!isApproved || review.tree === null || job.head === null) {
    const message = "The approval's record is unreadable."
    return yield* new JobError({ reason: "no-approval", message })
  }
  const { merging } = job.step
  const parents: Reviewed["parents"] = merging === null ? [job.head] : [job.head, merging]
  return { goal, review, tree: review.tree, parents } satisfies Approval
})

export const changesNothing = ({ tree, goal, parents }: Approval): boolean =>
  tree === goal.baseline && parents.length === 1

/** The approved files as the person's git would store them, and those that are left out. */
export const filesToCommit = Effect.fnUntraced(function* (
  job: Job,
  { tree, parents }: Reviewed,
  remote: Remote,
  baseTip: string | undefined,
) {
  const { forkPoint, treeToCommit } = yield* Worktrees
  const { output } = yield* worktreeWithOutput(job)
  if (treeToCommit === undefined) return { tree, inSubmodules: [], output }
  const base = baseTip && (yield* forkPoint(job.checkout, baseTip, parents[0]))
  return { ...(yield* treeToCommit(worktreeOf(job), remote, { tree, parents, base })), output }
})

/** Writes the step's one commit, unless it has. No branch moves until `settleStep`. */
export const commitStep = Effect.fnUntraced(function* (
  { job, record }: Owner,
  { parents, review }: Reviewed & { readonly review: Pick<Review, "at"> },
  terms: Omit<NewCommit, "parents" | "at">,
) {
  const worktrees = yield* Worktrees
  if (job.step.commit !== null) return job.step.commit
  const id = yield* worktrees.commit(job.checkout, { ...terms, parents, at: review.at })
  yield* record({ _tag: "Committed", commit: id })
  return id
})

export const settleStep = Effect.fnUntraced(function* ({ job, record }: Owner, id: string) {
  const worktrees = yield* Worktrees
  yield* Effect.ignore(worktrees.settle(worktreeOf(job), id), { log: true })
  yield* record({ _tag: "Settled", commit: id })
})

/** Leaves a worktree that holds anything beyond the job's last commit. */
export const removeWorktree = Effect.fnUntraced(function* (job: Job) {
  const worktrees = yield* Worktrees
  if (job.head !== null) yield* worktrees.removeIfClean(yield* worktreeWithOutput(job), job.head)
})
