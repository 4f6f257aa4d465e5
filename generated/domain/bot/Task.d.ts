// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
export declare const Phase: Schema.Literals<readonly ["triage", "base", "asking", "queued", "preparing", "resuming", "working", "sleeping", "publishing", "idle", "merging", "stopping", "blocked", "closing", "closed"]>;
export type Phase = typeof Phase.Type;
/** Something that an author, or the bot if `from` is null, said. */
export declare const Remark: Schema.Struct<{
    readonly from: Schema.NullOr<Schema.String>;
    readonly text: Schema.String;
    readonly prose: Schema.String;
}>;
export type Remark = typeof Remark.Type;
export declare const Feedback: Schema.Struct<{
    readonly text: Schema.String;
    readonly thread: Schema.Int;
}>;
export type Feedback = typeof Feedback.Type;
/** A comment that is decided on and not yet known to be posted. */
export declare const Post: Schema.Struct<{
    readonly kind: Schema.String;
    readonly id: Schema.String;
    readonly thread: Schema.Int;
    readonly text: Schema.String;
    /** What must survive if the text is cut. */
    readonly closing: Schema.NullOr<Schema.String>;
}>;
export type Post = typeof Post.Type;
export declare const Operation: Schema.Struct<{
    readonly action: Schema.String;
    readonly resources: Schema.$Array<Schema.String>;
}>;
export type Operation = typeof Operation.Type;
export declare const Topic: Schema.Literals<readonly ["triage", "base", "conflict", "work", "goal", "permission"]>;
export type Topic = typeof Topic.Type;
export declare const Round: Schema.Struct<{
    readonly number: Schema.Int;
    readonly kind: Schema.Literals<readonly ["issue", "feedback", "repair", "conflict"]>;
    /** What the authors have said for this round. */
    readonly input: Schema.String;
    /** The failing checks' output, which is nobody's word. */
    readonly output: Schema.String;
    /** Where the round was asked for, and so where it reports. */
    readonly thread: Schema.Int;
    /** Counts the goals of all rounds. A round needs another when its branch moves or it is retried. */
    readonly run: Schema.Int;
    /** The base branch's commit, while it is being merged in. */
    readonly merging: Schema.NullOr<Schema.String>;
    readonly conflicts: Schema.$Array<Schema.String>;
    /** What the goal is to be told when it goes on. */
    readonly reply: Schema.NullOr<Schema.String>;
    /** Decisions on permission requests, which hold for this run's session and its subagents. */
    readonly grants: Schema.$Array<Schema.Struct<{
        readonly action: Schema.String;
        readonly resources: Schema.$Array<Schema.String>;
        readonly allowed: Schema.Boolean;
    }>>;
    readonly commit: Schema.NullOr<Schema.String>;
}>;
export type Round = typeof Round.Type;
export declare const Pull: Schema.Struct<{
    readonly number: Schema.Int;
    readonly url: Schema.String;
    readonly state: Schema.Literals<readonly ["open", "closed", "merged"]>;
    readonly head: Schema.String;
    readonly headSince: Schema.Finite;
    /** Until the thread has been read again, a merge phrase in it may be about the head before. */
    readonly isHeadNew: Schema.Boolean;
    readonly lastCommentID: Schema.Int;
    readonly seenReviews: Schema.$Array<Schema.Int>;
    /** Merge phrases, by who wrote them on which head. */
    readonly approvals: Schema.$Array<Schema.Struct<{
        readonly login: Schema.String;
        readonly head: Schema.String;
    }>>;
    /** Repairs since the checks were last green or a person gave feedback. */
    readonly repairs: Schema.Int;
    /** Each is acted on once a head. */
    readonly repairedHead: Schema.NullOr<Schema.String>;
    readonly conflictedHead: Schema.NullOr<Schema.String>;
    readonly unmergeableHead: Schema.NullOr<Schema.String>;
    /** Why it is not being merged. */
    readonly holdup: Schema.NullOr<Schema.String>;
    /** Replies that wait for the scan to look at the pull request, so that they say what holds now. */
    readonly owed: Schema.optionalKey<Schema.$Array<Schema.Struct<{
        readonly to: Schema.Literals<readonly ["status", "approval"]>;
        readonly thread: Schema.Int;
    }>>>;
}>;
export type Pull = typeof Pull.Type;
export declare const Task: Schema.Struct<{
    /** `forgeKey` and the issue's number. */
    readonly id: Schema.String;
    /** The forge's host and the repository's id, which a rename does not change. */
    readonly forgeKey: Schema.String;
    /** Tells this task's posts, sessions and goals from those of a lost database. */
    readonly uuid: Schema.String;
    readonly revision: Schema.Int;
    /** With `host` and `directory`, who holds the task. Null while it waits for a machine. */
    readonly machine: Schema.NullOr<Schema.String>;
    /** Grows whenever the task is taken from a machine, which can then write it no more. */
    readonly tenure: Schema.Int;
    readonly host: Schema.String;
    readonly directory: Schema.String;
    readonly repository: Schema.String;
    readonly issue: Schema.Int;
    /** `owner/repo#N` in lower case, as it was when the task began. */
    readonly key: Schema.String;
    readonly branch: Schema.String;
    readonly worktree: Schema.String;
    readonly createdAt: Schema.Finite;
    readonly updatedAt: Schema.Finite;
    readonly phase: Schema.Literals<readonly ["triage", "base", "asking", "queued", "preparing", "resuming", "working", "sleeping", "publishing", "idle", "merging", "stopping", "blocked", "closing", "closed"]>;
    /** Grows with every move, so that a step that was overtaken cannot record its result. */
    readonly epoch: Schema.Int;
    /** Where a queued or blocked task goes next. */
    readonly next: Schema.NullOr<Schema.Literals<readonly ["triage", "base", "asking", "queued", "preparing", "resuming", "working", "sleeping", "publishing", "idle", "merging", "stopping", "blocked", "closing", "closed"]>>;
    /** Why it is blocked: a `stopped` task is also taken up by a plain comment. */
    readonly block: Schema.NullOr<Schema.Literals<readonly ["failed", "stopped", "rounds"]>>;
    readonly problem: Schema.NullOr<Schema.String>;
    readonly attempts: Schema.Int;
    readonly wakeAt: Schema.NullOr<Schema.Finite>;
    readonly request: Schema.Struct<{
        readonly title: Schema.String;
        readonly body: Schema.String;
        readonly prose: Schema.String;
        readonly byStranger: Schema.Boolean;
    }>;
    readonly dialogue: Schema.$Array<Schema.Struct<{
        readonly from: Schema.NullOr<Schema.String>;
        readonly text: Schema.String;
        readonly prose: Schema.String;
    }>>;
    /** On a stranger's issue, what an author said yes to. */
    readonly statement: Schema.NullOr<Schema.String>;
    readonly triageVersion: Schema.NullOr<Schema.String>;
    readonly lastCommentID: Schema.Int;
    readonly feedback: Schema.$Array<Schema.Struct<{
        readonly text: Schema.String;
        readonly thread: Schema.Int;
    }>>;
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
    }>>;
    readonly outbox: Schema.$Array<Schema.Struct<{
        readonly kind: Schema.String;
        readonly id: Schema.String;
        readonly thread: Schema.Int;
        readonly text: Schema.String;
        /** What must survive if the text is cut. */
        readonly closing: Schema.NullOr<Schema.String>;
    }>>;
    readonly posts: Schema.Int;
    /** The comment that ended the last round. */
    readonly resultCommentID: Schema.Int;
    /** Rounds and replies since a person last said /retry, for `maxRounds`. */
    readonly rounds: Schema.Int;
    readonly replies: Schema.Int;
    readonly base: Schema.NullOr<Schema.String>;
    /** Pinned when work starts. */
    readonly remoteUrl: Schema.NullOr<Schema.String>;
    /** The commit that the worktree's files stand on, and the next one's parent. */
    readonly parent: Schema.NullOr<Schema.String>;
    readonly pushed: Schema.NullOr<Schema.String>;
    readonly isSetUp: Schema.Boolean;
    readonly round: Schema.Struct<{
        readonly number: Schema.Int;
        readonly kind: Schema.Literals<readonly ["issue", "feedback", "repair", "conflict"]>;
        /** What the authors have said for this round. */
        readonly input: Schema.String;
        /** The failing checks' output, which is nobody's word. */
        readonly output: Schema.String;
        /** Where the round was asked for, and so where it reports. */
        readonly thread: Schema.Int;
        /** Counts the goals of all rounds. A round needs another when its branch moves or it is retried. */
        readonly run: Schema.Int;
        /** The base branch's commit, while it is being merged in. */
        readonly merging: Schema.NullOr<Schema.String>;
        readonly conflicts: Schema.$Array<Schema.String>;
        /** What the goal is to be told when it goes on. */
        readonly reply: Schema.NullOr<Schema.String>;
        /** Decisions on permission requests, which hold for this run's session and its subagents. */
        readonly grants: Schema.$Array<Schema.Struct<{
            readonly action: Schema.String;
            readonly resources: Schema.$Array<Schema.String>;
            readonly allowed: Schema.Boolean;
        }>>;
        readonly commit: Schema.NullOr<Schema.String>;
    }>;
    readonly sessions: Schema.$Array<Schema.String>;
    readonly title: Schema.NullOr<Schema.String>;
    /** What each published commit did, for the pull request's body. */
    readonly summaries: Schema.$Array<Schema.Struct<{
        readonly commit: Schema.String;
        readonly text: Schema.String;
    }>>;
    readonly toldOfBudget: Schema.Boolean;
    readonly pull: Schema.NullOr<Schema.Struct<{
        readonly number: Schema.Int;
        readonly url: Schema.String;
        readonly state: Schema.Literals<readonly ["open", "closed", "merged"]>;
        readonly head: Schema.String;
        readonly headSince: Schema.Finite;
        /** Until the thread has been read again, a merge phrase in it may be about the head before. */
        readonly isHeadNew: Schema.Boolean;
        readonly lastCommentID: Schema.Int;
        readonly seenReviews: Schema.$Array<Schema.Int>;
        /** Merge phrases, by who wrote them on which head. */
        readonly approvals: Schema.$Array<Schema.Struct<{
            readonly login: Schema.String;
            readonly head: Schema.String;
        }>>;
        /** Repairs since the checks were last green or a person gave feedback. */
        readonly repairs: Schema.Int;
        /** Each is acted on once a head. */
        readonly repairedHead: Schema.NullOr<Schema.String>;
        readonly conflictedHead: Schema.NullOr<Schema.String>;
        readonly unmergeableHead: Schema.NullOr<Schema.String>;
        /** Why it is not being merged. */
        readonly holdup: Schema.NullOr<Schema.String>;
        /** Replies that wait for the scan to look at the pull request, so that they say what holds now. */
        readonly owed: Schema.optionalKey<Schema.$Array<Schema.Struct<{
            readonly to: Schema.Literals<readonly ["status", "approval"]>;
            readonly thread: Schema.Int;
        }>>>;
    }>>;
}>;
export type Task = typeof Task.Type;
export type TaskIdentity = Pick<Task, "id" | "machine" | "forgeKey" | "uuid" | "host" | "directory" | "repository" | "issue" | "key" | "branch" | "worktree">;
export type RoundTerms = Pick<Round, "kind" | "thread"> & Partial<Pick<Round, "input" | "output">>;
export declare const newRound: (previous: Pick<Round, "number" | "run">, terms: RoundTerms) => Round;
export declare const newTask: (identity: TaskIdentity, request: Task["request"], now: number) => Task;
declare const STEP_PHASES: readonly ["triage", "base", "preparing", "resuming", "publishing", "merging", "stopping", "closing"];
/** The phases in which the plugin has something to do, as opposed to something to wait for. */
export type StepPhase = (typeof STEP_PHASES)[number];
export declare const isStepPhase: (phase: Phase) => phase is StepPhase;
export declare const hasWork: (task: Task) => boolean;
export declare const holdsSlot: ({ phase }: Task) => boolean;
/** From here on the base is pinned, and comments are feedback rather than part of the request. */
export declare const hasStarted: (task: Task) => boolean;
export declare const isOver: ({ phase }: Task) => boolean;
/** What the ids of all of the task's goals start with. */
export declare const runPrefix: ({ uuid }: Task) => string;
declare const runName: (task: Task) => string;
export declare const isRunSession: (task: Task, sessionID: string) => boolean;
/** Made from the row, so that starting a run again after a crash finds the first attempt. */
export declare const goalIDOf: typeof runName;
export declare const sessionIDOf: (task: Task) => string;
export declare const withSession: (task: Task, sessionID: string) => Task;
export {};
