// Made from src/ by `npm run generate`. Do not edit.
import type { Event } from "../event.ts";
import { type Job } from "./Job.ts";
type Paths = ReadonlyArray<string>;
export type JobEvent = Event<"Based", {
    commit: string;
    remoteUrl: string;
}> | Event<"WorktreeMade">
/** The uncommitted work was moved onto commits that someone else added to the branch. */
 | Event<"Carried", {
    onto: string;
    conflicts: Paths;
}> | Event<"MergeBegun", {
    commit: string;
}> | Event<"MergedIn", {
    conflicts: Paths;
}> | Event<"SetUp"> | Event<"SessionOpened", {
    sessionID: string;
}> | Event<"Replied", {
    text: string;
}> | Event<"ReplyDelivered"> | Event<"Committed", {
    commit: string;
}>
/** The branch now stands on the step's commit. */
 | Event<"Settled", {
    commit: string;
}> | Event<"NextStep">
/** The same step again on the same files, as a new goal. */
 | Event<"Restarted">
/** The worktree is out of reach, so the step is done again from the branch. */
 | Event<"FilesLost"> | Event<"SessionsLost"> | Event<"Moved", {
    checkout: string;
    worktree: string;
}>;
/** True if the event tells what has happened outside, and so counts even in a step that was dropped. */
export declare const isFact: ({ _tag }: JobEvent) => boolean;
export declare const transition: (job: Job, event: JobEvent) => Job;
export {};
