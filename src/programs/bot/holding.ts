import { Effect } from "effect"
import { release } from "../../domain/bot/fleet.ts"
import { holds } from "../../domain/bot/Seat.ts"
import { goalIDOf, type Task } from "../../domain/bot/Task.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import { Project } from "../../services/Project.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { commit, react } from "../goal/ledger.ts"
import { Bot } from "./Bot.ts"
import { informTask } from "./records.ts"

/** The change that makes a task this bot's. */
export const claimed = Effect.gen(function* () {
  const { seat } = yield* Bot
  const home = (yield* Worktrees).homeOf(seat.directory)
  return (task: Task): Task => ({
    ...task,
    ...seat,
    worktree: `${home}/${task.branch.replace(/^.*\//, "")}`,
  })
})

/** Takes on the tasks of a checkout that was moved, or no longer has a bot. */
export const adoptStrays = Effect.gen(function* () {
  const { seat } = yield* Bot
  const project = yield* Project
  const store = yield* Store
  const claim = yield* claimed
  for (const task of yield* store.tasks.live(seat.forgeKey)) {
    if (task.directory === seat.directory) continue
    if ((yield* project.configText(task.directory)) !== undefined) continue
    yield* informTask(task, (row) => claim(release(row)))
    yield* Effect.forEach(yield* store.goals.ofTasks(task.host, task.directory), (goal) =>
      goal.task?.id === task.id ? endGoal(goal) : Effect.void,
    )
  }
})

/** Ends a round's goal and whatever its session is doing. The files stay. */
export const endGoal = Effect.fnUntraced(function* (goal: Goal) {
  const sessions = yield* Sessions
  const store = yield* Store
  const change = yield* store.transaction(commit(goal.id, { _tag: "Cleared" }))
  // Before anything slow, since a cleared goal no longer brakes the session.
  yield* Effect.ignore(sessions.stop(goal.sessionID), { log: true })
  yield* react(change)
})

/** Ends the goals of runs that were taken from this machine while it was silent. */
export const dropLostRuns = Effect.gen(function* () {
  const { seat } = yield* Bot
  const store = yield* Store
  for (const goal of yield* store.goals.ofTasks(seat.host, seat.directory)) {
    const task = yield* store.tasks.get(goal.task?.id ?? "")
    const isLost =
      task?.forgeKey === seat.forgeKey && !(holds(seat, task) && goalIDOf(task) === goal.id)
    if (isLost) yield* endGoal(goal)
  }
})
