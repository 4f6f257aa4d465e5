import { Effect } from "effect"
import { goalIDOf, type Task } from "../../domain/bot/Task.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import type { GoalChange } from "../../domain/goal/GoalEvent.ts"
import { Store } from "../../services/Store.ts"
import { react } from "../goal/ledger.ts"
import { inTransaction, type TaskChange, updateTask } from "./records.ts"

interface RunChange<E, R> {
  readonly when: (task: Task, goal: Goal) => boolean
  readonly task: TaskChange
  readonly goal: (goal: Goal) => Effect.Effect<GoalChange, E, R>
}

/**
 * Changes a task and its run's goal as one write, acts on that, and gives the goal's change if
 * there was one. In a fleet the goal is committed first, so a second try leaves it alone.
 */
export const updateRun = Effect.fnUntraced(function* <E, R>(known: Task, change: RunChange<E, R>) {
  const store = yield* Store
  let committed: GoalChange | undefined
  const writeGoal = (goal: Goal) =>
    store.transaction(change.goal(goal)).pipe(
      Effect.map((done) => (committed = done)),
      Effect.uninterruptible,
    )
  yield* inTransaction(
    Effect.gen(function* () {
      const task = yield* store.tasks.lock(known.id)
      if (task === undefined) return
      const goal = committed?.before ?? (yield* store.goals.get(goalIDOf(task)))
      if (goal === undefined || !change.when(task, goal)) return
      yield* updateTask(known, change.task)
      if (committed === undefined) yield* writeGoal(goal)
    }),
  )
  if (committed !== undefined) yield* react(committed)
  return committed
})
