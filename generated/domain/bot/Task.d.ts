// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { Job } from "../job/Job.ts";
export declare const Phase: Schema.Literals<readonly ["triage", "base", "asking", "queued", "preparing", "resuming", "working", "sleeping", "publishing", "idle", "merging", "stopping", "blocked", "closing", "closed"]>;
export type Phase = typeof Phase.Type;
export declare const Operation: Schema.Struct<{
    readonly action: Schema.String;
    readonly resources: Schema.$Array<Schema.String>;
}>;
export type Operation = typeof Operation.Type;
/** The action of the permission that pushing a guarded file needs. */
export declare const PUBLISH_ACTION = "publish";
export declare const Topic: Schema.Literals<readonly ["triage", "base", "conflict", "work", "goal", "permission"]>;
export type Topic = typeof Topic.Type;
export declare const Question: Schema.Struct<{
    readonly topic: Schema.Literals<readonly ["triage", "base", "conflict", "work", "goal", "permission"]>;
    readonly text: Schema.String;
    readonly postID: Schema.String;
    /** Only a comment after this one can be the answer. Null until the question is posted. */
    readonly commentID: Schema.NullOr<Schema.Int>;
    readonly permission: Schema.NullOr<Schema.Struct<{
        readonly action: Schema.String;
        readonly resources: Schema.$Array<Schema.String>;
        readonly id: Schema.String;
    }>>;
    /** The inline thread that it was asked in. */
    readonly inline: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.Int>, never>;
    /** True if the text says what the bot would do about a stranger's issue, for an author's yes. */
    readonly isProposal: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
}>;
/** What the job's current step is for. */
export declare const Round: Schema.Struct<{
    readonly number: Schema.Int;
    readonly kind: Schema.Literals<readonly ["issue", "step", "feedback", "repair", "conflict", "update"]>;
    /** What the authors have said for this round. */
    readonly input: Schema.String;
    /** The failing checks' output, which is nobody's word. */
    readonly output: Schema.String;
    /** Where the round was asked for, and so where it reports. */
    readonly thread: Schema.Int;
    /** Decisions on permission requests, which hold for this step's session and its subagents. */
    readonly grants: Schema.$Array<Schema.Struct<{
        readonly action: Schema.String;
        readonly resources: Schema.$Array<Schema.String>;
        readonly allowed: Schema.Boolean;
    }>>;
    /** The inline threads that wait for its answer. */
    readonly inline: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
    /** The comments and reviews that `input` was made of. */
    readonly sources: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
    /** What was asked for that has to wait until its goal is stopped. */
    readonly afterStop: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.Literals<readonly ["retry", "restart", "draft"]>>, never>;
    /** True while its files are being published as they are, with no approval. */
    readonly isDraft: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    /** True if the task was stopped when it was last closed. */
    readonly wasStopped: Schema.optionalKey<Schema.Boolean>;
    /** How the checks stood before the task's first work. */
    readonly rehearsal: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.$Array<Schema.Struct<{
        readonly command: Schema.String;
        readonly exitCode: Schema.NullOr<Schema.Int>;
        readonly timedOut: Schema.Boolean;
        readonly output: Schema.String;
    }>>>, never>;
}>;
export type Round = typeof Round.Type;
/** The forge's host and the repository's id, which a rename does not change. */
export declare const ForgeKey: Schema.brand<Schema.String, "ForgeKey">;
export type ForgeKey = typeof ForgeKey.Type;
/** One machine's bot for one repository. */
export declare const Holder: Schema.Struct<{
    readonly machine: Schema.String;
    readonly host: Schema.String;
    readonly directory: Schema.String;
    readonly forgeKey: Schema.brand<Schema.String, "ForgeKey">;
}>;
export type Holder = typeof Holder.Type;
/** Who holds the task. Only a `HolderEvent` changes these. */
export declare const Holding: Schema.Struct<{
    readonly host: Schema.String;
    readonly directory: Schema.String;
    readonly forgeKey: Schema.brand<Schema.String, "ForgeKey">;
    /** Null while it waits for a machine. */
    readonly machine: Schema.NullOr<Schema.String>;
    /** Grows whenever the task is taken from a machine, which can then write it no more. */
    readonly lease: Schema.Int;
    /** `forgeKey` and the issue's number. */
    readonly id: Schema.brand<Schema.String, "JobID">;
    readonly revision: Schema.Int;
}>;
export type Holding = typeof Holding.Type;
/** An issue's checklist, of which each step is a round. */
declare const Plan: Schema.Struct<{
    readonly steps: Schema.$Array<Schema.Struct<{
        readonly title: Schema.String;
        readonly text: Schema.String;
    }>>;
    readonly done: Schema.Int;
}>;
export type Plan = typeof Plan.Type;
/** What one published commit did, for the pull request's body. */
declare const Summary: Schema.Struct<{
    readonly commit: Schema.String;
    readonly text: Schema.String;
    readonly met: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Struct<{
        readonly requirement: Schema.String;
        readonly proof: Schema.String;
        readonly missing: Schema.$Array<Schema.String>;
    }>>, never>;
    /** Its checks and its verdict. */
    readonly proof: Schema.withDecodingDefaultKey<Schema.String, never>;
    /** For a draft, what stood in the way. */
    readonly failing: Schema.withDecodingDefaultKey<Schema.String, never>;
}>;
export type Summary = typeof Summary.Type;
/** What the holder's work came to. Only a `WorkEvent` changes these. */
export declare const Results: Schema.Struct<{
    readonly triageVersion: Schema.NullOr<Schema.String>;
    readonly pushed: Schema.NullOr<Schema.String>;
    readonly title: Schema.NullOr<Schema.String>;
    readonly summaries: Schema.$Array<Schema.Struct<{
        readonly commit: Schema.String;
        readonly text: Schema.String;
        readonly met: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Struct<{
            readonly requirement: Schema.String;
            readonly proof: Schema.String;
            readonly missing: Schema.$Array<Schema.String>;
        }>>, never>;
        /** Its checks and its verdict. */
        readonly proof: Schema.withDecodingDefaultKey<Schema.String, never>;
        /** For a draft, what stood in the way. */
        readonly failing: Schema.withDecodingDefaultKey<Schema.String, never>;
    }>>;
    /** The whole change in words, as of that run of the job. Empty if the model gave none. */
    readonly description: Schema.NullOr<Schema.Struct<{
        readonly run: Schema.Int;
        readonly text: Schema.String;
        readonly setsTitle: Schema.Boolean;
    }>>;
    readonly toldOfBudget: Schema.Boolean;
}>;
/** A job, plus a conversation on a forge. `transition.ts` has all that can happen to it. */
export declare const Task: Schema.Struct<{
    readonly request: Schema.Struct<{
        readonly title: Schema.String;
        readonly body: Schema.String;
        readonly prose: Schema.String;
        readonly byStranger: Schema.Boolean;
        readonly reporter: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.String>, never>;
    }>;
    readonly dialogue: Schema.$Array<Schema.Struct<{
        readonly from: Schema.NullOr<Schema.String>;
        readonly text: Schema.String;
        readonly prose: Schema.String;
    }>>;
    readonly statement: Schema.NullOr<Schema.String>;
    readonly lastCommentID: Schema.Int;
    readonly quotes: Schema.$Array<Schema.Struct<{
        readonly from: Schema.String;
        readonly text: Schema.String;
    }>>;
    readonly unsorted: Schema.$Array<Schema.Struct<{
        readonly id: Schema.Int;
        readonly from: Schema.String;
        readonly text: Schema.String;
        readonly thread: Schema.Int;
        readonly inline: Schema.$Array<Schema.Int>;
        readonly targets: Schema.$Array<Schema.Struct<{
            readonly kind: Schema.Literals<readonly ["issue", "comment", "inline"]>;
            readonly id: Schema.Int;
        }>>;
        readonly mentionsBot: Schema.Boolean;
        readonly isApproval: Schema.Boolean;
        readonly follows: Schema.NullOr<Schema.String>;
    }>>;
    readonly feedback: Schema.$Array<Schema.Struct<{
        readonly id: Schema.optionalKey<Schema.Int>;
        readonly text: Schema.String;
        readonly thread: Schema.Int;
        readonly inline: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
        readonly wantsUpdate: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    }>>;
    readonly outbox: Schema.$Array<Schema.Struct<{
        readonly kind: Schema.String;
        readonly id: Schema.String;
        readonly thread: Schema.Int;
        readonly text: Schema.String;
        readonly closing: Schema.NullOr<Schema.String>;
        readonly target: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.Struct<{
            readonly kind: Schema.Literals<readonly ["issue", "comment", "inline"]>;
            readonly id: Schema.Int;
        }>>, never>;
    }>>;
    readonly posts: Schema.Int;
    readonly statusComment: Schema.NullOr<Schema.Struct<{
        readonly intro: Schema.String;
        readonly shown: Schema.String;
        readonly postID: Schema.NullOr<Schema.String>;
        readonly commentID: Schema.NullOr<Schema.Int>;
    }>>;
    readonly notes: Schema.$Array<Schema.String>;
    readonly told: Schema.$Array<Schema.Literals<readonly ["over", "no-plan", "no-budget"]>>;
    readonly resultCommentID: Schema.Int;
    readonly rounds: Schema.Int;
    readonly replies: Schema.Int;
    readonly host: Schema.String;
    readonly directory: Schema.String;
    readonly forgeKey: Schema.brand<Schema.String, "ForgeKey">;
    /** Null while it waits for a machine. */
    readonly machine: Schema.NullOr<Schema.String>;
    /** Grows whenever the task is taken from a machine, which can then write it no more. */
    readonly lease: Schema.Int;
    /** `forgeKey` and the issue's number. */
    readonly id: Schema.brand<Schema.String, "JobID">;
    readonly revision: Schema.Int;
    readonly phase: Schema.Literals<readonly ["triage", "base", "asking", "queued", "preparing", "resuming", "working", "sleeping", "publishing", "idle", "merging", "stopping", "blocked", "closing", "closed"]>;
    /** Grows with every move, so that work which was overtaken cannot record its result. */
    readonly epoch: Schema.Int;
    /** Where a queued or blocked task goes next. */
    readonly next: Schema.NullOr<Schema.Literals<readonly ["triage", "base", "asking", "queued", "preparing", "resuming", "working", "sleeping", "publishing", "idle", "merging", "stopping", "blocked", "closing", "closed"]>>;
    /** Why it is blocked. */
    readonly block: Schema.NullOr<Schema.Literals<readonly ["failed", "stopped", "rounds"]>>;
    readonly question: Schema.NullOr<Schema.Struct<{
        readonly topic: Schema.Literals<readonly ["triage", "base", "conflict", "work", "goal", "permission"]>;
        readonly text: Schema.String;
        readonly postID: Schema.String;
        /** Only a comment after this one can be the answer. Null until the question is posted. */
        readonly commentID: Schema.NullOr<Schema.Int>;
        readonly permission: Schema.NullOr<Schema.Struct<{
            readonly action: Schema.String;
            readonly resources: Schema.$Array<Schema.String>;
            readonly id: Schema.String;
        }>>;
        /** The inline thread that it was asked in. */
        readonly inline: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.Int>, never>;
        /** True if the text says what the bot would do about a stranger's issue, for an author's yes. */
        readonly isProposal: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    }>>;
    readonly problem: Schema.NullOr<Schema.String>;
    readonly attempts: Schema.Int;
    /** Tries that an outage has cost, which only make the next wait longer. */
    readonly outages: Schema.Int;
    readonly wakeAt: Schema.NullOr<Schema.Finite>;
    readonly triageVersion: Schema.NullOr<Schema.String>;
    readonly pushed: Schema.NullOr<Schema.String>;
    readonly title: Schema.NullOr<Schema.String>;
    readonly summaries: Schema.$Array<Schema.Struct<{
        readonly commit: Schema.String;
        readonly text: Schema.String;
        readonly met: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Struct<{
            readonly requirement: Schema.String;
            readonly proof: Schema.String;
            readonly missing: Schema.$Array<Schema.String>;
        }>>, never>;
        /** Its checks and its verdict. */
        readonly proof: Schema.withDecodingDefaultKey<Schema.String, never>;
        /** For a draft, what stood in the way. */
        readonly failing: Schema.withDecodingDefaultKey<Schema.String, never>;
    }>>;
    /** The whole change in words, as of that run of the job. Empty if the model gave none. */
    readonly description: Schema.NullOr<Schema.Struct<{
        readonly run: Schema.Int;
        readonly text: Schema.String;
        readonly setsTitle: Schema.Boolean;
    }>>;
    readonly toldOfBudget: Schema.Boolean;
    /** Tells this task's posts, sessions and goals from those of a lost database. */
    readonly uuid: Schema.String;
    readonly repository: Schema.String;
    readonly issue: Schema.Int;
    /** `owner/repo#N` in lower case, as it was when the task began. */
    readonly key: Schema.String;
    readonly createdAt: Schema.Finite;
    readonly updatedAt: Schema.Finite;
    /** What each run of the job has used. Run 0 stands for the requests with no tools. */
    readonly usage: Schema.$Array<Schema.Struct<{
        readonly run: Schema.Int;
        readonly usage: Schema.Struct<{
            readonly turns: Schema.Finite;
            readonly tokens: Schema.Finite;
            readonly cachedTokens: Schema.Finite;
            readonly cost: Schema.Finite;
            readonly activeMillis: Schema.Finite;
        }>;
    }>>;
    readonly base: Schema.NullOr<Schema.String>;
    /** Set for a task on a person's own pull request, whose number is then `issue`. */
    readonly guestBranch: Schema.NullOr<Schema.String>;
    readonly plan: Schema.NullOr<Schema.Struct<{
        readonly steps: Schema.$Array<Schema.Struct<{
            readonly title: Schema.String;
            readonly text: Schema.String;
        }>>;
        readonly done: Schema.Int;
    }>>;
    readonly round: Schema.Struct<{
        readonly number: Schema.Int;
        readonly kind: Schema.Literals<readonly ["issue", "step", "feedback", "repair", "conflict", "update"]>;
        /** What the authors have said for this round. */
        readonly input: Schema.String;
        /** The failing checks' output, which is nobody's word. */
        readonly output: Schema.String;
        /** Where the round was asked for, and so where it reports. */
        readonly thread: Schema.Int;
        /** Decisions on permission requests, which hold for this step's session and its subagents. */
        readonly grants: Schema.$Array<Schema.Struct<{
            readonly action: Schema.String;
            readonly resources: Schema.$Array<Schema.String>;
            readonly allowed: Schema.Boolean;
        }>>;
        /** The inline threads that wait for its answer. */
        readonly inline: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
        /** The comments and reviews that `input` was made of. */
        readonly sources: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
        /** What was asked for that has to wait until its goal is stopped. */
        readonly afterStop: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.Literals<readonly ["retry", "restart", "draft"]>>, never>;
        /** True while its files are being published as they are, with no approval. */
        readonly isDraft: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
        /** True if the task was stopped when it was last closed. */
        readonly wasStopped: Schema.optionalKey<Schema.Boolean>;
        /** How the checks stood before the task's first work. */
        readonly rehearsal: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.$Array<Schema.Struct<{
            readonly command: Schema.String;
            readonly exitCode: Schema.NullOr<Schema.Int>;
            readonly timedOut: Schema.Boolean;
            readonly output: Schema.String;
        }>>>, never>;
    }>;
    readonly job: Schema.Struct<{
        readonly id: Schema.brand<Schema.String, "JobID">;
        readonly goalPrefix: Schema.String;
        readonly checkout: Schema.String;
        readonly branch: Schema.String;
        readonly worktree: Schema.String;
        readonly remoteUrl: Schema.NullOr<Schema.String>;
        readonly head: Schema.NullOr<Schema.String>;
        readonly isSetUp: Schema.Boolean;
        readonly sessions: Schema.$Array<Schema.String>;
        readonly step: Schema.Struct<{
            readonly run: Schema.Int;
            readonly merging: Schema.NullOr<Schema.String>;
            readonly conflicts: Schema.$Array<Schema.String>;
            readonly reply: Schema.NullOr<Schema.String>;
            readonly commit: Schema.NullOr<Schema.String>;
        }>;
    }>;
    readonly pull: Schema.NullOr<Schema.Struct<{
        readonly number: Schema.Int;
        readonly url: Schema.String;
        readonly state: Schema.Literals<readonly ["open", "closed", "merged"]>;
        readonly head: Schema.String;
        readonly headSince: Schema.Finite;
        readonly isHeadNew: Schema.Boolean;
        readonly lastCommentID: Schema.Int;
        readonly seenReviews: Schema.$Array<Schema.Int>;
        readonly approvals: Schema.$Array<Schema.Struct<{
            readonly login: Schema.String;
            readonly head: Schema.String;
        }>>;
        readonly voidReviews: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
        readonly hasNewStop: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
        readonly isUnverified: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
        readonly repairs: Schema.Int;
        readonly repairedHead: Schema.NullOr<Schema.String>;
        readonly repairedChecks: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.$Array<Schema.String>>, never>;
        readonly conflictedHead: Schema.NullOr<Schema.String>;
        readonly unmergeableHead: Schema.NullOr<Schema.String>;
        readonly updatedHead: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.String>, never>;
        readonly queuedHead: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.String>, never>;
        readonly mergeBlocker: Schema.NullOr<Schema.Literals<readonly ["checks-failing", "auto-merge-off", "merge-held", "unverified", "draft", "hold-label", "changes-requested", "not-approved", "not-mergeable", "checks-none", "checks-pending", "checks-unknown", "checks-stalled", "behind", "protected", "queued"]>>;
        readonly missing: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
        readonly explained: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.String>, never>;
        readonly owed: Schema.optionalKey<Schema.$Array<Schema.Struct<{
            readonly to: Schema.Literals<readonly ["status", "approval"]>;
            readonly thread: Schema.Int;
        }>>>;
    }>>;
}>;
export type Task = typeof Task.Type;
export type RoundTerms = Pick<Round, "kind" | "thread"> & Partial<Pick<Round, "input" | "output" | "inline" | "sources">>;
export declare const newRound: (number: number, terms: RoundTerms) => Round;
/** How a task begins each phase. */
export declare const UNHINDERED: {
    block: null;
    question: null;
    problem: null;
    attempts: number;
    outages: number;
    wakeAt: null;
};
export declare const NO_RESULTS: typeof Results.Type;
export type Opening = Pick<Task, "request" | "dialogue" | "lastCommentID">;
type Identity = Pick<Task, keyof Holder | "uuid" | "repository" | "issue" | "key">;
export declare const newTask: ({ branch, worktree, ...identity }: Identity & Pick<Job, "branch" | "worktree">, { request, dialogue, lastCommentID }: Opening, now: number) => Task;
export declare const holds: (holder: Holder, task: Pick<Task, keyof Holder>) => boolean;
declare const ACTION_PHASES: readonly ["triage", "base", "preparing", "resuming", "publishing", "merging", "stopping", "closing"];
/** The phases in which the plugin has something to do, as opposed to something to wait for. */
export type ActionPhase = (typeof ACTION_PHASES)[number];
export declare const isActionPhase: (phase: Phase) => phase is ActionPhase;
/** Ending the work comes before everything else. */
export declare const isUrgent: ({ phase }: Task) => boolean;
export declare const hasAction: (task: Task) => boolean;
export declare const hasWork: (task: Task) => boolean;
/** Told to stop, and not yet told to go on. */
export declare const isStopped: ({ phase, block, round }: Task) => boolean;
/** The branch on the forge. A guest's has another name here, so that the person's own is left alone. */
export declare const remoteBranchOf: ({ guestBranch, job }: Task) => string;
export declare const holdsSlot: ({ phase }: Task) => boolean;
/** From here on the base is fixed, and comments are feedback rather than part of the request. */
export declare const hasStarted: (task: Task) => boolean;
/** At work on a person's own pull request. `guests.ts` has what that changes. */
export declare const isGuest: ({ guestBranch }: Task) => boolean;
export declare const isRestarting: ({ phase, round }: Task) => boolean;
export declare const hasStepsLeft: ({ plan }: Task) => boolean;
/** What a round's reviewer sees. All that is new to a pull request, or was never approved, counts. */
export declare const reviewScopeOf: ({ pull, round }: Task) => "branch" | "merge" | "step";
export declare const isOver: ({ phase }: Task) => boolean;
/** Whether the task has a goal that moves it, even while it waits for an answer. */
export declare const followsGoal: ({ phase, question }: Task) => boolean;
export {};
