import { Cache, Clock, Effect, Exit, Schedule } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import { followsGoal } from "../../domain/bot/following.ts"
import { block } from "../../domain/bot/moves.ts"
import { repositoryOf } from "../../domain/bot/origin.ts"
import { hasWork, type Task } from "../../domain/bot/Task.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { HOUR, SECOND } from "../../domain/time.ts"
import { GitHub } from "../../services/GitHub.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { type Step, type Steps, WorkQueue } from "../../services/WorkQueue.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { logged } from "../logged.ts"
import { scanLoop, taskLoop } from "../loops.ts"
import { Bot, BotError } from "./Bot.ts"
import { advance, updateBot, updateTask } from "./records.ts"
import { requireGuards } from "./run.ts"
import { scan } from "./scan.ts"
import { runStep } from "./steps.ts"
import { sweep } from "./sweep.ts"

/** Beyond those for tasks with a slot, so that a long setup holds up no comment. */
const SPARE_WORKERS = 2
const PAUSE_AFTER_FAILURE = "5 seconds"
const RECHECK_INTERVAL = HOUR
const PERMISSION_MEMORY = "5 minutes"

/** Settles everything that the config leaves open, or fails saying what is missing. */
export const connect = Effect.fn("connect")(function* (directory: string, config: BotConfig) {
  const github = yield* GitHub
  const project = yield* Project
  const worktrees = yield* Worktrees
  const missing = (message: string): BotError => new BotError({ reason: "refused", message })

  const check = config.check ?? (yield* project.testCommand(directory))
  if (check === undefined) {
    return yield* missing('No test script was found. Set "check" to a command, or to false.')
  }
  const fullName = config.repository ?? repositoryOf(yield* worktrees.origin(directory))
  if (fullName === undefined) {
    return yield* missing('The address of origin names no repository. Set "repository".')
  }
  const forge = yield* github.connect(fullName)
  const permissions = yield* Cache.makeWith(forge.canWrite, {
    capacity: 1000,
    timeToLive: (exit) => (Exit.isSuccess(exit) ? PERMISSION_MEMORY : 0),
  })
  return Bot.of({
    directory,
    config,
    forge,
    repositoryID: (yield* forge.repository).id,
    canWrite: (login) => Cache.get(permissions, login),
    checks: check === false ? [] : [shellCommand(check)],
  })
})

/** Runs a connected bot until it is interrupted. */
export const runEngine = Effect.gen(function* () {
  const { directory, config } = yield* Bot
  const { host } = yield* Sessions
  const scheduler = yield* Scheduler
  const store = yield* Store
  const steps = yield* (yield* WorkQueue).open(`${host} ${directory}`)

  for (const task of yield* store.tasks.underWay(host, directory)) {
    yield* offerAgain(task.id)
    if (followsGoal(task) && task.phase !== "asking") yield* Effect.forkScoped(reload(task))
  }
  const inFlight = new Set<string>()
  const handle = Effect.fnUntraced(function* (step: Step) {
    if (inFlight.has(step.taskID)) return
    inFlight.add(step.taskID)
    const ran = yield* logged(`A step of ${step.taskID}`)(Effect.as(runStep(step), true))
    if (!ran) yield* Effect.sleep(PAUSE_AFTER_FAILURE)
    inFlight.delete(step.taskID)
    yield* logged("Queueing the next step")(offerAgain(step.taskID))
  })
  const worker = steps.take(handle).pipe(
    Effect.tapError((error) => Effect.logError("The work queue failed", error)),
    Effect.retry(Schedule.spaced(PAUSE_AFTER_FAILURE)),
    Effect.forever,
  )
  const offer: Steps["offer"] = (step) =>
    inFlight.has(step.taskID) ? Effect.void : steps.offer(step)
  yield* Effect.replicateEffect(Effect.forkScoped(worker), config.concurrency + SPARE_WORKERS)
  yield* Effect.forkScoped(scheduler.loop(taskLoop(directory), sweep(offer)))
  return yield* scanForever
})

/** A step's id is used up once it is taken, even by a process that then died, so this makes a new one. */
const offerAgain = (taskID: string) =>
  updateTask(taskID, (row) => (hasWork(row) ? { ...row } : row))

/** The host loads no worktree after a restart, and its goal goes on only once it is loaded. */
const reload = (task: Task) =>
  requireGuards(task).pipe(
    Effect.catch(({ message }) =>
      advance(task, (row) => block(row, "failed", message, "resuming")),
    ),
    logged(`Loading the worktree of ${task.key}`),
  )

const scanForever = Effect.gen(function* () {
  const { directory, config } = yield* Bot
  const scheduler = yield* Scheduler
  const store = yield* Store
  let dueAt = 0
  let recheckedAt = yield* Clock.currentTimeMillis
  let rechecks = 0

  const pass = Effect.gen(function* () {
    const state = yield* store.bots.get(directory)
    const now = yield* Clock.currentTimeMillis
    if (state === undefined || state.paused) return undefined
    if (now < dueAt && state.scansDone >= state.scansWanted) return dueAt

    const isRecheckDue = now - recheckedAt >= RECHECK_INTERVAL
    if (isRecheckDue) recheckedAt = now
    const { problem, retryAt } = yield* Effect.match(scan(isRecheckDue ? rechecks++ : undefined), {
      onSuccess: (partly) => ({ problem: partly ?? null, retryAt: 0 }),
      onFailure: (error) => ({
        problem: error.message,
        retryAt: "retryAt" in error ? (error.retryAt ?? 0) : 0,
      }),
    })
    if (problem !== null) yield* Effect.logWarning(`The scan in ${directory} failed: ${problem}`)
    dueAt = Math.max((yield* Clock.currentTimeMillis) + config.everySeconds * SECOND, retryAt)
    yield* updateBot(directory, (row, scannedAt) => ({
      ...row,
      scannedAt,
      scanProblem: problem,
      scansDone: state.scansWanted,
    }))
    return dueAt
  })
  return yield* scheduler.loop(scanLoop(directory), pass)
})
