import { approveHead, control } from "./commandRules.ts"
import type { InlineComment, PullReview, PullStatus } from "./forge.ts"
import * as Move from "./moves.ts"
import { markerOf } from "./posts.ts"
import { mayQuote, overhear } from "./quotes.ts"
import { attributed, hasMention, isFromAuthor, readComment } from "./reading.ts"
import type { Pull } from "./Pull.ts"
import { isGuest, type Task } from "./Task.ts"
import type { Audience } from "./TaskEvent.ts"
import { hear } from "./wordRules.ts"

// One review, with its inline comments, counts as one comment: a command, or words.

export const takeReviews = (before: Task, status: PullStatus, audience: Audience): Task =>
  status.reviews.reduce(
    (task, review) => takeReview(task, review, status.inline, audience),
    voidApprovals(before, status.reviews),
  )

/**
 * A stop takes back every approval, also one that no scan had seen by then. On a person's pull
 * request, an approval is meant for that person.
 */
const voidApprovals = (task: Task, reviews: ReadonlyArray<PullReview>): Task => {
  if (!task.pull?.hasNewStop && !isGuest(task)) return task
  const voidReviews = reviews.filter(({ state }) => state === "approved").map(({ id }) => id)
  return Move.withPull(task, { voidReviews, hasNewStop: false })
}

const takeReview = (
  before: Task,
  review: PullReview,
  inline: ReadonlyArray<InlineComment>,
  audience: Audience,
): Task => {
  const { pull } = before
  if (pull === null || pull.seenReviews.includes(review.id)) return before
  const task = Move.withPull(before, {
    seenReviews: [...pull.seenReviews, review.id],
    // It may be the one that the branch's protection was waiting for.
    ...(review.state === "approved" && { unmergeableHead: null }),
  })
  if (review.state === "dismissed") return task
  const comments = inline.filter(({ reviewID }) => reviewID === review.id)
  if (!isFromAuthor(review, audience)) {
    return overhearAll(overhear(task, review, audience), comments, audience)
  }
  const remarks = comments.filter((comment) => isFromAuthor(comment, audience))
  const [only, ...more] = [review, ...remarks].filter(({ body }) => body.visible.trim() !== "")
  if (only === undefined) return task

  const reading = more.length === 0 ? readComment(only.body, audience) : undefined
  if (reading?._tag === "Control") return control(task, reading.command, pull.number)
  if (reading?._tag === "Merge" && only === review && review.state !== "changes-requested") {
    return approveHead(task, review.author.login, review.commit === pull.head, pull.number)
  }
  return takeWords(task, pull, { review, remarks, inline }, audience)
}

const overhearAll = (
  task: Task,
  comments: ReadonlyArray<InlineComment>,
  audience: Audience,
): Task =>
  comments.reduce((row, comment) => overhear(row, comment, audience, placeOf(comment)), task)

interface Reviewed {
  readonly review: PullReview
  /** Its own inline comments. */
  readonly remarks: ReadonlyArray<InlineComment>
  /** All of the pull request's. */
  readonly inline: ReadonlyArray<InlineComment>
}

const takeWords = (
  before: Task,
  pull: Pull,
  { review, remarks, inline }: Reviewed,
  audience: Audience,
): Task => {
  const { id, state, author, body } = review
  const earlierThan = (remark: InlineComment): ReadonlyArray<InlineComment> =>
    remark.inReplyTo === undefined
      ? []
      : inline.slice(0, inline.indexOf(remark)).filter((it) => threadOf(it) === remark.inReplyTo)
  const withThread = (remark: InlineComment): string => {
    const earlier = earlierThan(remark).map((it) => showEarlier(before, it, audience))
    const last =
      earlier.length === 0 ? remark.body.visible : attributed(author.login, remark.body.visible)
    return [`${placeOf(remark)}\n${remark.hunk}`, ...earlier, last].join("\n\n")
  }
  const verdict = state === "changes-requested" ? "(Requested changes.)" : ""
  const text = [verdict, body.visible, ...remarks.map(withThread)]
    .filter((part) => part.trim())
    .join("\n\n")

  const others = remarks.flatMap(earlierThan).filter((it) => !isFromAuthor(it, audience))
  const task = Move.said(overhearAll(before, others, audience), {
    from: author.login,
    text,
    prose: "",
  })
  const threads = [...new Set(remarks.flatMap((remark) => threadOf(remark) ?? []))]
  const { question } = task
  const isAnswer = question?.commentID != null && threads.some((it) => it === question.inline)
  return hear(task, {
    id,
    from: author.login,
    text,
    thread: pull.number,
    inline: threads,
    targets: remarks.flatMap((it) => (it.id === undefined ? [] : [{ kind: "inline", id: it.id }])),
    mentionsBot: [review, ...remarks].some((it) => hasMention(it.body.prose, audience.mentions)),
    isApproval: state === "approved",
    follows: isAnswer ? question.postID : null,
  })
}

/** A thread is known by its first comment. */
const threadOf = ({ id, inReplyTo }: InlineComment): number | undefined => inReplyTo ?? id

/** A suggestion replaces all of these lines. */
const placeOf = (comment: InlineComment): string => {
  const { path, line, startLine } = comment
  const lines = `${startLine === undefined ? "" : `${startLine}-`}${line ?? "?"}`
  return `Thread ${threadOf(comment) ?? "?"}, on ${path}:${lines}`
}

/** An author's words are instructions, so anyone else's stay apart from them. */
const showEarlier = (task: Task, comment: InlineComment, audience: Audience): string => {
  const { author, body } = comment
  if (isFromAuthor(comment, audience)) return attributed(author.login, body.visible)
  if (author.login === audience.self && markerOf(body.raw) !== undefined) {
    return attributed("The bot", body.visible)
  }
  return mayQuote(task, author.login, audience)
    ? `(What ${author.login} wrote here is among the quoted comments.)`
    : "(A comment from outside `authors` and `readFrom` is left out here.)"
}
