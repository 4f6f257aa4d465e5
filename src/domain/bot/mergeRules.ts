import { MINUTE } from "../time.ts"
import type { PullReview, PullStatus } from "./forge.ts"
import { moveTo, post, withPull } from "./moves.ts"
import type { MergeBlocker, Pull, Task } from "./Task.ts"
import type { Audience, Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

/** How long a head may have no checks before it is taken to have none coming. */
const CHECK_GRACE = 2 * MINUTE

/** Why the pull request may not be merged yet, or null if it may. */
export const blockerOf = (
  pull: Pull,
  { reviews, checks, canWrite, pull: { mergeable, isDraft, labels = [] } }: PullStatus,
  { config, self, isAuthor }: Audience,
  now: number,
): MergeBlocker | null => {
  if (pull.isUnverified) return "unverified"
  if (checks.state === "failing") return "checks-failing"
  if (!(config.autoMerge.enabled ?? !isAuthor(self))) return "auto-merge-off"
  if (pull.unmergeableHead === pull.head) return "merge-held"
  if (isDraft) return "draft"
  const holding = config.holdLabels.map((label) => label.toLowerCase())
  if (labels.some((label) => holding.includes(label.toLowerCase()))) return "hold-label"
  const decisive = reviews.filter(({ state, author }) => state !== "commented" && !author.isBot)
  const standing = [...new Map(decisive.map((review) => [review.author.login, review])).values()]
  const objects = ({ state, author: { login } }: PullReview): boolean =>
    state === "changes-requested" && (isAuthor(login) || canWrite(login))
  if (standing.some(objects)) return "changes-requested"

  const approves = ({ id, state, commit }: PullReview): boolean =>
    state === "approved" && commit === pull.head && !pull.voidReviews.includes(id)
  const approvers = [
    ...standing.filter(approves).map(({ author }) => author.login),
    ...pull.approvals.filter(({ head }) => head === pull.head).map(({ login }) => login),
  ]
  if (!approvers.some((login) => isAuthor(login) && canWrite(login))) return "not-approved"
  if (mergeable !== true) return "not-mergeable"
  if (checks.state === "none") return now - pull.headSince < CHECK_GRACE ? "checks-none" : null
  return checks.state === "green" ? null : `checks-${checks.state}`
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

/** Leaves the head unmerged until it is approved again. */
export const holdMerge = (task: Task, why: string): Task => {
  const { pull } = task
  const held = withPull(moveTo(task, "idle"), {
    approvals: [],
    unmergeableHead: pull?.head ?? null,
  })
  return post(held, "status", why, { thread: pull?.number, closing: Words.HOW_TO_MERGE })
}
