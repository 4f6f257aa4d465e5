import { clipMiddle } from "../text.ts"
import { MINUTE } from "../time.ts"
import {
  addFeedback,
  approveHead,
  attributed,
  control,
  holdMerge,
  isFromAuthor,
} from "./commentRules.ts"
import type { Comment, PullRequest, PullReview, PullStatus } from "./forge.ts"
import { close, moveTo, post, startRound, takeUpFeedback, withPull } from "./moves.ts"
import { readComment } from "./reading.ts"
import { isOver, type MergeBlocker, type Pull, type Task } from "./Task.ts"
import type { Audience, Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

const MAX_REPAIRS = 3
/** For the output of all failing checks together. */
const OUTPUT_LENGTH = 24_000
/** How long a head may have no checks before it is taken to have none coming. */
const CHECK_GRACE = 2 * MINUTE

export const newPull = ({ number, url, state, head }: PullRequest, now: number): Pull => ({
  number,
  url,
  state,
  head,
  headSince: now,
  isHeadNew: false,
  lastCommentID: 0,
  seenReviews: [],
  approvals: [],
  repairs: 0,
  repairedHead: null,
  conflictedHead: null,
  unmergeableHead: null,
  mergeBlocker: null,
})

/** For a new task: the pull request of an earlier bot or database. What was said on it is not replayed. */
export const withOpenPull = (
  task: Task,
  pull: PullRequest,
  comments: ReadonlyArray<Comment>,
  reviews: ReadonlyArray<PullReview>,
): Task =>
  withPull(
    { ...task, base: pull.base, pull: newPull(pull, task.createdAt) },
    { lastCommentID: comments.at(-1)?.id ?? 0, seenReviews: reviews.map(({ id }) => id) },
  )

/** The forge can take a moment to show a push, so the head is the commit that was pushed. */
export const written = (task: Task, event: Fields<"PullWritten">, now: number): Task =>
  withPull(
    { ...task, summaries: summariesWith(task, event), pull: task.pull ?? newPull(event.pull, now) },
    { head: event.commit, headSince: now, approvals: [], mergeBlocker: null },
  )

export const summariesWith = (
  { summaries }: Task,
  { commit, summary }: Readonly<Record<"commit" | "summary", string>>,
): Task["summaries"] =>
  summaries.some((it) => it.commit === commit)
    ? summaries
    : [...summaries, { commit, text: summary }]

/** An approval was of the change as it stood, so it ends with a new head or a new base. */
const changed = (before: Task, { number, head, base, state }: PullRequest, now: number): Task => {
  const moved = { head, headSince: now, isHeadNew: true, approvals: [], mergeBlocker: null }
  const task = withPull({ ...before, base }, moved)
  if (state !== "open") return task
  const told = before.pull?.approvals.length
    ? post(task, "status", Words.APPROVED_ANOTHER_HEAD, { thread: number })
    : task
  return told.phase === "merging" ? moveTo(told, "idle") : told
}

/** Notes a pull request's state, head and base. */
export const notePull = (task: Task, pull: PullRequest, now: number): Task => {
  const { state, url } = pull
  const isSame = pull.head === task.pull?.head && pull.base === task.base
  const noted = withPull(isSame ? task : changed(task, pull, now), { state, url })
  if (state === "open" || task.pull?.state !== "open") return noted
  // An issue that was closed first left its worktree in place, for want of this.
  return isOver(noted) ? moveTo(noted, "closing") : close(noted)
}

/** An approval that leads to a merge, or that a round or a push has ended, needs no reply. */
export const replyAsOwed = (task: Task): Task => {
  if (!task.pull?.owed?.length) return task
  const { owed, mergeBlocker, approvals } = task.pull
  const isHeldUp = task.phase === "idle" && mergeBlocker !== null && approvals.length > 0
  return owed.reduce(
    (row, { to, thread }) => {
      if (to === "status") return post(row, "status", Words.taskStatus(task), { thread })
      return isHeldUp ? post(row, "status", Words.approvedBut(mergeBlocker), { thread }) : row
    },
    withPull(task, { owed: [] }),
  )
}

/** What is wrong with a pull request that the bot will do no more about by itself. */
export const leftToPerson = ({ phase, pull }: Task): string | null => {
  const blocker = phase === "idle" && pull?.mergeBlocker
  return blocker === "checks-failing" || blocker === "merge-held" ? Words.NOT_MERGED[blocker] : null
}

/** Takes in new reviews. Between rounds it then starts a round, or decides on the merge. */
export const reviewsRead = (before: Task, event: Fields<"ReviewsRead">, now: number): Task => {
  const { status, audience } = event
  const { maxRounds } = audience.config
  const reviewed = status.reviews.reduce(
    (task, review) => takeReview(task, review, status, audience),
    before,
  )
  const task = takeUpFeedback(reviewed, maxRounds)
  const { pull } = task
  if (task.phase !== "idle" || pull?.head !== status.pull.head) return task

  const thread = pull.number
  if (status.pull.mergeable === false && pull.conflictedHead !== pull.head) {
    const noted = withPull(task, { conflictedHead: pull.head })
    return startRound(noted, { kind: "conflict", thread }, maxRounds)
  }
  const { state, failures } = status.checks
  if (state === "failing" && pull.head === task.pushed && pull.repairedHead !== pull.head) {
    const noted = withPull(task, {
      repairedHead: pull.head,
      repairs: pull.repairs + 1,
      mergeBlocker: "checks-failing",
    })
    const output = failures
      .map(
        (check) =>
          `${check.name}\n${clipMiddle(check.output, Math.floor(OUTPUT_LENGTH / failures.length))}`,
      )
      .join("\n\n")
    if (pull.repairs < MAX_REPAIRS)
      return startRound(noted, { kind: "repair", output, thread }, maxRounds)
    return pull.repairs > MAX_REPAIRS
      ? noted
      : post(noted, "status", Words.outOfRepairs(MAX_REPAIRS), { thread })
  }
  const mergeBlocker = blockerOf(pull, status, audience, now)
  const judged = withPull(task, { mergeBlocker, repairs: state === "green" ? 0 : pull.repairs })
  return mergeBlocker === null ? moveTo(judged, "merging") : judged
}

/** The task as it is if it may still be merged, and otherwise back at rest for the next scan. */
export const mergeRechecked = (task: Task, event: Fields<"MergeRechecked">, now: number): Task => {
  const { status, audience } = event
  const { pull } = task
  const isUnchanged =
    pull !== null && status.reviews.every(({ id }) => pull.seenReviews.includes(id))
  return isUnchanged && blockerOf(pull, status, audience, now) === null
    ? task
    : moveTo(task, "idle")
}

/** It may have been refused for being merged already, as when a reply was lost, or for a new head. */
export const mergeRefused = (task: Task, event: Fields<"MergeRefused">, now: number): Task => {
  const noted = notePull(task, event.pull, now)
  return noted.phase === "merging" ? holdMerge(noted, Words.mergeRefused(event.why)) : noted
}

/** One review, with its inline comments, is one piece of feedback. */
const takeReview = (
  task: Task,
  review: PullReview,
  { inline }: PullStatus,
  audience: Audience,
): Task => {
  const { pull } = task
  if (pull === null || pull.seenReviews.includes(review.id)) return task
  const seen = withPull(task, {
    seenReviews: [...pull.seenReviews, review.id],
    // It may be the one that the branch's protection was waiting for.
    ...(review.state === "approved" && { unmergeableHead: null }),
  })
  if (!isFromAuthor(review, audience) || review.state === "dismissed") return seen
  const remarks = inline
    .filter((comment) => comment.reviewID === review.id && isFromAuthor(comment, audience))
    .map(({ path, line, hunk, body }) => `On ${path}:${line ?? "?"}\n${hunk}\n\n${body.visible}`)
  if (review.state === "approved" && remarks.length === 0) return seen
  const { trigger, autoMerge } = audience.config
  const reading = readComment(review.body, trigger, autoMerge.comments)
  if (remarks.length === 0 && reading._tag === "Control") {
    return control(seen, reading.command, pull.number)
  }
  if (remarks.length === 0 && reading._tag === "Merge" && review.state === "commented") {
    return approveHead(seen, review.author.login, review.commit === pull.head, pull.number)
  }
  const verdict = review.state === "changes-requested" ? "(Requested changes.)" : ""
  const text = [verdict, review.body.visible, ...remarks].filter((part) => part.trim()).join("\n\n")
  if (text === "") return seen
  const { login } = review.author
  const dialogue = [...seen.dialogue, { from: login, text, prose: "" }]
  return addFeedback({ ...seen, dialogue }, attributed(login, text), pull.number)
}

/** Why the pull request may not be merged yet, or null if it may. */
const blockerOf = (
  pull: Pull,
  { reviews, checks, canWrite, pull: { mergeable } }: PullStatus,
  { config, self, isAuthor }: Audience,
  now: number,
): MergeBlocker | null => {
  if (checks.state === "failing") return "checks-failing"
  if (!(config.autoMerge.enabled ?? !isAuthor(self))) return "auto-merge-off"
  if (pull.unmergeableHead === pull.head) return "merge-held"
  const decisive = reviews.filter(({ state, author }) => state !== "commented" && !author.isBot)
  const standing = [...new Map(decisive.map((review) => [review.author.login, review])).values()]
  const objects = ({ state, author: { login } }: PullReview): boolean =>
    state === "changes-requested" && (isAuthor(login) || canWrite(login))
  if (standing.some(objects)) return "changes-requested"

  const approvers = [
    ...standing
      .filter(({ state, commit }) => state === "approved" && commit === pull.head)
      .map(({ author }) => author.login),
    ...pull.approvals.filter(({ head }) => head === pull.head).map(({ login }) => login),
  ]
  if (!approvers.some((login) => isAuthor(login) && canWrite(login))) return "not-approved"
  if (mergeable !== true) return "not-mergeable"
  if (checks.state === "none") return now - pull.headSince < CHECK_GRACE ? "checks-none" : null
  return checks.state === "green" ? null : `checks-${checks.state}`
}
