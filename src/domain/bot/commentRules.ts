import { RESUME, YES } from "../question/Question.ts"
import { canStop } from "../standing.ts"
import type { Comment } from "./forge.ts"
import * as Move from "./moves.ts"
import { markerOf } from "./posts.ts"
import { type Control, hasTrigger, readComment } from "./reading.ts"
import {
  hasStarted,
  isOver,
  type Operation,
  PUBLISH_ACTION,
  type Pull,
  type Task,
  type Topic,
} from "./Task.ts"
import type { Audience } from "./TaskEvent.ts"
import * as Words from "./words.ts"

// What an author's comment does to a task. `reading.ts` tells what kind of comment it is, and each
// kind has a function here. Where no phase is named, a command only gets a reply that says why not.
//
//   /status         any phase                   a reply; when idle, once the pull request is read
//   /stop           merging                     idle, and the approvals so far are void
//                   any phase that `canStop`    stopping, and then blocked
//   /retry          blocked                     on to the phase that it was blocked in
//   /allow, /deny   asking for that permission  resuming; for a push, publishing or blocked
//   a merge phrase  idle, with a pull request   an approval, on which `pullRules.ts` decides
//   other words     asking a question           the answer: back to triage, base or the work
//                   blocked by /stop or a fault taken up again, with these words
//                   before the work has begun   more of the request: triage or base is redone
//                   idle, merging               a new round
//                   any other phase             kept as feedback for the next round
//
// Three things come before this table. A closing or closed task only replies that it is over, unless
// `transition.ts` has just found it reopened. One that is out of rounds obeys only /retry, and keeps
// words for later. And the way to `preparing` or `resuming` always leads through `queued`.
// `intake.ts` has the comments on an issue with no task yet, and `pullRules.ts` has reviews.

export const isFromAuthor = (
  { author, body }: Pick<Comment, "author" | "body">,
  { isAuthor }: Audience,
): boolean => !author.isBot && isAuthor(author.login) && markerOf(body.raw) === undefined

export const attributed = (login: string, text: string): string => `${login} wrote:\n${text}`

/** Takes in a thread's comments, oldest first. Each is read once, so an edit is never input. */
export const receive = (task: Task, comments: ReadonlyArray<Comment>, audience: Audience): Task =>
  Move.takeUpFeedback(
    comments.reduce((current, comment) => receiveOne(current, comment, audience), task),
    audience.config.maxRounds,
  )

const receiveOne = (before: Task, comment: Comment, audience: Audience): Task => {
  if (!isUnseen(before, comment)) return before
  const task = markSeen(before, comment)
  const postID = markerOf(comment.body.raw)?.id
  if (postID !== undefined && comment.author.login === audience.self) {
    return Move.posted(task, postID, comment.id)
  }
  if (!isFromAuthor(comment, audience)) return task

  const { trigger, autoMerge, maxRounds } = audience.config
  const reading = readComment(comment.body, trigger, autoMerge.comments)
  if (isOver(task)) {
    const isCalled = reading._tag === "Control" || hasTrigger(comment.body.prose, trigger)
    const text = task.pull?.state === "merged" ? Words.OVER_FOR_GOOD : Words.OVER
    return isCalled ? Move.post(task, "status", text, { thread: comment.issue }) : task
  }
  // Out of rounds, the bot says nothing more, or whatever answers its posts would keep it going.
  const isRetry = reading._tag === "Control" && reading.command === "retry"
  if (task.block === "rounds" && reading._tag !== "Words" && !isRetry) return task
  switch (reading._tag) {
    case "Control":
      return control(task, reading.command, comment.issue)
    case "Permission":
      return decidePermission(task, reading, comment)
    case "Merge":
      return approve(task, comment)
    case "Nearly":
      // "`/status`" may well be the answer to "Which route?".
      if (!awaitsWords(task)) return remind(task, reading.meant, comment)
      return hear(warnIfNotStopped(task, comment), comment, maxRounds)
    case "Words":
      return hear(warnIfNotStopped(task, comment), comment, maxRounds)
    case "Nothing":
      return task
  }
}

const awaitsWords = ({ question }: Task): boolean =>
  question !== null && question.permission === null

const remind = (task: Task, command: string, { issue }: Comment): Task =>
  Move.post(task, "status", Words.howToCommand(command), { thread: issue })

/** Otherwise the writer would walk away from a round that goes on. */
const warnIfNotStopped = (task: Task, comment: Comment): Task =>
  canStop(task) && /^\/stop(?!\S)/im.test(comment.body.prose)
    ? remind(task, "/stop", comment)
    : task

