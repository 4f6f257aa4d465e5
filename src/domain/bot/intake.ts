import { SECOND } from "../time.ts"
import type { Listening } from "./BotState.ts"
import { receive } from "./commentRules.ts"
import type { Comment, Issue, IssueEvent, Reactable } from "./forge.ts"
import { react } from "./moves.ts"
import { markerOf } from "./posts.ts"
import { overhear } from "./quotes.ts"
import { hasMention, isFromAuthor, readComment, toRemark } from "./reading.ts"
import type { Opening, Task } from "./Task.ts"
import type { Audience } from "./TaskEvent.ts"
import type { Decline } from "./words.ts"

// What starts a task on an issue that has none. An author has to have done it:
//
//   the trigger, in the issue or a comment    at any time
//   the bot's login, or an assignment to it   since the bot listens, unless the login is an author's
//   the label                                 since it is in the config
//
// `guests.ts` has pull requests. A mention that starts nothing is told why, once in a thread.

/** A fresh comment's two times can differ a little. */
const EDIT_AFTER = 5 * SECOND

/** What a scan knows when it comes to a thread that has no task. */
export interface Setting {
  readonly audience: Audience
  readonly listening: Listening
  readonly lastScanAt: number | null
}

export interface Start {
  readonly _tag: "Start"
  readonly opening: Opening
  readonly calledBy: Reactable | undefined
  /** Whether an earlier bot, or an earlier database, worked on the issue. */
  readonly hasHistory: boolean
}

export interface Declined {
  readonly _tag: "Declined"
  readonly why: Decline
}

export const declined = (why: Decline): Declined => ({ _tag: "Declined", why })

/** Whether the issue has the label or the assignee that makes its events worth reading. */
export const isMarked = (issue: Issue, audience: Audience): boolean =>
  issue.isOpen &&
  !issue.isPullRequest &&
  (hasLabel(issue.labels ?? [], audience) || isAssigned(issue.assignees ?? [], audience))

const hasLabel = (labels: ReadonlyArray<string>, { config }: Audience): boolean =>
  labels.some((label) => label.toLowerCase() === config.label?.toLowerCase())

const isAssigned = (assignees: ReadonlyArray<string>, { self, mentions }: Audience): boolean =>
  assignees.includes(self) && mentions.slice(1).includes(`@${self}`)

/** Of a label that was set several times, the last time counts. */
const wasMarked = (
  issue: Issue,
  events: ReadonlyArray<IssueEvent>,
  { audience, listening }: Setting,
  lastPostAt: number,
): boolean => {
  const counts = (event: IssueEvent | undefined, since: number): boolean =>
    event !== undefined &&
    !event.actor.isBot &&
    audience.isAuthor(event.actor.login) &&
    event.createdAt >= Math.max(since, lastPostAt)
  const labeled = events.findLast((it) => it.kind === "labeled" && hasLabel([it.name], audience))
  const assigned = events.findLast((it) => it.kind === "assigned" && it.name === audience.self)
  return (
    (hasLabel(issue.labels ?? [], audience) && counts(labeled, listening.labelSince)) ||
    (isAssigned(issue.assignees ?? [], audience) && counts(assigned, listening.since))
  )
}

/** A stranger's marker proves nothing, and must not be able to hide a request. */
export const lastPostIn = (
  comments: ReadonlyArray<Comment>,
  { self, isAuthor }: Audience,
): Comment | undefined =>
  comments.findLast(
    ({ author, body }) =>
      markerOf(body.raw) !== undefined &&
      (author.isBot || author.login === self || isAuthor(author.login)),
  )

const isWords = (comment: Comment, audience: Audience): boolean =>
  isFromAuthor(comment, audience) && readComment(comment.body, audience)._tag === "Words"

/** The request, with the comments that count as part of it. */
export const openingOf = (
  issue: Issue,
  comments: ReadonlyArray<Comment>,
  audience: Audience,
): Opening => ({
  request: {
    title: issue.title,
    body: issue.body.visible,
    prose: `${issue.title}\n${issue.body.proseWithNames ?? issue.body.prose}`,
    byStranger: !isFromAuthor(issue, audience),
    reporter: issue.author.login,
  },
  dialogue: comments.filter((comment) => isWords(comment, audience)).map(toRemark),
  lastCommentID: comments.at(-1)?.id ?? 0,
})

export const intake = (
  issue: Issue,
  comments: ReadonlyArray<Comment>,
  events: ReadonlyArray<IssueEvent>,
  setting: Setting,
): Start | Declined | undefined => {
  const { audience, listening, lastScanAt } = setting
  const mentionsBot = (prose: string, at: number): boolean =>
    hasMention(prose, at >= listening.since ? audience.mentions : [audience.config.trigger])
  const isOldAndEdited = ({ createdAt, updatedAt }: Comment): boolean =>
    lastScanAt !== null && createdAt <= lastScanAt && updatedAt - createdAt > EDIT_AFTER

  const lastPost = lastPostIn(comments, audience)
  const calls = comments.filter(
    (it) =>
      it.id > (lastPost?.id ?? 0) &&
      isFromAuthor(it, audience) &&
      mentionsBot(it.body.prose, it.createdAt),
  )
  const newCalls = calls.filter(({ createdAt }) => createdAt >= listening.since)
  if (!issue.isOpen) return newCalls.length > 0 ? declined("closed") : undefined

  const call = calls.findLast((it) => isWords(it, audience) && !isOldAndEdited(it))
  const isInIssue =
    lastPost === undefined &&
    isFromAuthor(issue, audience) &&
    mentionsBot(`${issue.title}\n${issue.body.prose}`, issue.createdAt ?? 0)
  if (!call && !isInIssue && !wasMarked(issue, events, setting, lastPost?.createdAt ?? 0)) {
    if (newCalls.length === 0) return undefined
    return declined(newCalls.some(isOldAndEdited) ? "edited" : "no-task")
  }

  // A `/stop` that came before the bot had seen the request still counts.
  const isCommand = (it: Comment): boolean =>
    isFromAuthor(it, audience) && readComment(it.body, audience)._tag === "Control"
  const command = comments.find((it) => it.id > ((call ?? lastPost)?.id ?? 0) && isCommand(it))
  const earlier = comments.filter(({ id }) => id < (command?.id ?? Infinity))
  return {
    _tag: "Start",
    opening: openingOf(issue, earlier, audience),
    calledBy: call ? { kind: "comment", id: call.id } : { kind: "issue", id: issue.number },
    hasHistory: lastPost !== undefined,
  }
}

/** A new task once it has taken in its thread. What follows its opening goes by the usual rules. */
export const begin = (
  blank: Task,
  { calledBy }: Start,
  comments: ReadonlyArray<Comment>,
  audience: Audience,
): Task => {
  const task = comments
    .filter((it) => it.id <= blank.lastCommentID && !isFromAuthor(it, audience))
    .reduce((row, it) => overhear(row, it, audience), calledBy ? react(blank, calledBy) : blank)
  return receive(task, comments, audience)
}
