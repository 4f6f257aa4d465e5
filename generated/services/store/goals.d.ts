// Made from src/ by `npm run generate`. Do not edit.
import { Context } from "effect";
import type { Usage } from "../../domain/budget.ts";
import type { Goal, GoalID, Note } from "../../domain/goal/Goal.ts";
import type { Moment } from "../../domain/report/timeline.ts";
import type { RecordedCall, Review } from "../../domain/review/Review.ts";
import type { Stored } from "./Database.ts";
declare const GoalStore_base: Context.ServiceClass<GoalStore, "opencode-steward/GoalStore", {
    readonly insert: (goal: Goal) => Stored;
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: Goal, after: Goal) => Stored;
    readonly get: (id: GoalID) => Stored<Goal | undefined>;
    /** True also for a row that does not decode. */
    readonly exists: (id: GoalID) => Stored<boolean>;
    /** Records which process is taking the snapshots of a goal that may have no row yet. */
    readonly beginStart: (id: GoalID, owner: string) => Stored;
    readonly endStart: (id: GoalID) => Stored;
    readonly starterOf: (id: GoalID) => Stored<string | undefined>;
    /** The goal that the session started last. */
    readonly current: (sessionID: string) => Stored<Goal | undefined>;
    /** All of the session's goals: those that started, in that order, then the rest. */
    readonly history: (sessionID: string) => Stored<ReadonlyArray<Goal>>;
    readonly queue: (sessionID: string) => Stored<ReadonlyArray<Goal>>;
    readonly nextOrdinal: (sessionID: string) => Stored<number>;
    /** The ids of the session's rows that do not decode. */
    readonly unreadable: (sessionID: string) => Stored<ReadonlyArray<string>>;
    /** The unfinished goals of that project's bot. */
    readonly withParent: (host: string, project: string) => Stored<ReadonlyArray<Goal>>;
    /** A project's active, waiting and queued goals. */
    readonly open: (host: string, directory: string) => Stored<ReadonlyArray<Goal>>;
    /** One project's goals or all projects', but for those with a parent, unless they ended before `since`. */
    readonly recent: (host: string, directory: string | undefined, since: number) => Stored<ReadonlyArray<Goal>>;
    /** The goal that the project started last. */
    readonly newest: (host: string, directory: string) => Stored<Goal | undefined>;
    /** The same for all the projects in a folder. */
    readonly newestUnder: (host: string, folder: string) => Stored<Goal | undefined>;
    /** The first two goals, in the order of their ids, whose id starts with `prefix`. */
    readonly withPrefix: (prefix: string) => Stored<ReadonlyArray<Goal>>;
    /** The usage of every goal whose id starts with `prefix`. */
    readonly usages: (prefix: string) => Stored<ReadonlyArray<Usage>>;
}>;
export declare class GoalStore extends GoalStore_base {
}
declare const TitleStore_base: Context.ServiceClass<TitleStore, "opencode-steward/TitleStore", {
    readonly markStale: (goal: Goal) => Stored;
    /** Does nothing if the session's goal has changed its state again. */
    readonly markShown: (goal: Goal) => Stored;
    readonly stale: (host: string, directory: string) => Stored<ReadonlyArray<string>>;
}>;
/** Sessions whose title may not show their goal's state yet. */
export declare class TitleStore extends TitleStore_base {
}
declare const Journal_base: Context.ServiceClass<Journal, "opencode-steward/Journal", {
    /** Remembers `key`, and tells whether it is new to the goal. */
    readonly markSeen: (goalID: GoalID, key: string) => Stored<boolean>;
    readonly addCall: (goalID: GoalID, call: RecordedCall) => Stored;
    /** The newest calls, oldest first. */
    readonly calls: (goalID: GoalID) => Stored<ReadonlyArray<RecordedCall>>;
    readonly addNote: (goalID: GoalID, note: Note) => Stored;
    /** Fails if one does not decode: a review must not miss what the person asked for. */
    readonly notes: (goalID: GoalID) => Stored<ReadonlyArray<Note>>;
    /** Drops the person's messages so far. The files that came with a command stay. */
    readonly retireNotes: (goalID: GoalID) => Stored;
    readonly addReview: (goalID: GoalID, review: Review) => Stored;
    readonly reviews: (goalID: GoalID) => Stored<ReadonlyArray<Review>>;
    readonly addMoment: (goalID: GoalID, moment: Moment) => Stored;
    readonly moments: (goalID: GoalID) => Stored<ReadonlyArray<Moment>>;
    /** When a model last answered. Earlier releases did not record it. */
    readonly lastRequestAt: (goalID: GoalID) => Stored<number | undefined>;
    /** Drops what only an unfinished goal needs: its marks and calls. */
    readonly trim: (goalID: GoalID) => Stored;
}>;
/** What happened under each goal: the person's words, the worker's calls, and the reviews. */
export declare class Journal extends Journal_base {
}
export {};
