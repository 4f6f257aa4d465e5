import { Clock, Effect } from "effect"
import { type GoalID, isEnded } from "../../domain/goal/Goal.ts"
import { DAY } from "../../domain/time.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Settings } from "../../services/Settings.ts"
import { Database } from "../../services/store/Database.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"

const needsSnapshots = Effect.fnUntraced(function* (id: GoalID, directory?: string) {
  const goalStore = yield* GoalStore
  const workspace = yield* Workspace
  const { isAlive } = yield* Scheduler
  const { keepDays } = yield* Settings
  // In this order, since a start turns into a row at any moment.
  const starter = yield* goalStore.starterOf(id)
  if (starter !== undefined && (yield* isAlive(starter))) return true
  const goal = yield* goalStore.get(id)
  // A row that does not decode may yet be mended.
  if (goal === undefined) return yield* goalStore.exists(id)
  if (!isEnded(goal)) return true
  // Its work is its parent's to keep.
  if (goal.parent !== null) return false
  if (directory !== undefined && goal.directory !== directory) return true
  const marked = yield* Effect.orElseSucceed(workspace.markedWork(goal), () => undefined)
  const lastUsed = Math.max(goal.updatedAt, marked?.undoneAt ?? 0)
  return (yield* Clock.currentTimeMillis) < lastUsed + keepDays * DAY
})

/**
 * Removes what was recorded for a goal, unless it may still be judged, restored or undone. With a
 * `directory`, the goals that people set in other projects stay.
 */
export const discardIfDue = Effect.fnUntraced(function* (id: GoalID, directory?: string) {
  const workspace = yield* Workspace
  const journal = yield* Journal
  const goalStore = yield* GoalStore
  if (yield* needsSnapshots(id, directory)) return
  yield* workspace.discard({ id, directory: "" })
  yield* journal.trim(id)
  yield* goalStore.endStart(id)
})

/** Removes the snapshots of starts that were cut short, and of one project's old goals or all. */
export const sweepSnapshots = Effect.fnUntraced(function* (directory: string | undefined) {
  const workspace = yield* Workspace
  const database = yield* Database
  // The folder is shared with hosts that keep their goals in the real database.
  if (!database.isDurable) return
  for (const id of (yield* workspace.recorded) as ReadonlyArray<GoalID>) {
    yield* discardIfDue(id, directory)
  }
})
