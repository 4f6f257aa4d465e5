import { Struct } from "effect"
import { clip } from "../text.ts"
import { type Bookmark, isPostOfTask, isProposal, kindOf, textOf } from "./bookmark.ts"
import { isUnseen, receive } from "./commentRules.ts"
import type { Checks, Comment, InlineComment, PullRequest, PullReview } from "./forge.ts"
import { bodyAsFeedback } from "./guests.ts"
import { claimed, released } from "./holderRules.ts"
import * as Move from "./moves.ts"
import { afterRun } from "./once.ts"
import { markerOf } from "./posts.ts"
import { type BodyTerms, resultsIn } from "./pullBody.ts"
import { newPull, outputOf } from "./pullRules.ts"
import { isFromAuthor, readComment } from "./reading.ts"
import { takeReviews } from "./reviewRules.ts"
import type { Unsorted } from "./Conversation.ts"
import { hasStarted, newRound, type Plan, type Task } from "./Task.ts"
import type { Audience } from "./TaskEvent.ts"
import { transition } from "./transition.ts"
import * as Words from "./words.ts"

// Makes a task's row again from its bookmark, and from the threads that the bookmark points into.

const PROBLEM_LENGTH = 4000

export interface Threads {
  /** Those of the issue and of the pull request, oldest first. */
  readonly comments: ReadonlyArray<Comment>
  /** The task's own among them. */
  readonly posts: ReadonlyArray<Comment>
  readonly pull: PullRequest | undefined
  readonly reviews: ReadonlyArray<PullReview>
  readonly inline: ReadonlyArray<InlineComment>
  readonly checks: Checks
}

export interface Traces extends Threads {
  readonly bookmark: Bookmark
  readonly audience: Audience
}

/** A task with all that was said before its bookmark, and each author's words as they were heard. */
export interface Reheard {
  readonly task: Task
  readonly words: ReadonlyArray<Unsorted>
}

/** Without the line that says how to answer. */
const questionIn = (post: Pick<Comment, "body">): string => textOf(post).replace(/\n\n.*$/, "")

const STATUS_LINE = /(?:^|\n\n)\*\*Status:\*\* .*$/

/** Each comment and review goes through the usual rules on a task of its own, so that none acts. */
export const rehear = (blank: Task, traces: Traces): Reheard => {
  const { bookmark, audience, comments, posts, pull, reviews, inline, checks } = traces
  const busy: Task = { ...blank, phase: "working", pull: pull ? newPull(pull, 0) : null }
  const readUpTo = ({ issue }: Comment): number =>
    issue === blank.issue ? bookmark.lastCommentID : (bookmark.pull?.lastCommentID ?? 0)
  const hearComment = (task: Task, comment: Comment): Task => {
    if (!posts.includes(comment)) {
      return comment.id > readUpTo(comment) ? task : receive(task, [comment], audience)
    }
    if (kindOf(comment) === "question") return Move.saidByBot(task, questionIn(comment))
    const intro = kindOf(comment) === "ack" ? textOf(comment).replace(STATUS_LINE, "") : ""
    return intro === "" ? task : Move.saidByBot(task, intro)
  }
  const hearReview = (task: Task, review: PullReview): Task =>
    pull && bookmark.pull?.seenReviews.includes(review.id)
      ? takeReviews(
          task,
          { pull, reviews: [review], inline, checks, canWrite: () => false },
          audience,
        )
      : task

  return [...comments, ...reviews]
    .toSorted((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0))
    .reduce<Reheard>(
      ({ task, words }, said) => {
        const before = { ...busy, ...Struct.pick(task, ["dialogue", "quotes", "notes"]) }
        const after = "issue" in said ? hearComment(before, said) : hearReview(before, said)
        return {
          task: { ...task, ...Struct.pick(after, ["dialogue", "quotes", "notes"]) },
          words: [...words, ...after.unsorted],
        }
      },
      { task: blank, words: [] },
    )
}

