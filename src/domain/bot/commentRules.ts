import { approveByPhrase, control, decide } from "./commandRules.ts"
import type { Comment } from "./forge.ts"
import * as Move from "./moves.ts"
import { markerOf } from "./posts.ts"
import { overhear } from "./quotes.ts"
import { hasMention, hasPlanLine, isFromAuthor, readComment, type Reading } from "./reading.ts"
import { toRemark, triesToPermit } from "./reading.ts"
import { hasStarted, isGuest, isOver, isRestarting, type Task } from "./Task.ts"
import type { Audience } from "./TaskEvent.ts"
import { hear } from "./wordRules.ts"
import * as Words from "./words.ts"

// What an author's comment does to a task. `reading.ts` tells what kind of comment it is. Where no
// phase is named, a command only gets a reply that says why not.
//
// A command acts at once, in `commandRules.ts`:
//
//   /status         any phase                   a reply; when idle, once the pull request is read
//   /stop           between rounds              blocked as stopped, and every approval is void
//                   else, unless it is stopped  the same, by way of stopping
//   /retry          blocked                     on to the phase that it was blocked in
//                   stopping                    once stopped, the round or triage is run again
//                   idle, after a /draft        a round that finishes the work
//                   else, in an outage          the wait ends, with no reply
//   /draft          in a round, blocked in one  publishing with no approval, by way of stopping
//   /update         with a pull request         a round that merges the base, as soon as it is idle
//   /restart        any phase, the issue open   triage on a new branch, by way of stopping
//   /allow, /deny   asking for that permission  resuming; for a push, publishing or stopped
//   a merge phrase  idle, with a pull request   an approval, on which `mergeRules.ts` decides
//                   stopped between rounds      with a mention, idle again and then the same
//                   merging                     nothing, with no reply
//
// Other words wait until a model has sorted them, in `wordRules.ts`:
//
//   none            any phase                   nothing
//   stop            any phase                   as /stop
//   work            asking a question           the answer: back to triage, base or the work
//                   stopped or failed           taken up again, with these words
//                   before the work has begun   more of the request: triage or base is redone
//                   idle                        a new round
//                   any other phase             kept as feedback for the next round
//
// "Between rounds" is idle, merging, or blocked in either. These come before the table:
//
// - Any words take a task that is merging back to idle, until they are sorted.
// - A closing or closed task only says that it is over, unless it has just been reopened.
// - One that is out of rounds obeys only /retry, /restart and /draft, and keeps words for later.
//   A /stop still takes back its approvals.
// - To one that is stopped, words without a mention are only context for later rounds.
// - A command among other words only gets the words to use. Those that come with /restart, or with
//   a /plan once work has begun, are kept for the new beginning and start no round.
// - The way to `preparing` or `resuming` always leads through `queued`.
//
// `intake.ts` has the comments where there is no task yet, `guests.ts` those on a person's pull
// request, `reviewRules.ts` has reviews, and `quotes.ts` has what people outside `authors` write.

/** Takes in a thread's comments, oldest first. Each is read once, so an edit is never input. */
export const receive = (
  task: Task,
  comments: ReadonlyArray<Comment>,
  audience: Audience,
  isIssueOpen = true,
): Task =>
  Move.takeUpFeedback(
    comments.reduce((row, comment) => receiveOne(row, comment, audience, isIssueOpen), task),
    audience.config.maxRounds,
  )

export const isUnseen = (task: Task, { id, issue }: Comment): boolean =>
  id > (issue === task.issue ? task.lastCommentID : (task.pull?.lastCommentID ?? Infinity))

const markSeen = (task: Task, { id, issue }: Comment): Task =>
  issue === task.issue ? { ...task, lastCommentID: id } : Move.withPull(task, { lastCommentID: id })

