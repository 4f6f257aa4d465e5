import { Schema, Struct } from "effect"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { isOver, Phase, Results, Task } from "../../../src/domain/bot/Task.ts"
import type { TaskEvent } from "../../../src/domain/bot/TaskEvent.ts"
import { transition } from "../../../src/domain/bot/transition.ts"
import { goalIDOf, Job } from "../../../src/domain/job/Job.ts"
import { isFact, transition as jobAfter } from "../../../src/domain/job/transition.ts"
import { type Change, rulesFor } from "../../support/events.ts"
import { forAll } from "../../support/property.ts"
import { jobEvents, lives } from "../../support/taskEvents.ts"
import { said, workingTask } from "../../support/tasks.ts"

type Step = Change<Task, TaskEvent>

const { always, by, changes } = rulesFor(lives, 800)
const OF_THE_STATUS = ["notes", "statusComment", "outbox", "posts"] as const
const any = () => true
const enters =
  (phase: Phase) =>
  ({ before, after }: Step) =>
    before.phase !== phase && after.phase === phase
const commentOf = ({ event }: Step) =>
  event._tag === "ThreadsRead" && event.isIssueOpen ? event.comments[0] : undefined
const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other)

it("reaches every phase in these lives", async () => {
  const reached = new Set<Phase>()
  await forAll(lives, (life) => life.forEach(({ after }) => reached.add(after.phase)), 1500)
  expect(reached).toEqual(new Set(Phase.literals))
})

it("gives every change the next revision, in a row that can be stored", () => {
  const isTask = Schema.is(Task)
  return always(any, ({ before, event, after }) =>
    after.revision === before.revision
      ? isSame(before, after) && event._tag !== "Requeued"
      : after.revision === before.revision + 1 && isTask(after),
  )
})

it("moves to a new epoch with every new phase, and drops what was begun in an older one", () =>
  always(changes("phase"), ({ before, event, after }) => {
    const late = transition(after, { ...event, epoch: before.epoch }, 0)
    return after.epoch > before.epoch && late.revision === after.revision
  }))

it("keeps of overtaken work on its job only what has happened to the files", () =>
  always(
    ({ before, event }) => event._tag === "JobChanged" && event.startedIn !== before.epoch,
    ({ before, event, after }) =>
      after.phase === before.phase &&
      event._tag === "JobChanged" &&
      isSame(after.job, isFact(event.change) ? jobAfter(before.job, event.change) : before.job),
  ))

it("changes hands only by a holder's event, and never twice under one lease", () =>
  always(
    changes("machine", "host", "directory", "forgeKey", "lease"),
    (step) =>
      by("Released", "Left", "Claimed", "Adopted")(step) &&
      (step.before.machine === null || step.after.lease === step.before.lease + 1),
  ))

it("changes its results only by its holder's work", () =>
  always(
    changes(...Struct.keys(Results.fields)),
    by("Triaged", "JobChanged", "Described", "PullWritten", "BudgetSeen", "Stopped"),
  ))

it("has a question exactly while it asks, and a reason exactly while it is blocked", () =>
  always(
    any,
    ({ after }) =>
      (after.question !== null) === (after.phase === "asking") &&
      (after.block !== null) === (after.phase === "blocked"),
  ))

it("never unsays anything, nor uses a post's id or a goal's id again", () =>
  always(
    any,
    ({ before, after }) =>
      isSame(after.dialogue.slice(0, before.dialogue.length), before.dialogue) &&
      after.posts >= before.posts &&
      new Set(after.outbox.map(({ id }) => id)).size === after.outbox.length &&
      after.job.step.run >= before.job.step.run,
  ))

it("gives each round a new goal, with no permission or approval from the last", () =>
  always(
    ({ before, after }) => after.round.number > before.round.number,
    ({ before, after }) =>
      goalIDOf(after.job) !== goalIDOf(before.job) &&
      after.round.grants.length === 0 &&
      // A bare `/update` may find nothing to merge. If it pushes, they are of another head.
      (!after.pull?.approvals.length ||
        (after.round.kind === "update" && after.round.input === "")),
  ))

it("grants a permission only at an author's /allow, or the operator's yes", () =>
  always(
    ({ before, after }) =>
      after.round.grants.slice(before.round.grants.length).some((grant) => grant.allowed),
    (step) =>
      step.event._tag === "AnsweredElsewhere"
        ? step.event.text === "yes"
        : commentOf(step)?.author.login === "maintainer" &&
          commentOf(step)?.body.raw === `/allow ${step.before.question?.permission?.id}`,
  ))

it("does with a stranger's comment what it does with none, but for a note in its status", () =>
  always(
    (step) => commentOf(step)?.author.login === "stranger",
    ({ before, event, after }) => {
      const unheard = transition(before, { ...event, comments: [] } as TaskEvent, 0)
      const essence = (task: Task) => [
        Struct.omit(task, ["revision", "updatedAt", "lastCommentID", "pull", ...OF_THE_STATUS]),
        said(task),
        { ...task.pull, lastCommentID: 0 },
      ]
      return isSame(essence(after), essence(unheard))
    },
  ))

it("reads a comment once", () =>
  always(by("ThreadsRead"), ({ event, after }) => {
    const again = transition(after, event, 0)
    return isSame([again.dialogue, again.outbox], [after.dialogue, after.outbox])
  }))

it("keeps an author's words on the issue, in any phase before it is over", () =>
  always(
    (step) => {
      const { issue, author, body } = commentOf(step) ?? {}
      const isWords = issue === 1 && author?.login === "maintainer" && body?.raw === "More"
      return isWords && !isOver(step.before)
    },
    ({ before, after }) => after.dialogue[before.dialogue.length]?.text === "More",
  ))

it("decides to merge only between rounds, on a mergeable head whose checks do not stand against it", () =>
  always(
    (step) => enters("merging")(step) && by("ReviewsRead")(step),
    ({ before, event, after }) =>
      event._tag === "ReviewsRead" &&
      before.phase === "idle" &&
      after.pull?.isUnverified === false &&
      after.feedback.length + after.unsorted.length === 0 &&
      event.status.pull.head === after.pull?.head &&
      event.status.pull.mergeable === true &&
      ["green", "none"].includes(event.status.checks.state),
  ))

it("lets no comment alone start a merge", () =>
  always(by("ThreadsRead"), (step) => !enters("merging")(step)))

it("lets no model's reading of a comment approve or permit anything", () =>
  always(
    by("Sorted"),
    ({ before, after }) =>
      (after.phase !== "merging" || before.phase === "merging") &&
      (after.pull?.approvals.length ?? 0) <= (before.pull?.approvals.length ?? 0) &&
      after.round.grants.length <= before.round.grants.length,
  ))

it("gives a job's next goal no reply and no commit of the last one's, in a row that can be stored", () =>
  forAll(fc.array(jobEvents, { size: "medium" }), (events) => {
    events.reduce((before, event) => {
      const after = jobAfter(before, event)
      expect(Schema.is(Job)(after)).toBe(true)
      expect(new Set(after.sessions).size).toBe(after.sessions.length)
      if (goalIDOf(after) !== goalIDOf(before)) {
        expect(after.step).toMatchObject({ run: before.step.run + 1, reply: null, commit: null })
      }
      return after
    }, workingTask().job)
  }))
