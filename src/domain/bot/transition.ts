import { applyRule, isSameRow, type Rules } from "../event.ts"
import { control, goalStopped } from "./commandRules.ts"
import * as Comments from "./commentRules.ts"
import { claimed, released } from "./holderRules.ts"
import { enqueued, leaveQueueIfHeld, mergeRechecked } from "./mergeRules.ts"
import * as Move from "./moves.ts"
import { afterRun } from "./once.ts"
import * as Pull from "./pullRules.ts"
import { showStatus } from "./status.ts"
import { isOver, type Task } from "./Task.ts"
import type { Fields, TaskEvent } from "./TaskEvent.ts"
import { triaged } from "./triageRules.ts"
import { answeredElsewhere, sortDelayed, sorted } from "./wordRules.ts"
import * as Words from "./words.ts"
import * as Work from "./workRules.ts"

/** The task after `event`. Its revision grows unless the event means nothing to it. */
export const transition = (task: Task, event: TaskEvent, now: number): Task => {
  if (event.epoch !== undefined && event.epoch !== task.epoch) return task
  const next = leaveQueueIfHeld(applyRule(RULES, task, event, now))
  if (isSameRow(next, task) && event._tag !== "Requeued") return task
  return { ...showStatus(next), revision: task.revision + 1, updatedAt: now }
}

const threadsRead = (before: Task, event: Fields<"ThreadsRead">, now: number): Task => {
  const named = { ...before, repository: event.repository }
  const noted = event.closedPull ? Pull.notePull(named, event.closedPull, now) : named
  const standing = event.isIssueOpen ? Move.reopen(noted) : Move.close(noted)
  const task = Comments.receive(standing, event.comments, event.audience, event.isIssueOpen)
  return event.head === task.pull?.head ? Move.withPull(task, { isHeadNew: false }) : task
}

const reviewsRead = (before: Task, event: Fields<"ReviewsRead">, now: number): Task => {
  const task = Pull.reviewsRead(before, event, now)
  // The scan comes back once it has had the reviews sorted.
  return task.unsorted.length > 0 ? task : Pull.replyAsOwed(task)
}

const unheld = (task: Task): Task => Move.withJob(released(task), { _tag: "SessionsLost" })

const RULES: Rules<Task, TaskEvent> = {
  ThreadsRead: threadsRead,
  Sorted: sorted,
  SortDelayed: sortDelayed,
  Spent: Work.spent,
  PullRead: (task, event, now) => Pull.notePull(task, event.pull, now),
  ReviewsRead: reviewsRead,
  ScanEnded: Pull.replyAsOwed,
  Closed: Move.close,
  IssueDeleted: (task) => (isOver(task) ? task : Move.closeSilently(task)),
  Commanded: (task, event) => control(task, event.command),
  AnsweredElsewhere: (task, event) => answeredElsewhere(task, event.text),

  Triaged: triaged,
  BranchNamed: (task, { branch }) => ({ ...task, job: { ...task.job, branch } }),
  TriageOutdated: (task) => Move.moveTo(task, "triage"),
  BaseChosen: (task, event) => Move.proceedTo({ ...task, base: event.base }, "preparing"),
  BaseUnclear: (task, event) => Move.ask(task, "base", Words.whichBase(event.missing)),
  SlotGiven: (task) =>
    task.phase === "queued" ? Move.moveTo(task, task.next ?? "preparing") : task,
  JobChanged: Work.jobChanged,
  FailuresRead: (task, { output }) => Move.withRound(task, { output }),
  Rehearsed: Work.rehearsed,
  NothingToMerge: Work.nothingToMerge,
  StepStarted: (task) => Move.moveTo(task, "working"),
  StepResumed: (task) => Move.moveTo(Move.withJob(task, { _tag: "ReplyDelivered" }), "working"),
  StepLost: (task) => Move.moveTo(Move.rerun(task, task.job.step.reply), "preparing"),
  StepApproved: (task) => Move.moveTo(task, "publishing"),
  StepHeld: (task, event) => Move.block(task, "failed", event.problem, "resuming"),
  GoalSeen: (task, event) => Work.goalSeen(task, event.goal),
  QuestionAsked: (task, event) => Move.ask(task, "work", event.text),
  PermissionAsked: (task, event) => Move.askPermission(task, event.operation),
  BudgetSeen: Work.budgetSeen,
  PutAside: (task) => Move.proceedTo(task, "resuming"),

  Described: Work.described,
  DraftDropped: (task, event) => Move.stopped(task, event.why),
  Noted: (task, event) => Move.withNote(task, event.note),
  BranchMoved: (task) => Move.proceedTo(Move.rerun(task), "preparing"),
  PullWritten: Pull.written,
  RoundEnded: Work.roundEnded,
  MergeRechecked: mergeRechecked,
  MergeRefused: Pull.mergeRefused,
  Enqueued: enqueued,
  Merged: (task) => Move.close(Move.withPull(task, { state: "merged" })),
  Stopped: goalStopped,
  CleanedUp: (task) => Move.moveTo(task, "closed"),
  Failed: Work.failed,
  Posted: Work.postSent,
  PostFailed: Work.postFailed,

  Released: unheld,
  Left: (task, event) => unheld(afterRun(task, event.maxRounds)),
  Claimed: (task, event) => (task.machine === null ? claimed(task, event) : task),
  Adopted: (task, event) => claimed(released(task), event),
  Requeued: (task) => task,
}
