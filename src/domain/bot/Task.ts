import { Schema } from "effect"
import { Usage } from "../budget.ts"
import { Job, JobID, newJob } from "../job/Job.ts"
import { CommandResult } from "../review/checks.ts"
import { MetRequirement } from "../review/Review.ts"
import { orElse } from "../settings.ts"

const Text = Schema.NullOr(Schema.String)
const Int = Schema.NullOr(Schema.Int)
// A field with a default is missing from the rows that an earlier release stored.
const Flag = orElse(Schema.Boolean, false)
const IDs = orElse(Schema.Array(Schema.Int), [])

export const Phase = Schema.Literals([
  "triage",
  "base",
  "asking",
  "queued",
  "preparing",
  "resuming",
  "working",
  "sleeping",
  "publishing",
  "idle",
  "merging",
  "stopping",
  "blocked",
  "closing",
  "closed",
])
export type Phase = typeof Phase.Type

/** The issue as it stood when work was asked for. */
const Request = Schema.Struct({
  title: Schema.String,
  body: Schema.String,
  prose: Schema.String,
  byStranger: Schema.Boolean,
  /** Who wrote it. */
  reporter: orElse(Text, null),
})

/** Something that an author, or the bot if `from` is null, said. */
export const Remark = Schema.Struct({ from: Text, text: Schema.String, prose: Schema.String })
export type Remark = typeof Remark.Type

/** What someone in `readFrom` said. Models get it as data. */
const Quote = Schema.Struct({ from: Schema.String, text: Schema.String })

const Target = Schema.Struct({
  kind: Schema.Literals(["issue", "comment", "inline"]),
  id: Schema.Int,
})

export const Feedback = Schema.Struct({
  /** The comment's or the review's, if it is one. */
  id: Schema.optionalKey(Schema.Int),
  text: Schema.String,
  thread: Schema.Int,
  /** The inline threads that it was given in, each by its first comment. */
  inline: IDs,
  /** Whether it asks for the base to be merged in. */
  wantsUpdate: Flag,
})
export type Feedback = typeof Feedback.Type

/** An author's comment or review that is no command, until a model has told what it is meant to do. */
export const Unsorted = Schema.Struct({
  /** The comment's or the review's. */
  id: Schema.Int,
  from: Schema.String,
  text: Schema.String,
  thread: Schema.Int,
  inline: Schema.Array(Schema.Int),
  /** What gets the bot's reaction. */
  targets: Schema.Array(Target),
  mentionsBot: Schema.Boolean,
  isApproval: Schema.Boolean,
  /** The post of the question that it can be the answer to. */
  follows: Text,
})
export type Unsorted = typeof Unsorted.Type

/**
 * A write to the conversation that is decided on and not yet known to be made. The kind `seen` is a
 * reaction to `target`, `edit` is a new text for it, `close` closes it, and `dequeue` takes a pull
 * request out of the merge queue. Every other kind is a new comment, which with a `target` goes into
 * that inline thread.
 */
export const Post = Schema.Struct({
  kind: Schema.String,
  id: Schema.String,
  thread: Schema.Int,
  text: Schema.String,
  /** What must survive if the text is cut. */
  closing: Text,
  target: orElse(Schema.NullOr(Target), null),
})
export type Post = typeof Post.Type

export const Operation = Schema.Struct({
  action: Schema.String,
  resources: Schema.Array(Schema.String),
})
export type Operation = typeof Operation.Type

/** The action of the permission that pushing a guarded file needs. */
export const PUBLISH_ACTION = "publish"

export const Topic = Schema.Literals(["triage", "base", "conflict", "work", "goal", "permission"])
export type Topic = typeof Topic.Type

export const Question = Schema.Struct({
  topic: Topic,
  text: Schema.String,
  postID: Schema.String,
  /** Only a comment after this one can be the answer. Null until the question is posted. */
  commentID: Int,
  permission: Schema.NullOr(Schema.Struct({ id: Schema.String, ...Operation.fields })),
  /** The inline thread that it was asked in. */
  inline: orElse(Int, null),
  /** True if the text says what the bot would do about a stranger's issue, for an author's yes. */
  isProposal: Flag,
})

const Grant = Schema.Struct({ ...Operation.fields, allowed: Schema.Boolean })

