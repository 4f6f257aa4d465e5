import type { BotConfig } from "./config.ts"
import type { Comment } from "./forge.ts"
import {
  block,
  moveTo,
  post,
  posted,
  proceedTo,
  rerun,
  takeUpFeedback,
  withRound,
} from "./moves.ts"
import { markerOf } from "./posts.ts"
import { type Control, readComment } from "./reading.ts"
import { hasStarted, isOver, type Phase, type Task } from "./Task.ts"
import * as Words from "./words.ts"

export const PUBLISH_ACTION = "publish"

/** Who is who, for one scan. */
export interface Audience {
  readonly config: BotConfig
  readonly self: string
  readonly isAuthor: (login: string) => boolean
}

export const isFromAuthor = (
  { author, body }: Pick<Comment, "author" | "body">,
  { isAuthor }: Audience,
): boolean => !author.isBot && isAuthor(author.login) && markerOf(body.raw) === undefined

export const attributed = (login: string, text: string): string => `${login} wrote:\n${text}`

/** Takes in a thread's comments, oldest first. Each is read once, so an edit is never input. */
export const receive = (task: Task, comments: ReadonlyArray<Comment>, audience: Audience): Task =>
  takeUpFeedback(
    comments.reduce((current, comment) => receiveOne(current, comment, audience), task),
    audience.config.maxRounds,
  )

const receiveOne = (before: Task, comment: Comment, audience: Audience): Task => {
  const task = markSeen(before, comment)
  if (task === undefined) return before
  const postID = markerOf(comment.body.raw)?.id
  if (postID !== undefined && comment.author.login === audience.self) {
    return posted(task, postID, comment.id)
  }
  if (!isFromAuthor(comment, audience) || isOver(task)) return task

  const { trigger, autoMerge, maxRounds } = audience.config
  const reading = readComment(comment.body, trigger, autoMerge.comments)
  // Out of rounds, the bot says nothing more, or whatever answers its posts would keep it going.
  const isRetry = reading._tag === "Control" && reading.command === "retry"
  if (task.block === "rounds" && reading._tag !== "Words" && !isRetry) return task
  switch (reading._tag) {
    case "Control":
      return control(task, reading.command, comment.issue)
    case "Permission":
      return decide(task, reading, comment)
    case "Merge":
      return approve(task, comment)
    case "Words":
      return hear(task, comment, maxRounds)
    case "Nothing":
      return task
  }
}

const markSeen = (task: Task, { id, issue }: Comment): Task | undefined => {
  if (issue === task.issue)
    return id > task.lastCommentID ? { ...task, lastCommentID: id } : undefined
  const { pull } = task
  return pull && id > pull.lastCommentID
    ? { ...task, pull: { ...pull, lastCommentID: id } }
    : undefined
}

const AT_REST: ReadonlySet<Phase> = new Set(["idle", "blocked", "stopping", "closing", "closed"])

export const canStop = (task: Task): boolean => !AT_REST.has(task.phase)

export const control = (task: Task, command: Control, thread: number = task.issue): Task => {
  const answer = (text: string): Task => post(task, "status", text, { thread })
  switch (command) {
    case "status":
      return answer(Words.taskStatus(task))
    case "stop":
      if (task.phase === "merging") return withoutApprovals(moveTo(task, "idle"))
      return canStop(task) ? moveTo(task, "stopping") : answer(Words.NOTHING_TO_STOP)
    case "retry":
      if (task.phase !== "blocked") return answer(Words.NOTHING_TO_RETRY)
      return proceedTo(
        task.block === "rounds" ? { ...task, rounds: 1, replies: 0 } : task,
        task.next ?? "triage",
      )
  }
}

const withoutApprovals = (task: Task): Task => ({
  ...task,
  pull: task.pull && { ...task.pull, approvals: [], unmergeableHead: task.pull.head },
})

/** What is left of a round that was stopped: the files, and a fresh run when it is taken up. */
export const stopped = (task: Task, why: string): Task =>
  hasStarted(task)
    ? block(rerun(task), "stopped", why, "preparing")
    : block(task, "stopped", why, "triage")

const answers = ({ question }: Task, comment: Comment): boolean =>
  question !== null && question.commentID !== null && comment.id > question.commentID

const decide = (
  task: Task,
  { id, allowed }: { readonly id: string; readonly allowed: boolean },
  comment: Comment,
): Task => {
  const permission = task.question?.permission
  if (permission?.id !== id || !answers(task, comment)) {
    return post(task, "status", Words.noSuchPermission(id), { thread: comment.issue })
  }
  const { action, resources } = permission
  const decided = withRound(task, {
    grants: [...task.round.grants, { action, resources, allowed }],
  })
  if (action === PUBLISH_ACTION) {
    return allowed ? moveTo(decided, "publishing") : stopped(task, Words.PUBLISHING_DENIED)
  }
  const verb = allowed ? "/allow" : "/deny"
  const reply = attributed(comment.author.login, `${verb} ${action}: ${resources.join(", ")}`)
  return proceedTo(withRound(decided, { reply }), "resuming")
}

/** A merge phrase is about the head that its writer could see, so it counts only between rounds. */
const approve = (task: Task, { id, author }: Comment): Task => {
  const { pull } = task
  const isAnnounced = task.outbox.every(({ kind }) => kind !== "result")
  if (pull === null || task.phase !== "idle" || !isAnnounced || id < task.resultCommentID)
    return task
  const approvals = [...pull.approvals, { login: author.login, head: pull.head }]
  return { ...task, pull: { ...pull, approvals, unmergeableHead: null } }
}

const hear = (before: Task, comment: Comment, maxRounds: number): Task => {
  const { login } = comment.author
  const { visible, prose } = comment.body
  const task = { ...before, dialogue: [...before.dialogue, { from: login, text: visible, prose }] }
  const text = attributed(login, visible)
  const topic = task.question?.topic

  if (topic !== undefined && topic !== "permission" && answers(task, comment)) {
    const replied = { ...task, replies: task.replies + 1 }
    const answered =
      topic === "work" || topic === "goal"
        ? proceedTo(withRound(replied, { reply: text }), "resuming")
        : topic === "conflict"
          ? proceedTo(
              withRound(replied, { input: `${task.round.input}\n\n${text}`.trim() }),
              "preparing",
            )
          : moveTo({ ...replied, statement: pendingStatement(task) }, topic)
    // Another bot that answers every post would otherwise keep this going for ever.
    return replied.replies > maxRounds
      ? block(answered, "rounds", Words.outOfRounds(maxRounds), answered.next ?? answered.phase)
      : answered
  }
  if (!hasStarted(task)) return reconsider(task)
  if (task.block === "stopped") {
    const input = `${task.round.input}\n\n${text}`.trim()
    return proceedTo(withRound(task, { input }), "preparing")
  }
  return addFeedback(task, text, comment.issue)
}

/** An author has replied to what the bot said that it would do. Triage decides if that was a yes. */
const pendingStatement = ({ request, question, statement }: Task): string | null =>
  request.byStranger && question?.topic === "triage" ? question.text : statement

/** Until work starts, more words are more of the request, and may name another base. */
const reconsider = (task: Task): Task => {
  if (task.phase === "triage" || task.block === "stopped") return moveTo(task, "triage")
  const isPastTriage =
    task.phase === "base" || task.phase === "queued" || task.phase === "preparing"
  return isPastTriage ? moveTo(task, "base") : task
}

export const addFeedback = (task: Task, text: string, thread: number): Task => ({
  ...(task.phase === "merging" ? moveTo(task, "idle") : task),
  feedback: [...task.feedback, { text, thread }],
})