const receiveOne = (
  before: Task,
  comment: Comment,
  audience: Audience,
  isIssueOpen: boolean,
): Task => {
  if (!isUnseen(before, comment)) return before
  const task = markSeen(before, comment)
  const postID = markerOf(comment.body.raw)?.id
  if (postID !== undefined && comment.author.login === audience.self) {
    return Move.posted(task, postID, comment.id)
  }
  if (!isFromAuthor(comment, audience)) return overhear(task, comment, audience)

  const reading = readComment(comment.body, audience)
  const mentionsBot = hasMention(comment.body.prose, audience.mentions)
  const command = reading._tag === "Control" ? reading.command : undefined
  if (isOver(task) && !(command === "restart" && isIssueOpen)) {
    return sayItIsOver(task, reading, comment.issue, mentionsBot)
  }
  // Out of rounds, the bot says nothing more, or whatever answers its posts would keep it going.
  const isWayOut = command === "retry" || command === "restart" || command === "draft"
  if (task.block === "rounds" && reading._tag !== "Words" && !isWayOut) {
    return command === "stop" ? Move.withoutApprovals(task) : task
  }

  const seen = Move.react(task, { kind: "comment", id: comment.id })
  switch (reading._tag) {
    case "Control":
      return control(seen, reading.command, comment.issue)
    case "Permission":
      return task.question?.permission?.id === reading.id && followsQuestion(task, comment)
        ? decide(seen, reading.allowed, comment.author.login)
        : Move.reply(task, comment.issue, Words.noSuchPermission(reading.id))
    case "Merge":
      return approveByPhrase(seen, comment, mentionsBot)
    case "Nearly":
      // "`/status`" may well be the answer to "Which route?".
      return awaitsWords(task)
        ? takeWords(task, comment, mentionsBot)
        : Move.reply(task, comment.issue, Words.howToCommand(reading.meant))
    case "Words":
      return takeMixedWords(task, comment, mentionsBot, reading.meant)
    case "Nothing":
      return task
  }
}

/** Words that may have a command among them, which their writer expects to be obeyed. */
const takeMixedWords = (
  task: Task,
  comment: Comment,
  mentionsBot: boolean,
  meant: string | undefined,
): Task => {
  if (task.block === "rounds") return takeWords(task, comment, mentionsBot)
  // These are meant for a new beginning, so no round is spent on the old branch.
  const keptForRestart = (text: string): Task =>
    Move.reply(Move.said(task, toRemark(comment)), comment.issue, text)
  if (hasStarted(task) && !isGuest(task) && !isRestarting(task)) {
    if (meant === "/restart") return keptForRestart(Words.KEPT_FOR_RESTART)
    if (hasPlanLine(comment.body.prose)) return keptForRestart(Words.TOO_LATE_TO_PLAN)
  }
  const heard = takeWords(task, comment, mentionsBot)
  return meant === undefined ? heard : Move.reply(heard, comment.issue, Words.howToCommand(meant))
}

/** A command always gets its reply. Mentions get one between them. */
const sayItIsOver = (task: Task, reading: Reading, thread: number, mentionsBot: boolean): Task => {
  const closed = isGuest(task) ? Words.DECLINED.closed : Words.OVER
  const text = task.pull?.state === "merged" ? Words.OVER_FOR_GOOD : closed
  if (reading._tag === "Control") return Move.reply(task, thread, text)
  if (!mentionsBot || task.told.includes("over")) return task
  return Move.reply({ ...task, told: [...task.told, "over"] }, thread, text)
}

const awaitsWords = ({ question }: Task): boolean =>
  question !== null && question.permission === null

/** A comment from before the question was posted cannot be its answer. */
const followsQuestion = ({ question }: Task, comment: Comment): boolean =>
  question !== null && question.commentID !== null && comment.id > question.commentID

const takeWords = (task: Task, comment: Comment, mentionsBot: boolean): Task => {
  const { id, issue: thread, author, body } = comment
  const permission = task.question?.permission
  if (permission && triesToPermit(body)) {
    return Move.reply(task, thread, Words.howToPermit(permission.id))
  }
  const words = {
    id,
    from: author.login,
    text: body.visible,
    thread,
    inline: [],
    targets: [{ kind: "comment", id } as const],
    mentionsBot,
    isApproval: false,
    follows: followsQuestion(task, comment) ? (task.question?.postID ?? null) : null,
  }
  // A pull request's comment can be read late, after newer ones on the issue.
  return hear(Move.said(task, toRemark(comment)), words, { isLate: id < task.lastCommentID })
}
