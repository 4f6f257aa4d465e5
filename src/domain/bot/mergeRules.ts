import { count, preview } from "../text.ts"
import { MINUTE } from "../time.ts"
import type { Checks, PullReview, PullStatus } from "./forge.ts"
import { moveTo, post, reply, startRound, withPull } from "./moves.ts"
import { codeSpan } from "./posts.ts"
import type { MergeBlocker, Pull } from "./Pull.ts"
import type { Task } from "./Task.ts"
import type { Audience, Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

/** How long a head may have no checks before it is taken to have none coming. */
const CHECK_GRACE = 2 * MINUTE

/** The same for "do-not-merge" and "⛔ DO NOT MERGE". A label with no letters stays as it is. */
const labelKey = (label: string): string =>
  label.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || label

/** Why the pull request may not be merged yet, or null if it may. */
const blockerOf = (
  pull: Pull,
  status: PullStatus,
  { config, self, isAuthor }: Audience,
  now: number,
): MergeBlocker | null => {
  const { reviews, checks, canWrite } = status
  const { isDraft, labels = [] } = status.pull
  if (pull.isUnverified) return "unverified"
  if (checks.state === "failing") return "checks-failing"
  if (!(config.autoMerge.enabled ?? !isAuthor(self))) return "auto-merge-off"
  if (pull.unmergeableHead === pull.head) return "merge-held"
  if (isDraft) return "draft"
  const holding = config.holdLabels.map(labelKey)
  const names = labels.flatMap((label) => [label, ...label.split(/[/:]/)])
  if (names.some((name) => holding.includes(labelKey(name)))) return "hold-label"
  const standing = standingReviews(reviews)
  const objects = ({ state, author: { login } }: PullReview): boolean =>
    state === "changes-requested" && (isAuthor(login) || canWrite(login))
  if (standing.some(objects)) return "changes-requested"
  if (pull.queuedHead === pull.head) return "queued"

  const approves = ({ id, state, commit }: PullReview): boolean =>
    state === "approved" && commit === pull.head && !pull.voidReviews.includes(id)
  const approvers = [
    ...standing.filter(approves).map(({ author }) => author.login),
    ...pull.approvals.filter(({ head }) => head === pull.head).map(({ login }) => login),
  ]
  if (!approvers.some((login) => isAuthor(login) && canWrite(login))) return "not-approved"
  return blockerOnForge(pull, status, now)
}

/** What holds up a pull request that is approved. An admin's token could merge past all of it. */
const blockerOnForge = (pull: Pull, status: PullStatus, now: number): MergeBlocker | null => {
  const { checks, rules } = status
  const { mergeable, mergeState } = status.pull
  if (mergeable !== true || mergeState === "unknown") return "not-mergeable"
  if (mergeState === "behind") return "behind"
  if (checks.stalled?.length) return "checks-stalled"
  if (checks.state === "none" && now - pull.headSince < CHECK_GRACE) return "checks-none"
  if (checks.state !== "green" && checks.state !== "none") return `checks-${checks.state}`
  // A check that the token may not read has not passed.
  if (mergeState === "unstable" && checks.isOnlyActions) return "checks-unknown"
  // Having a queue can itself count as blocked. The queue keeps to the rules, whoever joins it.
  const isForQueue = rules?.hasMergeQueue === true && unmetRules(status).length === 0
  return mergeState === "blocked" && !isForQueue ? "protected" : null
}

const detailsOf = (blocker: MergeBlocker | null, status: PullStatus): ReadonlyArray<string> => {
  if (blocker === "protected") return describeMissing(status)
  return blocker === "checks-stalled" ? describeStalled(status.checks) : []
}

/** Between rounds: merges, brings the branch up to date, or notes what is missing. */
export const decideMerge = (before: Task, event: Fields<"ReviewsRead">, now: number): Task => {
  const { status, audience } = event
  if (before.pull === null) return before
  const mergeBlocker = blockerOf(before.pull, status, audience, now)
  const pull = { ...before.pull, mergeBlocker, missing: detailsOf(mergeBlocker, status) }
  const task = { ...before, pull }
  if (mergeBlocker === null) return moveTo(task, "merging")
  if (status.pull.mergeState !== "behind" || !isWorthUpdating(task, pull))
    return explain(task, pull)
  const told = mergeBlocker === "behind" ? reply(task, pull.number, Words.UPDATING_FIRST) : task
  const noted = withPull(told, { updatedHead: pull.head })
  return startRound(noted, { kind: "update", thread: pull.number }, audience.config.maxRounds)
}

/** An update is a paid round. With no approval waiting, a busy base gets one after each other round. */
const isWorthUpdating = ({ round, guestBranch }: Task, pull: Pull): boolean => {
  const { mergeBlocker, updatedHead, head } = pull
  if (updatedHead === head) return false
  const awaitsPeople = mergeBlocker === "not-approved" || mergeBlocker === "auto-merge-off"
  return (
    mergeBlocker === "behind" || (awaitsPeople && round.kind !== "update" && guestBranch === null)
  )
}

/** Whoever approved by a review expects a merge, so the bot says once what stands in the way. */
const explain = (task: Task, pull: Pull): Task => {
  const explained = `${pull.head} ${pull.mergeBlocker}`
  if (pull.missing.length === 0 || pull.explained === explained) return task
  const noted = withPull(task, { explained })
  const isOwedAnyway = pull.approvals.length > 0 && pull.owed?.some(({ to }) => to === "approval")
  return isOwedAnyway ? noted : reply(noted, pull.number, Words.approvedBut(pull))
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

/** Counts even if the task has moved on meanwhile, which then takes it out of the queue again. */
export const enqueued = (task: Task, { head }: Fields<"Enqueued">): Task => {
  const noted = withPull(task, { queuedHead: head })
  if (task.phase !== "merging" || task.pull === null) return noted
  const waiting = withPull(moveTo(noted, "idle"), { mergeBlocker: "queued" })
  return reply(waiting, task.pull.number, Words.ENQUEUED)
}

/** What the queue has dropped is not put back unasked, since its checks would fail again. */
export const followQueue = (task: Task, { whyDropped }: PullStatus): Task =>
  whyDropped === undefined || task.phase !== "idle" || !task.pull?.queuedHead
    ? task
    : holdMerge(withPull(task, { queuedHead: null }), Words.droppedFromQueue(whyDropped))

/** The queue would merge past a stop, a hold or new work, so each of those takes it out. */
export const leaveQueueIfHeld = (task: Task): Task => {
  const { pull } = task
  if (pull === null || pull.queuedHead === null) return task
  const isWanted = pull.queuedHead === pull.head && (pull.mergeBlocker ?? "queued") === "queued"
  if (task.phase === "idle" && isWanted) return task
  const mergeBlocker = pull.mergeBlocker === "queued" ? null : pull.mergeBlocker
  const left = withPull(task, { queuedHead: null, mergeBlocker })
  if (pull.state !== "open") return left
  // It goes first, since a comment that the forge refuses holds up all that is behind it.
  const decided = post(left, "dequeue", "", { thread: pull.number })
  return { ...decided, outbox: [...decided.outbox.slice(-1), ...left.outbox] }
}

// The forge says only that a pull request is blocked. This works out by what.

const MAX_NAMED = 10

const named = (name: string): string => codeSpan(preview(name, 200))

/** Each person's last word. */
const standingReviews = (reviews: ReadonlyArray<PullReview>): ReadonlyArray<PullReview> => {
  const decisive = reviews.filter(({ state, author }) => state !== "commented" && !author.isBot)
  return [...new Map(decisive.map((review) => [review.author.login, review])).values()]
}

const describeStalled = ({ stalled = [] }: Checks): ReadonlyArray<string> =>
  stalled.slice(0, MAX_NAMED).map(({ name, result }) => `${named(name)} is ${named(result)}.`)

/** The rules that are plainly not met. */
const unmetRules = (status: PullStatus): ReadonlyArray<string> => {
  const { rules, reviews, checks, canWrite } = status
  if (rules === undefined) return []
  const { length: approvals } = standingReviews(reviews).filter(
    ({ state, author }) => state === "approved" && canWrite(author.login),
  )
  // The runs of Actions have other names than the checks that a rule asks for.
  const unpassed = checks.isOnlyActions
    ? []
    : rules.checks.filter((name) => !checks.passed?.includes(name))
  return [
    ...(approvals < rules.approvals
      ? [`It needs ${count(rules.approvals, "approving review")}, and has ${approvals}.`]
      : []),
    ...unpassed
      .slice(0, MAX_NAMED)
      .map((name) => `The required check ${named(name)} has not passed.`),
  ]
}

/** What is missing, or else the rules that the bot cannot judge. */
const describeMissing = (status: PullStatus): ReadonlyArray<string> => {
  const { rules } = status
  const unmet = unmetRules(status)
  const unjudged = [
    rules?.needsCodeOwner && "a code owner's approval",
    rules?.needsResolvedThreads && "every conversation to be resolved",
    rules?.needsSignatures && "a verified signature on every commit",
  ].filter(Boolean)
  if (unjudged.length > 0) return [...unmet, `The rules ask for ${unjudged.join(", and ")}.`]
  return unmet.length > 0 ? unmet : ["The pull request's page shows which rule it is."]
}
