import { newJob, newStep } from "../job/Job.ts"
import type { Comment } from "./forge.ts"
import * as Move from "./moves.ts"
import { attributed, type Control } from "./reading.ts"
import { taskStatus } from "./status.ts"
import {
  hasStarted,
  isGuest,
  isRestarting,
  isStopped,
  newRound,
  NO_RESULTS,
  PUBLISH_ACTION,
} from "./Task.ts"
import type { Pull } from "./Pull.ts"
import type { Task } from "./Task.ts"
import * as Words from "./words.ts"

// What each command does. `commentRules.ts` has the table.

export const control = (task: Task, command: Control, thread: number = task.round.thread): Task =>
  // A command does not wait for the end of an outage's pause.
  COMMANDS[command](task.outages > 0 ? { ...task, wakeAt: null } : task, thread)

const status = (task: Task, thread: number): Task =>
  task.phase === "idle" && task.pull?.state === "open"
    ? owe(task, task.pull, { to: "status", thread })
    : Move.reply(task, thread, taskStatus(task))

const owe = (task: Task, pull: Pull, reply: NonNullable<Pull["owed"]>[number]): Task => ({
  ...task,
  pull: { ...pull, owed: [...(pull.owed ?? []), reply] },
})

const stop = (before: Task, thread: number): Task => {
  // No model is asked about what was written before the stop. It waits with the other feedback.
  const kept = hasStarted(before) ? before.unsorted.map((it) => Move.asFeedback(it)) : []
  const feedback = [...before.feedback, ...kept]
  const task = Move.withoutApprovals({ ...before, unsorted: [], feedback })
  if (isStopped(task)) return Move.reply(task, thread, Words.NOTHING_TO_STOP)
  const told = Move.withRound(task, { thread, afterStop: null, isDraft: false })
  return Move.isBetweenRounds(task)
    ? Move.block(told, "stopped", Words.STOPPED, "idle")
    : Move.moveTo(told, "stopping")
}

const retry = (task: Task, thread: number): Task => {
  if (task.phase === "stopping") {
    return Move.withRound(task, { afterStop: task.round.afterStop ?? "retry" })
  }
  if (task.phase === "idle" && task.pull?.isUnverified) return askForRound(task, thread, false)
  if (task.phase !== "blocked") {
    return task.outages > 0 ? task : Move.reply(task, thread, Words.NOTHING_TO_RETRY)
  }
  return Move.proceedTo(
    task.block === "rounds" ? { ...task, rounds: 1, replies: 0 } : task,
    task.next ?? "triage",
  )
}

const restart = (task: Task, thread: number): Task =>
  isGuest(task)
    ? Move.reply(task, thread, Words.NOT_AS_A_GUEST)
    : Move.withRound(Move.moveTo(task, "stopping"), { afterStop: "restart" })

/** Leaves the branch as it is, closes its pull request, and keeps all that was said. */
const beginAgain = (before: Task): Task => {
  const { pull, job, issue, uuid } = before
  const task = pull?.state === "open" ? withPullClosed(before, pull.number) : before
  const number = task.round.number + 1
  const renamed = (name: string): string => `${name.replace(/-r\d+$/, "")}-r${number}`
  const place = { ...job, branch: renamed(job.branch), worktree: renamed(job.worktree) }
  return {
    ...Move.moveTo(task, "triage"),
    ...NO_RESULTS,
    pull: null,
    plan: null,
    feedback: [],
    told: [],
    // The others were about the old branch and its pull request.
    notes: task.notes.filter((note) => note === Words.LEFT_OUT),
    rounds: 1,
    replies: 0,
    round: newRound(number, { kind: "issue", thread: issue }),
    job: { ...newJob(uuid, place), sessions: job.sessions, step: newStep(job.step.run + 1) },
  }
}

const withPullClosed = (task: Task, id: number): Task =>
  Move.post(Move.reply(task, id, Words.restarted(task.issue)), "close", "", {
    target: { kind: "issue", id },
  })

/** A round with no words of its own. */
const askForRound = (task: Task, thread: number, wantsUpdate: boolean): Task =>
  Move.addFeedback(task, { text: "", thread, inline: [], wantsUpdate })

