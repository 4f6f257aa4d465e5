import { Schema } from "effect"
import { type Alarm, firesBy } from "./alarm/Alarm.ts"
import { leftToPerson } from "./bot/blockers.ts"
import type { BotState } from "./bot/BotState.ts"
import { type Machine, machineState } from "./bot/fleet.ts"
import { type Holder, holds, type Task } from "./bot/Task.ts"
import { Budget, Grant, grantOf, totalUsage, type Usage } from "./budget.ts"
import type { Goal } from "./goal/Goal.ts"
import { isWorkerSession } from "./job/Job.ts"
import { kindOf, type LocalJob, stateOfJob } from "./localJob/LocalJob.ts"
import { modelName } from "./model.ts"
import type { Question } from "./question/Question.ts"
import { notesOn } from "./review/checks.ts"
import { MetRequirement, type Review } from "./review/Review.ts"
import { iso } from "./text.ts"
import { MINUTE, SECOND } from "./time.ts"

// Clients see these and never a row. Statuses and reasons are plain strings, since the lists grow.
const Text = Schema.NullOr(Schema.String)

const Amount = Schema.NullOr(Schema.Finite)

const UsageView = Schema.Struct({
  turns: Schema.Finite,
  tokens: Schema.Finite,
  cachedTokens: Schema.Finite,
  minutes: Schema.Finite,
  cost: Schema.Finite,
})

const viewUsage = ({ activeMillis, ...usage }: Usage): typeof UsageView.Type => ({
  ...usage,
  minutes: activeMillis / MINUTE,
})

/** Of a goal or a job. The row alone does not tell these. */
const Progress = Schema.Struct({
  /** When a model last answered. */
  lastActiveAt: Schema.optionalKey(Text),
  /** True if it should be going on, and no running OpenCode has loaded its project. */
  isUnattended: Schema.optionalKey(Schema.Boolean),
  resumeGrants: Schema.optionalKey(Grant),
})

const ReviewView = Schema.Struct({
  at: Schema.String,
  claim: Schema.String,
  verdict: Schema.String,
  reason: Schema.String,
  /** `missing` has the places that a proof cites and that do not exist. */
  met: Schema.optionalKey(Schema.Array(MetRequirement)),
  unmet: Schema.Array(Schema.String),
  /** The checks that ran for this claim. A null exit code is one that did not finish. */
  checks: Schema.Array(
    Schema.Struct({
      command: Schema.String,
      exitCode: Schema.NullOr(Schema.Int),
      notes: Schema.optionalKey(Schema.Array(Schema.String)),
    }),
  ),
})

export const viewReview = (review: Review): typeof ReviewView.Type => ({
  at: iso(review.at),
  claim: review.claim,
  verdict: review.outcome,
  reason: review.reason,
  met: review.met,
  unmet: review.unmet,
  checks: review.checks.map((check) => ({
    command: check.command,
    exitCode: check.exitCode,
    notes: notesOn(check),
  })),
})

export const GoalView = Schema.Struct({
  id: Schema.String,
  sessionID: Schema.String,
  directory: Schema.String,
  status: Schema.String,
  reason: Text,
  detail: Text,
  objective: Schema.String,
  /** For a step of a plan, whose objective starts with instructions. */
  title: Schema.optionalKey(Schema.String),
  checks: Schema.Array(Schema.String),
  protect: Schema.Array(Schema.String),
  reviewer: Text,
  usage: UsageView,
  limits: Budget,
  lastReview: Schema.NullOr(ReviewView),
  /** When a wait ends by itself. */
  waitingUntil: Text,
  /** The objectives that wait for this goal to complete, in order. */
  queue: Schema.optionalKey(Schema.Array(Schema.String)),
  ...Progress.fields,
  createdAt: Schema.String,
  updatedAt: Schema.String,
})
export type GoalView = typeof GoalView.Type

