import { Cache, Clock, Deferred, Duration, Effect, Exit, Schedule } from "effect"
import { isOverBudget } from "../../domain/bot/BotState.ts"
import type { BotConfig } from "../../domain/bot/config.ts"
import { NO_RULES, repositoryOf } from "../../domain/bot/forge.ts"
import { followsGoal, hasWork, holds, holdsSlot } from "../../domain/bot/Task.ts"
import type { ForgeKey, Task } from "../../domain/bot/Task.ts"
import { NO_SLOT, OVER_BUDGET } from "../../domain/bot/words.ts"
import { wakes } from "../../domain/bot/workRules.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { GitHub, type GitHubError } from "../../services/GitHub.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { BotStore, TaskStore } from "../../services/store/tasks.ts"
import { type Ticket, type Tickets, WorkQueue } from "../../services/WorkQueue.ts"
import { commit } from "../goal/ledger.ts"
import { goalOf, requireGuards } from "../job/step.ts"
import { logged } from "../logged.ts"
import { jobLoop, keepTaking, PAUSE_AFTER_FAILURE } from "../loops.ts"
import { act } from "./actions.ts"
import { type AsOf, Bot, misconfigured, whyUncallable } from "./Bot.ts"
import { Fleet } from "./Fleet.ts"
import { advance, dispatch, dispatchWithGoal, inTransaction, requireCurrent } from "./ledger.ts"
import { scanForever } from "./scan.ts"
import { holdAndStop } from "./worker.ts"

/** Beyond those for tasks with a slot, so that a long setup holds up no comment. */
const SPARE_WORKERS = 2
const RELOAD_RETRIES = { times: 3, schedule: Schedule.spaced(PAUSE_AFTER_FAILURE) }
const REMEMBERED_ANSWERS = 1000

const remembering = <A>(ask: (key: string) => Effect.Effect<A, GitHubError>) =>
  Cache.makeWith(ask, {
    capacity: REMEMBERED_ANSWERS,
    timeToLive: (exit) => (Exit.isSuccess(exit) ? Duration.infinity : 0),
  }).pipe(
    Effect.map(
      (answers) => (key: string, asOf: AsOf) =>
        asOf === "now" ? Cache.refresh(answers, key) : Cache.get(answers, key),
    ),
  )

/** Settles everything that the config leaves open, or fails saying what is missing. */
export const connect = Effect.fn("connect")(function* (config: BotConfig, origin: string) {
  const { host, directory } = yield* Sessions
  const github = yield* GitHub
  const project = yield* Project
  const { machine } = yield* TaskStore
  const fleet = yield* Fleet

  const check = config.check ?? (yield* project.testCommand(directory))
  if (check === undefined) {
    return yield* misconfigured('No test script was found. Set "check" to a command, or to false.')
  }
  const fullName = config.repository ?? repositoryOf(origin)
  if (fullName === undefined) {
    return yield* misconfigured('The address of origin names no repository. Set "repository".')
  }
  const forge = yield* github.connect(fullName)
  const uncallable = whyUncallable(config, forge.login)
  if (uncallable !== undefined) return yield* misconfigured(uncallable)
  const forgeKey = `${forge.host}/${(yield* forge.repository).id}` as ForgeKey
  const holder = { machine, host, directory, forgeKey }
  yield* fleet.requireFit(holder, forge.login)
  return Bot.of({
    directory,
    holder,
    config,
    origin,
    forge,
    canWrite: yield* remembering(forge.canWrite),
    rulesOf: yield* remembering(forge.branchRules ?? (() => Effect.succeed(NO_RULES))),
    checks: check === false ? [] : [shellCommand(check)],
  })
})

/** Runs a connected bot. Fails once its token is turned down: connecting again finds the next one. */
export const runEngine = Effect.gen(function* () {
  const { holder, config } = yield* Bot
  const scheduler = yield* Scheduler
  const taskStore = yield* TaskStore
  const tickets = yield* (yield* WorkQueue).open(
    `${holder.machine} ${holder.host} ${holder.directory}`,
  )

  const scanning = yield* (yield* Fleet).join
  for (const task of yield* taskStore.underWay(holder)) {
    yield* offerAgain(task.id, task.revision)
    if (followsGoal(task) && task.phase !== "asking") yield* Effect.forkScoped(reload(task))
  }
  const turnedDown = yield* Deferred.make<never, GitHubError>()
  /** For each task that is being acted on, the newest revision whose ticket has been taken. */
  const inFlight = new Map<string, number>()
  const handle = Effect.fnUntraced(function* (ticket: Ticket) {
    const taken = inFlight.get(ticket.taskID)
    inFlight.set(ticket.taskID, Math.max(taken ?? 0, ticket.revision))
    if (taken !== undefined) return
    const ran = yield* act(ticket).pipe(
      Effect.tapErrorTag("GitHubError", (error) => Deferred.fail(turnedDown, error)),
      Effect.as(true),
      logged("Acting on a task"),
      Effect.annotateLogs("task", ticket.taskID),
    )
    if (!ran) yield* Effect.sleep(PAUSE_AFTER_FAILURE)
    const usedUp = inFlight.get(ticket.taskID) ?? ticket.revision
    inFlight.delete(ticket.taskID)
    yield* logged("Queueing a task again")(offerAgain(ticket.taskID, usedUp))
  })
  const offer: Tickets["offer"] = (ticket) =>
    inFlight.has(ticket.taskID) ? Effect.void : tickets.offer(ticket)
  yield* Effect.replicateEffect(
    Effect.forkScoped(keepTaking(tickets.take(handle))),
    config.concurrency + SPARE_WORKERS,
  )
  yield* Effect.forkScoped(scheduler.loop(jobLoop(holder.directory), sweep(offer)))
  return yield* Effect.raceFirst(scanForever(scanning, turnedDown), Deferred.await(turnedDown))
})

