import { Clock, Context, Effect, Latch, Layer, Ref, Schedule, type Scope } from "effect"
import { isOverBudget } from "../../domain/bot/BotState.ts"
import { beatInterval, hasRoom, isGone, scannerAmong } from "../../domain/bot/fleet.ts"
import { type Holder, type Holding, holds, type Task } from "../../domain/bot/Task.ts"
import { failed, type Finding, ok } from "../../domain/Finding.ts"
import { goalIDOf } from "../../domain/job/Job.ts"
import { type Refusal, refusal } from "../../domain/Refusal.ts"
import { count } from "../../domain/text.ts"
import { type MachineView, viewMachines } from "../../domain/views.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { type StoreError } from "../../services/store/Database.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { BotStore, type FleetStore, SharedStore, TaskStore } from "../../services/store/tasks.ts"
import { type Ticket, type Tickets, WorkQueue } from "../../services/WorkQueue.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { endGoal } from "../job/step.ts"
import { logged } from "../logged.ts"
import { keepTaking, scanLoop } from "../loops.ts"
import { Bot, type BotError, misconfigured } from "./Bot.ts"
import { inform, inTransaction, unreadable } from "./ledger.ts"

type Stored<A, E = never, R = never> = Effect.Effect<A, E | StoreError, R>
type Running = Effect.Services<typeof adoptStrays> | BotStore | WorkQueue | Scope.Scope

/** What a machine's scans and its heartbeat tell each other. */
export interface Scanning {
  readonly isScanner: Ref.Ref<boolean>
  readonly cannotScan: Ref.Ref<boolean>
}

/** All that differs between a machine that works alone and several that share their tasks. */
export class Fleet extends Context.Service<
  Fleet,
  {
    /** The machine that a new task goes to. With null, the first with a free slot takes it. */
    readonly firstHolder: (scanner: Holder) => string | null
    readonly scansFor: (scanner: Holder, task: Task) => boolean
    /** Fails at once where `use` would wait for a shared database. */
    readonly withoutWaiting: <A, E, R>(use: Effect.Effect<A, E, R>) => Stored<A, E, R>
    readonly list: (
      host: string,
      directory: string,
      hasBot: boolean,
    ) => Stored<{ tasks: ReadonlyArray<Task>; machines: ReadonlyArray<MachineView> }>
    readonly examine: (host: string, directory: string) => Effect.Effect<ReadonlyArray<Finding>>
    readonly moveIn: Stored<Effect.Success<FleetStore["moveIn"]>, Refusal>
    /** Fails, saying what to do, if this machine would get in the others' way. */
    readonly requireFit: (holder: Holder, login: string) => Stored<void, BotError>
    /** Takes up this machine's share of the tasks, for as long as the scope is open. */
    readonly join: Stored<Scanning, never, Running>
    /** Gives this machine's tasks back for good, since its process is about to end. */
    readonly leave: Stored<void, never, Effect.Services<typeof adoptStrays>>
    /** Ends the goals of tasks that were taken from this machine while it was silent. */
    readonly dropLostGoals: Stored<void, never, Running>
  }
>()("opencode-steward/Fleet") {
  static readonly layer: Layer.Layer<Fleet, never, TaskStore> = Layer.unwrap(
    Effect.zipWith(Effect.service(TaskStore), Effect.service(SharedStore), (tasks, shared) =>
      shared ? layerShared(tasks, shared) : layerAlone(tasks),
    ),
  )
}

const newScanning = (isScanner: boolean): Effect.Effect<Scanning> =>
  Effect.all({ isScanner: Ref.make(isScanner), cannotScan: Ref.make(false) })

const layerAlone = (tasks: TaskStore["Service"]): Layer.Layer<Fleet> =>
  Layer.succeed(Fleet, {
    firstHolder: ({ machine }) => machine,
    scansFor: holds,
    withoutWaiting: (use) => use,
    list: (host, directory) =>
      Effect.map(tasks.all(host, directory), (own) => ({ tasks: own, machines: [] })),
    examine: () => Effect.succeed([]),
    moveIn: refusal("OpenCode is running without STEWARD_DATABASE_URL. Set it, and restart."),
    requireFit: () => Effect.void,
    join: Effect.andThen(logged("Looking for stray tasks")(adoptStrays), newScanning(true)),
    leave: Effect.void,
    dropLostGoals: Effect.void,
  })

