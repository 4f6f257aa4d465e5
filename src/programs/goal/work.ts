// What a goal has changed. For one made in place it is marked whenever the goal stops, so that what
// the person edits or pulls afterwards is never taken for the goal's work.
import { Effect } from "effect"
import { type Goal, isEnded, isRunning } from "../../domain/goal/Goal.ts"
import type { GoalChange } from "../../domain/goal/GoalEvent.ts"
import { refusal } from "../../domain/Refusal.ts"
import { Journal } from "../../services/store/goals.ts"
import { type Span, Workspace } from "../../services/Workspace.ts"

export const currentTree = (goal: Goal) =>
  Workspace.use((workspace) =>
    goal.baseline === null ? Effect.succeed(null) : workspace.snapshot(goal),
  )

/** The goal's own work, up to some snapshot. */
export interface Work extends Span {
  /** The commits from upstream that `from` has taken in since the goal began. */
  readonly upstream: ReadonlyArray<string>
}

export const workUpTo = Effect.fnUntraced(function* (goal: Goal, to: string | null) {
  if (goal.baseline === null || to === null) return undefined
  const workspace = yield* Workspace
  const { tree, commits } = yield* workspace.upstream(goal, goal.baseline)
  return { from: tree, to, upstream: commits } satisfies Work
})

/** The mark from when the goal last stopped, unless it has run since. */
export const markedWork = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  const marked = isRunning(goal) ? undefined : yield* workspace.markedWork(goal)
  return marked?.turn === goal.turn.sequence ? marked : undefined
})

/** After somebody else's switch of branch, the files say nothing of the goal. */
const isOnItsBranch = Effect.fnUntraced(function* ({ branch, directory }: Goal) {
  const name = yield* Workspace.use((workspace) => workspace.branch(directory))
  return branch === null || name === null || branch.workerMaySwitch || branch.name === name
})

const lastClaimedTree = Effect.fnUntraced(function* (goal: Goal) {
  const reviews = yield* Journal.use((journal) => journal.reviews(goal.id))
  return reviews.findLast(({ tree }) => tree !== null)?.tree ?? null
})

const mark = Effect.fnUntraced(function* (goal: Goal, tree: string | null) {
  const workspace = yield* Workspace
  const work = yield* workUpTo(goal, tree)
  if (work === undefined) return undefined
  const marked = { turn: goal.turn.sequence, from: work.from, to: work.to }
  yield* workspace.markWork(goal, marked)
  return marked
})

/** Marks the work of a goal whose state has just changed, if it has stopped. */
export const markIfStopped = Effect.fnUntraced(function* ({ before, after }: GoalChange) {
  if (isRunning(after) || after.baseline === null || after.parent !== null) return
  if (after.status === "complete") {
    yield* mark(after, yield* lastClaimedTree(after))
    return
  }
  const hadStopped = !isRunning(before) && (yield* markedWork(after)) !== undefined
  if (!hadStopped && (yield* isOnItsBranch(after))) yield* mark(after, yield* currentTree(after))
})

/** The two trees between which the goal's work lies. */
export const workOf = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  if (goal.startedAt === null) return yield* refusal("This goal has not started.")
  if (goal.baseline === null) {
    return yield* refusal(
      "This goal is outside a git repository, so its changes were not recorded.",
    )
  }
  const marked = yield* markedWork(goal)
  if (marked !== undefined) return marked
  if (isEnded(goal) && !(yield* workspace.recorded).includes(goal.id)) {
    return yield* refusal(
      "This goal's snapshots are gone. They are kept for keepDays, and earlier releases kept none.",
    )
  }
  if (!isEnded(goal) && !(yield* isOnItsBranch(goal))) {
    return yield* refusal("The checkout is not on this goal's branch. Switch back first.")
  }
  // A goal that has stopped has no mark only if a crash or a switch of branch came in between.
  const tree = yield* isEnded(goal) ? lastClaimedTree(goal) : currentTree(goal)
  const work = yield* isRunning(goal) ? workUpTo(goal, tree) : mark(goal, tree)
  return work ?? (yield* refusal("The files at this goal's end were not recorded."))
})