const update = (task: Task, thread: number): Task => {
  if (task.pull === null) return Move.reply(task, thread, Words.NOTHING_TO_UPDATE)
  const asked = askForRound(task, thread, true)
  return task.phase === "blocked" ? Move.reply(asked, thread, Words.UPDATE_WAITS) : asked
}

const draft = (task: Task, thread: number): Task => {
  if (isGuest(task)) return Move.reply(task, thread, Words.NOT_AS_A_GUEST)
  const isPublishing =
    task.phase === "publishing" || task.question?.permission?.action === PUBLISH_ACTION
  if (task.job.head === null || Move.isBetweenRounds(task) || isPublishing || isRestarting(task)) {
    return Move.reply(task, thread, Words.NOTHING_TO_DRAFT)
  }
  if (task.job.step.merging !== null) return Move.reply(task, thread, Words.NO_DRAFT_OF_A_MERGE)
  return Move.withRound(Move.moveTo(task, "stopping"), { thread, afterStop: "draft" })
}

/** Marked before the push, so that no failure after it can leave the commit looking approved. */
const publishAsItIs = (task: Task): Task => {
  const marked = Move.withPull({ ...Move.rerun(task), plan: null }, { isUnverified: true })
  // What is left of a plan is from now on the whole request.
  const kind = task.round.kind === "step" ? "issue" : task.round.kind
  return Move.withRound(Move.moveTo(marked, "publishing"), { isDraft: true, kind })
}

const COMMANDS: Readonly<Record<Control, (task: Task, thread: number) => Task>> = {
  status,
  stop,
  retry,
  restart,
  draft,
  update,
}

/** The round's goal has ended, as a command asked. */
export const goalStopped = (before: Task): Task => {
  const task = Move.withRound(before, { afterStop: null })
  if (before.round.afterStop === "restart") return beginAgain(task)
  if (before.round.afterStop === "draft") return publishAsItIs(task)
  if (before.round.afterStop === null) return Move.stopped(task, Words.STOPPED)
  return hasStarted(task)
    ? Move.proceedTo(Move.rerun(task), "preparing")
    : Move.moveTo(task, "triage")
}

/** Settles the open permission request. */
export const decide = (task: Task, allowed: boolean, login: string): Task => {
  if (!task.question?.permission) return task
  const { action, resources } = task.question.permission
  const decided = Move.withRound(task, {
    grants: [...task.round.grants, { action, resources, allowed }],
  })
  if (action === PUBLISH_ACTION) {
    return allowed
      ? Move.moveTo(decided, "publishing")
      : Move.stopped(task, Words.PUBLISHING_DENIED)
  }
  const verb = allowed ? "/allow" : "/deny"
  return Move.withReply(decided, attributed(login, `${verb} ${action}: ${resources.join(", ")}`))
}

/** A merge phrase is about the head that its writer could see, so it counts only between rounds. */
export const approveByPhrase = (before: Task, comment: Comment, mentionsBot: boolean): Task => {
  const isTakenUp = mentionsBot && before.block === "stopped" && before.next === "idle"
  const task = isTakenUp ? Move.moveTo(before, "idle") : before
  const isAnnounced =
    task.outbox.every(({ kind }) => kind !== "result") && comment.id > task.resultCommentID
  const sawHead = isAnnounced && !task.pull?.isHeadNew
  return approveHead(task, comment.author.login, sawHead, comment.issue)
}

export const approveHead = (task: Task, login: string, sawHead: boolean, thread: number): Task => {
  const { pull } = task
  if (task.phase === "merging") return task
  if (isStopped(task)) return Move.reply(task, thread, Words.APPROVED_WHILE_STOPPED)
  if (pull === null || task.phase !== "idle") {
    return Move.reply(task, thread, Words.APPROVED_TOO_EARLY)
  }
  if (!sawHead) {
    // A guest's task is at revision 0 only while it takes in the comments that called it.
    const isFirstLook = isGuest(task) && task.revision === 0
    return Move.reply(
      task,
      thread,
      isFirstLook ? Words.APPROVED_UNSEEN : Words.APPROVED_ANOTHER_HEAD,
    )
  }
  const approvals = [...pull.approvals, { login, head: pull.head }]
  const approved = { ...pull, approvals, unmergeableHead: null, mergeBlocker: null }
  return owe(task, approved, { to: "approval", thread })
}
