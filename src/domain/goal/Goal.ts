import { Schema } from "effect"
import { Budget, NO_USAGE, Usage } from "../budget.ts"
import { JobID } from "../job/Job.ts"
import { ReviewerModel } from "../model.ts"
import { Timing } from "../options.ts"
import { CommandResult } from "../review/checks.ts"
import { Attachment } from "../session.ts"
import { awaitsPerson, isDropped } from "../standing.ts"

export const MAX_OBJECTIVE_LENGTH = 100_000

export const GoalID = Schema.String.pipe(Schema.brand("GoalID"))
export type GoalID = typeof GoalID.Type

export const GoalStatus = Schema.Literals([
  "active",
  "waiting",
  "paused",
  "blocked",
  "queued",
  "complete",
  "cleared",
  "superseded",
])
export type GoalStatus = typeof GoalStatus.Type

export const PauseReason = Schema.Literals([
  "user",
  "interrupted",
  "no-progress",
  "rejected",
  "gave-up",
  "verifier-error",
  "provider-error",
  "plan-mode",
  "restart",
  "wait-expired",
  "moved",
  "budget-turns",
  "budget-tokens",
  "budget-time",
  "budget-cost",
])
export type PauseReason = typeof PauseReason.Type

export const WaitReason = Schema.Literals([
  "alarm",
  "background",
  "question",
  "permission",
  "provider",
])
export type WaitReason = typeof WaitReason.Type

/** Why the worker is being sent a message. An alarm brings its own; the last two need none. */
export const MessageKind = Schema.Literals([
  "start",
  "continue",
  "resume",
  "edit",
  "nudge",
  "retry",
  "waited",
  "reply",
  "answer",
  "verdict",
  "alarm",
  "host",
  "worker",
])
export type MessageKind = typeof MessageKind.Type

export const ClaimKind = Schema.Literals(["complete", "blocked", "active"])
export type ClaimKind = typeof ClaimKind.Type

const Turn = Schema.Struct({
  /** Numbers the goal's messages, which outnumber its turns: a retry is not a new turn. */
  sequence: Schema.Int,
  messageKind: MessageKind,
  messagedAt: Schema.Finite,
  startedAt: Schema.Finite,
  /** Whether a model step has followed the newest message. */
  stepped: Schema.Boolean,
  /**
   * `tried` is a new call that failed, which counts only if files changed too. `repeated` is a call
   * made before, and `rewrote` one in whose step the host saw files change.
   */
  effort: Schema.Literals(["none", "repeated", "rewrote", "tried", "progress"]),
})

const Counters = Schema.Struct({
  stalls: Schema.Int,
  rejections: Schema.Int,
  refusedBlocks: Schema.Int,
  voidVerdicts: Schema.Int,
  nudges: Schema.Int,
})

export const Rejection = Schema.Struct({
  claim: ClaimKind,
  by: Schema.Literals(["plugin", "reviewer"]),
  tree: Schema.NullOr(Schema.String),
  reason: Schema.String,
  unmet: Schema.Array(Schema.String),
})
export type Rejection = typeof Rejection.Type

/** What the worker says of the goal, in its own words. */
export const Claim = Schema.Struct({ kind: ClaimKind, text: Schema.NullOr(Schema.String) })
export type Claim = typeof Claim.Type

const PendingClaim = Schema.Struct({
  ...Claim.fields,
  /** Why the goal was blocked, if the claim is that it no longer is. */
  blocker: Schema.NullOr(Schema.String),
})

/** Among a paused goal's open requests: whether changes to protected files are the person's own. */
export const PROTECTED_FILES_QUESTION = "protected-files"

/** The job that started the goal and follows it. */
const Parent = Schema.Struct({
  id: JobID,
  /** Its project, of which the goal's directory is a worktree. */
  directory: Schema.String,
  /** The output of checks that failed elsewhere, for the reviewer. */
  ciOutput: Schema.optionalKey(Schema.String),
  /** What people wrote whose words are no instruction, for the reviewer. */
  quoted: Schema.optionalKey(Schema.String),
  /** True if a person started it, and talks to the goal in the goal's own session. */
  isLocal: Schema.optionalKey(Schema.Boolean),
  /** What a person knows the work by. Its objective may open with words for the models. */
  title: Schema.optionalKey(Schema.String),
  /** What the worker is told beside the objective, and what the reviewer is. */
  context: Schema.optionalKey(Schema.String),
  background: Schema.optionalKey(Schema.String),
  /** True for a goal with no worker, which only has the files judged as they are. */
  isReviewOnly: Schema.optionalKey(Schema.Boolean),
  /** True if the parent puts the work to a trial of its own before the review. */
  hasTrial: Schema.optionalKey(Schema.Boolean),
})

