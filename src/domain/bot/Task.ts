import { Schema } from "effect"
import { Usage } from "../budget.ts"
import { Job, JobID, newJob } from "../job/Job.ts"
import { CommandResult } from "../review/checks.ts"
import { MetRequirement } from "../review/Review.ts"
import { orElse } from "../settings.ts"
import { Conversation } from "./Conversation.ts"
import { Flag, IDs, Int, Text } from "./fields.ts"
import { Pull } from "./Pull.ts"

export const Phase = Schema.Literals([
  "triage", // A model with no tools reads the request.
  "base", // The branch to start from is being chosen.
  "asking", // It waits for an author's answer, `/allow` or `/deny`.
  "queued", // It waits for a slot, or for the next day's budget.
  "preparing", // It is getting its worktree and a new session.
  "resuming", // An answer is being passed to its session.
  "working", // The round's goal runs.
  "sleeping", // The goal waits for an alarm or the model's provider.
  "publishing", // Its work is being committed, pushed and described.
  "idle", // It is between rounds.
  "merging", // The conditions are checked once more, and the pull request is merged.
  "stopping", // Its goal is being ended, as a command asked.
  "blocked", // It was stopped, has failed, or is out of rounds.
  "closing", // The issue or the pull request was closed, and it is cleaning up.
  "closed", // It is over, unless the issue is reopened.
])
export type Phase = typeof Phase.Type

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
  /** True if the task was stopped when it was last closed. */
  wasStopped: Schema.optionalKey(Schema.Boolean),
  /** How the checks stood before the task's first work. */
  rehearsal: orElse(Schema.NullOr(Schema.Array(CommandResult)), null),
})
export type Round = typeof Round.Type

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

/** An issue's checklist, of which each step is a round. */
const Plan = Schema.Struct({
  steps: Schema.Array(Schema.Struct({ title: Schema.String, text: Schema.String })),
  done: Schema.Int,
})
export type Plan = typeof Plan.Type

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
