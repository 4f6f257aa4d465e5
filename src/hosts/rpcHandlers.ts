import { resolve } from "node:path"
import { Effect } from "effect"
import { viewPlan } from "../domain/plan/Plan.ts"
import { refusal } from "../domain/Refusal.ts"
import { viewAlarm, viewQuestion } from "../domain/views.ts"
import {
  listTasks,
  moveQueue,
  pauseBot,
  resumeBot,
  scanNow,
  steerTask,
} from "../programs/bot/commands.ts"
import { currentGoal } from "../programs/goal/ledger.ts"
import { onlyUnfinishedGoal, steerGoal } from "../programs/goal/remote.ts"
import { loadStories, receiptOf } from "../programs/goal/reports.ts"
import { patchOf } from "../programs/goal/undo.ts"
import { jobsHere, showJob } from "../programs/localJob/list.ts"
import { findGoal, overview, showGoal, showTask } from "../programs/overview.ts"
import { answer, listQuestions } from "../programs/questions/answer.ts"
import { prune } from "../programs/sweep.ts"
import type { Input, Method, Output } from "../rpcMethods.ts"
import { Project } from "../services/Project.ts"
import { Sessions } from "../services/Sessions.ts"
import { AlarmStore } from "../services/store/alarms.ts"
import { loadJobs } from "./commands.ts"
import type { Services } from "./runtime.ts"

/** Each host serves `diagnose` itself, with what it can lend for a trial review. */
export type RpcMethod = Exclude<Method, "diagnose">

export type RpcHandlers = {
  readonly [Name in RpcMethod]: (
    input: Input<Name>,
  ) => Effect.Effect<Output<Name>, { readonly message: string }, Services>
}

/** What each method does, on any host. A failure's message is for the person who asked. */
export const rpcHandlers: RpcHandlers = {
  answer: ({ code, text }) => answer(code, text),
  diffGoal: Effect.fnUntraced(function* (wanted) {
    const goal = yield* findGoal(wanted)
    return { goal: yield* showGoal(goal), patch: yield* patchOf(goal) }
  }),
  findGoal: Effect.fnUntraced(function* ({ to, ...wanted }) {
    const isNamed = wanted.goalID !== undefined || wanted.sessionID !== undefined
    const goal = yield* to === undefined || isNamed ? findGoal(wanted) : onlyUnfinishedGoal(to)
    return yield* showGoal(goal)
  }),
  getGoal: ({ sessionID }) =>
    Effect.flatMap(currentGoal(sessionID), (goal) =>
      goal === undefined ? Effect.succeed(null) : showGoal(goal),
    ),
  listAlarms: Effect.fnUntraced(function* ({ sessionID }) {
    const { host } = yield* Sessions
    const alarmStore = yield* AlarmStore
    const open = yield* sessionID === undefined
      ? alarmStore.openOnHost(host)
      : alarmStore.open(sessionID)
    return open.map(viewAlarm)
  }),
  listJobs: Effect.fnUntraced(function* ({ since }) {
    const time = since === undefined ? 0 : Date.parse(since)
    if (Number.isNaN(time)) return yield* refusal("`since` needs an ISO time.")
    return yield* Effect.forEach(yield* jobsHere(time), showJob)
  }),
  findJob: Effect.fnUntraced(function* ({ id }) {
    const { findJob } = yield* loadJobs
    return yield* showJob(yield* findJob(id))
  }),
  steerJob: Effect.fnUntraced(function* ({ id, action, step = -1 }) {
    const { findJob, steerJob, describeOutcome } = yield* loadJobs
    const wish = action === "back" ? { action, step } : { action }
    const before = yield* findJob(id)
    const after = yield* steerJob(before, wish)
    return { ...(yield* showJob(after)), message: describeOutcome(before, after, wish) }
  }),
  diffJob: Effect.fnUntraced(function* ({ id }) {
    const { findJob, jobDiff } = yield* loadJobs
    const row = yield* findJob(id)
    return { job: yield* showJob(row), patch: yield* jobDiff(row) }
  }),
  reportJob: Effect.fnUntraced(function* ({ id }) {
    const { findJob, jobReceipt } = yield* loadJobs
    const row = yield* findJob(id)
    return { job: yield* showJob(row), markdown: yield* jobReceipt(row) }
  }),
  listQuestions: () => Effect.map(listQuestions, (open) => open.map(viewQuestion)),
  listTasks: () => Effect.flatMap(listTasks, (tasks) => Effect.forEach(tasks, showTask)),
  moveQueue: () => moveQueue,
  overview: ({ all = false }) => overview(all),
  prune: () => prune,
  readPlan: Effect.fnUntraced(function* ({ path }) {
    const { directory } = yield* Sessions
    const project = yield* Project
    return viewPlan(yield* project.readPlan(resolve(directory, path)))
  }),
  report: Effect.fnUntraced(function* (wanted) {
    const goal = yield* findGoal(wanted)
    return { goal: yield* showGoal(goal), markdown: yield* receiptOf(goal) }
  }),
  scan: () => Effect.catch(scanNow, ({ message }) => Effect.succeed({ problem: message })),
  steerBot: ({ action }) =>
    action === "pause" ? Effect.as(pauseBot, { problem: null }) : resumeBot,
  steerGoal: Effect.fnUntraced(function* ({ goalID, action }) {
    const { goal, message } = yield* steerGoal(yield* findGoal({ goalID }), action)
    return { goal: yield* showGoal(goal), message }
  }),
  story: Effect.fnUntraced(function* ({ jobID, ...wanted }) {
    const { storyOfGoal, storyOfJob } = yield* loadStories
    if (jobID === undefined) return yield* storyOfGoal(yield* findGoal(wanted))
    return yield* storyOfJob(yield* (yield* loadJobs).findJob(jobID))
  }),
  stepOnce: Effect.fnUntraced(function* ({ step }) {
    const { stepOnce } = yield* Effect.promise(() => import("../programs/bot/once.ts"))
    return yield* stepOnce(step)
  }),
  steerTask: ({ issue, action }) => Effect.flatMap(steerTask(issue, action), showTask),
}
