// Goals as the command line steers them: by their id, from outside their session.
import { Effect } from "effect"
import { stateLine } from "../../domain/goal/describe.ts"
import { type Goal, isEnded } from "../../domain/goal/Goal.ts"
import { refusal } from "../../domain/Refusal.ts"
import { preview } from "../../domain/text.ts"
import { Sessions } from "../../services/Sessions.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { dropQueued, runGoalCommand } from "./commands.ts"
import { steering } from "./start.ts"
import { commandFor, undoGoal } from "./undo.ts"

/** With several it would be a guess which is meant, and a wrong one stops somebody's work. */
export const onlyUnfinishedGoal = Effect.fnUntraced(function* (action: string) {
  const { host, directory } = yield* Sessions
  const goalStore = yield* GoalStore
  const unfinished = yield* goalStore.recent(host, directory, Number.MAX_SAFE_INTEGER)
  const started = unfinished.filter(({ status }) => status !== "queued")
  const [goal, another] = started
  if (goal === undefined) return yield* refusal(`There is no unfinished goal to ${action}.`)
  if (another === undefined) return goal
  const choices = started.map((it) => `${commandFor(action, it)}  # ${preview(it.objective, 50)}`)
  return yield* refusal(["More than one goal is unfinished here. Name one:", ...choices].join("\n"))
})

/** Does what `/goal <action>` does in the goal's session. Gives the goal, and a message about it. */
export const steerGoal = Effect.fnUntraced(function* (
  goal: Goal,
  action: "pause" | "resume" | "clear" | "undo",
) {
  const { host, directory } = yield* Sessions
  const goalStore = yield* GoalStore
  if (goal.host !== host) return yield* refusal("That goal belongs to another OpenCode.")
  if (goal.directory !== directory) return yield* refusal(`That goal belongs to ${goal.directory}.`)
  if (action === "undo") return { goal, message: yield* undoGoal(goal, commandFor(action, goal)) }
  // The command would reach whichever goal the session has now.
  const isQueued = goal.status === "queued"
  if (isEnded(goal) || (isQueued && action !== "clear")) {
    return yield* refusal(`That goal is ${goal.status}, so there is nothing to ${action}.`)
  }
  if (isQueued) yield* steering(goal.sessionID, dropQueued(goal))
  else yield* runGoalCommand(goal.sessionID, { _tag: action }, [])
  const after = (yield* goalStore.get(goal.id)) ?? goal
  return { goal: after, message: stateLine(after) }
})
