import { isSameRow } from "../event.ts"
import * as Comments from "./commentRules.ts"
import { claimed, released } from "./fleet.ts"
import * as Move from "./moves.ts"
import * as Pull from "./pullRules.ts"
import { isOver, type Task } from "./Task.ts"
import type { Fields, TaskEvent } from "./TaskEvent.ts"
import * as Words from "./words.ts"
import * as Work from "./workRules.ts"

/** The task after `event`. Its revision grows unless the event means nothing to it. */
export const transition = (task: Task, event: TaskEvent, now: number): Task => {
  if (event.epoch !== undefined && event.epoch !== task.epoch) return task
  const next = decide(task, event, now)
  if (isSameRow(next, task) && event._tag !== "Requeued") return task
  return { ...next, revision: task.revision + 1, updatedAt: now }
}

const decide = (task: Task, event: TaskEvent, now: number): Task => {
  switch (event._tag) {
    case "ThreadsRead":
      return threadsRead(task, event, now)
    case "PullRead":
      return Pull.notePull(task, event.pull, now)
    case "ReviewsRead":
      return Pull.replyAsOwed(Pull.reviewsRead(task, event, now))
    case "ScanEnded":
      return Pull.replyAsOwed(task)
    case "Closed":
      return Move.close(task)
    case "IssueDeleted":
      return isOver(task) ? task : Move.closeSilently(task)
    case "Commanded":
      return Comments.control(task, event.command)

    case "Triaged":
      return Work.triaged(task, event)
    case "TriageOutdated":
      return Move.moveTo(task, "triage")
    case "BaseChosen":
      return Move.proceedTo({ ...task, base: event.base }, "preparing")
    case "BaseUnclear":
      return Move.ask(task, "base", Words.whichBase(event.missing))
    case "SlotGiven":
      return task.phase === "queued" ? Move.moveTo(task, task.next ?? "preparing") : task
    case "JobChanged":
      return Work.jobChanged(task, event)
    case "StepStarted":
      return Move.moveTo(task, "working")
    case "StepResumed":
      return Move.moveTo(Move.withJob(task, { _tag: "ReplyDelivered" }), "working")
    case "StepLost":
      return Move.moveTo(Move.rerun(task, task.job.step.reply), "preparing")
    case "StepApproved":
      return Move.moveTo(task, "publishing")
    case "StepHeld":
      return Move.block(task, "failed", event.problem, "resuming")
    case "GoalSeen":
      return Work.goalSeen(task, event.goal)
    case "QuestionAsked":
      return Move.ask(task, "work", event.text)
    case "PermissionAsked":
      return Move.askPermission(task, event.operation)
    case "BudgetSeen":
      return Work.budgetSeen(task, event)
    case "PutAside":
      return Move.proceedTo(task, "resuming")

    case "Titled":
      return { ...task, title: event.title }
    case "BranchMoved":
      return Move.proceedTo(Move.rerun(task), "preparing")
    case "PullWritten":
      return Pull.written(task, event, now)
    case "RoundEnded":
      return Work.roundEnded(task, event)
    case "MergeRechecked":
      return Pull.mergeRechecked(task, event, now)
    case "MergeRefused":
      return Pull.mergeRefused(task, event, now)
    case "Merged":
      return Move.close(Move.withPull(task, { state: "merged" }))
    case "Stopped":
      return Move.stopped(task, Words.STOPPED)
    case "CleanedUp":
      return Move.moveTo(task, "closed")
    case "Failed":
      return Work.failed(task, event, now)
    case "Posted":
      return Work.postSent(task, event)
    case "PostFailed":
      return Work.postFailed(task, event, now)

    case "Released":
      return Move.withJob(released(task), { _tag: "SessionsLost" })
    case "Claimed":
      return task.machine === null ? claimed(task, event) : task
    case "Adopted":
      return claimed(released(task), event)
    case "Requeued":
      return task
  }
}

const threadsRead = (before: Task, event: Fields<"ThreadsRead">, now: number): Task => {
  const named = { ...before, repository: event.repository }
  const noted = event.closedPull ? Pull.notePull(named, event.closedPull, now) : named
  const standing = event.isIssueOpen ? Move.reopen(noted) : Move.close(noted)
  const task = Comments.receive(standing, event.comments, event.audience)
  return event.head === task.pull?.head ? Move.withPull(task, { isHeadNew: false }) : task
}