/** Takes on the tasks of a checkout that was moved, or no longer has a bot. */
const adoptStrays = Effect.gen(function* () {
  const { holder, directory } = yield* Bot
  const project = yield* Project
  const taskStore = yield* TaskStore
  const goalStore = yield* GoalStore
  const home = (yield* Worktrees).homeOf(directory)
  for (const task of yield* taskStore.live(holder.forgeKey)) {
    if (task.directory === directory) continue
    if ((yield* project.configText(task.directory)) !== undefined) continue
    yield* inform(task, { _tag: "Adopted", holder, home })
    for (const goal of yield* goalStore.withParent(task.host, task.directory)) {
      if (goal.parent?.id === task.id) yield* endGoal(goal)
    }
  }
})

const CORRECT_SETTINGS =
  "Start PostgreSQL, or correct the STEWARD_ variables in OpenCode's environment and restart it."
const MOVE_QUEUE = "Run `opencode-steward move-queue`."

const layerShared = (tasks: TaskStore["Service"], shared: FleetStore): Layer.Layer<Fleet> => {
  const withoutWaiting = Effect.raceFirst(shared.outage)
  const hasLeft = Latch.makeUnsafe()
  return Layer.succeed(Fleet, {
    firstHolder: () => null,
    scansFor: () => true,
    withoutWaiting,
    list: Effect.fnUntraced(function* (host, directory, hasBot) {
      // A project with no bot has no business with the shared database.
      if (!hasBot) return { tasks: [], machines: [] }
      const [all, machines] = yield* withoutWaiting(
        Effect.all([tasks.all(host, directory), shared.machines(host, directory)]),
      )
      const terms = { self: tasks.machine, takeover: shared.takeover }
      return { tasks: all, machines: viewMachines(machines, all, terms) }
    }),
    examine: (host, directory) =>
      Effect.andThen(shared.machines(host, directory), shared.unmoved(host, directory)).pipe(
        withoutWaiting,
        Effect.match({
          onFailure: ({ message }) => [failed("machines", message, CORRECT_SETTINGS)],
          onSuccess: (left) =>
            left === 0
              ? [ok("machines", "Their PostgreSQL database answers, and is up to date.")]
              : [
                  failed(
                    "machines",
                    `The bot waits for ${count(left, "task")} in SQLite.`,
                    MOVE_QUEUE,
                  ),
                ],
        }),
      ),
    moveIn: withoutWaiting(shared.moveIn),
    requireFit: (holder, login) => withoutWaiting(requireFit(shared, holder, login)),
    join: join(shared, hasLeft),
    leave: withoutWaiting(Effect.andThen(hasLeft.open, leave(shared))),
    dropLostGoals,
  })
}

const requireFit = Effect.fnUntraced(function* (shared: FleetStore, holder: Holder, login: string) {
  const unmoved = yield* shared.unmoved(holder.host, holder.directory)
  if (unmoved > 0) {
    return yield* misconfigured(
      `This project has ${count(unmoved, "task")} in SQLite. Run "opencode-steward move-queue".`,
    )
  }
  // Machines know each other's posts by their author.
  const other = (yield* shared.machinesOf(holder.forgeKey)).find(
    (it) => !holds(holder, it) && it.silentFor < shared.takeover && ![login, ""].includes(it.login),
  )
  if (other === undefined) return
  return yield* misconfigured(
    `${other.name} posts as ${other.login}, and this machine's token is ${login}'s. All machines need the same account.`,
  )
})