export const isUnseen = (task: Task, { id, issue }: Comment): boolean =>
  id > (issue === task.issue ? task.lastCommentID : (task.pull?.lastCommentID ?? Infinity))

const markSeen = (task: Task, { id, issue }: Comment): Task =>
  issue === task.issue ? { ...task, lastCommentID: id } : Move.withPull(task, { lastCommentID: id })

export const control = (task: Task, command: Control, thread: number = task.round.thread): Task => {
  const reply = (text: string): Task => Move.post(task, "status", text, { thread })
  switch (command) {
    case "status":
      return task.phase === "idle" && task.pull?.state === "open"
        ? owe(task, task.pull, { to: "status", thread })
        : reply(Words.taskStatus(task))
    case "stop":
      if (task.phase === "merging") return holdMerge(task, Words.MERGE_STOPPED)
      return canStop(task)
        ? Move.moveTo(Move.withRound(task, { thread }), "stopping")
        : reply(Words.NOTHING_TO_STOP)
    case "retry":
      if (task.phase !== "blocked") return reply(Words.NOTHING_TO_RETRY)
      return Move.proceedTo(
        task.block === "rounds" ? { ...task, rounds: 1, replies: 0 } : task,
        task.next ?? "triage",
      )
  }
}

/** Leaves the head unmerged until it is approved again. */
export const holdMerge = (task: Task, why: string): Task => {
  const pull = task.pull && { ...task.pull, approvals: [], unmergeableHead: task.pull.head }
  const options = { thread: pull?.number ?? task.issue, closing: Words.HOW_TO_MERGE }
  return Move.post({ ...Move.moveTo(task, "idle"), pull }, "status", why, options)
}

/** A comment from before the question was posted cannot be its answer. */
const followsQuestion = ({ question }: Task, comment: Comment): boolean =>
  question !== null && question.commentID !== null && comment.id > question.commentID

const decidePermission = (
  task: Task,
  { id, allowed }: { readonly id: string; readonly allowed: boolean },
  comment: Comment,
): Task => {
  const permission = task.question?.permission
  if (permission?.id !== id || !followsQuestion(task, comment)) {
    return Move.post(task, "status", Words.noSuchPermission(id), { thread: comment.issue })
  }
  return settlePermission(task, permission, allowed, comment.author.login)
}

const settlePermission = (
  task: Task,
  { action, resources }: Operation,
  allowed: boolean,
  login: string,
): Task => {
  const decided = Move.withRound(task, {
    grants: [...task.round.grants, { action, resources, allowed }],
  })
  if (action === PUBLISH_ACTION) {
    return allowed
      ? Move.moveTo(decided, "publishing")
      : Move.stopped(task, Words.PUBLISHING_DENIED)
  }
  const verb = allowed ? "/allow" : "/deny"
  const reply = attributed(login, `${verb} ${action}: ${resources.join(", ")}`)
  return withReply(decided, reply)
}

/** A merge phrase is about the head that its writer could see, so it counts only between rounds. */
const approve = (task: Task, { id, issue, author }: Comment): Task => {
  const isAnnounced =
    task.outbox.every(({ kind }) => kind !== "result") && id > task.resultCommentID
  return approveHead(task, author.login, isAnnounced && !task.pull?.isHeadNew, issue)
}

export const approveHead = (task: Task, login: string, sawHead: boolean, thread: number): Task => {
  const { pull } = task
  if (task.phase === "merging") return task
  if (pull === null || task.phase !== "idle") {
    return Move.post(task, "status", Words.APPROVED_TOO_EARLY, { thread })
  }
  if (!sawHead) return Move.post(task, "status", Words.APPROVED_ANOTHER_HEAD, { thread })
  const approvals = [...pull.approvals, { login, head: pull.head }]
  const approved = { ...pull, approvals, unmergeableHead: null, mergeBlocker: null }
  return owe(task, approved, { to: "approval", thread })
}

const owe = (task: Task, pull: Pull, reply: NonNullable<Pull["owed"]>[number]): Task => ({
  ...task,
  pull: { ...pull, owed: [...(pull.owed ?? []), reply] },
})

/**
 * Words take up a task that was stopped or has failed, or else answer its open question. Otherwise
 * they are more of the request until work starts, and from then on feedback for the next round.
 */
