import * as fc from "fast-check"
import type { PullStatus } from "../../src/domain/bot/forge.ts"
import { askPermission, posted, withReply } from "../../src/domain/bot/moves.ts"
import { PUBLISH_ACTION, type Task } from "../../src/domain/bot/Task.ts"
import type { TaskEvent } from "../../src/domain/bot/TaskEvent.ts"
import { transition } from "../../src/domain/bot/transition.ts"
import type { Goal } from "../../src/domain/goal/Goal.ts"
import type { JobEvent } from "../../src/domain/job/transition.ts"
import { anyEvent, type Change, type Generators } from "./events.ts"
import { startedGoal } from "./goals.ts"
import {
  acceptedTask,
  AUDIENCE,
  commentOn,
  hearing,
  HOLDER,
  PULL,
  publishedTask,
  reviewOf,
  workingTask,
} from "./tasks.ts"

const oneOf = fc.constantFrom
const flag = fc.boolean()
const mostly = fc.nat(19).map((value) => value !== 5)
const text = oneOf("Some text")
const commit = oneOf("h1", "h1", "h1", "h2")
const conflicts = oneOf<string[]>([], ["a.txt"])

const JOB_EVENTS: Generators<JobEvent> = {
  Based: [2, { commit, remoteUrl: oneOf("origin") }],
  WorktreeMade: [1, {}],
  Carried: [2, { onto: commit, conflicts }],
  MergeBegun: [1, { commit }],
  MergedIn: [1, { conflicts }],
  SetUp: [1, {}],
  SessionOpened: [2, { sessionID: oneOf("a", "b") }],
  Replied: [1, { text }],
  ReplyDelivered: [1, {}],
  Committed: [1, { commit }],
  Settled: [1, { commit }],
  NextStep: [1, {}],
  Restarted: [1, {}],
  FilesLost: [1, {}],
  SessionsLost: [1, {}],
  Moved: [1, { checkout: oneOf("/other"), worktree: oneOf("/other/worktree") }],
}
export const jobEvents = anyEvent(JOB_EVENTS)

const audience = oneOf({ ...AUDIENCE, config: { ...AUDIENCE.config, maxRounds: 4 } })
const pull = fc
  .record({
    head: commit,
    state: oneOf("open", "open", "open", "open", "open", "closed", "merged"),
    mergeable: mostly,
  })
  .map((fields) => ({ ...PULL, ...fields }))
const comment = fc
  .tuple(
    oneOf(1, PULL.number),
    fc.oneof(
      oneOf("More", "/allow"),
      oneOf("More", "/allow", "/merge", "/draft", "/update"),
      oneOf("/stop", "/retry", "/status", "/merge", "/deny", "/stop now", "/restart"),
    ),
    oneOf("maintainer", "maintainer", "maintainer", "stranger"),
  )
  .map((parts) => commentOn(...parts))
const review = fc
  .tuple(oneOf("approved", "approved", "changes-requested", "commented"), oneOf("", "More"), commit)
  .map((parts) => reviewOf(...parts))
const status: fc.Arbitrary<PullStatus> = fc.record({
  pull,
  reviews: fc.array(review, { maxLength: 1 }),
  inline: oneOf([]),
  checks: fc.record({
    state: oneOf("green", "green", "green", "failing", "pending", "none", "unknown"),
    failures: oneOf([]),
  }),
  canWrite: oneOf(() => true),
})
const goal = oneOf<Partial<Goal>>(
  {},
  { status: "complete" },
  { status: "cleared" },
  { status: "paused", reason: "rejected" },
  { status: "waiting", reason: "alarm" },
  { status: "waiting", reason: "question" },
).map((state) => ({ ...startedGoal(), ...state }))
const failure = fc.record({ message: text, lasting: flag, retryAt: oneOf(undefined, 1000) })
const summary = commit.map((id) => ({ commit: id, text: "", met: [], proof: "", failing: "" }))
const newHolder = { holder: oneOf(HOLDER), home: oneOf("/worktrees") }