export const Goal = Schema.Struct({
  id: GoalID,
  revision: Schema.Int,
  sessionID: Schema.String,
  /** The order in which a session's goals started; null until then. */
  ordinal: Schema.NullOr(Schema.Int),
  directory: Schema.String,
  host: Schema.String,
  owner: Schema.String,
  parent: Schema.NullOr(Parent),
  createdAt: Schema.Finite,
  startedAt: Schema.NullOr(Schema.Finite),
  updatedAt: Schema.Finite,

  objective: Schema.String,
  checks: Schema.Array(Schema.String),
  /** How many times running each check has to pass. */
  repeat: Schema.Int,
  /** The checks' results before the work. Null if that was not asked for. */
  rehearsal: Schema.NullOr(Schema.Array(CommandResult)),
  protect: Schema.Array(Schema.String),
  reviewer: Schema.NullOr(ReviewerModel),
  timing: Timing,
  /** The git tree that the goal began from; null outside a repository. */
  baseline: Schema.NullOr(Schema.String),
  /** The branch that the work is on, "" for none. Null until it has been looked at. */
  branch: Schema.NullOr(Schema.Struct({ name: Schema.String, workerMaySwitch: Schema.Boolean })),
  /** Grows whenever the person changes what a verdict would be about. */
  termsVersion: Schema.Int,

  status: GoalStatus,
  reason: Schema.NullOr(Schema.Union([PauseReason, WaitReason])),
  detail: Schema.NullOr(Schema.String),
  /** When a wait ends, and whether that pauses the goal or continues it. */
  deadline: Schema.NullOr(
    Schema.Struct({ at: Schema.Finite, outcome: Schema.Literals(["pause", "continue"]) }),
  ),
  openRequests: Schema.Array(Schema.String),
  outage: Schema.NullOr(Schema.Struct({ since: Schema.Finite, retries: Schema.Int })),
  /** A claim that waits for the reviewer's provider. With no deadline left, it is being judged. */
  pendingClaim: Schema.NullOr(PendingClaim),

  /** What a resume grants again. */
  allowance: Budget,
  limits: Budget,
  usage: Usage,
  turn: Turn,
  counters: Counters,
  /** The last refused claim, until the worker makes progress or the person writes. */
  standingRejection: Schema.NullOr(Rejection),
  /**
   * True while this goal's budget and brief apply to the session's requests. That is always so while
   * it is live, and after that until its turn ends or, in a pause, until the person writes.
   */
  governsSession: Schema.Boolean,
  /** Whether the person has written since the goal began or was cleared. */
  personWrote: Schema.Boolean,
})
export type Goal = typeof Goal.Type

/** Words and files that the person added to a goal. */
export const Note = Schema.Struct({ text: Schema.String, files: Schema.Array(Attachment) })
export type Note = typeof Note.Type

export const NO_COUNTERS: Goal["counters"] = {
  stalls: 0,
  rejections: 0,
  refusedBlocks: 0,
  voidVerdicts: 0,
  nudges: 0,
}

export type GoalTerms = Pick<
  Goal,
  "objective" | "checks" | "protect" | "reviewer" | "timing" | "allowance" | "limits"
> &
  Partial<Pick<Goal, "repeat" | "rehearsal">>
export type GoalIdentity = Pick<Goal, "id" | "sessionID" | "directory" | "host" | "owner">

export const queuedGoal = (identity: GoalIdentity, terms: GoalTerms, now: number): Goal => ({
  repeat: 1,
  rehearsal: null,
  ...identity,
  ...terms,
  revision: 0,
  ordinal: null,
  parent: null,
  createdAt: now,
  startedAt: null,
  updatedAt: now,
  baseline: null,
  branch: null,
  termsVersion: 0,
  status: "queued",
  reason: null,
  detail: null,
  deadline: null,
  openRequests: [],
  outage: null,
  pendingClaim: null,
  usage: NO_USAGE,
  turn: {
    sequence: 0,
    messageKind: "start",
    messagedAt: now,
    startedAt: now,
    stepped: false,
    effort: "none",
  },
  counters: NO_COUNTERS,
  standingRejection: null,
  governsSession: false,
  personWrote: false,
})

/** Whether the goal goes on without a person's resume. */
export const isRunning = ({ status }: Goal): boolean => status === "active" || status === "waiting"

/** Whether the worker is told of the goal and may make claims about it. */
export const isLive = (goal: Goal): boolean => isRunning(goal) || goal.status === "blocked"

export const isEnded = ({ status }: Goal): boolean =>
  status === "complete" || status === "cleared" || status === "superseded"

/** True if the person dropped it, and so may want it back. */
export const isRestorable = (goal: Goal): boolean =>
  isDropped(goal) && goal.parent === null && goal.startedAt !== null

export { awaitsPerson }

/** True if the goal hears from people only through its parent, as a round of the bot does. */
export const isRelayed = ({ parent }: Goal): boolean => parent !== null && !parent.isLocal

/** Waiting for an answer through its parent, which unlike the host's own requests outlives a restart. */
export const isSuspended = (goal: Goal): boolean => isRelayed(goal) && awaitsPerson(goal)

/** Waiting with the worker's turn over, so that something has to wake it. */
export const isAsleep = (goal: Goal): boolean => goal.status === "waiting" && !awaitsPerson(goal)

/** True once the wait of a pending claim is over. */
export const isClaimDue = (goal: Goal): boolean =>
  goal.pendingClaim !== null && goal.deadline === null

export const clockRuns = ({ status, reason }: Goal): boolean =>
  status === "active" || reason === "background"
