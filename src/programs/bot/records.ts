import { Clock, Context, Effect } from "effect"
import { type BotState, charged, newBotState } from "../../domain/bot/BotState.ts"
import type { Task } from "../../domain/bot/Task.ts"
import type { Spend } from "../../domain/budget.ts"
import { taskNotice } from "../../domain/notice.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store, StoreError } from "../../services/Store.ts"
import { taskLoop } from "../loops.ts"

export type TaskChange = (task: Task, now: number) => Task

type Known = Pick<Task, "id" | "tenure">

const takenOver = ({ id }: Known): StoreError =>
  new StoreError({ message: `Task ${id} has passed to another machine.` })

type Write = { readonly before: Task; readonly after: Task }

/** What the transaction under way has written so far. */
const Written = Context.Reference<Array<Write> | undefined>("opencode-steward/Written", {
  defaultValue: () => undefined,
})

/** A transaction of the tasks. It may be tried again, so its changes are told once it is committed. */
export const inTransaction = Effect.fnUntraced(function* <A, E, R>(body: Effect.Effect<A, E, R>) {
  const { tasks } = yield* Store
  if ((yield* Written) !== undefined) return yield* tasks.transaction(body)
  let written: Array<Write> = []
  const result = yield* tasks.transaction(
    Effect.suspend(() => Effect.provideService(body, Written, (written = []))),
  )
  yield* Effect.forEach(written, announce)
  return result
})

/**
 * Changes a task as it stands now, whoever holds it, and gives it as it then is. Fails if it has
 * been taken from a machine since it was read. May run inside `inTransaction`.
 */
export const informTask = Effect.fnUntraced(function* (known: Known, change: TaskChange) {
  const store = yield* Store
  return yield* inTransaction(
    Effect.gen(function* () {
      const before = yield* store.tasks.lock(known.id)
      if (before === undefined) {
        return yield* new StoreError({ message: `The row of task ${known.id} is unreadable.` })
      }
      if (before.tenure !== known.tenure) return yield* takenOver(known)
      const now = yield* Clock.currentTimeMillis
      const changed = change(before, now)
      if (changed === before) return before
      const after = { ...changed, revision: before.revision + 1, updatedAt: now }
      yield* store.tasks.update(before, after)
      const written = yield* Written
      written?.push({ before, after })
      return after
    }),
  )
})

const announce = Effect.fnUntraced(function* ({ before, after }: Write) {
  const notifier = yield* Notifier
  const scheduler = yield* Scheduler
  const { tasks } = yield* Store
  const sessions = yield* Sessions
  // Another machine's checkout and sessions mean nothing here.
  const isHere = after.machine === tasks.machine
  const directory = isHere ? after.directory : sessions.directory
  if (after.phase !== before.phase) yield* Effect.logInfo(`task ${after.key}: ${after.phase}`)
  yield* scheduler.poke(taskLoop(directory))
  yield* notifier.botChanged(directory)
  const notice = taskNotice(before, after)
  if (notice === undefined) return
  yield* notifier.notify(isHere ? notice : { ...notice, directory, sessionID: null })
})

/** Changes a task that this machine holds. */
export const updateTask = Effect.fnUntraced(function* (task: Task, change: TaskChange) {
  const { tasks } = yield* Store
  return yield* task.machine === tasks.machine ? informTask(task, change) : takenOver(task)
})

/** The last look before a write to the forge, which has no fencing of its own. */
export const requireHeld = (task: Task) => updateTask(task, (row) => row)

/** Fails at once where `use` would wait for a fleet's database. */
export const withoutWaiting = Effect.fnUntraced(function* <A, E, R>(use: Effect.Effect<A, E, R>) {
  const { fleet } = yield* Store
  return yield* fleet === undefined ? use : Effect.raceFirst(use, fleet.outage)
})

/** Records what a step came to, unless the task has moved on since the step began. */
export const advance = (task: Task, change: TaskChange) =>
  updateTask(task, (row, now) => (row.epoch === task.epoch ? change(row, now) : row))

export const isOvertaken = (task: Task) =>
  Store.use(({ tasks }) => Effect.map(tasks.lock(task.id), (row) => row?.epoch !== task.epoch))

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
      yield* Notifier.use((notifier) => notifier.botChanged(directory))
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