/** What the job's current step is for. */
export const Round = Schema.Struct({
  number: Schema.Int,
  kind: Schema.Literals(["issue", "step", "feedback", "repair", "conflict", "update"]),
  /** What the authors have said for this round. */
  input: Schema.String,
  /** The failing checks' output, which is nobody's word. */
  output: Schema.String,
  /** Where the round was asked for, and so where it reports. */
  thread: Schema.Int,
  /** Decisions on permission requests, which hold for this step's session and its subagents. */
  grants: Schema.Array(Grant),
  /** The inline threads that wait for its answer. */
  inline: IDs,
  /** The comments and reviews that `input` was made of. */
  sources: IDs,
  /** What was asked for that has to wait until its goal is stopped. */
  afterStop: orElse(Schema.NullOr(Schema.Literals(["retry", "restart", "draft"])), null),
  /** True while its files are being published as they are, with no approval. */
  isDraft: Flag,
  /** How the checks stood before the task's first work. */
  rehearsal: orElse(Schema.NullOr(Schema.Array(CommandResult)), null),
})
export type Round = typeof Round.Type

export const MergeBlocker = Schema.Literals([
  "checks-failing",
  "auto-merge-off",
  "merge-held",
  "unverified",
  "draft",
  "hold-label",
  "changes-requested",
  "not-approved",
  "not-mergeable",
  "checks-none",
  "checks-pending",
  "checks-unknown",
  "checks-stalled",
  "behind",
  "protected",
  "queued",
])
export type MergeBlocker = typeof MergeBlocker.Type

export const Pull = Schema.Struct({
  number: Schema.Int,
  url: Schema.String,
  state: Schema.Literals(["open", "closed", "merged"]),
  head: Schema.String,
  headSince: Schema.Finite,
  /** Until the thread has been read again, a merge phrase in it may be about the head before. */
  isHeadNew: Schema.Boolean,
  lastCommentID: Schema.Int,
  seenReviews: Schema.Array(Schema.Int),
  /** Merge phrases, by who wrote them on which head. */
  approvals: Schema.Array(Schema.Struct({ login: Schema.String, head: Schema.String })),
  /** Approving reviews that count for nothing: they came before a stop, or asked for work. */
  voidReviews: IDs,
  /** True from a stop until the reviews have been read, since one of them may be from before it. */
  hasNewStop: Flag,
  /** True from a `/draft` until a round on the whole branch is approved. */
  isUnverified: Flag,
  /** Repairs since the checks were last green or a person gave feedback. */
  repairs: Schema.Int,
  /** Each is acted on once a head. */
  repairedHead: Text,
  /** The checks whose failure on `repairedHead` has been acted on. Null stands for all. */
  repairedChecks: orElse(Schema.NullOr(Schema.Array(Schema.String)), null),
  conflictedHead: Text,
  unmergeableHead: Text,
  updatedHead: orElse(Text, null),
  /** The head that the bot has put in the merge queue. */
  queuedHead: orElse(Text, null),
  mergeBlocker: Schema.NullOr(MergeBlocker),
  /** What the base's rules or a stalled check wait for, as inert sentences. */
  missing: orElse(Schema.Array(Schema.String), []),
  /** The head and the blocker that the bot last explained unasked. */
  explained: orElse(Text, null),
  /** Replies that wait for the scan to look at the pull request, so that they say what holds now. */
  owed: Schema.optionalKey(
    Schema.Array(
      Schema.Struct({ to: Schema.Literals(["status", "approval"]), thread: Schema.Int }),
    ),
  ),
})
export type Pull = typeof Pull.Type

/** The forge's host and the repository's id, which a rename does not change. */
export const ForgeKey = Schema.String.pipe(Schema.brand("ForgeKey"))
export type ForgeKey = typeof ForgeKey.Type

/** One machine's bot for one repository. */
export const Holder = Schema.Struct({
  machine: Schema.String,
  host: Schema.String,
  directory: Schema.String,
  forgeKey: ForgeKey,
})
export type Holder = typeof Holder.Type

/** Who holds the task. Only a `HolderEvent` changes these. */
export const Holding = Schema.Struct({
  ...Holder.fields,
  /** Null while it waits for a machine. */
  machine: Text,
  /** Grows whenever the task is taken from a machine, which can then write it no more. */
  lease: Schema.Int,
  /** `forgeKey` and the issue's number. */
  id: JobID,
  revision: Schema.Int,
})
export type Holding = typeof Holding.Type