const statusCommentOf = ({ notes }: Task, { posts }: Traces): Task["statusComment"] => {
  const post = posts.findLast((it) => kindOf(it) === "ack")
  if (post === undefined) return null
  const shown = textOf(post)
  const paragraphs = shown.replace(STATUS_LINE, "").split("\n\n")
  const intro = paragraphs.filter((it) => !notes.includes(it)).join("\n\n")
  return { intro, shown, postID: markerOf(post.body.raw)?.id ?? null, commentID: post.id }
}

/** Null if the run ended before it was posted. */
const questionOf = ({ issue }: Task, traces: Traces): Task["question"] => {
  const { bookmark, posts, inline, audience } = traces
  const { question, lastCommentID, pull } = bookmark
  const isIt = (it: Comment | InlineComment): boolean =>
    isPostOfTask(it, issue, audience.self) && markerOf(it.body.raw)?.id === question?.postID
  const comment = posts.find(isIt)
  const post = comment ?? inline.find(isIt)
  if (question === null || post === undefined) return null
  const commentID = comment?.id ?? Math.max(lastCommentID, pull?.lastCommentID ?? 0)
  return { ...question, text: questionIn(post), commentID, permission: null }
}

const statementOf = ({ bookmark, posts }: Traces, plan: Plan | null): string | null => {
  const proposal = posts.findLast(isProposal)
  if (!bookmark.hasStatement || proposal === undefined) return null
  return plan === null ? questionIn(proposal) : Words.listSteps(plan)
}

/** The bot lists steps after a model's words, which may hold a list of their own. */
const fromLastList = ({ body: { raw } }: Comment): string =>
  raw.includes(Words.STEPS) ? raw.slice(raw.lastIndexOf(Words.STEPS)) : ""

/** Whoever wrote the checklist can have edited it since, so it has to be the one that was last listed. */
const planOf = ({ bookmark, posts }: Traces, steps: Plan["steps"]): Plan | null => {
  const plan = { steps, done: bookmark.stepsDone ?? 0 }
  const isListed = ["question", "ack"]
    .flatMap((kind) => posts.findLast((it) => kindOf(it) === kind && fromLastList(it) !== "") ?? [])
    .some((it) => fromLastList(it).startsWith(`${Words.listSteps(plan)}\n\n`))
  return bookmark.stepsDone !== null && isListed ? plan : null
}

/** The row as it was when the bookmark was written. */
const restore = ({ task, words }: Reheard, traces: Traces, place: Place): Task => {
  const { bookmark, posts, pull, checks } = traces
  const { round, feedback, unsorted, ...rest } = bookmark
  const heard = [bodyAsFeedback(task), ...words.map((it) => Move.asFeedback(it))].slice(
    rest.isGuest && !task.request.byStranger ? 0 : 1,
  )
  const textFor = (id: number | undefined): string => heard.find((it) => it.id === id)?.text ?? ""
  const question = questionOf(task, traces)
  const plan = planOf(traces, place.steps)
  const blocked = posts.findLast((it) => kindOf(it) === "blocked")
  return {
    ...task,
    ...Struct.pick(rest, ["phase", "next", "block", "rounds", "replies", "told", "base"]),
    ...Struct.pick(rest, ["lastCommentID", "pushed", "triageVersion"]),
    question,
    plan,
    problem: rest.block && clip(blocked ? questionIn(blocked) : Words.BLOCKED, PROBLEM_LENGTH),
    statement: statementOf(traces, plan),
    statusComment: statusCommentOf(task, traces),
    resultCommentID: posts.findLast((it) => kindOf(it) === "result")?.id ?? 0,
    // The title stays unknown, and so counts as a person's.
    ...(pull && rest.pull && !rest.isGuest && resultsIn(pull.body, task, place.terms)),
    usage: [{ run: 0, usage: rest.usage }],
    guestBranch: rest.isGuest ? (pull?.branch ?? null) : null,
    feedback: feedback.map((it) => ({ ...it, text: textFor(it.id) })),
    unsorted: words
      .filter(({ id }) => unsorted.includes(id))
      .map((it) => ({
        ...it,
        follows: it.id > (question?.commentID ?? Infinity) ? (question?.postID ?? null) : null,
      })),
    round: newRound(round.number, {
      ...round,
      input: round.sources.map(textFor).filter(Boolean).join("\n\n"),
      output: round.kind === "repair" ? outputOf(checks) : "",
    }),
    job: { ...task.job, branch: rest.branch, remoteUrl: rest.hasStarted ? place.origin : null },
    pull: pull && rest.pull ? { ...newPull(pull, 0), ...rest.pull } : null,
  }
}

