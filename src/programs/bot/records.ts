import { Clock, Effect } from "effect"
import { type BotState, charged, newBotState } from "../../domain/bot/BotState.ts"
import type { Task } from "../../domain/bot/Task.ts"
import type { Spend } from "../../domain/budget.ts"
import { taskNotice } from "../../domain/notice.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Store, StoreError } from "../../services/Store.ts"
import { taskLoop } from "../loops.ts"

export type TaskChange = (task: Task, now: number) => Task

/** Changes a task as it stands now, and gives it as it then is. May run inside a transaction. */
export const updateTask = Effect.fnUntraced(function* (id: string, change: TaskChange) {
  const store = yield* Store
  const scheduler = yield* Scheduler
  return yield* store.transaction(
    Effect.gen(function* () {
      const before = yield* store.tasks.get(id)
      if (before === undefined) {
        return yield* new StoreError({ message: `The row of task ${id} is unreadable.` })
      }
      const now = yield* Clock.currentTimeMillis
      const changed = change(before, now)
      if (changed === before) return before
      const after = { ...changed, revision: before.revision + 1, updatedAt: now }
      yield* store.tasks.update(before, after)
      if (after.phase !== before.phase) yield* Effect.logInfo(`task ${after.key}: ${after.phase}`)
      yield* scheduler.poke(taskLoop(after.directory))
      yield* announce(before, after)
      return after
    }),
  )
})

const announce = Effect.fnUntraced(function* (before: Task, after: Task) {
  const notifier = yield* Notifier
  const notice = taskNotice(before, after)
  yield* notifier.changed
  if (notice !== undefined) yield* notifier.notify(notice)
})

/** Records what a step came to, unless the task has moved on since the step began. */
export const advance = (task: Task, change: TaskChange) =>
  updateTask(task.id, (row, now) => (row.epoch === task.epoch ? change(row, now) : row))

export const isOvertaken = (task: Task) =>
  Store.use(({ tasks }) => Effect.map(tasks.get(task.id), (row) => row?.epoch !== task.epoch))

export const updateBot = Effect.fnUntraced(function* (
  directory: string,
  change: (state: BotState, now: number) => BotState,
) {
  const store = yield* Store
  const { owner } = yield* Scheduler
  return yield* store.transaction(
    Effect.gen(function* () {
      const stored = yield* store.bots.get(directory)
      const before = stored ?? newBotState(directory, owner)
      if (stored === undefined) yield* store.bots.insert(before)
      const changed = change(before, yield* Clock.currentTimeMillis)
      if (changed === before) return before
      const after = { ...changed, revision: before.revision + 1 }
      yield* store.bots.update(before, after)
      yield* Notifier.use((notifier) => notifier.changed)
      return after
    }),
  )
})

/** Counts a model request against the bot's daily budget. */
export const chargeBot = (directory: string, spend: Spend) =>
  Effect.andThen(
    updateBot(directory, (state, now) => charged(state, spend, now)),
    Scheduler.use((scheduler) => scheduler.poke(taskLoop(directory))),
  )
