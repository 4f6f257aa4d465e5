import { SECOND } from "../time.ts"
import type { Comment, Issue } from "./forge.ts"
import { markerOf } from "./posts.ts"
import { hasMention, isFromAuthor, readComment, toRemark } from "./reading.ts"
import type { Opening } from "./Task.ts"
import type { Audience } from "./TaskEvent.ts"

/** A fresh comment's two times can differ a little. */
const EDIT_AFTER = 5 * SECOND

export interface Intake extends Opening {
  /** Whether an earlier bot, or an earlier database, worked on the issue. */
  readonly hasHistory: boolean
}

/** Whether an untracked issue asks for work, and if so what has been said. */
export const intake = (
  issue: Issue,
  comments: ReadonlyArray<Comment>,
  audience: Audience,
  lastScanAt: number | null,
): Intake | undefined => {
  if (!issue.isOpen || issue.isPullRequest) return undefined
  const mentions = [audience.config.trigger]
  const byAuthor = isFromAuthor(issue, audience)

  // A stranger's marker proves nothing, and must not be able to hide a request.
  const lastPost = comments.findLastIndex(
    ({ author, body }) =>
      markerOf(body.raw) !== undefined &&
      (author.isBot || author.login === audience.self || audience.isAuthor(author.login)),
  )
  const isOldAndEdited = ({ createdAt, updatedAt }: Comment): boolean =>
    lastScanAt !== null && createdAt <= lastScanAt && updatedAt - createdAt > EDIT_AFTER
  const isWords = (comment: Comment): boolean =>
    isFromAuthor(comment, audience) && readComment(comment.body, audience)._tag === "Words"
  const triggers = (comment: Comment): boolean =>
    isWords(comment) && hasMention(comment.body.prose, mentions) && !isOldAndEdited(comment)

  const isAsked =
    comments.slice(lastPost + 1).some(triggers) ||
    (lastPost === -1 && byAuthor && hasMention(`${issue.title}\n${issue.body.prose}`, mentions))
  if (!isAsked) return undefined

  return {
    request: {
      title: issue.title,
      body: issue.body.visible,
      prose: `${issue.title}\n${issue.body.prose}`,
      byStranger: !byAuthor,
      reporter: issue.author.login,
    },
    dialogue: comments.filter(isWords).map(toRemark),
    lastCommentID: comments.at(-1)?.id ?? 0,
    hasHistory: lastPost !== -1,
  }
}
