import type { Comment, InlineComment, Issue, PullRequest, PullReview } from "./forge.ts"
import { type Declined, declined, lastPostIn, openingOf } from "./intake.ts"
import type { Setting, Start } from "./intake.ts"
import { addFeedback, asFeedback } from "./moves.ts"
import { markerOf } from "./posts.ts"
import { newPull } from "./pullRules.ts"
import { hasMention, isFromAuthor, type Written } from "./reading.ts"
import type { Feedback } from "./Conversation.ts"
import { newRound, type Task } from "./Task.ts"

// An author's mention on a person's pull request makes the bot a guest there. Its task starts out
// idle, and the usual rules then read the mention. A guest differs in this:
//
// - Only a mention, or the answer to its question, asks it for work.
// - It repairs its own commits, and leaves conflicts, the title and the body to the owner.
// - Only a merge phrase lets it merge.

export interface PullThread {
  readonly issue: Issue
  readonly pull: PullRequest
  readonly comments: ReadonlyArray<Comment>
  readonly reviews: ReadonlyArray<PullReview>
  readonly inline: ReadonlyArray<InlineComment>
}

export interface Visit extends Start {
  readonly branch: string
  /** The reviews that called it. */
  readonly reviews: ReadonlyArray<number>
}

/** Whether the head's branch is protected has to be asked afterwards. */
export const guestIntake = (
  { issue, pull, comments, reviews, inline }: PullThread,
  { audience, listening }: Setting,
): Visit | Declined | undefined => {
  const lastPost = lastPostIn(comments, audience)
  const since = Math.max(listening.since, lastPost?.createdAt ?? 0)
  const calls = (it: Written & { readonly createdAt?: number }): boolean =>
    (it.createdAt ?? 0) >= since &&
    isFromAuthor(it, audience) &&
    hasMention(it.body.prose, audience.mentions)

  const comment = comments.find((it) => it.id > (lastPost?.id ?? 0) && calls(it))
  const calling = reviews.filter(
    (review) => calls(review) || inline.some((it) => it.reviewID === review.id && calls(it)),
  )
  const isInBody = lastPost === undefined && calls(issue)
  if (comment === undefined && calling.length === 0 && !isInBody) return undefined

  if (issue.author.login === audience.self && markerOf(pull.body)?.kind === "pr") {
    return declined("forgotten")
  }
  if (pull.state !== "open") return declined("closed")
  if (pull.isFork !== false || pull.branch === undefined) return declined("fork")
  const calledAt = isInBody ? 0 : (calling[0]?.createdAt ?? Infinity)
  const earlier = comments.filter(
    ({ id, createdAt }) =>
      id <= (lastPost?.id ?? 0) || (id < (comment?.id ?? Infinity) && createdAt <= calledAt),
  )
  return {
    _tag: "Start",
    opening: openingOf(issue, earlier, audience),
    calledBy: isInBody ? { kind: "issue", id: issue.number } : undefined,
    hasHistory: false,
    branch: pull.branch,
    reviews: calling.map(({ id }) => id),
  }
}

export const asGuest = (blank: Task, visit: Visit, { pull, reviews }: PullThread): Task => {
  const thread = pull.number
  const task: Task = {
    ...blank,
    phase: "idle",
    guestBranch: visit.branch,
    base: pull.base,
    rounds: 0,
    round: newRound(0, { kind: "feedback", thread }),
    pull: {
      ...newPull(pull, blank.createdAt),
      // Nobody knows which head a merge phrase from before now was about.
      isHeadNew: true,
      seenReviews: reviews.map(({ id }) => id).filter((id) => !visit.reviews.includes(id)),
    },
  }
  return visit.calledBy === undefined ? task : addFeedback(task, bodyAsFeedback(task))
}

/** For a mention in the pull request's own text, which is no comment and so has the id 0. */
export const bodyAsFeedback = ({ issue, request }: Task): Feedback =>
  asFeedback({ id: 0, from: request.reporter ?? "", text: request.body, thread: issue, inline: [] })
