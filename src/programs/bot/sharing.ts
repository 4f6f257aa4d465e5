// How a running bot comes by its share of the tasks, alone or as one of several machines.
import { Clock, Effect, Latch, Ref, Schedule } from "effect"
import { isOverBudget } from "../../domain/bot/BotState.ts"
import { beatInterval, hasRoom, isGone, scannerAmong } from "../../domain/bot/fleet.ts"
import { type Holder, type Holding, holds } from "../../domain/bot/Task.ts"
import { goalIDOf } from "../../domain/job/Job.ts"
import { count } from "../../domain/text.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { BotStore, type FleetStore, TaskStore } from "../../services/store/tasks.ts"
import { type Ticket, type Tickets, WorkQueue } from "../../services/WorkQueue.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { endGoal } from "../job/step.ts"
import { logged } from "../logged.ts"
import { keepTaking, scanLoop } from "../loops.ts"
import { Bot, misconfigured } from "./Bot.ts"
import { inform, inTransaction, unreadable } from "./ledger.ts"
import type { Scanning } from "./Fleet.ts"

const newScanning = (isScanner: boolean): Effect.Effect<Scanning> =>
  Effect.all({ isScanner: Ref.make(isScanner), cannotScan: Ref.make(false) })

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

export const joinAlone = Effect.andThen(
  logged("Looking for stray tasks")(adoptStrays),
  newScanning(true),
)

export const requireFit = Effect.fnUntraced(function* (
  shared: FleetStore,
  holder: Holder,
  login: string,
) {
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
export const join = Effect.fnUntraced(function* (shared: FleetStore, hasLeft: Latch.Latch) {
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

export const leave = Effect.fnUntraced(function* (shared: FleetStore) {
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

export const dropLostGoals = Effect.gen(function* () {
  const { holder } = yield* Bot
  const goalStore = yield* GoalStore
  const taskStore = yield* TaskStore
  for (const goal of yield* goalStore.withParent(holder.host, holder.directory)) {
    const task = goal.parent && (yield* taskStore.get(goal.parent.id))
    if (task?.forgeKey !== holder.forgeKey) continue
    if (!holds(holder, task) || goalIDOf(task.job) !== goal.id) yield* endGoal(goal)
  }
})
