// Made from src/ by `npm run generate`. Do not edit.
import type { Spend } from "../budget.ts";
import type { Event } from "../event.ts";
import type { Goal } from "../goal/Goal.ts";
import type { JobEvent } from "../job/transition.ts";
import type { CommandResult } from "../review/checks.ts";
import type { IntentAnswer, TriageAnswer } from "./answers.ts";
import type { BotConfig } from "./config.ts";
import type { Comment, PullRequest, PullStatus } from "./forge.ts";
import type { Control } from "./reading.ts";
import type { Holder, Operation, Plan, Summary, Task } from "./Task.ts";
/** Who is who, for one scan. */
export interface Audience {
    readonly config: BotConfig;
    readonly self: string;
    /** What calls the bot: the trigger, and then its login unless that is an author's. */
    readonly mentions: ReadonlyArray<string>;
    readonly isAuthor: (login: string) => boolean;
    /** Whether `readFrom` lists the login, or has it among the writers. */
    readonly isReadFrom: (login: string) => boolean;
}
export interface Failure {
    readonly message: string;
    /** True if no second try would change it. */
    readonly lasting: boolean;
    /** True if a provider or the forge is away, which is waited out. */
    readonly isOutage?: boolean;
    /** Set for a rate limit, which uses up no attempt. */
    readonly retryAt?: number | undefined;
}
/** The open steps that `/plan` has found. */
export interface Checklist {
    readonly steps: Plan["steps"];
    readonly byStranger: boolean;
}
/** The reply for each inline thread. */
export type Answers = ReadonlyArray<{
    readonly thread: number;
    readonly text: string;
}>;
interface Threads {
    readonly repository: string;
    readonly isIssueOpen: boolean;
    /** A pull request that was closed, as it is now. */
    readonly closedPull: PullRequest | undefined;
    /** The pull request's head as it was known before the comments were read. */
    readonly head: string | undefined;
    /** Those of the issue and of the pull request, oldest first. */
    readonly comments: ReadonlyArray<Comment>;
    readonly audience: Audience;
}
/** What people did. Any machine may record these. */
export type PersonEvent = Event<"ThreadsRead", Threads>
/** A model has told what the oldest of the unsorted comments is meant to do. */
 | Event<"Sorted", {
    id: number;
    answer: IntentAnswer;
    maxRounds: number;
}>
/** The unsorted comments have to wait for tomorrow's budget. */
 | Event<"SortDelayed">
/** A request with no tools was made for the task. */
 | Event<"Spent", {
    spend: Spend;
}> | Event<"PullRead", {
    pull: PullRequest;
}> | Event<"ReviewsRead", {
    status: PullStatus;
    audience: Audience;
}> | Event<"ScanEnded"> | Event<"Closed"> | Event<"IssueDeleted">
/** `/stop` or `/retry` from a person at OpenCode. */
 | Event<"Commanded", {
    command: Control;
}>
/** An answer by the question's code, in place of a comment. */
 | Event<"AnsweredElsewhere", {
    text: string;
}>;
/** What came of the bot's own work. Only the task's holder records these. */
export type WorkEvent = Event<"Triaged", {
    answer: TriageAnswer;
    version: string;
    checklist?: Checklist | undefined;
}>
/** `branchPrefix` has changed before any work was done. */
 | Event<"BranchNamed", {
    branch: string;
}> | Event<"TriageOutdated"> | Event<"BaseChosen", {
    base: string | null;
}> | Event<"BaseUnclear", {
    missing?: string;
}> | Event<"SlotGiven"> | Event<"JobChanged", {
    change: JobEvent;
    startedIn: number;
}>
/** What the failing checks print, for a round that a person has asked for. */
 | Event<"FailuresRead", {
    output: string;
}> | Event<"Rehearsed", {
    results: ReadonlyArray<CommandResult>;
}>
/** The branch holds all of its base already. */
 | Event<"NothingToMerge", {
    maxRounds: number;
}> | Event<"StepStarted"> | Event<"StepResumed"> | Event<"StepLost"> | Event<"StepApproved"> | Event<"StepHeld", {
    problem: string;
}> | Event<"GoalSeen", {
    goal: Goal;
}> | Event<"QuestionAsked", {
    text: string;
}> | Event<"PermissionAsked", {
    operation: Operation;
}> | Event<"BudgetSeen", {
    isSpent: boolean;
}> | Event<"PutAside"> | Event<"Described", Pick<Task, "title" | "description" | "usage">>
/** A `/draft` could not be published, for this reason. */
 | Event<"DraftDropped", {
    why: string;
}> | Event<"BranchMoved"> | Event<"PullWritten", {
    pull: PullRequest;
    summary: Summary;
    isUnverified: boolean;
}> | Event<"RoundEnded", {
    text: string;
    receipt: string;
    answers: Answers;
    maxRounds: number;
}>
/** Something that the status comment is to say from now on. */
 | Event<"Noted", {
    note: string;
}> | Event<"MergeRechecked", {
    status: PullStatus;
    audience: Audience;
}> | Event<"MergeRefused", {
    pull: PullRequest;
    why: string;
}> | Event<"Enqueued", {
    head: string;
}> | Event<"Merged"> | Event<"Stopped"> | Event<"CleanedUp"> | Event<"Failed", {
    failure: Failure;
    maxAttempts: number;
}> | Event<"Posted", {
    postID: string;
    commentID: number;
}> | Event<"PostFailed", {
    failure: Failure;
    isIssueGone: boolean;
}>;
/** Who holds the task. `home` is the folder of the holder's worktrees. */
export type HolderEvent = Event<"Released">
/** The holder gives it back, at the end of a run of `once`. */
 | Event<"Left", {
    maxRounds: number;
}> | Event<"Claimed", {
    holder: Holder;
    home: string;
}>
/** Another checkout on the same machine takes it over. */
 | Event<"Adopted", {
    holder: Holder;
    home: string;
}>
/** Changes only the revision, since the queue takes each revision once. */
 | Event<"Requeued">;
/** An event with an `epoch` is the result of work begun then. It is dropped if the task has moved on. */
export type TaskEvent = (PersonEvent | WorkEvent | HolderEvent) & {
    readonly epoch?: number;
};
export type Fields<Tag extends TaskEvent["_tag"]> = Extract<TaskEvent, {
    readonly _tag: Tag;
}>;
export {};