/** Where the task stands. Every move writes all of these. */
const Progress = Schema.Struct({
  phase: Phase,
  /** Grows with every move, so that work which was overtaken cannot record its result. */
  epoch: Schema.Int,
  /** Where a queued or blocked task goes next. */
  next: Schema.NullOr(Phase),
  /** Why it is blocked. */
  block: Schema.NullOr(Schema.Literals(["failed", "stopped", "rounds"])),
  question: Schema.NullOr(Question),
  problem: Text,
  attempts: Schema.Int,
  /** Tries that an outage has cost, which only make the next wait longer. */
  outages: Schema.Int,
  wakeAt: Schema.NullOr(Schema.Finite),
})

/** The one comment that is edited as the task goes on. */
const StatusComment = Schema.Struct({
  /** What triage said that the bot will do. */
  intro: Schema.String,
  /** The text that was last decided on. */
  shown: Schema.String,
  postID: Text,
  commentID: Int,
})

/** An issue's checklist, of which each step is a round. */
const Plan = Schema.Struct({
  steps: Schema.Array(Schema.Struct({ title: Schema.String, text: Schema.String })),
  done: Schema.Int,
})
export type Plan = typeof Plan.Type

/** What was said, by people and by the bot. */
const Conversation = Schema.Struct({
  request: Request,
  dialogue: Schema.Array(Remark),
  /** On a stranger's issue, what an author said yes to. */
  statement: Text,
  lastCommentID: Schema.Int,
  quotes: Schema.Array(Quote),
  /** While there are any, nothing starts, is pushed or is merged: one of them may say to stop. */
  unsorted: Schema.Array(Unsorted),
  /** What waits for the next round. */
  feedback: Schema.Array(Feedback),
  outbox: Schema.Array(Post),
  posts: Schema.Int,
  statusComment: Schema.NullOr(StatusComment),
  /** Lines of the status comment that hold for the whole task. */
  notes: Schema.Array(Schema.String),
  /** What is said only once, and has been. */
  told: Schema.Array(Schema.Literals(["over", "no-plan", "no-budget"])),
  /** The comment that ended the last round. */
  resultCommentID: Schema.Int,
  /** Rounds and replies since a person last said /retry, for `maxRounds`. */
  rounds: Schema.Int,
  replies: Schema.Int,
})

/** What one published commit did, for the pull request's body. */
const Summary = Schema.Struct({
  commit: Schema.String,
  text: Schema.String,
  met: orElse(Schema.Array(MetRequirement), []),
  /** Its checks and its verdict. */
  proof: orElse(Schema.String, ""),
  /** For a draft, what stood in the way. */
  failing: orElse(Schema.String, ""),
})
export type Summary = typeof Summary.Type

/** What the holder's work came to. Only a `WorkEvent` changes these. */
export const Results = Schema.Struct({
  triageVersion: Text,
  pushed: Text,
  title: Text,
  summaries: Schema.Array(Summary),
  /** The whole change in words, as of that run of the job. Empty if the model gave none. */
  description: Schema.NullOr(
    Schema.Struct({ run: Schema.Int, text: Schema.String, setsTitle: Schema.Boolean }),
  ),
  toldOfBudget: Schema.Boolean,
})

/** A job, plus a conversation on a forge. `transition.ts` has all that can happen to it. */
export const Task = Schema.Struct({
  /** Tells this task's posts, sessions and goals from those of a lost database. */
  uuid: Schema.String,
  repository: Schema.String,
  issue: Schema.Int,
  /** `owner/repo#N` in lower case, as it was when the task began. */
  key: Schema.String,
  createdAt: Schema.Finite,
  updatedAt: Schema.Finite,
  ...Holding.fields,
  ...Progress.fields,
  ...Conversation.fields,
  ...Results.fields,
  /** What each run of the job has used. Run 0 stands for the requests with no tools. */
  usage: Schema.Array(Schema.Struct({ run: Schema.Int, usage: Usage })),
  base: Text,
  /** Set for a task on a person's own pull request, whose number is then `issue`. */
  guestBranch: Text,
  plan: Schema.NullOr(Plan),
  round: Round,
  job: Job,
  pull: Schema.NullOr(Pull),
})
export type Task = typeof Task.Type

export type RoundTerms = Pick<Round, "kind" | "thread"> &
  Partial<Pick<Round, "input" | "output" | "inline" | "sources">>

export const newRound = (number: number, terms: RoundTerms): Round => ({
  number,
  input: "",
  output: "",
  grants: [],
  inline: [],
  sources: [],
  afterStop: null,
  isDraft: false,
  rehearsal: null,
  ...terms,
})

