import { Clock, Context, Effect } from "effect"
import type { Task } from "../../domain/bot/Task.ts"
import type { HolderEvent, PersonEvent, TaskEvent, WorkEvent } from "../../domain/bot/TaskEvent.ts"
import { transition } from "../../domain/bot/transition.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import type { GoalChange } from "../../domain/goal/GoalEvent.ts"
import { taskNotice } from "../../domain/notice.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically, StoreError } from "../../services/store/Database.ts"
import { TaskStore } from "../../services/store/tasks.ts"
import { react } from "../goal/ledger.ts"
import { Overtaken, type Owner } from "../job/owner.ts"
import { goalOf } from "../job/step.ts"
import { logged } from "../logged.ts"
import { jobLoop } from "../loops.ts"
import { notifyAbout, trackTask } from "../questions/ledger.ts"

type Known = Pick<Task, "id" | "lease">
type Change = { readonly before: Task; readonly after: Task }

const takenOver = ({ id }: Known): StoreError =>
  new StoreError({ message: `Task ${id} has passed to another machine.` })

export const unreadable = (id: string): StoreError =>
  new StoreError({ message: `The row of task ${id} is unreadable.` })

/** What the transaction under way has written so far. */
const Written = Context.Reference<Array<Change> | undefined>("opencode-steward/Written", {
  defaultValue: () => undefined,
})

/** A transaction of the tasks. It may be tried again, so its changes are told once it is committed. */
export const inTransaction = Effect.fnUntraced(function* <A, E, R>(body: Effect.Effect<A, E, R>) {
  const taskStore = yield* TaskStore
  if ((yield* Written) !== undefined) return yield* taskStore.transaction(body)
  let written: Array<Change> = []
  const result = yield* taskStore.transaction(
    Effect.suspend(() => Effect.provideService(body, Written, (written = []))),
  )
  yield* Effect.forEach(written, announce)
  return result
})

/** Fails if the task has been taken from a machine since it was read. */
const lock = Effect.fnUntraced(function* (known: Known) {
  const task = yield* TaskStore.use((tasks) => tasks.lock(known.id))
  if (task === undefined) return yield* unreadable(known.id)
  return task.lease === known.lease ? task : yield* takenOver(known)
})

/** The one place where a task is changed. Gives it as it then is. */
const commit = Effect.fnUntraced(function* (known: Known, event: TaskEvent) {
  const taskStore = yield* TaskStore
  const before = yield* lock(known)
  const after = transition(before, event, yield* Clock.currentTimeMillis)
  if (after.revision === before.revision) return before
  yield* taskStore.update(before, after)
  const written = yield* Written
  written?.push({ before, after })
  return after
}, inTransaction)

const announce = Effect.fnUntraced(function* ({ before, after }: Change) {
  const notifier = yield* Notifier
  const scheduler = yield* Scheduler
  const taskStore = yield* TaskStore
  const sessions = yield* Sessions
  // Another machine's checkout and sessions mean nothing here.
  const isHere = after.machine === taskStore.machine
  const directory = isHere ? after.directory : sessions.directory
  if (after.phase !== before.phase) {
    yield* Effect.annotateLogs(Effect.logInfo(`The task is ${after.phase}`), "task", after.key)
  }
  yield* scheduler.poke(jobLoop(directory))
  yield* notifier.botChanged(directory)
  if (after.epoch !== before.epoch) yield* logged("Listing a question")(trackTask(after, directory))
  const notice = taskNotice(before, after)
  if (notice === undefined) return
  yield* notifyAbout(after.id, isHere ? notice : { ...notice, directory, sessionID: null })
})

/** Records an event on a task, whoever holds it. */
export const inform = (known: Known, event: PersonEvent | HolderEvent) => commit(known, event)

const requireOwn = (task: Task) =>
  TaskStore.use((tasks) => (task.machine === tasks.machine ? Effect.void : takenOver(task)))

/** Records an event on a task that this machine holds. */
export const dispatch = (task: Task, event: TaskEvent) =>
  Effect.andThen(requireOwn(task), commit(task, event))

/** Records what a piece of work came to, unless the task has moved on since that began. */
export const advance = (task: Task, event: WorkEvent | PersonEvent) =>
  dispatch(task, { ...event, epoch: task.epoch })

/** The last look before a write to the forge, which has no fencing of its own. */
export const requireHeld = (task: Task) => Effect.andThen(requireOwn(task), lock(task))

/** The task as it is now, unless it has moved on. */
export const requireCurrent = Effect.fnUntraced(function* ({ id, epoch }: Task) {
  const task = yield* TaskStore.use((tasks) => tasks.lock(id))
  return task?.epoch === epoch ? task : yield* new Overtaken()
})

/** The task as its job's owner. The job is written with the task, and so under the same lease. */
export const asOwner = (task: Task): Owner => ({
  job: task.job,
  current: Effect.map(requireCurrent(task), ({ job }) => job),
  record: (change) =>
    Effect.asVoid(dispatch(task, { _tag: "JobChanged", change, startedIn: task.epoch })),
})

interface JointChange<E, R> {
  readonly when: (task: Task, goal: Goal) => boolean
  readonly task: WorkEvent
  readonly goal: (goal: Goal) => Effect.Effect<GoalChange, E, R>
}

/**
 * Changes a task and its step's goal as one write, acts on that, and gives the goal's change if
 * there was one. In a fleet the goal is committed first, so a second try leaves it alone.
 */
export const dispatchWithGoal = Effect.fnUntraced(function* <E, R>(
  known: Task,
  change: JointChange<E, R>,
) {
  const taskStore = yield* TaskStore
  let committed: GoalChange | undefined
  const writeGoal = (goal: Goal) =>
    atomically(change.goal(goal)).pipe(
      Effect.map((done) => (committed = done)),
      Effect.uninterruptible,
    )
  yield* inTransaction(
    Effect.gen(function* () {
      const task = yield* taskStore.lock(known.id)
      if (task === undefined) return
      const goal = committed?.before ?? (yield* goalOf(task.job))
      if (goal === undefined || !change.when(task, goal)) return
      yield* dispatch(known, change.task)
      if (committed === undefined) yield* writeGoal(goal)
    }),
  )
  if (committed !== undefined) yield* react(committed)
  return committed
})
