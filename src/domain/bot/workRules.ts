import { addSpend, NO_USAGE } from "../budget.ts"
import { awaitsPerson, type Goal, isAsleep } from "../goal/Goal.ts"
import { isFact } from "../job/transition.ts"
import { passed } from "../review/checks.ts"
import { clip } from "../text.ts"
import { MINUTE, SECOND } from "../time.ts"
import * as Move from "./moves.ts"
import { followsGoal, hasStepsLeft, isActionPhase, type Task } from "./Task.ts"
import type { Failure, Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

const FIRST_BACKOFF = 2 * SECOND
const BACKOFF_FACTOR = 5
const LONGEST_BACKOFF = 15 * MINUTE
const PROBLEM_LENGTH = 4000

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

export const spent = (task: Task, { spend }: Fields<"Spent">): Task => {
  const usage = addSpend(task.usage.find(({ run }) => run === 0)?.usage ?? NO_USAGE, spend)
  return { ...task, usage: [{ run: 0, usage }, ...task.usage.filter(({ run }) => run !== 0)] }
}

/** A task that has to wait for tomorrow's budget says so once. */
export const budgetSeen = (task: Task, { isSpent }: Fields<"BudgetSeen">): Task => {
  if (!isSpent) return { ...task, toldOfBudget: false }
  const waits = ["triage", "base", "queued", "working"].includes(task.phase)
  if (!waits || task.toldOfBudget) return task
  const told = { ...task, toldOfBudget: true }
  return task.statusComment === null ? Move.reply(told, task.issue, Words.OVER_BUDGET) : told
}

export const rehearsed = (task: Task, { results }: Fields<"Rehearsed">): Task =>
  results
    .filter((result) => !passed(result))
    .map((result) => Words.redOnBase(task.base ?? "", result))
    .reduce(Move.withNote, Move.withRound(task, { rehearsal: results }))

export const nothingToMerge = (task: Task, { maxRounds }: Fields<"NothingToMerge">): Task =>
  task.round.input === ""
    ? Move.takeUpFeedback(
        Move.reply(Move.moveTo(task, "idle"), task.round.thread, Words.UP_TO_DATE),
        maxRounds,
      )
    : Move.withRound(task, { kind: "feedback" })

/** Runs that another machine made are known only from the row. */
export const described = (
  task: Task,
  { title, description, usage }: Fields<"Described">,
): Task => ({
  ...task,
  title,
  description,
  usage: [...task.usage.filter(({ run }) => !usage.some((it) => it.run === run)), ...usage],
})

/** A task that has slept gave up its slot, and needs one again. */
export const wakes = (task: Task, goal: Goal): boolean =>
  task.phase === "sleeping" && goalSeen(task, goal).phase === "working"

export const roundEnded = (before: Task, event: Fields<"RoundEnded">): Task => {
  const { plan, round } = before
  const isStep = plan !== null && round.kind === "step"
  const task = isStep ? { ...before, plan: { ...plan, done: plan.done + 1 } } : before
  if (isStep && hasStepsLeft(task)) {
    // A whole plan counts as one round for `maxRounds`.
    const uncounted = { ...task, rounds: task.rounds - 1 }
    return Move.startRound(uncounted, { kind: "step", thread: round.thread }, event.maxRounds)
  }
  const answered = event.answers.reduce(
    (row, { thread: id, text }) =>
      Move.post(row, "answer", text, { thread: task.pull?.number, target: { kind: "inline", id } }),
    Move.withPull(Move.moveTo(task, "idle"), { approvals: [] }),
  )
  const options = { thread: round.thread, closing: event.receipt }
  return Move.takeUpFeedback(Move.post(answered, "result", event.text, options), event.maxRounds)
}

const backOff = (task: Task, { message, retryAt, isOutage }: Failure, now: number): Task => {
  const problem = clip(message, PROBLEM_LENGTH)
  if (retryAt !== undefined) return { ...task, problem, wakeAt: retryAt }
  const counter = isOutage ? "outages" : "attempts"
  const delay = Math.min(FIRST_BACKOFF * BACKOFF_FACTOR ** task[counter], LONGEST_BACKOFF)
  return { ...task, problem, [counter]: task[counter] + 1, wakeAt: now + delay }
}

export const failed = (task: Task, event: Fields<"Failed">, now: number): Task => {
  const { failure } = event
  if (!isActionPhase(task.phase)) return task
  const isWaitedOut = failure.retryAt !== undefined || failure.isOutage === true
  const isSpent = !isWaitedOut && task.attempts + 1 >= event.maxAttempts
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
