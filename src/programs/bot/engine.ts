import { Deferred, Effect, Ref, Schedule } from "effect"
import { followsGoal } from "../../domain/bot/following.ts"
import { holds } from "../../domain/bot/Seat.ts"
import { hasWork, type Task } from "../../domain/bot/Task.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Store } from "../../services/Store.ts"
import { type Step, type Steps, WorkQueue } from "../../services/WorkQueue.ts"
import { logged } from "../logged.ts"
import { taskLoop } from "../loops.ts"
import { Bot } from "./Bot.ts"
import { joinFleet } from "./fleet.ts"
import { adoptStrays } from "./holding.ts"
import { updateTask } from "./records.ts"
import { requireGuards } from "./run.ts"
import { scanForever } from "./scanner.ts"
import { runStep } from "./steps.ts"
import { sweep } from "./sweep.ts"
import { keepTaking, PAUSE_AFTER_FAILURE } from "./taking.ts"
import { blockRun } from "./worker.ts"

export { connect } from "./connect.ts"

/** Beyond those for tasks with a slot, so that a long setup holds up no comment. */
const SPARE_WORKERS = 2
const RELOAD_RETRIES = { times: 3, schedule: Schedule.spaced(PAUSE_AFTER_FAILURE) }

/** Runs a connected bot. Fails once its token is turned down: connecting again finds the next one. */
export const runEngine = Effect.gen(function* () {
  const { seat, config } = yield* Bot
  const scheduler = yield* Scheduler
  const store = yield* Store
  const steps = yield* (yield* WorkQueue).open(`${seat.machine} ${seat.host} ${seat.directory}`)

  if (store.fleet === undefined) yield* logged("Looking for stray tasks")(adoptStrays)
  for (const task of yield* store.tasks.underWay(seat)) {
    yield* offerAgain(task.id, task.revision)
    if (followsGoal(task) && task.phase !== "asking") yield* Effect.forkScoped(reload(task))
  }
  const turnedDown = yield* Deferred.make<never, GitHubError>()
  /** For each task with a step under way, the newest revision whose message has been taken. */
  const inFlight = new Map<string, number>()
  const handle = Effect.fnUntraced(function* (step: Step) {
    const taken = inFlight.get(step.taskID)
    inFlight.set(step.taskID, Math.max(taken ?? 0, step.revision))
    if (taken !== undefined) return
    const ran = yield* runStep(step).pipe(
      Effect.tapErrorTag("GitHubError", (error) => Deferred.fail(turnedDown, error)),
      Effect.as(true),
      logged(`A step of ${step.taskID}`),
    )
    if (!ran) yield* Effect.sleep(PAUSE_AFTER_FAILURE)
    const usedUp = inFlight.get(step.taskID) ?? step.revision
    inFlight.delete(step.taskID)
    yield* logged("Queueing the next step")(offerAgain(step.taskID, usedUp))
  })
  const offer: Steps["offer"] = (step) =>
    inFlight.has(step.taskID) ? Effect.void : steps.offer(step)
  yield* Effect.replicateEffect(
    Effect.forkScoped(keepTaking(steps.take(handle))),
    config.concurrency + SPARE_WORKERS,
  )
  yield* Effect.forkScoped(scheduler.loop(taskLoop(seat.directory), sweep(offer)))
  const scanning = {
    isScanner: yield* Ref.make(store.fleet === undefined),
    cannotScan: yield* Ref.make(false),
  }
  if (store.fleet !== undefined) yield* joinFleet(store.fleet, scanning)
  return yield* Effect.raceFirst(scanForever(scanning, turnedDown), Deferred.await(turnedDown))
})

/**
 * A revision's id is used up once it is taken, even by a process that then died, so this makes a
 * new one. A later revision is left alone: its message may be on its way, and would go stale.
 */
const offerAgain = Effect.fnUntraced(function* (taskID: string, usedUp: number) {
  const { seat } = yield* Bot
  const scheduler = yield* Scheduler
  const task = yield* Store.use(({ tasks }) => tasks.get(taskID))
  if (task === undefined || !holds(seat, task) || !hasWork(task)) return
  if (task.revision > usedUp) yield* scheduler.poke(taskLoop(seat.directory))
  else yield* updateTask(task, (row) => ({ ...row }))
})

/** The host loads no worktree after a restart, and its goal goes on only once it is loaded. */
const reload = (task: Task) =>
  requireGuards(task).pipe(
    Effect.retry({ ...RELOAD_RETRIES, while: ({ _tag }) => _tag === "SessionError" }),
    Effect.catch(({ message }) => blockRun(task, message)),
    logged(`Loading the worktree of ${task.key}`),
  )
