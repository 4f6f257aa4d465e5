import { Clock, Effect, Schedule } from "effect"
import { isEnded, isRestorable } from "../../domain/goal/Goal.ts"
import { DAY } from "../../domain/time.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Settings } from "../../services/Settings.ts"
import { Database } from "../../services/store/Database.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { logged } from "../logged.ts"

const needsSnapshots = Effect.fnUntraced(function* (id: string) {
  const goalStore = yield* GoalStore
  const { isAlive } = yield* Scheduler
  const { keepDays } = yield* Settings
  // In this order, since a start turns into a row at any moment.
  const starter = yield* goalStore.starterOf(id)
  if (starter !== undefined && (yield* isAlive(starter))) return true
  const goal = yield* goalStore.get(id)
  // A row that does not decode may yet be mended.
  if (goal === undefined) return yield* goalStore.exists(id)
  if (!isEnded(goal)) return true
  return isRestorable(goal) && (yield* Clock.currentTimeMillis) < goal.updatedAt + keepDays * DAY
})

const sweep = Effect.gen(function* () {
  const workspace = yield* Workspace
  const database = yield* Database
  const journal = yield* Journal
  const goalStore = yield* GoalStore
  // The folder is shared with hosts that keep their goals in the real database.
  if (!database.isDurable) return
  for (const { id } of yield* workspace.recorded) {
    if (yield* needsSnapshots(id)) continue
    yield* workspace.discard({ id, directory: "" })
    yield* journal.trim(id)
    yield* goalStore.endStart(id)
  }
})

/** Removes the snapshots of starts that were cut short, and of goals that ended `keepDays` ago. */
export const sweepSnapshots = Effect.repeat(
  logged("Removing old snapshots")(sweep),
  Schedule.spaced("1 day"),
)