const EVENTS: Generators<TaskEvent> = {
  ThreadsRead: [
    70,
    {
      repository: oneOf("example/project"),
      isIssueOpen: mostly,
      closedPull: oneOf(undefined),
      head: commit,
      comments: fc.array(comment, { minLength: 1, maxLength: 1 }),
      audience,
    },
  ],
  Sorted: [
    40,
    {
      id: oneOf(0),
      answer: fc.record({ intent: oneOf("work", "work", "stop", "none") }),
      maxRounds: oneOf(4),
    },
  ],
  SortDelayed: [1, {}],
  Spent: [1, { spend: oneOf({ tokens: 1, cachedTokens: 0, cost: 0 }) }],
  PullRead: [2, { pull }],
  ReviewsRead: [50, { status, audience }],
  ScanEnded: [1, {}],
  Closed: [1, {}],
  IssueDeleted: [1, {}],
  AnsweredElsewhere: [2, { text: oneOf("yes", "no", "resume", "Use tabs") }],
  Commanded: [2, { command: oneOf("stop", "retry") }],
  Triaged: [
    2,
    {
      answer: fc.record({ decision: oneOf("proceed", "ask"), comment: text }),
      version: text,
      checklist: oneOf(undefined, { steps: [{ title: "One", text: "One" }], byStranger: false }),
    },
  ],
  BranchNamed: [1, { branch: oneOf("bot/issue-1") }],
  FailuresRead: [1, { output: text }],
  TriageOutdated: [1, {}],
  BaseChosen: [1, { base: oneOf("main") }],
  BaseUnclear: [1, { missing: oneOf(undefined, "dev") }],
  SlotGiven: [3, {}],
  JobChanged: [6, { change: jobEvents, startedIn: oneOf(0, 0, -1) }],
  StepStarted: [3, {}],
  StepResumed: [1, {}],
  StepLost: [1, {}],
  StepApproved: [1, {}],
  StepHeld: [1, { problem: text }],
  GoalSeen: [6, { goal }],
  QuestionAsked: [2, { text }],
  PermissionAsked: [
    12,
    { operation: fc.record({ action: oneOf("shell", PUBLISH_ACTION), resources: oneOf(["x"]) }) },
  ],
  BudgetSeen: [2, { isSpent: flag }],
  PutAside: [1, {}],
  Described: [1, { title: text, description: oneOf(null), usage: oneOf([]) }],
  DraftDropped: [1, { why: text }],
  Noted: [1, { note: text }],
  Rehearsed: [1, { results: oneOf([{ command: "x", exitCode: 1, timedOut: false, output: "" }]) }],
  NothingToMerge: [1, { maxRounds: oneOf(4) }],
  BranchMoved: [1, {}],
  PullWritten: [2, { pull: oneOf(PULL), summary, isUnverified: mostly.map((is) => !is) }],
  RoundEnded: [12, { text, receipt: text, answers: oneOf([]), maxRounds: oneOf(4) }],
  MergeRechecked: [1, { status, audience }],
  MergeRefused: [1, { pull, why: text }],
  Enqueued: [2, { head: commit }],
  Merged: [1, {}],
  Stopped: [2, {}],
  CleanedUp: [1, {}],
  Failed: [3, { failure, maxAttempts: oneOf(2) }],
  Posted: [35, { postID: text, commentID: oneOf(0) }],
  PostFailed: [1, { failure, isIssueGone: mostly.map((is) => !is) }],
  Released: [2, {}],
  Left: [2, { maxRounds: oneOf(4) }],
  Claimed: [2, newHolder],
  Adopted: [1, newHolder],
  Requeued: [1, {}],
}

/** Beyond the id of any comment that a first row has seen. */
const LATER = 6_000_000_000

/** Fills in the ids that only the row knows. Comments come in order, also on two threads. */
function aimedAt(task: Task, event: TaskEvent, id: number): TaskEvent {
  if (event._tag === "JobChanged") return { ...event, startedIn: task.epoch + event.startedIn }
  if (event._tag === "Posted") return { ...event, postID: task.outbox[0]?.id ?? "", commentID: id }
  if (event._tag === "Sorted") return { ...event, id: task.unsorted[0]?.id ?? 0 }
  if (event._tag !== "ThreadsRead") return event
  const permission = task.question?.permission?.id ?? "p0"
  const comments = event.comments.map(({ issue, body, author }) => {
    const words = body.raw.replace(/^\/(allow|deny)$/, `$& ${permission}`)
    return { ...commentOn(issue, words, author.login), id }
  })
  return { ...event, comments }
}

const approved = transition(publishedTask(), hearing(publishedTask(), "/merge"), 0)
const asked = askPermission(workingTask(), { action: "shell", resources: ["make"] })
const awaitsPermission = posted(asked, asked.outbox[0]!.id, 0)

/** The changes in a task's life under any events, in any order. */
export const lives: fc.Arbitrary<Change<Task, TaskEvent>[]> = fc
  .tuple(
    oneOf(
      acceptedTask(),
      workingTask(),
      withReply(workingTask(), "Go on"),
      publishedTask(),
      approved,
      approved,
      awaitsPermission,
      awaitsPermission,
    ),
    fc.array(anyEvent(EVENTS), { maxLength: 25, size: "max" }),
  )
  .map(([first, script]) => {
    let task = first
    return script.map((generated, index) => {
      const [before, event] = [task, aimedAt(task, generated, LATER + index)]
      task = transition(before, event, index)
      return { before, event, after: task }
    })
  })
