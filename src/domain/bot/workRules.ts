import { awaitsPerson, type Goal, isAsleep } from "../goal/Goal.ts"
import { isFact } from "../job/transition.ts"
import { clip } from "../text.ts"
import { MINUTE, SECOND } from "../time.ts"
import * as Move from "./moves.ts"
import { inert } from "./posts.ts"
import { baseShortcut, namesBranch } from "./reading.ts"
import { followsGoal, isActionPhase, type Task } from "./Task.ts"
import type { Failure, Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

const FIRST_BACKOFF = 2 * SECOND
const BACKOFF_FACTOR = 5
const LONGEST_BACKOFF = 15 * MINUTE
const PROBLEM_LENGTH = 4000

export const triaged = (task: Task, { answer, version }: Fields<"Triaged">): Task => {
  const text = inert(answer.comment)
  const { byStranger } = task.request
  if (answer.decision === "ask" || (byStranger && task.statement === null)) {
    const closing = byStranger ? Words.HOW_TO_CONFIRM : Words.HOW_TO_ANSWER
    const asked = Move.ask(
      { ...task, statement: null, triageVersion: null },
      "triage",
      text,
      closing,
    )
    return { ...asked, question: asked.question && { ...asked.question, isProposal: byStranger } }
  }
  const settled = { ...Move.moveTo(task, "base"), triageVersion: version }
  // A triage that is redone and comes out the same has been acknowledged already.
  if (task.triageVersion !== null) return settled
  return Move.withStatusComment(Move.saidByBot(settled, text), text)
}

/** The authors' own words, oldest first. Only these can name a base. */
const authorizedProse = ({ request, dialogue }: Task): ReadonlyArray<string> => [
  ...(request.byStranger ? [] : [request.prose]),
  ...dialogue.filter(({ from }) => from !== null).map(({ prose }) => prose),
]

/** A shortcut needs no model, unless something was said after it. */
export const finalShortcut = (task: Task): string | undefined =>
  baseShortcut(authorizedProse(task).at(-1) ?? "")

export type BaseChoice = { readonly branch: string } | "default" | "unclear"

export const readBaseChoice = (
  task: Task,
  answer: { readonly branch: string | null; readonly ambiguous: boolean },
  usual: string,
): BaseChoice => {
  if (answer.ambiguous) return "unclear"
  const prose = authorizedProse(task).join("\n")
  const branch = answer.branch?.trim() ?? baseShortcut(prose)
  if (branch === undefined || branch === usual) return "default"
  return namesBranch(prose, branch) ? { branch } : "unclear"
}

export const jobChanged = (before: Task, { change, startedIn }: Fields<"JobChanged">): Task => {
  const isOvertaken = startedIn !== before.epoch
  if (isOvertaken && !isFact(change)) return before
  const task = Move.withJob(before, change)
  // The bot settles a step only once its commit is on the forge.
  if (change._tag === "Settled") return { ...task, pushed: change.commit }
  return change._tag === "Carried" && change.conflicts.length > 0 && !isOvertaken
    ? Move.ask(task, "conflict", Words.carryConflict(change.conflicts))
    : task
}

/** The task after a look at its goal, which a person may also have steered from its session. */
export const goalSeen = (task: Task, goal: Goal): Task => {
  if (!followsGoal(task)) return task
  switch (goal.status) {
    case "complete":
      return Move.moveTo(task, "publishing")
    case "cleared":
    case "superseded":
      return Move.stopped(task, Words.STOPPED)
    case "paused":
    case "blocked":
      return task.phase === "asking" ? task : Move.ask(task, "goal", Words.goalStopped(goal))
    default: {
      // With no question on the row, that write was lost. The worker will ask again.
      const isUnasked = task.phase !== "asking" && goal.openRequests.length === 0
      if (awaitsPerson(goal)) return isUnasked ? Move.proceedTo(task, "resuming") : task
      const phase = isAsleep(goal) && goal.reason !== "background" ? "sleeping" : "working"
      return phase === task.phase ? task : Move.moveTo(task, phase)
    }
  }
}

/** A task that has to wait for tomorrow's budget says so once. */
export const budgetSeen = (task: Task, { isSpent }: Fields<"BudgetSeen">): Task => {
  if (!isSpent) return { ...task, toldOfBudget: false }
  const waits = ["triage", "base", "queued", "working"].includes(task.phase)
  if (!waits || task.toldOfBudget) return task
  const told = { ...task, toldOfBudget: true }
  return task.statusComment === null ? Move.reply(told, task.issue, Words.OVER_BUDGET) : told
}

export const roundEnded = (task: Task, event: Fields<"RoundEnded">): Task => {
  const options = { thread: task.round.thread, closing: event.receipt }
  return Move.takeUpFeedback(
    Move.post(Move.moveTo(task, "idle"), "result", event.text, options),
    event.maxRounds,
  )
}

const backOff = (task: Task, { message, retryAt }: Failure, now: number): Task => {
  const problem = clip(message, PROBLEM_LENGTH)
  if (retryAt !== undefined) return { ...task, problem, wakeAt: retryAt }
  const delay = Math.min(FIRST_BACKOFF * BACKOFF_FACTOR ** task.attempts, LONGEST_BACKOFF)
  return { ...task, problem, attempts: task.attempts + 1, wakeAt: now + delay }
}

export const failed = (task: Task, event: Fields<"Failed">, now: number): Task => {
  const { failure } = event
  if (!isActionPhase(task.phase)) return task
  const isSpent = failure.retryAt === undefined && task.attempts + 1 >= event.maxAttempts
  if (!failure.lasting && !isSpent) return backOff(task, failure, now)
  const problem = clip(failure.message, PROBLEM_LENGTH)
  return task.phase === "closing"
    ? { ...Move.moveTo(task, "closed"), problem }
    : Move.block(task, "failed", problem, task.phase === "merging" ? "idle" : task.phase)
}

export const postSent = (task: Task, { postID, commentID }: Fields<"Posted">): Task => ({
  ...Move.posted(task, postID, commentID),
  attempts: 0,
  outages: 0,
  wakeAt: null,
  problem: task.block === null ? null : task.problem,
})

/** A post is tried for as long as its thread and its task last, since blocking could not be announced. */
export const postFailed = (task: Task, event: Fields<"PostFailed">, now: number): Task =>
  event.isIssueGone || (event.failure.lasting && task.phase === "closed")
    ? Move.closeSilently(task)
    : backOff(task, event.failure, now)