export const viewGoal = (
  goal: Goal,
  reviews: ReadonlyArray<Review>,
  queue: ReadonlyArray<Goal> = [],
): GoalView => {
  const { id, sessionID, status, reason, detail, objective, checks, protect, limits } = goal
  const lastReview = reviews.at(-1)
  return {
    id,
    sessionID,
    directory: goal.directory,
    status,
    reason,
    detail,
    objective,
    ...(goal.parent?.title && { title: goal.parent.title }),
    checks,
    protect,
    reviewer: goal.reviewer && modelName(goal.reviewer),
    usage: viewUsage(goal.usage),
    limits,
    lastReview: lastReview === undefined ? null : viewReview(lastReview),
    waitingUntil: goal.deadline && iso(goal.deadline.at),
    queue: queue.map((it) => it.objective),
    resumeGrants: grantOf(goal.usage, limits, goal.allowance),
    createdAt: iso(goal.createdAt),
    updatedAt: iso(goal.updatedAt),
  }
}

export const JobView = Schema.Struct({
  id: Schema.String,
  kind: Schema.String,
  status: Schema.String,
  reason: Text,
  detail: Text,
  objective: Schema.String,
  branch: Schema.String,
  worktree: Schema.String,
  /** The branch that it lands on. */
  target: Text,
  /** The project and the session that it was started in. */
  directory: Schema.String,
  startedIn: Schema.String,
  /** Its newest session, once there is one. */
  sessionID: Text,
  /** All of them, oldest first. */
  sessions: Schema.Array(Schema.String),
  usage: UsageView,
  /** `start` and `best` are null until the first measure. */
  measure: Schema.NullOr(
    Schema.Struct({
      direction: Schema.String,
      start: Amount,
      best: Amount,
      target: Amount,
      tries: Schema.Int,
    }),
  ),
  steps: Schema.Array(
    Schema.Struct({
      title: Schema.String,
      status: Schema.String,
      commit: Text,
      isLanded: Schema.Boolean,
      sessionID: Text,
      /** What a parked step waits to have answered. */
      question: Text,
      /** What a try measured, and why it was kept or not. */
      value: Amount,
      result: Text,
    }),
  ),
  /** Of the step that is under way, once that has stopped. */
  lastReview: Schema.optionalKey(Schema.NullOr(ReviewView)),
  ...Progress.fields,
  createdAt: Schema.String,
  updatedAt: Schema.String,
})
export type JobView = typeof JobView.Type

export const viewJob = (row: LocalJob, usage: Usage): JobView => ({
  id: row.id,
  kind: kindOf(row),
  ...stateOfJob(row),
  objective: row.objective,
  branch: row.job.branch,
  worktree: row.job.worktree,
  target: row.origin.branch,
  directory: row.directory,
  startedIn: row.sessionID,
  sessionID: row.job.sessions.at(-1) ?? null,
  sessions: row.job.sessions,
  usage: viewUsage(usage),
  measure: row.measure && {
    direction: row.measure.direction,
    start: row.measure.start,
    best: row.measure.best?.value ?? null,
    target: row.measure.target,
    tries: row.measure.limit,
  },
  steps: row.steps.map(({ title, status, isLanded, sessionID, result, ...step }) => ({
    title,
    status,
    // A try that was reverted can still be looked at.
    commit: status === "reverted" ? step.shelved : step.commit,
    isLanded,
    sessionID,
    question: status === "parked" ? (step.questions.at(-1)?.text ?? null) : null,
    value: step.trial?.value ?? null,
    result,
  })),
  createdAt: iso(row.createdAt),
  updatedAt: iso(row.updatedAt),
})

export const QuestionView = Schema.Struct({
  code: Schema.String,
  /** `question`, `permission`, `blocked` or `paused`. */
  kind: Schema.String,
  text: Schema.String,
  options: Schema.Array(Schema.String),
  since: Schema.String,
  directory: Schema.String,
  /** The id of its goal, job or task, and what that is for. */
  about: Schema.String,
  title: Schema.String,
})
export type QuestionView = typeof QuestionView.Type

export const viewQuestion = (question: Question): QuestionView => {
  const { id: code, kind, text, options, since, directory, about, title } = question
  return { code, kind, text, options, since: iso(since), directory, about, title }
}

export const AlarmView = Schema.Struct({
  id: Schema.Int,
  sessionID: Schema.String,
  directory: Schema.String,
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
  directory: alarm.directory,
  dueAt: iso(firesBy(alarm)),
  note: alarm.note,
  cron: alarm.trigger.kind === "cron" ? alarm.trigger.expression : null,
  until: alarm.trigger.kind === "until" ? alarm.trigger.command : null,
  held: alarm.status === "held",
})

