import { Schema } from "effect"
import { leftToPerson } from "./bot/blockers.ts"
import type { Task } from "./bot/Task.ts"
import { explain, stateOf } from "./goal/describe.ts"
import { awaitsPerson, type Goal } from "./goal/Goal.ts"
import { sessionIDOf } from "./job/Job.ts"
import type { Question } from "./question/Question.ts"
import { iso, preview, sentence } from "./text.ts"

const TITLE_LENGTH = 60
const MESSAGE_LENGTH = 500

/** Something that a person who is not watching would want to be told. */
export const Notice = Schema.Struct({
  /** A plain string, since the list grows. */
  kind: Schema.String,
  /** Each is one line that is safe to print. */
  title: Schema.String,
  message: Schema.String,
  /** The project: for the bot's work, its main checkout. */
  directory: Schema.String,
  sessionID: Schema.NullOr(Schema.String),
  goalID: Schema.NullOr(Schema.String),
  jobID: Schema.optionalKey(Schema.String),
  issue: Schema.NullOr(Schema.Int),
  /** What `answer` takes, if the notice is of something that waits for a person. */
  code: Schema.optionalKey(Schema.String),
  options: Schema.optionalKey(Schema.Array(Schema.String)),
  at: Schema.String,
})
export type Notice = typeof Notice.Type

/** Goals and alarms may have changed anywhere. `bots` names the projects whose bot or tasks have. */
export const Changes = Schema.Struct({ bots: Schema.Array(Schema.String) })
export type Changes = typeof Changes.Type

const aboutGoal = (
  goal: Goal,
  kind: string,
  state: string,
  message: string,
  at: number,
): Notice => ({
  kind,
  title: `Goal ${state}: ${preview(goal.objective, TITLE_LENGTH)}`,
  message: preview(message, MESSAGE_LENGTH),
  directory: goal.parent?.directory ?? goal.directory,
  sessionID: goal.sessionID,
  goalID: goal.id,
  issue: null,
  at: iso(at),
})

/** The notice, if any, for a goal that has just come into its state. */
export const goalNotice = (goal: Goal): Notice | undefined => {
  const hasStopped = ["complete", "paused", "blocked"].includes(goal.status)
  // A goal's parent has a notice of its own.
  if (goal.parent !== null || !(hasStopped || awaitsPerson(goal))) return undefined
  const kind = hasStopped ? `goal-${goal.status}` : "goal-question"
  return aboutGoal(goal, kind, stateOf(goal), explain(goal), goal.updatedAt)
}

/** For a question that comes up with no change of state, as the second of two requests does. */
export const questionNotice = (question: Question): Notice => {
  const { source, about, target } = question
  const isOfJob = target._tag === "Job" || target._tag === "ParkedStep" || source !== about
  const isOfGoal = !isOfJob && target._tag !== "Task"
  return {
    kind: `${isOfJob ? "job" : isOfGoal ? "goal" : "task"}-question`,
    title: `Waiting for you: ${preview(question.title, TITLE_LENGTH)}`,
    message: preview(question.text, MESSAGE_LENGTH),
    directory: question.directory,
    sessionID: question.sessionID,
    goalID: isOfGoal ? about : null,
    ...(isOfJob && { jobID: about }),
    issue: null,
    code: question.id,
    options: question.options,
    at: iso(question.since),
  }
}

/** For a goal that cannot even record that it has stopped. */
export const stallNotice = (goal: Goal, problem: string, now: number): Notice => {
  const message = `The goal stands still, because it cannot be saved. ${sentence(problem)}`
  return aboutGoal(goal, "goal-stalled", "stands still", message, now)
}

export const taskNotice = (before: Task, task: Task): Notice | undefined => {
  const notice = (kind: string, verb: string, message: string): Notice => ({
    kind,
    title: `#${task.issue} ${verb}: ${preview(task.request.title, TITLE_LENGTH)}`,
    message: preview(message, MESSAGE_LENGTH),
    directory: task.directory,
    sessionID: task.job.sessions.find((id) => id === sessionIDOf(task.job)) ?? null,
    goalID: null,
    issue: task.issue,
    at: iso(task.updatedAt),
  })
  if (task.question !== null && task.question.postID !== before.question?.postID) {
    return notice("task-question", "asks", task.question.text)
  }
  if (task.phase === "blocked" && before.phase !== "blocked") {
    return notice("task-blocked", "is blocked", task.problem ?? "")
  }
  const obstacle = leftToPerson(task)
  if (obstacle !== null && obstacle !== leftToPerson(before)) {
    return notice("task-stuck", "needs you", `${obstacle} ${task.pull?.url}`)
  }
  const added = task.outbox.slice(before.outbox.length)
  if (!added.some(({ kind }) => kind === "result")) return undefined
  return notice("task-complete", "is done", task.pull?.url ?? "There was nothing to publish.")
}
