import { Schema } from "effect"
import { type Alarm, firesBy } from "./alarm/Alarm.ts"
import { isRunSession, type Task } from "./bot/Task.ts"
import { Budget } from "./budget.ts"
import type { Goal } from "./goal/Goal.ts"
import { modelName } from "./model.ts"
import { iso } from "./text.ts"
import { MINUTE } from "./time.ts"

// Clients see these and never a row. Statuses and reasons are plain strings, since the lists grow.
const Text = Schema.NullOr(Schema.String)

export const GoalView = Schema.Struct({
  id: Schema.String,
  sessionID: Schema.String,
  status: Schema.String,
  reason: Text,
  detail: Text,
  objective: Schema.String,
  checks: Schema.Array(Schema.String),
  protect: Schema.Array(Schema.String),
  reviewer: Text,
  usage: Schema.Struct({
    turns: Schema.Finite,
    tokens: Schema.Finite,
    cachedTokens: Schema.Finite,
    minutes: Schema.Finite,
    cost: Schema.Finite,
  }),
  limits: Budget,
  /** When a wait ends by itself. */
  waitingUntil: Text,
  createdAt: Schema.String,
  updatedAt: Schema.String,
})
export type GoalView = typeof GoalView.Type

export const viewGoal = (goal: Goal): GoalView => {
  const { id, sessionID, status, reason, detail, objective, checks, protect, limits } = goal
  const { activeMillis, ...usage } = goal.usage
  return {
    id,
    sessionID,
    status,
    reason,
    detail,
    objective,
    checks,
    protect,
    reviewer: goal.reviewer && modelName(goal.reviewer),
    usage: { ...usage, minutes: activeMillis / MINUTE },
    limits,
    waitingUntil: goal.deadline && iso(goal.deadline.at),
    createdAt: iso(goal.createdAt),
    updatedAt: iso(goal.updatedAt),
  }
}

export const AlarmView = Schema.Struct({
  id: Schema.Int,
  sessionID: Schema.String,
  /** For an `until` alarm, its deadline. */
  dueAt: Schema.String,
  note: Text,
  cron: Text,
  until: Text,
  held: Schema.Boolean,
})
export type AlarmView = typeof AlarmView.Type

export const viewAlarm = (alarm: Alarm): AlarmView => ({
  id: alarm.id,
  sessionID: alarm.sessionID,
  dueAt: iso(firesBy(alarm)),
  note: alarm.note,
  cron: alarm.trigger.kind === "cron" ? alarm.trigger.expression : null,
  until: alarm.trigger.kind === "until" ? alarm.trigger.command : null,
  held: alarm.status === "held",
})

export const TaskView = Schema.Struct({
  repository: Schema.String,
  issue: Schema.Int,
  title: Schema.String,
  phase: Schema.String,
  round: Schema.Int,
  problem: Text,
  /** What the task waits to have answered. */
  question: Text,
  branch: Schema.String,
  pullRequest: Schema.NullOr(Schema.Int),
  pullRequestUrl: Text,
  pullRequestState: Text,
  /** The session of the newest run, once there is one. */
  sessionID: Text,
  /** Every run's session and its media helpers. */
  sessions: Schema.Array(Schema.String),
  updatedAt: Schema.String,
})
export type TaskView = typeof TaskView.Type

export const viewTask = (task: Task): TaskView => ({
  repository: task.repository,
  issue: task.issue,
  title: task.request.title,
  phase: task.phase,
  round: task.round.number,
  problem: task.problem,
  question: task.question?.text ?? null,
  branch: task.branch,
  pullRequest: task.pull?.number ?? null,
  pullRequestUrl: task.pull?.url ?? null,
  pullRequestState: task.pull?.state ?? null,
  sessionID: task.sessions.findLast((id) => isRunSession(task, id)) ?? null,
  sessions: task.sessions,
  updatedAt: iso(task.updatedAt),
})