/** How a task begins each phase. */
export const UNHINDERED = {
  block: null,
  question: null,
  problem: null,
  attempts: 0,
  outages: 0,
  wakeAt: null,
}

export const NO_RESULTS: typeof Results.Type = {
  triageVersion: null,
  pushed: null,
  title: null,
  summaries: [],
  description: null,
  toldOfBudget: false,
}

export type Opening = Pick<Task, "request" | "dialogue" | "lastCommentID">
type Identity = Pick<Task, keyof Holder | "uuid" | "repository" | "issue" | "key">

export const newTask = (
  { branch, worktree, ...identity }: Identity & Pick<Job, "branch" | "worktree">,
  { request, dialogue, lastCommentID }: Opening,
  now: number,
): Task => {
  const id = `${identity.forgeKey}#${identity.issue}` as JobID
  return {
    ...identity,
    id,
    revision: 0,
    lease: 0,
    createdAt: now,
    updatedAt: now,
    phase: "triage",
    epoch: 0,
    next: null,
    ...UNHINDERED,
    request,
    dialogue,
    statement: null,
    lastCommentID,
    quotes: [],
    unsorted: [],
    feedback: [],
    outbox: [],
    posts: 0,
    statusComment: null,
    notes: [],
    told: [],
    resultCommentID: 0,
    rounds: 1,
    replies: 0,
    ...NO_RESULTS,
    usage: [],
    base: null,
    guestBranch: null,
    plan: null,
    round: newRound(1, { kind: "issue", thread: identity.issue }),
    job: newJob(identity.uuid, { id, checkout: identity.directory, branch, worktree }),
    pull: null,
  }
}

export const holds = (holder: Holder, task: Pick<Task, keyof Holder>): boolean =>
  holder.machine === task.machine &&
  holder.host === task.host &&
  holder.directory === task.directory &&
  holder.forgeKey === task.forgeKey

const ACTION_PHASES = [
  "triage",
  "base",
  "preparing",
  "resuming",
  "publishing",
  "merging",
  "stopping",
  "closing",
] as const

/** The phases in which the plugin has something to do, as opposed to something to wait for. */
export type ActionPhase = (typeof ACTION_PHASES)[number]

export const isActionPhase = (phase: Phase): phase is ActionPhase =>
  ACTION_PHASES.some((it) => it === phase)

/** Ending the work comes before everything else. */
export const isUrgent = ({ phase }: Task): boolean => phase === "stopping" || phase === "closing"

export const hasAction = (task: Task): boolean =>
  isActionPhase(task.phase) && (task.unsorted.length === 0 || isUrgent(task))

export const hasWork = (task: Task): boolean => task.outbox.length > 0 || hasAction(task)

/** Told to stop, and not yet told to go on. */
export const isStopped = ({ phase, block, round }: Task): boolean =>
  block === "stopped" || (phase === "stopping" && round.afterStop === null)

/** The branch on the forge. A guest's has another name here, so that the person's own is left alone. */
export const remoteBranchOf = ({ guestBranch, job }: Task): string => guestBranch ?? job.branch

export const holdsSlot = ({ phase }: Task): boolean =>
  phase === "preparing" || phase === "resuming" || phase === "working"

/** From here on the base is fixed, and comments are feedback rather than part of the request. */
export const hasStarted = (task: Task): boolean => task.job.remoteUrl !== null || isGuest(task)

/** At work on a person's own pull request. `guests.ts` has what that changes. */
export const isGuest = ({ guestBranch }: Task): boolean => guestBranch !== null

export const isRestarting = ({ phase, round }: Task): boolean =>
  phase === "stopping" && round.afterStop === "restart"

export const hasStepsLeft = ({ plan }: Task): boolean =>
  plan !== null && plan.done < plan.steps.length

/** What a round's reviewer sees. All that is new to a pull request, or was never approved, counts. */
export const reviewScopeOf = ({ pull, round }: Task): "branch" | "merge" | "step" => {
  if (pull === null) return "branch"
  if (round.kind === "conflict" || round.kind === "update") return "merge"
  return pull.isUnverified ? "branch" : "step"
}

export const isOver = ({ phase }: Task): boolean => phase === "closing" || phase === "closed"

/** Whether the task has a goal that moves it, even while it waits for an answer. */
export const followsGoal = ({ phase, question }: Task): boolean =>
  phase === "working" ||
  phase === "sleeping" ||
  question?.topic === "work" ||
  question?.topic === "goal" ||
  (question?.topic === "permission" && question.permission?.action !== PUBLISH_ACTION)
