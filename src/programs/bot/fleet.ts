import { Clock, Effect, Ref, Schedule } from "effect"
import { isOverBudget } from "../../domain/bot/BotState.ts"
import {
  beatInterval,
  hasRoom,
  isGone,
  type Machine,
  release,
  scannerAmong,
} from "../../domain/bot/fleet.ts"
import { type Holding, holds } from "../../domain/bot/Seat.ts"
import { count } from "../../domain/text.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Store, StoreError } from "../../services/Store.ts"
import type { FleetStore } from "../../services/store/tasks.ts"
import { type Step, type Steps, WorkQueue } from "../../services/WorkQueue.ts"
import { logged } from "../logged.ts"
import { scanLoop } from "../loops.ts"
import { Bot, BotError } from "./Bot.ts"
import { claimed } from "./holding.ts"
import { informTask } from "./records.ts"
import type { Scanning } from "./scanner.ts"
import { keepTaking } from "./taking.ts"

const ROOM_POLL = Schedule.spaced("1 second")

/** Fails, saying what to do, if this machine would get in the fleet's way. */
export const requireFit = Effect.fnUntraced(function* (fleet: FleetStore) {
  const { seat, forge } = yield* Bot
  const unfit = (message: string): BotError => new BotError({ reason: "refused", message })
  const unmoved = yield* fleet.unmoved(seat.host, seat.directory)
  if (unmoved > 0) {
    return yield* unfit(
      `This project has ${count(unmoved, "task")} in SQLite. Run "opencode-steward move-queue".`,
    )
  }
  // Machines know each other's posts by their author.
  const other = (yield* fleet.machinesOf(seat.forgeKey)).find(
    (it) =>
      !holds(seat, it) && it.silentFor < fleet.takeover && ![forge.login, ""].includes(it.login),
  )
  if (other !== undefined) {
    return yield* unfit(
      `${other.name} posts as ${other.login}, and this machine's token is ${forge.login}'s. All machines need the same account.`,
    )
  }
})

/** Starts this machine's part in a fleet. */
export const joinFleet = Effect.fnUntraced(function* (
  fleet: FleetStore,
  { isScanner, cannotScan }: Scanning,
) {
  const { seat, forge } = yield* Bot
  const scheduler = yield* Scheduler
  const store = yield* Store
  const intake = yield* (yield* WorkQueue).open(`intake ${seat.forgeKey}`)
  const mayTake = Effect.flatMap(Ref.get(cannotScan), (isCutOff) =>
    isCutOff ? Effect.succeed(false) : isFree,
  )

  const beat = Effect.gen(function* () {
    const state = yield* store.bots.get(seat.directory)
    const machines = yield* fleet.beat({
      ...seat,
      login: forge.login,
      paused: state?.paused ?? false,
      problem: state?.scanProblem ?? null,
      cannotScan: yield* Ref.get(cannotScan),
    })
    const scanner = scannerAmong(machines, fleet.takeover)
    const scans = scanner !== undefined && holds(seat, scanner)
    if (scans !== (yield* Ref.getAndSet(isScanner, scans))) {
      yield* scheduler.poke(scanLoop(seat.directory))
    }
    if (scans) yield* handOut(fleet, intake, scanner, machines)
  }).pipe(logged("The heartbeat"))

  yield* Effect.forkScoped(Effect.repeat(beat, Schedule.spaced(beatInterval(fleet.takeover))))
  yield* Effect.forkScoped(
    keepTaking(
      Effect.andThen(
        Effect.repeat(mayTake, { until: Boolean, schedule: ROOM_POLL }),
        intake.take((step) => takeOn(step, mayTake)),
      ),
    ),
  )
})

/** Takes tasks from machines that are gone, and queues whatever no machine holds. */
const handOut = Effect.fnUntraced(function* (
  fleet: FleetStore,
  intake: Steps,
  self: Machine,
  machines: ReadonlyArray<Machine>,
) {
  for (const found of yield* fleet.holdings(self.forgeKey)) {
    const holder = machines.find((machine) => holds(machine, found))
    const isLost = found.machine !== null && isGone(holder, self, fleet.takeover)
    if (isLost || found.machine === null) {
      yield* logged(`Handing out task ${found.id}`)(requeue(intake, found))
    }
  }
})

const requeue = Effect.fnUntraced(function* (intake: Steps, found: Holding) {
  const { id } = found
  if (found.machine === null) return yield* intake.offer({ taskID: id, revision: found.revision })
  // The store has logged a row that it cannot read, and this would do so at every heartbeat.
  if ((yield* Store.use(({ tasks }) => tasks.get(id))) === undefined) return
  const { revision } = yield* informTask(found, (row) => ({ ...release(row), sessions: [] }))
  yield* Effect.logWarning(`task ${id}: taken from a silent machine`)
  yield* intake.offer({ taskID: id, revision })
})

const isFree = Effect.gen(function* () {
  const { seat, config } = yield* Bot
  const store = yield* Store
  const state = yield* store.bots.get(seat.directory)
  const now = yield* Clock.currentTimeMillis
  if (state === undefined || state.paused || isOverBudget(state, config, now)) return false
  return hasRoom(yield* store.tasks.underWay(seat), config.concurrency)
})

/** The message is the task's only one, so this fails if it cannot settle it, and it comes again. */
const takeOn = Effect.fnUntraced(function* ({ taskID }: Step, mayTake: typeof isFree) {
  const store = yield* Store
  const task = yield* store.tasks.get(taskID)
  if (task === undefined) {
    return yield* new StoreError({ message: `The row of task ${taskID} is unreadable.` })
  }
  if (task.machine !== null) return
  const claim = yield* claimed
  const isStillFree = yield* mayTake
  // This message is used up, so a task that is passed on needs a new revision to be queued again.
  yield* informTask(task, (row) => {
    if (row.machine !== null) return row
    return isStillFree ? claim(row) : { ...row }
  })
})
