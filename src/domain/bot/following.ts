import { awaitsPerson, type Goal, isAsleep } from "../goal/Goal.ts"
import { PUBLISH_ACTION, stopped } from "./inbox.ts"
import { ask, moveTo, post, proceedTo, takeUpFeedback } from "./moves.ts"
import { hasStarted, isOver, type Task } from "./Task.ts"
import * as Words from "./words.ts"

/** Whether the task has a goal that moves it, even while it waits for an answer. */
export const followsGoal = ({ phase, question }: Task): boolean =>
  phase === "working" ||
  phase === "sleeping" ||
  question?.topic === "work" ||
  question?.topic === "goal" ||
  (question?.topic === "permission" && question.permission?.action !== PUBLISH_ACTION)

/** The task after a look at its goal, which a person may also have steered from its session. */
export const followGoal = (task: Task, goal: Goal): Task => {
  if (!followsGoal(task)) return task
  switch (goal.status) {
    case "complete":
      return moveTo(task, "publishing")
    case "cleared":
    case "superseded":
      return stopped(task, Words.STOPPED)
    case "paused":
    case "blocked":
      return task.phase === "asking"
        ? task
        : ask(task, "goal", Words.goalStopped(goal), Words.HOW_TO_ANSWER)
    default: {
      // With no question on the row, that write was lost. The worker will ask again.
      const isUnasked = task.phase !== "asking" && goal.openRequests.length === 0
      if (awaitsPerson(goal)) return isUnasked ? proceedTo(task, "resuming") : task
      const phase = isAsleep(goal) && goal.reason !== "background" ? "sleeping" : "working"
      return phase === task.phase ? task : moveTo(task, phase)
    }
  }
}

export const endRound = (task: Task, text: string, closing: string, maxRounds: number): Task =>
  takeUpFeedback(
    post(moveTo(task, "idle"), "result", text, { thread: task.round.thread, closing }),
    maxRounds,
  )

/** The issue or the pull request was closed, which ends the rounds. */
export const close = (task: Task): Task => {
  if (isOver(task)) return task
  const wasWorking = followsGoal(task) || task.phase === "publishing"
  const closing = { ...moveTo(task, "closing"), feedback: [] }
  return wasWorking ? post(closing, "closed", Words.WORK_KEPT) : closing
}

/** The issue or its pull request was opened again, so a comment starts a round once more. */
export const reopen = (task: Task): Task => {
  if (task.phase !== "closed" || (task.pull !== null && task.pull.state !== "open")) return task
  if (hasStarted(task)) return moveTo(task, "idle")
  return { ...moveTo(task, "blocked", "triage"), block: "stopped", problem: "It was closed." }
}