export const TaskView = Schema.Struct({
  /** The project on this machine, whichever machine holds the task. */
  directory: Schema.String,
  /** The id of the machine that holds it; null while it waits for one. */
  machine: Text,
  /** Whether this project's bot holds it. If not, it has no sessions here. */
  isHere: Schema.Boolean,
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
  /** Summed over its goals on this machine. */
  usage: UsageView,
  updatedAt: Schema.String,
})
export type TaskView = typeof TaskView.Type

export const viewTask = (
  task: Task,
  usages: ReadonlyArray<Usage>,
  viewer: Omit<Holder, "forgeKey">,
): TaskView => {
  const isHere = holds({ ...viewer, forgeKey: task.forgeKey }, task)
  const sessions = isHere ? task.job.sessions : []
  return {
    directory: viewer.directory,
    machine: task.machine,
    isHere,
    repository: task.repository,
    issue: task.issue,
    title: task.request.title,
    phase: task.phase,
    round: task.round.number,
    problem: task.problem ?? leftToPerson(task),
    question: task.question?.text ?? null,
    branch: task.job.branch,
    pullRequest: task.pull?.number ?? null,
    pullRequestUrl: task.pull?.url ?? null,
    pullRequestState: task.pull?.state ?? null,
    sessionID: sessions.findLast((id) => isWorkerSession(task.job, id)) ?? null,
    sessions,
    usage: viewUsage(totalUsage(usages)),
    updatedAt: iso(task.updatedAt),
  }
}

export const OnceStep = Schema.Literals(["begin", "look", "end", "leave"])
export type OnceStep = typeof OnceStep.Type

export const OnceView = Schema.Struct({
  problem: Text,
  /** Without those that another live machine holds. */
  tasks: Schema.Array(
    Schema.Struct({
      ...TaskView.fields,
      awaits: Schema.Literals(["bot", "forge", "budget", "someone"]),
      hasFailed: Schema.Boolean,
    }),
  ),
})
export type OnceView = typeof OnceView.Type

export const MachineView = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  directory: Schema.String,
  isThis: Schema.Boolean,
  /** `scanning`, `working`, `paused` or `silent`. */
  state: Schema.String,
  problem: Text,
  silentSeconds: Schema.Finite,
  /** The issues whose unfinished tasks it holds. */
  issues: Schema.Array(Schema.Int),
})
export type MachineView = typeof MachineView.Type

export const viewMachines = (
  machines: ReadonlyArray<Machine>,
  tasks: ReadonlyArray<Task>,
  { self, takeover }: { readonly self: string; readonly takeover: number },
): ReadonlyArray<MachineView> =>
  machines.map((machine) => ({
    id: machine.machine,
    name: machine.name,
    directory: machine.directory,
    isThis: machine.machine === self,
    state: machineState(machine, machines, takeover),
    problem: machine.problem,
    silentSeconds: Math.round(machine.silentFor / SECOND),
    issues: tasks
      .filter((task) => task.phase !== "closed" && holds(machine, task))
      .map(({ issue }) => issue),
  }))

export const BotView = Schema.Struct({
  directory: Schema.String,
  state: Schema.String,
  problem: Text,
  lastScanAt: Text,
  /** Empty unless several machines share the tasks. */
  machines: Schema.Array(MachineView),
})
export type BotView = typeof BotView.Type

export const viewBot = (
  directory: string,
  bot: BotState | undefined,
  engine: "off" | "starting" | "running",
): BotView => ({
  directory,
  state: engine !== "off" && bot?.paused ? "paused" : engine,
  problem: bot?.configProblem ?? (engine === "off" ? null : (bot?.scanProblem ?? null)),
  lastScanAt: bot?.scannedAt ? iso(bot.scannedAt) : null,
  machines: [],
})

export const Overview = Schema.Struct({
  /** Oldest first, without the goals of steps, which their jobs and tasks stand for. */
  goals: Schema.Array(GoalView),
  jobs: Schema.optionalKey(Schema.Array(JobView)),
  alarms: Schema.Array(AlarmView),
  tasks: Schema.Array(TaskView),
  /** The first is always this project's. */
  bots: Schema.Array(BotView),
})
export type Overview = typeof Overview.Type