/** What cannot go on as it was: a question that was never asked, and a checklist that has changed. */
const mended = (task: Task, { bookmark }: Traces): Task => {
  const { phase, question, plan, round } = task
  const hasLostPlan = bookmark.stepsDone !== null && plan === null && round.kind === "step"
  const isUnderWay = !["idle", "merging", "closing", "closed", "blocked"].includes(phase)
  if (hasLostPlan && hasStarted(task) && isUnderWay) {
    return Move.block(task, "failed", Words.CHECKLIST_CHANGED, "triage")
  }
  if (hasLostPlan && phase === "blocked" && task.next !== "idle") return { ...task, next: "triage" }
  if (hasLostPlan && isUnderWay && question === null) return Move.moveTo(task, "triage")
  if (phase !== "asking" || question !== null) return task
  return Move.proceedTo(task, hasStarted(task) ? "preparing" : "triage")
}

export interface Place {
  readonly origin: string
  /** The folder of this machine's worktrees. */
  readonly home: string
  /** The issue's checklist as it is now. */
  readonly steps: Plan["steps"]
  readonly terms: BodyTerms
}

/** The task on this machine, once it has also taken in the comments that are new. */
export const pickedUp = (reheard: Reheard, traces: Traces, place: Place, now: number): Task => {
  const { bookmark, audience, comments, posts, pull } = traces
  const { machine, host, directory, forgeKey, repository, issue } = reheard.task
  const lost = afterRun(mended(restore(reheard, traces, place), traces), audience.config.maxRounds)
  const holder = { machine: machine ?? "", host, directory, forgeKey }
  const task = {
    ...claimed(released(lost), { _tag: "Claimed", holder, home: place.home }),
    machine,
  }

  // A merge phrase counts only in the run that first reads it, whatever the bookmark says.
  const isPhrase = (it: Comment): boolean =>
    isFromAuthor(it, audience) && readComment(it.body, audience)._tag === "Merge"
  const isOld = (it: Comment): boolean => isPhrase(it) && it.id < (posts.at(-1)?.id ?? 0)
  const unseen = comments.filter((it) => isUnseen(task, it))
  const fresh = unseen.filter((it) => !isOld(it))
  const hasLostApproval =
    (bookmark.hadApproval || unseen.some(isOld)) &&
    !fresh.some(isPhrase) &&
    task.pull?.queuedHead === null &&
    pull?.state === "open"
  const read = transition(
    hasLostApproval ? Move.reply(task, pull.number, Words.APPROVAL_LOST) : task,
    {
      _tag: "ThreadsRead",
      repository,
      isIssueOpen: true,
      closedPull: task.pull?.state === "closed" ? pull : undefined,
      head: task.pull?.head,
      comments: fresh,
      audience,
    },
    now,
  )
  const lastIn = (thread: number | undefined): number =>
    comments.findLast((it) => it.issue === thread)?.id ?? 0
  return Move.withPull(
    { ...read, lastCommentID: lastIn(issue) },
    issue === pull?.number ? {} : { lastCommentID: lastIn(pull?.number) },
  )
}
