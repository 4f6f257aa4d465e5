import { clipMiddle } from "../text.ts"
import type { Checks, Comment, PullRequest, PullReview } from "./forge.ts"
import { decideMerge, followQueue, holdMerge } from "./mergeRules.ts"
import { close, moveTo, reply, startRound, takeUpFeedback, withPull } from "./moves.ts"
import { takeReviews } from "./reviewRules.ts"
import { taskStatus } from "./status.ts"
import type { Pull } from "./Pull.ts"
import { isGuest, isOver, isRestarting, type Summary, type Task } from "./Task.ts"
import type { Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

const MAX_REPAIRS = 3
/** For the output of all failing checks together. */
const OUTPUT_LENGTH = 24_000

export const newPull = ({ number, url, state, head, body }: PullRequest, now: number): Pull => ({
  number,
  url,
  state,
  head,
  headSince: now,
  isHeadNew: false,
  lastCommentID: 0,
  seenReviews: [],
  approvals: [],
  voidReviews: [],
  hasNewStop: false,
  isUnverified: body.includes(Words.UNVERIFIED),
  repairs: 0,
  repairedHead: null,
  repairedChecks: null,
  conflictedHead: null,
  unmergeableHead: null,
  updatedHead: null,
  queuedHead: null,
  mergeBlocker: null,
  missing: [],
  explained: null,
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
export const written = (task: Task, event: Fields<"PullWritten">, now: number): Task => {
  const { summary } = event
  const published = withSummary(task, summary)
  return withPull(
    { ...published, pull: task.pull ?? newPull(event.pull, now) },
    {
      head: summary.commit,
      headSince: now,
      approvals: [],
      mergeBlocker: null,
      isUnverified: event.isUnverified,
    },
  )
}

export const withSummary = (task: Task, summary: Summary): Task =>
  task.summaries.some(({ commit }) => commit === summary.commit)
    ? task
    : { ...task, summaries: [...task.summaries, summary] }

/** An approval was of the change as it stood, so it ends with a new head or a new base. */
const changed = (before: Task, { number, head, base, state }: PullRequest, now: number): Task => {
  const moved = { head, headSince: now, isHeadNew: true, approvals: [], mergeBlocker: null }
  const task = withPull({ ...before, base }, moved)
  if (state !== "open") return task
  const told = before.pull?.approvals.length
    ? reply(task, number, Words.APPROVED_ANOTHER_HEAD)
    : task
  return told.phase === "merging" ? moveTo(told, "idle") : told
}

/** Notes a pull request's state, head and base. */
export const notePull = (task: Task, pull: PullRequest, now: number): Task => {
  if (task.pull?.number !== pull.number) return task
  const { state, url } = pull
  const isSame = pull.head === task.pull.head && pull.base === task.base
  const noted = withPull(isSame ? task : changed(task, pull, now), { state, url })
  if (state === "open" || task.pull.state !== "open" || isRestarting(task)) return noted
  // An issue that was closed first left its worktree in place, for want of this.
  return isOver(noted) ? moveTo(noted, "closing") : close(noted)
}

/** An approval that leads to a merge, or that a round or a push has ended, needs no reply. */
export const replyAsOwed = (task: Task): Task => {
  if (!task.pull?.owed?.length) return task
  const { pull } = task
  const { owed = [], mergeBlocker, approvals } = pull
  const isHeldUp = task.phase === "idle" && mergeBlocker !== null && approvals.length > 0
  return owed.reduce(
    (row, { to, thread }) => {
      if (to === "status") return reply(row, thread, taskStatus(task))
      return isHeldUp ? reply(row, thread, Words.approvedBut(pull)) : row
    },
    withPull(task, { owed: [] }),
  )
}

/** Takes in new reviews. Between rounds it then starts a round, or decides on the merge. */
export const reviewsRead = (before: Task, event: Fields<"ReviewsRead">, now: number): Task => {
  const { status, audience } = event
  const { maxRounds } = audience.config
  const task = takeUpFeedback(takeReviews(followQueue(before, status), status, audience), maxRounds)
  const { pull } = task
  if (task.phase !== "idle" || task.unsorted.length > 0 || pull?.head !== status.pull.head) {
    return task
  }
  // What fails in a draft is known, and was left to people.
  if (pull.isUnverified) return decideMerge(task, event, now)
  if (status.pull.mergeable === false && pull.conflictedHead !== pull.head && !isGuest(task)) {
    const noted = withPull(task, { conflictedHead: pull.head })
    return startRound(noted, { kind: "conflict", thread: pull.number }, maxRounds)
  }
  const { checks } = status
  if (pull.head === task.pushed && hasNewFailure(pull, checks)) {
    return repair(task, pull, checks, maxRounds)
  }
  const repairs = checks.state === "green" ? 0 : pull.repairs
  return decideMerge(withPull(task, { repairs }), event, now)
}

const hasNewFailure = ({ head, repairedHead, repairedChecks }: Pull, checks: Checks): boolean =>
  checks.state === "failing" &&
  (repairedHead !== head ||
    checks.failures.some(({ name }) => repairedChecks?.includes(name) === false))

export const outputOf = ({ failures }: Checks): string =>
  failures
    .map(
      ({ name, output }) =>
        `${name}\n${clipMiddle(output, Math.floor(OUTPUT_LENGTH / failures.length))}`,
    )
    .join("\n\n")

const repair = (task: Task, pull: Pull, checks: Checks, maxRounds: number): Task => {
  const { number: thread, head, repairs } = pull
  const earlier = pull.repairedHead === head ? (pull.repairedChecks ?? []) : []
  const noted = withPull(task, {
    repairedHead: head,
    repairedChecks: [...new Set([...earlier, ...checks.failures.map(({ name }) => name)])],
    repairs: repairs + 1,
    mergeBlocker: "checks-failing",
    missing: [],
  })
  if (repairs < MAX_REPAIRS) {
    return startRound(noted, { kind: "repair", output: outputOf(checks), thread }, maxRounds)
  }
  return repairs > MAX_REPAIRS ? noted : reply(noted, thread, Words.outOfRepairs(MAX_REPAIRS))
}

/** It may have been refused for being merged already, as when a reply was lost, or for a new head. */
export const mergeRefused = (task: Task, event: Fields<"MergeRefused">, now: number): Task => {
  const noted = notePull(task, event.pull, now)
  return noted.phase === "merging" ? holdMerge(noted, Words.mergeRefused(event.why)) : noted
}
