import { clipMiddle } from "../text.ts"
import { MINUTE } from "../time.ts"
import { close } from "./following.ts"
import type { Checks, InlineComment, PullRequest, PullReview } from "./forge.ts"
import {
  addFeedback,
  approveHead,
  attributed,
  type Audience,
  control,
  isFromAuthor,
} from "./inbox.ts"
import { moveTo, post, startRound, takeUpFeedback } from "./moves.ts"
import { readComment } from "./reading.ts"
import { isOver, type Pull, type Task } from "./Task.ts"
import * as Words from "./words.ts"

export const MAX_REPAIRS = 3
/** For the output of all failing checks together. */
const OUTPUT_LENGTH = 24_000
/** How long a head may have no checks before it is taken to have none coming. */
export const CHECK_GRACE = 2 * MINUTE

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
  holdup: null,
})

export const withPull = (task: Task, changes: Partial<Pull>): Task => {
  const { pull } = task
  const differs = Object.entries(changes).some(
    ([key, value]) => pull?.[key as keyof Pull] !== value,
  )
  return pull !== null && differs ? { ...task, pull: { ...pull, ...changes } } : task
}

/** An approval was of the change as it stood, so it ends with a new head or a new base. */
const changed = (before: Task, { number, head, base, state }: PullRequest, now: number): Task => {
  const moved = { head, headSince: now, isHeadNew: true, approvals: [], holdup: null }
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

/** What a scan found out about an open pull request. */
export interface Sighting {
  readonly pull: PullRequest
  readonly reviews: ReadonlyArray<PullReview>
  readonly inline: ReadonlyArray<InlineComment>
  readonly checks: Checks
  readonly canWrite: (login: string) => boolean
}

export const watchPull = (task: Task, sighting: Sighting, audience: Audience, now: number): Task =>
  replyAsOwed(actOn(task, sighting, audience, now))

/** An approval that leads to a merge, or that a round or a push has ended, needs no reply. */
export const replyAsOwed = (task: Task): Task => {
  if (!task.pull?.owed?.length) return task
  const { owed, holdup, approvals } = task.pull
  const isHeldUp = task.phase === "idle" && holdup !== null && approvals.length > 0
  return owed.reduce(
    (row, { to, thread }) => {
      if (to === "status") return post(row, "status", Words.taskStatus(task), { thread })
      return isHeldUp ? post(row, "status", Words.approvedBut(holdup), { thread }) : row
    },
    withPull(task, { owed: [] }),
  )
}

const CHECKS_FAIL = "Its checks are failing."
const MERGE_HELD = "The last merge was refused or stopped."

/** What is wrong with a pull request that the bot will do no more about by itself. */
export const leftToPerson = ({ phase, pull }: Task): string | null =>
  phase === "idle" && (pull?.holdup === CHECKS_FAIL || pull?.holdup === MERGE_HELD)
    ? pull.holdup
    : null

const actOn = (before: Task, sighting: Sighting, audience: Audience, now: number): Task => {
  const { maxRounds } = audience.config
  const reviewed = sighting.reviews.reduce(
    (task, review) => takeReview(task, review, sighting, audience),
    before,
  )
  const task = takeUpFeedback(reviewed, maxRounds)
  const { pull } = task
  if (task.phase !== "idle" || pull?.head !== sighting.pull.head) return task

  const thread = pull.number
  if (sighting.pull.mergeable === false && pull.conflictedHead !== pull.head) {
    const noted = withPull(task, { conflictedHead: pull.head })
    return startRound(noted, { kind: "conflict", thread }, maxRounds)
  }
  const { state, failures } = sighting.checks
  if (state === "failing" && pull.head === task.pushed && pull.repairedHead !== pull.head) {
    const noted = withPull(task, {
      repairedHead: pull.head,
      repairs: pull.repairs + 1,
      holdup: CHECKS_FAIL,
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
  const holdup = mergeHoldup(pull, sighting, audience, now)
  const judged = withPull(task, { holdup, repairs: state === "green" ? 0 : pull.repairs })
  return holdup === null ? moveTo(judged, "merging") : judged
}

/** The task as it is if it may still be merged, and otherwise back at rest for the next scan. */
export const confirmMerge = (
  task: Task,
  sighting: Sighting,
  audience: Audience,
  now: number,
): Task => {
  const { pull } = task
  const isUnchanged =
    pull !== null && sighting.reviews.every(({ id }) => pull.seenReviews.includes(id))
  return isUnchanged && mergeHoldup(pull, sighting, audience, now) === null
    ? task
    : moveTo(task, "idle")
}

/** One review, with its inline comments, is one piece of feedback. */
const takeReview = (
  task: Task,
  review: PullReview,
  { inline }: Sighting,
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
const mergeHoldup = (
  pull: Pull,
  { reviews, checks, canWrite, pull: { mergeable } }: Sighting,
  { config, self, isAuthor }: Audience,
  now: number,
): string | null => {
  if (checks.state === "failing") return CHECKS_FAIL
  if (!(config.autoMerge.enabled ?? !isAuthor(self))) return "Auto-merge is off."
  if (pull.unmergeableHead === pull.head) return MERGE_HELD
  const decisive = reviews.filter(({ state, author }) => state !== "commented" && !author.isBot)
  const standing = [...new Map(decisive.map((review) => [review.author.login, review])).values()]
  const objects = ({ state, author: { login } }: PullReview): boolean =>
    state === "changes-requested" && (isAuthor(login) || canWrite(login))
  if (standing.some(objects)) return "A request for changes stands."

  const approvers = [
    ...standing
      .filter(({ state, commit }) => state === "approved" && commit === pull.head)
      .map(({ author }) => author.login),
    ...pull.approvals.filter(({ head }) => head === pull.head).map(({ login }) => login),
  ]
  if (!approvers.some((login) => isAuthor(login) && canWrite(login))) {
    return "It needs an approval of its current head, from an author with write access."
  }
  if (mergeable !== true) return "It is not known to be mergeable."
  if (checks.state === "none") {
    return now - pull.headSince < CHECK_GRACE ? "No checks have appeared yet." : null
  }
  return checks.state === "green" ? null : `Its checks are ${checks.state}.`
}