/** Starts the heartbeat, with which the scanner hands tasks out, and takes tasks while there is room. */
const join = Effect.fnUntraced(function* (shared: FleetStore, hasLeft: Latch.Latch) {
  const { holder, directory, forge } = yield* Bot
  const scheduler = yield* Scheduler
  const botStore = yield* BotStore
  const unheld = yield* (yield* WorkQueue).open(`intake ${holder.forgeKey}`)
  const scanning = yield* newScanning(false)

  const beat = Effect.gen(function* () {
    const state = yield* botStore.get(directory)
    const machines = yield* shared.beat({
      ...holder,
      login: forge.login,
      paused: state?.paused ?? false,
      problem: state?.scanProblem ?? null,
      cannotScan: yield* Ref.get(scanning.cannotScan),
    })
    const scanner = scannerAmong(machines, shared.takeover)
    const scans = scanner !== undefined && holds(holder, scanner)
    const scanned = yield* Ref.getAndSet(scanning.isScanner, scans)
    if (scans !== scanned) yield* scheduler.poke(scanLoop(directory))
    if (!scans) return
    for (const task of yield* shared.holdings(holder.forgeKey)) {
      const machine = machines.find((it) => holds(it, task))
      if (task.machine !== null && !isGone(machine, scanner, shared.takeover)) continue
      yield* handOut(unheld, task).pipe(logged("Handing out"), Effect.annotateLogs("task", task.id))
    }
  }).pipe(logged("The heartbeat"))

  const take = Effect.andThen(
    Effect.repeat(mayTake(scanning), { until: Boolean, schedule: Schedule.spaced("1 second") }),
    unheld.take((ticket) => takeOn(ticket, scanning)),
  )
  const untilLeft = Effect.raceFirst(hasLeft.await)
  const beating = Effect.repeat(beat, Schedule.spaced(beatInterval(shared.takeover)))
  yield* Effect.forkScoped(untilLeft(beating))
  yield* Effect.forkScoped(untilLeft(keepTaking(take)))
  return scanning
})

const leave = Effect.fnUntraced(function* (shared: FleetStore) {
  const { holder, config } = yield* Bot
  for (const task of yield* shared.holdings(holder.forgeKey)) {
    if (holds(holder, task)) yield* inform(task, { _tag: "Left", maxRounds: config.maxRounds })
  }
  if (shared.forget) yield* shared.forget(holder)
})

/** Queues a task that no machine holds, or whose machine is gone. */
const handOut = Effect.fnUntraced(function* (unheld: Tickets, task: Holding) {
  if (task.machine === null)
    return yield* unheld.offer({ taskID: task.id, revision: task.revision })
  // The store has logged a row that it cannot read, and this would do so at every heartbeat.
  if ((yield* TaskStore.use((tasks) => tasks.get(task.id))) === undefined) return
  const { revision } = yield* inform(task, { _tag: "Released" })
  yield* Effect.logWarning("The task was taken from a silent machine")
  yield* unheld.offer({ taskID: task.id, revision })
})

const mayTake = Effect.fnUntraced(function* ({ cannotScan }: Scanning) {
  const { holder, config } = yield* Bot
  const botStore = yield* BotStore
  const taskStore = yield* TaskStore
  if (yield* Ref.get(cannotScan)) return false
  const state = yield* botStore.get(holder.directory)
  const now = yield* Clock.currentTimeMillis
  if (state === undefined || state.paused || isOverBudget(state, config, now)) return false
  return hasRoom(yield* taskStore.underWay(holder), config.concurrency)
})

/** The ticket is the task's only one, so this fails if it cannot settle it, and it comes again. */
const takeOn = Effect.fnUntraced(function* ({ taskID }: Ticket, scanning: Scanning) {
  const { holder } = yield* Bot
  const taskStore = yield* TaskStore
  const home = (yield* Worktrees).homeOf(holder.directory)
  const isFree = yield* mayTake(scanning)
  yield* inTransaction(
    Effect.gen(function* () {
      const task = yield* taskStore.lock(taskID)
      if (task === undefined) return yield* unreadable(taskID)
      if (task.machine !== null) return
      yield* inform(task, isFree ? { _tag: "Claimed", holder, home } : { _tag: "Requeued" })
    }),
  )
})

const dropLostGoals = Effect.gen(function* () {
  const { holder } = yield* Bot
  const goalStore = yield* GoalStore
  const taskStore = yield* TaskStore
  for (const goal of yield* goalStore.withParent(holder.host, holder.directory)) {
    const task = goal.parent && (yield* taskStore.get(goal.parent.id))
    if (task?.forgeKey !== holder.forgeKey) continue
    if (!holds(holder, task) || goalIDOf(task.job) !== goal.id) yield* endGoal(goal)
  }
})