/**
 * A revision's id is used up once it is taken, even by a process that then died, so this makes a
 * new one. A later revision is left alone: its ticket may be on its way, and would go stale.
 */
const offerAgain = Effect.fnUntraced(function* (taskID: Task["id"], usedUp: number) {
  const { holder } = yield* Bot
  const scheduler = yield* Scheduler
  const task = yield* TaskStore.use((tasks) => tasks.get(taskID))
  if (task === undefined || !holds(holder, task) || !hasWork(task)) return
  if (task.revision > usedUp) yield* scheduler.poke(jobLoop(holder.directory))
  else yield* dispatch(task, { _tag: "Requeued" })
})

/** The host loads no worktree after a restart, and its goal goes on only once it is loaded. */
const reload = (task: Task) =>
  requireGuards(task.job).pipe(
    Effect.retry({ ...RELOAD_RETRIES, while: ({ _tag }) => _tag === "SessionError" }),
    Effect.catch(({ message }) => holdAndStop(task, message)),
    logged("Loading the worktree"),
    Effect.annotateLogs("task", task.key),
  )

/** Lets tasks follow their goals, hands out free slots, and queues the tasks that have work due. */
const sweep = Effect.fnUntraced(function* (offer: Tickets["offer"]) {
  const { directory, holder, config } = yield* Bot
  const botStore = yield* BotStore
  const taskStore = yield* TaskStore
  const now = yield* Clock.currentTimeMillis
  const state = yield* botStore.get(directory)
  const overBudget = state !== undefined && isOverBudget(state, config, now)

  yield* (yield* Fleet).dropLostGoals
  const tasks: Array<Task> = []
  // Sleepers come last, since one that wakes needs a slot that the others leave free.
  const underWay = yield* taskStore.underWay(holder)
  const rank = ({ phase }: Task): number => Number(phase === "sleeping")
  for (const task of underWay.toSorted((a, b) => rank(a) - rank(b))) {
    const hasSlot = tasks.filter(holdsSlot).length < config.concurrency
    const kept = yield* keepUp(task, overBudget, hasSlot).pipe(
      logged("Following a goal"),
      Effect.annotateLogs("task", task.key),
    )
    tasks.push(kept ?? task)
  }
  let free = overBudget ? 0 : config.concurrency - tasks.filter(holdsSlot).length
  let nextWake = Infinity
  for (const found of tasks.toSorted((a, b) => a.updatedAt - b.updatedAt)) {
    const isAdmitted = found.phase === "queued" && free-- > 0
    const task = isAdmitted ? yield* advance(found, { _tag: "SlotGiven" }) : found
    const needsModel =
      task.outbox.length === 0 && (task.phase === "triage" || task.phase === "base")
    if (!hasWork(task) || (overBudget && needsModel)) continue
    if (task.wakeAt !== null && task.wakeAt > now) nextWake = Math.min(nextWake, task.wakeAt)
    else yield* offer({ taskID: task.id, revision: task.revision })
  }
  return nextWake
})

const keepUp = Effect.fnUntraced(function* (found: Task, isSpent: boolean, hasSlot: boolean) {
  const { task, mustQueue } = followsGoal(found)
    ? yield* followGoal(found, hasSlot && !isSpent)
    : { task: found, mustQueue: false }
  if (isSpent && (mustQueue || task.phase === "working")) yield* putAside(task, NO_BUDGET)
  else if (mustQueue) yield* putAside(task, { reason: "user", detail: NO_SLOT })
  if (isSpent === task.toldOfBudget) return task
  return yield* dispatch(task, { _tag: "BudgetSeen", isSpent })
})

const followGoal = (task: Task, mayWake: boolean) =>
  Effect.gen(function* () {
    // The row is locked first, so that the goal is not read between a question's two writes.
    yield* requireCurrent(task)
    const goal = yield* goalOf(task.job)
    const mustQueue = goal !== undefined && !mayWake && wakes(task, goal)
    const isSeen = goal !== undefined && !mustQueue
    return { task: isSeen ? yield* advance(task, { _tag: "GoalSeen", goal }) : task, mustQueue }
  }).pipe(
    Effect.catchTag("Overtaken", () => Effect.succeed({ task, mustQueue: false })),
    inTransaction,
  )

type Pause = { readonly reason: "budget-tokens" | "user"; readonly detail: string }
const NO_BUDGET: Pause = { reason: "budget-tokens", detail: OVER_BUDGET }

/** Pauses a task's goal and queues the task, which takes it up again with a slot and budget. */
const putAside = Effect.fnUntraced(function* (task: Task, pause: Pause) {
  const sessions = yield* Sessions
  const change = yield* dispatchWithGoal(task, {
    when: ({ epoch }) => epoch === task.epoch,
    task: { _tag: "PutAside" },
    goal: ({ id }) => commit(id, { _tag: "Paused", ...pause }),
  })
  if (change?.after.status === "paused") yield* sessions.stop(change.after.sessionID)
})
