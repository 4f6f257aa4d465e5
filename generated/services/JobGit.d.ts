// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect } from "effect";
import type { Span } from "./Workspace.ts";
import type { NewCommit, Worktree, WorktreeError, Worktrees } from "./Worktrees.ts";
type Done<A = void> = Effect.Effect<A, WorktreeError>;
type Paths = ReadonlyArray<string>;
/** A checkout, as a job that is about to start from it finds it. */
export interface Survey {
    readonly top: string;
    /** The project's folder from the top: "" or a path that ends in a slash. */
    readonly folder: string;
    readonly branch: string | null;
    readonly commit: string;
    readonly author: NewCommit["author"];
    /** The address of `origin`, or else the checkout itself. */
    readonly remoteUrl: string;
    readonly uncommitted: Paths;
    /** The commit's files in the project's folder and in each folder above it. */
    readonly nearbyFiles: Paths;
}
export interface Picked {
    readonly tree: string;
    readonly conflicts: Paths;
    /** The commit whose change that was: the given one, or a copy that leaves the plan alone. */
    readonly change: string;
}
/** A path that a person typed, which may start with `~`, or with the `@` of a mention. */
export interface Located {
    readonly file: string;
    /** From the top of the repository. Null for a file outside it. */
    readonly path: string | null;
    readonly isIgnored: boolean;
}
export interface FileStart {
    readonly path: string;
    readonly text: string;
}
declare const JobGit_base: Context.ServiceClass<JobGit, "opencode-steward/JobGit", {
    /** With a record of the person's git settings that is not the bot's. */
    readonly worktrees: Worktrees["Service"];
    readonly survey: (directory: string) => Done<Survey>;
    /** Where a job's worktree goes, in a folder that also holds the host's config for it. */
    readonly placeOf: (top: string, id: string, port: number) => string;
    readonly isThere: (worktree: Worktree) => Done<boolean>;
    readonly locate: (directory: string, top: string, typed: string) => Done<Located>;
    /** The start of each of a folder's files. One that cannot be read is left out. */
    readonly readFiles: (folder: string, paths: Paths, maxBytes: number) => Done<ReadonlyArray<FileStart>>;
    /** Copies the untracked files that `.worktreeinclude` names. No snapshot ever holds them. */
    readonly include: (worktree: Worktree) => Done;
    /** The same for the uncommitted OpenCode config of the project in `folder`, tracked or not. */
    readonly copyConfig: (worktree: Worktree, folder: string) => Done;
    /** For each file that is not as committed, a text that any write to it changes. */
    readonly stamps: (top: string) => Done<ReadonlyMap<string, string>>;
    /** The values of a trailer in the recent history of `commit`. */
    readonly trailers: (directory: string, commit: string, name: string) => Done<Paths>;
    /** Oldest first. */
    readonly commits: (directory: string, span: Span) => Done<Paths>;
    readonly diff: (directory: string, span: Span) => Done<string>;
    /** Each commit's own change, cut at `maxLength`. Null for one that git no longer has. */
    readonly patches: (directory: string, commits: ReadonlyArray<string>, maxLength: number) => Done<ReadonlyArray<string | null>>;
    /** Keeps a commit from garbage collection until `forget`. */
    readonly keep: (worktree: Worktree, commit: string) => Done;
    /** The files, which stand on `head`, as a tree. */
    readonly filesNow: (worktree: Worktree, head: string) => Done<string>;
    /** Keeps the files as a commit on `head`. Null if they are that commit's. */
    readonly shelve: (worktree: Worktree, head: string) => Done<string | null>;
    /** Applies a commit's change to the files, and gives the paths in conflict. Safe to repeat. */
    readonly unshelve: (worktree: Worktree, head: string, commit: string) => Done<Paths>;
    /** Makes the files those of `commit`. Ignored files and output stay, unless `withIgnored`. */
    readonly reset: (worktree: Worktree, commit: string, withIgnored: boolean) => Done;
    /** Removes the commits that were kept. */
    readonly forget: (worktree: Worktree) => Done;
    /**
     * Lets `edit` change a copy of one of a tree's files, knowing its text in the commit `parent`.
     * Gives the tree with the result, or as it was if it lacks the file. A new file had no text.
     */
    readonly editFile: (directory: string, where: {
        readonly tree: string;
        readonly parent: string;
        readonly path: string;
    }, edit: (copy: string, before: string) => Effect.Effect<void>) => Done<string>;
    /** Writes one file as `commit` has it. */
    readonly checkOut: (worktree: Worktree, commit: string, path: string) => Done;
    readonly branchTip: (directory: string, branch: string) => Done<string | undefined>;
    /** Applies a commit's change to `onto`, and touches no file. */
    readonly pick: (directory: string, commit: string, onto: string, plan: string | null) => Done<Picked>;
    /** The same commit with another tree and parent. */
    readonly recommit: (directory: string, commit: string, tree: string, parent: string) => Done<string>;
    /**
     * Moves a branch along `span`, with the files of the checkout that has it. Refuses if uncommitted
     * work is in the way, and fails as `moved` if the branch is no longer at the span's start.
     */
    readonly fastForward: (directory: string, branch: string, span: Span, plan: string | null) => Done;
}>;
/**
 * Git for the jobs that a person starts in their own checkout. `plan` is always the plan's path from
 * the top, if the job has one there: the one file that never conflicts and is never in the way.
 */
export declare class JobGit extends JobGit_base {
}
export {};
