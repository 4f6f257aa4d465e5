import { Schema } from "effect"

const Text = Schema.NullOr(Schema.String)
const Int = Schema.NullOr(Schema.Int)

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
})

/** Something that an author, or the bot if `from` is null, said. */
export const Remark = Schema.Struct({ from: Text, text: Schema.String, prose: Schema.String })
export type Remark = typeof Remark.Type

export const Feedback = Schema.Struct({ text: Schema.String, thread: Schema.Int })
export type Feedback = typeof Feedback.Type

/** A comment that is decided on and not yet known to be posted. */
export const Post = Schema.Struct({
  kind: Schema.String,
  id: Schema.String,
  thread: Schema.Int,
  text: Schema.String,
  /** What must survive if the text is cut. */
  closing: Text,
})
export type Post = typeof Post.Type

export const Operation = Schema.Struct({
  action: Schema.String,
  resources: Schema.Array(Schema.String),
})
export type Operation = typeof Operation.Type

export const Topic = Schema.Literals(["triage", "base", "conflict", "work", "goal", "permission"])
export type Topic = typeof Topic.Type

const Question = Schema.Struct({
  topic: Topic,
  text: Schema.String,
  postID: Schema.String,
  /** Only a comment after this one can be the answer. Null until the question is posted. */
  commentID: Int,
  permission: Schema.NullOr(Schema.Struct({ id: Schema.String, ...Operation.fields })),
})

const Grant = Schema.Struct({ ...Operation.fields, allowed: Schema.Boolean })

export const Round = Schema.Struct({
  number: Schema.Int,
  kind: Schema.Literals(["issue", "feedback", "repair", "conflict"]),
  /** What the authors have said for this round. */
  input: Schema.String,
  /** The failing checks' output, which is nobody's word. */
  output: Schema.String,
  /** Where the round was asked for, and so where it reports. */
  thread: Schema.Int,
  /** Counts the goals of all rounds. A round needs another when its branch moves or it is retried. */
  run: Schema.Int,
  /** The base branch's commit, while it is being merged in. */
  merging: Text,
  conflicts: Schema.Array(Schema.String),
  /** What the goal is to be told when it goes on. */
  reply: Text,
  /** Decisions on permission requests, which hold for this run's session and its subagents. */
  grants: Schema.Array(Grant),
  commit: Text,
})
export type Round = typeof Round.Type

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
  /** Repairs since the checks were last green or a person gave feedback. */
  repairs: Schema.Int,
  /** Each is acted on once a head. */
  repairedHead: Text,
  conflictedHead: Text,
  unmergeableHead: Text,
  /** Why it is not being merged. */
  holdup: Text,
  /** Replies that wait for the scan to look at the pull request, so that they say what holds now. */
  owed: Schema.optionalKey(
    Schema.Array(
      Schema.Struct({ to: Schema.Literals(["status", "approval"]), thread: Schema.Int }),
    ),
  ),
})
export type Pull = typeof Pull.Type

export const Task = Schema.Struct({
  /** `forgeKey` and the issue's number. */
  id: Schema.String,
  /** The forge's host and the repository's id, which a rename does not change. */
  forgeKey: Schema.String,
  /** Tells this task's posts, sessions and goals from those of a lost database. */
  uuid: Schema.String,
  revision: Schema.Int,
  /** With `host` and `directory`, who holds the task. Null while it waits for a machine. */
  machine: Text,
  /** Grows whenever the task is taken from a machine, which can then write it no more. */
  tenure: Schema.Int,
  host: Schema.String,
  directory: Schema.String,
  repository: Schema.String,
  issue: Schema.Int,
  /** `owner/repo#N` in lower case, as it was when the task began. */
  key: Schema.String,
  branch: Schema.String,
  worktree: Schema.String,
  createdAt: Schema.Finite,
  updatedAt: Schema.Finite,

  phase: Phase,
  /** Grows with every move, so that a step that was overtaken cannot record its result. */
  epoch: Schema.Int,
  /** Where a queued or blocked task goes next. */
  next: Schema.NullOr(Phase),
  /** Why it is blocked: a `stopped` task is also taken up by a plain comment. */
  block: Schema.NullOr(Schema.Literals(["failed", "stopped", "rounds"])),
  problem: Text,
  attempts: Schema.Int,
  wakeAt: Schema.NullOr(Schema.Finite),

  request: Request,
  dialogue: Schema.Array(Remark),
  /** On a stranger's issue, what an author said yes to. */
  statement: Text,
  triageVersion: Text,
  lastCommentID: Schema.Int,
  feedback: Schema.Array(Feedback),
  question: Schema.NullOr(Question),
  outbox: Schema.Array(Post),
  posts: Schema.Int,
  /** The comment that ended the last round. */
  resultCommentID: Schema.Int,
  /** Rounds and replies since a person last said /retry, for `maxRounds`. */
  rounds: Schema.Int,
  replies: Schema.Int,

  base: Text,
  /** Pinned when work starts. */
  remoteUrl: Text,
  /** The commit that the worktree's files stand on, and the next one's parent. */
  parent: Text,
  pushed: Text,
  isSetUp: Schema.Boolean,
  round: Round,
  sessions: Schema.Array(Schema.String),
  title: Text,
  /** What each published commit did, for the pull request's body. */
  summaries: Schema.Array(Schema.Struct({ commit: Schema.String, text: Schema.String })),
  toldOfBudget: Schema.Boolean,
  pull: Schema.NullOr(Pull),
})
export type Task = typeof Task.Type

