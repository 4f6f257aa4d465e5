import { Effect } from "effect"
import { announcement } from "../../domain/goal/describe.ts"
import { type Goal, isRestorable } from "../../domain/goal/Goal.ts"
import { refusal } from "../../domain/Refusal.ts"
import { preview } from "../../domain/text.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { commit, react, stopWork } from "./ledger.ts"
import { checkoutWarnings } from "./start.ts"

/**
 * Brings back the session's last cleared or superseded goal, paused. An unfinished goal is
 * superseded by it, and so is the one that another restore brings back.
 */
export const restore = Effect.fn("restoreGoal")(function* (
  sessionID: string,
  unfinished: Goal | undefined,
) {
  const sessions = yield* Sessions
  const goalStore = yield* GoalStore
  const { owner } = yield* Scheduler

  const history = yield* goalStore.history(sessionID)
  if (history.some(({ parent }) => parent !== null)) {
    return yield* refusal("This is a session of the bot's. Use /bot to retry its task.")
  }
  const goal = history.findLast(isRestorable)
  if (goal === undefined) return yield* refusal("This session has no cleared or superseded goal.")
  yield* requireSnapshots(goal)

  const { superseded, restored } = yield* atomically(
    Effect.gen(function* () {
      const ending = unfinished && (yield* commit(unfinished.id, { _tag: "Superseded" }))
      const ordinal = yield* goalStore.nextOrdinal(sessionID)
      const change = yield* commit(goal.id, { _tag: "Restored", ordinal })
      yield* commit(goal.id, { _tag: "Adopted", owner, previousDied: false })
      return { superseded: ending, restored: change }
    }),
  )
  if (superseded?.before.governsSession) yield* stopWork(sessionID)
  if (superseded !== undefined) yield* react(superseded)
  const lines = [
    announcement("restored", restored.after),
    ...(unfinished === undefined
      ? []
      : [`It replaces: ${preview(unfinished.objective, 60)}\n/goal restore brings that one back.`]),
    ...(yield* checkoutWarnings(goal)),
  ]
  yield* sessions.showStatus(sessionID, lines.join("\n"))
  yield* react(restored)
})

/** A new baseline would hide the work so far from the reviewer, and any change to a protected file. */
const requireSnapshots = Effect.fnUntraced(function* (goal: Goal) {
  const { directory } = yield* Sessions
  const name = `"${preview(goal.objective, 60)}"`
  if (goal.directory !== directory) {
    return yield* refusal(
      `${name} belongs to ${goal.directory}. Move the session back there first.`,
    )
  }
  if (goal.baseline === null && goal.protect.length === 0) return
  if (yield* hasSnapshots(goal)) return
  return yield* refusal(
    `${name} cannot be restored: its snapshots are gone, so its work could not be compared with ` +
      "where it began. They are kept for keepDays, and earlier releases kept none. Nothing was " +
      "changed, and your files are as they were. Start it again with /goal <objective>.",
  )
})

const hasSnapshots = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  if (goal.baseline !== null) return yield* Effect.isSuccess(workspace.snapshot(goal))
  // Outside git, only the protected files are recorded.
  return (yield* workspace.recorded).includes(goal.id)
})
