import { taskNeedsPerson } from "../domain/standing.ts"
import type { TaskView } from "../rpc.ts"
import type { Tone } from "./line.ts"

export const isPullOver = ({ pullRequestState }: TaskView): boolean =>
  pullRequestState === "closed" || pullRequestState === "merged"

/** A word or two for where a task stands. */
export const standingOf = (task: TaskView): string => {
  if (task.pullRequestState === "merged") return "merged"
  return task.phase === "idle" && task.pullRequest !== null ? `PR #${task.pullRequest}` : task.phase
}

export const toneOf = (task: TaskView): Tone => {
  if (task.phase === "blocked") return "error"
  if (taskNeedsPerson(task)) return "warning"
  return task.phase === "idle" ? "success" : "info"
}

const urgency = (task: TaskView): number => {
  if (taskNeedsPerson(task)) return 0
  return task.phase === "closed" ? 3 : task.phase === "idle" ? 2 : 1
}

/** What needs a person, what is under way, what is done; each with the newest issue first. */
export const byUrgency = (tasks: ReadonlyArray<TaskView>): ReadonlyArray<TaskView> =>
  tasks.toSorted((a, b) => urgency(a) - urgency(b) || b.issue - a.issue)
