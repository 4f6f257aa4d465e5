// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import type { GoalID } from "../goal/Goal.ts";
export declare const JobID: Schema.brand<Schema.String, "JobID">;
export type JobID = typeof JobID.Type;
/**
 * A branch and a worktree, advanced by steps. Each step is a goal in a new session, and ends in one
 * commit. The job's owner decides what the steps are, and writes this row under its own lock.
 */
export declare const Job: Schema.Struct<{
    /** The same as its owner's. */
    readonly id: Schema.brand<Schema.String, "JobID">;
    /** What the ids of all of its goals start with. */
    readonly goalPrefix: Schema.String;
    /** The project's main checkout. */
    readonly checkout: Schema.String;
    readonly branch: Schema.String;
    readonly worktree: Schema.String;
    /** Recorded before any work, since a worker can edit git's own record of it. */
    readonly remoteUrl: Schema.NullOr<Schema.String>;
    /** The commit that the worktree's files stand on, and the next one's parent. */
    readonly head: Schema.NullOr<Schema.String>;
    readonly isSetUp: Schema.Boolean;
    readonly sessions: Schema.$Array<Schema.String>;
    readonly step: Schema.Struct<{
        /** Counts the job's goals. A step that is started again gets another. */
        readonly run: Schema.Int;
        /** The commit that this step merges in. */
        readonly merging: Schema.NullOr<Schema.String>;
        /** The paths that hold conflict markers. */
        readonly conflicts: Schema.$Array<Schema.String>;
        /** What the goal is to be told when it goes on. */
        readonly reply: Schema.NullOr<Schema.String>;
        /** The approved files, once they are committed. */
        readonly commit: Schema.NullOr<Schema.String>;
    }>;
}>;
export type Job = typeof Job.Type;
export declare const newStep: (run: number) => Job["step"];
export declare const newJob: (uuid: string, place: Pick<Job, "id" | "checkout" | "branch" | "worktree">) => Job;
/** Ids are made from the row, so that starting a step again after a crash finds the first try. */
export declare const goalIDOf: ({ goalPrefix, step }: Job) => GoalID;
export declare const sessionIDOf: ({ goalPrefix, step }: Job, run?: number) => string;
export declare const isWorkerSession: ({ goalPrefix }: Job, sessionID: string) => boolean;
