import { Clock, Effect } from "effect"
import type { BotState } from "../domain/bot/BotState.ts"
import type { Task } from "../domain/bot/Task.ts"
import { type Goal, isEnded } from "../domain/goal/Goal.ts"
import { refusal } from "../domain/Refusal.ts"
import { needsItsProject } from "../domain/standing.ts"
import { iso, preview } from "../domain/text.ts"
import { DAY } from "../domain/time.ts"
import {
  type BotView,
  type GoalView,
  type Overview,
  viewAlarm,
  viewBot,
  viewGoal,
  viewTask,
} from "../domain/views.ts"
import { Project } from "../services/Project.ts"
import { Scheduler } from "../services/Scheduler.ts"
import { Sessions } from "../services/Sessions.ts"
import { AlarmStore } from "../services/store/alarms.ts"
import { GoalStore, Journal } from "../services/store/goals.ts"
import { LocalJobStore } from "../services/store/localJobs.ts"
import { BotStore, TaskStore } from "../services/store/tasks.ts"
import { Fleet } from "./bot/Fleet.ts"
import { adoptIfOrphaned, currentGoal } from "./goal/ledger.ts"
import { jobsHere, showJob } from "./localJob/list.ts"

/** Long enough that Friday night's work is still there on Monday. */
const RECENT = 3 * DAY

export const showGoal = Effect.fnUntraced(function* (found: Goal) {
  const { isAlive } = yield* Scheduler
  // The call that asks may be the one that loaded the project, after a restart.
  const goal = yield* adoptIfOrphaned(found)
  const journal = yield* Journal
  const goalStore = yield* GoalStore
  const isUnderWay = goal.status !== "queued" && !isEnded(goal)
  const queue = isUnderWay ? yield* goalStore.queue(goal.sessionID) : []
  const lastRequestAt = yield* journal.lastRequestAt(goal.id)
  return {
    ...viewGoal(goal, yield* journal.reviews(goal.id), queue),
    lastActiveAt: lastRequestAt === undefined ? null : iso(lastRequestAt),
    isUnattended: needsItsProject(goal) && !(yield* isAlive(goal.owner)),
  } satisfies GoalView
})

const showTaskIn = Effect.fnUntraced(function* (directory: string, task: Task) {
  const { host } = yield* Sessions
  const goalStore = yield* GoalStore
  const taskStore = yield* TaskStore
  const viewer = { machine: taskStore.machine, host, directory }
  return viewTask(task, yield* goalStore.usages(task.job.goalPrefix), viewer)
})

export const showTask = (task: Task) => Sessions.use(({ directory }) => showTaskIn(directory, task))

const isRunning = Effect.fnUntraced(function* (bot: BotState | undefined) {
  const { isAlive } = yield* Scheduler
  return bot !== undefined && bot.running && (yield* isAlive(bot.owner))
})

const showOtherBot = Effect.fnUntraced(function* (bot: BotState) {
  return viewBot(bot.id, bot, (yield* isRunning(bot)) ? "running" : "off")
})

/** The call that asks may be the one that loaded the project, whose bot then has yet to start. */
const showOwnBot = Effect.gen(function* () {
  const { directory } = yield* Sessions
  const project = yield* Project
  const bot = yield* BotStore.use((bots) => bots.get(directory))
  if (yield* isRunning(bot)) return viewBot(directory, bot, "running")
  const isStarting =
    !bot?.configProblem &&
    (yield* project.configText(directory)) !== undefined &&
    (yield* project.isMainCheckout(directory))
  return viewBot(directory, bot, isStarting ? "starting" : "off")
})

/** A fleet's database being away is the bot's problem, and hides no goal or alarm. */
const withTasks = Effect.fnUntraced(function* (view: BotView) {
  const { host } = yield* Sessions
  const fleet = yield* Fleet
  const hasBot = view.state !== "off" || view.problem !== null
  return yield* Effect.match(fleet.list(host, view.directory, hasBot), {
    onFailure: ({ message }) => ({ view: { ...view, problem: message }, tasks: [] }),
    onSuccess: ({ tasks, machines }) => ({ view: { ...view, machines }, tasks }),
  })
})

/** What is unfinished or recently finished, in this project or in all of them. */
export const overview = Effect.fnUntraced(function* (all: boolean) {
  const { host, directory } = yield* Sessions
  const goalStore = yield* GoalStore
  const alarmStore = yield* AlarmStore
  const botStore = yield* BotStore
  const since = (yield* Clock.currentTimeMillis) - RECENT
  const goals = yield* goalStore.recent(host, all ? undefined : directory, since)
  const jobs = yield* all ? LocalJobStore.use(({ recent }) => recent(host, since)) : jobsHere(since)
  const alarms = yield* alarmStore.openOnHost(host)
  const others = all ? (yield* botStore.all).filter(({ id }) => id !== directory) : []
  const bots = yield* Effect.forEach(
    [yield* showOwnBot, ...(yield* Effect.forEach(others, showOtherBot))],
    withTasks,
  )
  const recent = bots.flatMap(({ view, tasks }) =>
    tasks
      .filter(({ phase, updatedAt }) => phase !== "closed" || updatedAt >= since)
      .map((task) => showTaskIn(view.directory, task)),
  )
  return {
    goals: yield* Effect.forEach(goals, showGoal),
    jobs: yield* Effect.forEach(jobs, showJob),
    alarms: alarms.filter((alarm) => all || alarm.directory === directory).map(viewAlarm),
    tasks: yield* Effect.all(recent),
    bots: bots.map(({ view }) => view),
  } satisfies Overview
})

const goalByPrefix = Effect.fnUntraced(function* (prefix: string) {
  const goalStore = yield* GoalStore
  const [goal, another] = yield* goalStore.withPrefix(prefix)
  const name = JSON.stringify(preview(prefix, 50))
  if (goal === undefined) return yield* refusal(`No goal's id starts with ${name}.`)
  if (another === undefined || goal.id === prefix) return goal
  return yield* refusal(`More than one goal's id starts with ${name}. Give more of it.`)
})

/** The goal with that id, else the session's, else the newest `under` a folder or in the project. */
export const findGoal = Effect.fnUntraced(function* (wanted: {
  readonly goalID?: string
  readonly sessionID?: string
  readonly under?: string
}) {
  const { host, directory } = yield* Sessions
  const goalStore = yield* GoalStore
  if (wanted.goalID !== undefined) return yield* goalByPrefix(wanted.goalID)
  if (wanted.sessionID !== undefined) {
    return (yield* currentGoal(wanted.sessionID)) ?? (yield* refusal("That session has no goal."))
  }
  const newest = yield* wanted.under === undefined
    ? goalStore.newest(host, directory)
    : goalStore.newestUnder(host, wanted.under)
  return newest ?? (yield* refusal("This project has no goal yet."))
})