export type TaskIdentity = Pick<
  Task,
  | "id"
  | "machine"
  | "forgeKey"
  | "uuid"
  | "host"
  | "directory"
  | "repository"
  | "issue"
  | "key"
  | "branch"
  | "worktree"
>

export type RoundTerms = Pick<Round, "kind" | "thread"> & Partial<Pick<Round, "input" | "output">>

export const newRound = (previous: Pick<Round, "number" | "run">, terms: RoundTerms): Round => ({
  input: "",
  output: "",
  ...terms,
  number: previous.number + 1,
  run: previous.run + 1,
  merging: null,
  conflicts: [],
  reply: null,
  grants: [],
  commit: null,
})

export const newTask = (identity: TaskIdentity, request: Task["request"], now: number): Task => ({
  ...identity,
  revision: 0,
  tenure: 0,
  createdAt: now,
  updatedAt: now,
  phase: "triage",
  epoch: 0,
  next: null,
  block: null,
  problem: null,
  attempts: 0,
  wakeAt: null,
  request,
  dialogue: [],
  statement: null,
  triageVersion: null,
  lastCommentID: 0,
  feedback: [],
  question: null,
  outbox: [],
  posts: 0,
  resultCommentID: 0,
  rounds: 1,
  replies: 0,
  base: null,
  remoteUrl: null,
  parent: null,
  pushed: null,
  isSetUp: false,
  round: newRound({ number: 0, run: 0 }, { kind: "issue", thread: identity.issue }),
  sessions: [],
  title: null,
  summaries: [],
  toldOfBudget: false,
  pull: null,
})

const STEP_PHASES = [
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
export type StepPhase = (typeof STEP_PHASES)[number]

export const isStepPhase = (phase: Phase): phase is StepPhase =>
  STEP_PHASES.some((step) => step === phase)

export const hasWork = (task: Task): boolean => task.outbox.length > 0 || isStepPhase(task.phase)

export const holdsSlot = ({ phase }: Task): boolean =>
  phase === "preparing" || phase === "resuming" || phase === "working"

/** From here on the base is pinned, and comments are feedback rather than part of the request. */
export const hasStarted = (task: Task): boolean => task.remoteUrl !== null

export const isOver = ({ phase }: Task): boolean => phase === "closing" || phase === "closed"

/** What the ids of all of the task's goals start with. */
export const runPrefix = ({ uuid }: Task): string => `${uuid.replaceAll("-", "")}r`
const runName = (task: Task): string => runPrefix(task) + task.round.run

export const isRunSession = (task: Task, sessionID: string): boolean =>
  sessionID.startsWith(`ses_${runPrefix(task)}`)

/** Made from the row, so that starting a run again after a crash finds the first attempt. */
export const goalIDOf = runName
export const sessionIDOf = (task: Task): string => `ses_${runName(task)}`

export const withSession = (task: Task, sessionID: string): Task =>
  task.sessions.includes(sessionID) ? task : { ...task, sessions: [...task.sessions, sessionID] }
