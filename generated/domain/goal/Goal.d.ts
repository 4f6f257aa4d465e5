// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { awaitsPerson } from "../standing.ts";
export declare const MAX_OBJECTIVE_LENGTH = 100000;
export declare const GoalID: Schema.brand<Schema.String, "GoalID">;
export type GoalID = typeof GoalID.Type;
export declare const GoalStatus: Schema.Literals<readonly ["active", "waiting", "paused", "blocked", "queued", "complete", "cleared", "superseded"]>;
export type GoalStatus = typeof GoalStatus.Type;
export declare const PauseReason: Schema.Literals<readonly ["user", "interrupted", "no-progress", "rejected", "gave-up", "verifier-error", "provider-error", "plan-mode", "restart", "wait-expired", "moved", "budget-turns", "budget-tokens", "budget-time", "budget-cost"]>;
export type PauseReason = typeof PauseReason.Type;
export declare const WaitReason: Schema.Literals<readonly ["alarm", "background", "question", "permission", "provider"]>;
export type WaitReason = typeof WaitReason.Type;
/** Why the worker is being sent a message. An alarm brings its own; the last two need none. */
export declare const MessageKind: Schema.Literals<readonly ["start", "continue", "resume", "edit", "nudge", "retry", "waited", "reply", "answer", "verdict", "alarm", "host", "worker"]>;
export type MessageKind = typeof MessageKind.Type;
export declare const ClaimKind: Schema.Literals<readonly ["complete", "blocked", "active"]>;
export type ClaimKind = typeof ClaimKind.Type;
export declare const Rejection: Schema.Struct<{
    readonly claim: Schema.Literals<readonly ["complete", "blocked", "active"]>;
    readonly by: Schema.Literals<readonly ["plugin", "reviewer"]>;
    readonly tree: Schema.NullOr<Schema.String>;
    readonly reason: Schema.String;
    readonly unmet: Schema.$Array<Schema.String>;
}>;
export type Rejection = typeof Rejection.Type;
/** What the worker says of the goal, in its own words. */
export declare const Claim: Schema.Struct<{
    readonly kind: Schema.Literals<readonly ["complete", "blocked", "active"]>;
    readonly text: Schema.NullOr<Schema.String>;
}>;
export type Claim = typeof Claim.Type;
/** Among a paused goal's open requests: whether changes to protected files are the person's own. */
export declare const PROTECTED_FILES_QUESTION = "protected-files";
export declare const Goal: Schema.Struct<{
    readonly id: Schema.brand<Schema.String, "GoalID">;
    readonly revision: Schema.Int;
    readonly sessionID: Schema.String;
    /** The order in which a session's goals started; null until then. */
    readonly ordinal: Schema.NullOr<Schema.Int>;
    readonly directory: Schema.String;
    readonly host: Schema.String;
    readonly owner: Schema.String;
    readonly parent: Schema.NullOr<Schema.Struct<{
        readonly id: Schema.brand<Schema.String, "JobID">;
        /** Its project, of which the goal's directory is a worktree. */
        readonly directory: Schema.String;
        /** The output of checks that failed elsewhere, for the reviewer. */
        readonly ciOutput: Schema.optionalKey<Schema.String>;
        /** What people wrote whose words are no instruction, for the reviewer. */
        readonly quoted: Schema.optionalKey<Schema.String>;
        /** True if a person started it, and talks to the goal in the goal's own session. */
        readonly isLocal: Schema.optionalKey<Schema.Boolean>;
        /** What a person knows the work by. Its objective may open with words for the models. */
        readonly title: Schema.optionalKey<Schema.String>;
        /** What the worker is told beside the objective, and what the reviewer is. */
        readonly context: Schema.optionalKey<Schema.String>;
        readonly background: Schema.optionalKey<Schema.String>;
        /** True for a goal with no worker, which only has the files judged as they are. */
        readonly isReviewOnly: Schema.optionalKey<Schema.Boolean>;
        /** True if the parent puts the work to a trial of its own before the review. */
        readonly hasTrial: Schema.optionalKey<Schema.Boolean>;
    }>>;
    readonly createdAt: Schema.Finite;
    readonly startedAt: Schema.NullOr<Schema.Finite>;
    readonly updatedAt: Schema.Finite;
    readonly objective: Schema.String;
    readonly checks: Schema.$Array<Schema.String>;
    /** How many times running each check has to pass. */
    readonly repeat: Schema.Int;
    /** The checks' results before the work. Null if that was not asked for. */
    readonly rehearsal: Schema.NullOr<Schema.$Array<Schema.Struct<{
        readonly command: Schema.String;
        readonly exitCode: Schema.NullOr<Schema.Int>;
        readonly timedOut: Schema.Boolean;
        readonly output: Schema.String;
    }>>>;
    readonly protect: Schema.$Array<Schema.String>;
    readonly reviewer: Schema.NullOr<Schema.Struct<{
        readonly providerID: Schema.String;
        readonly modelID: Schema.String;
        readonly variant: Schema.optionalKey<Schema.String>;
        readonly inputTokens: Schema.Finite;
    }>>;
    readonly timing: Schema.Struct<{
        readonly checkTimeoutSeconds: Schema.Finite;
        readonly reviewTimeoutSeconds: Schema.Finite;
        readonly resumeWithinMinutes: Schema.Finite;
    }>;
    /** The git tree that the goal began from; null outside a repository. */
    readonly baseline: Schema.NullOr<Schema.String>;
    /** The branch that the work is on, "" for none. Null until it has been looked at. */
    readonly branch: Schema.NullOr<Schema.Struct<{
        readonly name: Schema.String;
        readonly workerMaySwitch: Schema.Boolean;
    }>>;
    /** Grows whenever the person changes what a verdict would be about. */
    readonly termsVersion: Schema.Int;
    readonly status: Schema.Literals<readonly ["active", "waiting", "paused", "blocked", "queued", "complete", "cleared", "superseded"]>;
    readonly reason: Schema.NullOr<Schema.Union<readonly [Schema.Literals<readonly ["user", "interrupted", "no-progress", "rejected", "gave-up", "verifier-error", "provider-error", "plan-mode", "restart", "wait-expired", "moved", "budget-turns", "budget-tokens", "budget-time", "budget-cost"]>, Schema.Literals<readonly ["alarm", "background", "question", "permission", "provider"]>]>>;
    readonly detail: Schema.NullOr<Schema.String>;
    /** When a wait ends, and whether that pauses the goal or continues it. */
    readonly deadline: Schema.NullOr<Schema.Struct<{
        readonly at: Schema.Finite;
        readonly outcome: Schema.Literals<readonly ["pause", "continue"]>;
    }>>;
    readonly openRequests: Schema.$Array<Schema.String>;
    readonly outage: Schema.NullOr<Schema.Struct<{
        readonly since: Schema.Finite;
        readonly retries: Schema.Int;
    }>>;
    /** A claim that waits for the reviewer's provider. With no deadline left, it is being judged. */
    readonly pendingClaim: Schema.NullOr<Schema.Struct<{
        readonly kind: Schema.Literals<readonly ["complete", "blocked", "active"]>;
        readonly text: Schema.NullOr<Schema.String>;
        /** Why the goal was blocked, if the claim is that it no longer is. */
        readonly blocker: Schema.NullOr<Schema.String>;
    }>>;
    /** What a resume grants again. */
    readonly allowance: Schema.Struct<{
        readonly turns: Schema.Finite;
        readonly tokens: Schema.Finite;
        readonly minutes: Schema.Finite;
        readonly cost: Schema.NullOr<Schema.Finite>;
    }>;
    readonly limits: Schema.Struct<{
        readonly turns: Schema.Finite;
        readonly tokens: Schema.Finite;
        readonly minutes: Schema.Finite;
        readonly cost: Schema.NullOr<Schema.Finite>;
    }>;
    readonly usage: Schema.Struct<{
        readonly turns: Schema.Finite;
        readonly tokens: Schema.Finite;
        readonly cachedTokens: Schema.Finite;
        readonly cost: Schema.Finite;
        readonly activeMillis: Schema.Finite;
    }>;
    readonly turn: Schema.Struct<{
        /** Numbers the goal's messages, which outnumber its turns: a retry is not a new turn. */
        readonly sequence: Schema.Int;
        readonly messageKind: Schema.Literals<readonly ["start", "continue", "resume", "edit", "nudge", "retry", "waited", "reply", "answer", "verdict", "alarm", "host", "worker"]>;
        readonly messagedAt: Schema.Finite;
        readonly startedAt: Schema.Finite;
        /** Whether a model step has followed the newest message. */
        readonly stepped: Schema.Boolean;
        /**
         * `tried` is a new call that failed, which counts only if files changed too. `repeated` is a call
         * made before, and `rewrote` one in whose step the host saw files change.
         */
        readonly effort: Schema.Literals<readonly ["none", "repeated", "rewrote", "tried", "progress"]>;
    }>;
    readonly counters: Schema.Struct<{
        readonly stalls: Schema.Int;
        readonly rejections: Schema.Int;
        readonly refusedBlocks: Schema.Int;
        readonly voidVerdicts: Schema.Int;
        readonly nudges: Schema.Int;
    }>;
    /** The last refused claim, until the worker makes progress or the person writes. */
    readonly standingRejection: Schema.NullOr<Schema.Struct<{
        readonly claim: Schema.Literals<readonly ["complete", "blocked", "active"]>;
        readonly by: Schema.Literals<readonly ["plugin", "reviewer"]>;
        readonly tree: Schema.NullOr<Schema.String>;
        readonly reason: Schema.String;
        readonly unmet: Schema.$Array<Schema.String>;
    }>>;
    /**
     * True while this goal's budget and brief apply to the session's requests. That is always so while
     * it is live, and after that until its turn ends or, in a pause, until the person writes.
     */
    readonly governsSession: Schema.Boolean;
    /** Whether the person has written since the goal began or was cleared. */
    readonly personWrote: Schema.Boolean;
}>;
export type Goal = typeof Goal.Type;
/** Words and files that the person added to a goal. */
export declare const Note: Schema.Struct<{
    readonly text: Schema.String;
    readonly files: Schema.$Array<Schema.Struct<{
        readonly uri: Schema.String;
        readonly name: Schema.optionalKey<Schema.String>;
    }>>;
}>;
export type Note = typeof Note.Type;
export declare const NO_COUNTERS: Goal["counters"];
export type GoalTerms = Pick<Goal, "objective" | "checks" | "protect" | "reviewer" | "timing" | "allowance" | "limits"> & Partial<Pick<Goal, "repeat" | "rehearsal">>;
export type GoalIdentity = Pick<Goal, "id" | "sessionID" | "directory" | "host" | "owner">;
export declare const queuedGoal: (identity: GoalIdentity, terms: GoalTerms, now: number) => Goal;
/** Whether the goal goes on without a person's resume. */
export declare const isRunning: ({ status }: Goal) => boolean;
/** Whether the worker is told of the goal and may make claims about it. */
export declare const isLive: (goal: Goal) => boolean;
export declare const isEnded: ({ status }: Goal) => boolean;
/** True if the person dropped it, and so may want it back. */
export declare const isRestorable: (goal: Goal) => boolean;
export { awaitsPerson };
/** True if the goal hears from people only through its parent, as a round of the bot does. */
export declare const isRelayed: ({ parent }: Goal) => boolean;
/** Waiting for an answer through its parent, which unlike the host's own requests outlives a restart. */
export declare const isSuspended: (goal: Goal) => boolean;
/** Waiting with the worker's turn over, so that something has to wake it. */
export declare const isAsleep: (goal: Goal) => boolean;
/** True once the wait of a pending claim is over. */
export declare const isClaimDue: (goal: Goal) => boolean;
export declare const clockRuns: ({ status, reason }: Goal) => boolean;
