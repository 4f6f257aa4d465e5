import { Effect } from "effect"
import { diffInSession, MAX_PATCH_CHARACTERS } from "../../domain/diff.ts"
import { type Goal, isRunning } from "../../domain/goal/Goal.ts"
import { describeUndone } from "../../domain/goal/undo.ts"
import { refusal } from "../../domain/Refusal.ts"
import { Workspace } from "../../services/Workspace.ts"
import { currentGoal } from "./ledger.ts"
import { steering } from "./start.ts"
import { markedWork, workOf } from "./work.ts"

const SHORT_ID_LENGTH = 8

export const NO_CHANGES = "The goal has changed no file."

/** The command line's way to do something to this very goal. */
export const commandFor = (action: string, { id }: Goal): string =>
  `opencode-steward goal ${action} ${id.slice(0, SHORT_ID_LENGTH)}`

/** What the goal changed, as a patch that opens with a list of its files. */
export const patchOf = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  return yield* workspace.patch(goal, yield* workOf(goal), MAX_PATCH_CHARACTERS)
})

/** Takes the goal's work back, or puts it back after that. Gives what the person is told. */
export const undoGoal = Effect.fn("undoGoal")(
  function* (goal: Goal, again: string) {
    const workspace = yield* Workspace
    if (goal.parent !== null) {
      return yield* refusal(
        "This goal works in a worktree, and has changed nothing in your checkout.",
      )
    }
    const current = yield* currentGoal(goal.sessionID)
    if (current !== undefined && isRunning(current)) {
      return yield* refusal(
        "Nothing was changed, since a goal is at work. Pause or clear it first.",
      )
    }
    const { from, to } = yield* workOf(goal)
    if (from === to) return NO_CHANGES
    return describeUndone(yield* workspace.undo(goal, goal.baseline ?? from), again)
  },
  (undoing, { sessionID }) => steering(sessionID, undoing),
)

const requireGoal = Effect.fnUntraced(function* (sessionID: string) {
  return (yield* currentGoal(sessionID)) ?? (yield* refusal("This session has no goal."))
})

/** `/goal diff` */
export const showDiff = Effect.fnUntraced(function* (sessionID: string) {
  const goal = yield* requireGoal(sessionID)
  const patch = yield* patchOf(goal)
  if (patch === "") return NO_CHANGES
  const note = (yield* markedWork(goal))?.isUndone
    ? "This was undone. /goal undo puts it back.\n"
    : ""
  return note + diffInSession(patch, commandFor("diff", goal))
})

/** `/goal undo` */
export const undoCurrent = (sessionID: string) =>
  Effect.flatMap(requireGoal(sessionID), (goal) => undoGoal(goal, "/goal undo"))