const hear = (before: Task, comment: Comment, maxRounds: number): Task => {
  const { login } = comment.author
  const { visible, prose } = comment.body
  const permission = before.question?.permission
  if (permission && /\/(allow|deny)\b/i.test(visible.replace(/^\s*>.*/gm, ""))) {
    return Move.post(before, "status", Words.howToPermit(permission.id), { thread: comment.issue })
  }
  const task = { ...before, dialogue: [...before.dialogue, { from: login, text: visible, prose }] }
  const text = attributed(login, visible)

  // A pull request's comment can be read late, and one from before a /stop must not undo it.
  if (task.block === "stopped" && comment.id < task.lastCommentID) {
    return addFeedback(task, text, comment.issue)
  }
  const taken =
    task.block === "stopped" || task.block === "failed"
      ? unblock(task, text, comment.issue)
      : answer(task, text, comment)
  if (taken === undefined) {
    return hasStarted(task) ? addFeedback(task, text, comment.issue) : reconsider(task)
  }
  // Another bot that answers every post would otherwise keep this going for ever.
  const replied = { ...taken, replies: task.replies + 1 }
  return replied.replies > maxRounds
    ? Move.block(replied, "rounds", Words.outOfRounds(maxRounds), replied.next ?? replied.phase)
    : replied
}

const withInput = (task: Task, text: string): Task =>
  Move.proceedTo(
    Move.withRound(task, { input: `${task.round.input}\n\n${text}`.trim() }),
    "preparing",
  )

const withReply = (task: Task, text: string): Task =>
  Move.proceedTo(Move.withJob(task, { _tag: "Replied", text }), "resuming")

/** The task with its question answered, if that is what the comment does. */
const answer = (task: Task, text: string, comment: Comment): Task | undefined => {
  const topic = task.question?.topic
  if (topic === undefined || topic === "permission" || !followsQuestion(task, comment))
    return undefined
  return withAnswer(task, topic, text)
}

const withAnswer = (task: Task, topic: Exclude<Topic, "permission">, text: string): Task => {
  if (topic === "work" || topic === "goal") return withReply(task, text)
  if (topic === "conflict") return withInput(task, text)
  return Move.moveTo({ ...task, statement: pendingStatement(task) }, topic)
}

/** Trying the same again may never work, as with a push that the remote will not take. */
const unblock = (task: Task, text: string, thread: number): Task => {
  if (!hasStarted(task)) return Move.moveTo(task, "triage")
  if (task.next === "idle") return addFeedback(Move.moveTo(task, "idle"), text, thread)
  if (task.next === "resuming") return withReply(task, text)
  return withInput(task.block === "failed" ? Move.rerun(task) : task, text)
}

/** An author has replied to what the bot said that it would do. Triage decides if that was a yes. */
const pendingStatement = ({ request, question, statement }: Task): string | null =>
  request.byStranger && question?.topic === "triage" ? question.text : statement

/** Until work starts, more words are more of the request, and may name another base. */
const reconsider = (task: Task): Task => {
  if (task.phase === "triage") return Move.moveTo(task, "triage")
  const isPastTriage =
    task.phase === "base" || task.phase === "queued" || task.phase === "preparing"
  return isPastTriage ? Move.moveTo(task, "base") : task
}

/** Between rounds, the start of the next one is the acknowledgement. */
export const addFeedback = (before: Task, text: string, thread: number): Task => {
  const task = before.phase === "merging" ? Move.moveTo(before, "idle") : before
  const queued = { ...task, feedback: [...task.feedback, { text, thread }] }
  const isHeldUp = task.phase !== "idle" && task.block === null && task.feedback.length === 0
  return isHeldUp && thread === task.pull?.number
    ? Move.post(queued, "status", Words.FEEDBACK_QUEUED, { thread })
    : queued
}

const OPERATOR = "The bot's operator"

/** What an author's comment would do. The words are not posted, since they may be private. */
export const answeredElsewhere = (before: Task, text: string): Task => {
  const { question, block, round } = before
  if (question === null && block === null) return before
  const told = Move.post(before, "status", Words.ANSWERED_ELSEWHERE, { thread: round.thread })
  if (question?.permission)
    return settlePermission(told, question.permission, text === YES, OPERATOR)
  if (block !== null && text === RESUME) return control(told, "retry")
  const task = { ...told, dialogue: [...told.dialogue, { from: OPERATOR, text, prose: text }] }
  const words = attributed(OPERATOR, text)
  if (block === "rounds") return control(addFeedback(task, words, round.thread), "retry")
  if (question === null || question.topic === "permission")
    return unblock(task, words, round.thread)
  return withAnswer(task, question.topic, words)
}
