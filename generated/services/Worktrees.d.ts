// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, type Redacted, Schema } from "effect";
declare const WorktreeError_base: Schema.Class<WorktreeError, Schema.TaggedStruct<"WorktreeError", {
    /** `moved` is a push that is not a fast-forward; `refused`, one that the remote will never take. */
    readonly reason: Schema.Literals<readonly ["failed", "moved", "refused"]>;
    readonly message: Schema.String;
}>, import("effect/Cause").YieldableError>;
export declare class WorktreeError extends WorktreeError_base {
}
type Done<A = void> = Effect.Effect<A, WorktreeError>;
export interface Remote {
    /** The project's main checkout, which holds the objects. */
    readonly directory: string;
    readonly url: string;
    /** The token goes to `url` only if that is on this host. */
    readonly forgeHost: string;
    readonly token: Redacted.Redacted;
}
export interface Worktree {
    /** The project's main checkout. */
    readonly directory: string;
    readonly path: string;
    readonly branch: string;
}
export interface NewCommit {
    readonly tree: string;
    readonly parents: ReadonlyArray<string>;
    readonly message: string;
    readonly author: {
        readonly name: string;
        readonly email: string;
    };
    /** With a fixed time, making the commit again gives the same id. */
    readonly at: number;
}
declare const Worktrees_base: Context.ServiceClass<Worktrees, "opencode-steward/Worktrees", {
    /** Where a project's worktrees go: a folder of its own in Steward's data directory. */
    readonly homeOf: (directory: string) => string;
    /** The address of `origin`, without credentials. */
    readonly origin: (directory: string) => Done<string>;
    /** Fetches a branch and gives its commit, or undefined if the remote says that it has none. */
    readonly fetch: (remote: Remote, branch: string) => Done<string | undefined>;
    /**
     * Makes the worktree on its branch at `commit`, also over the remains of a crash or a deletion.
     * A whole one is left as it is. Tells whether it made one.
     */
    readonly ensure: (worktree: Worktree, commit: string) => Done<boolean>;
    /** Renames whatever is at the worktree's path, so that `ensure` makes a new one. */
    readonly setAside: (worktree: Worktree) => Done;
    /**
     * Carries the files' differences from commit `from` over to commit `onto`, where the branch then
     * stands. Gives the paths left with conflict markers. Safe to repeat.
     */
    readonly carry: (worktree: Worktree, from: string, onto: string) => Done<ReadonlyArray<string>>;
    /**
     * Merges commit `other` into the files, which stand on commit `head`, and commits nothing. Gives
     * the tree of merging those two commits alone, and the paths in conflict. Safe to repeat.
     */
    readonly mergeIn: (worktree: Worktree, head: string, other: string) => Done<{
        readonly tree: string;
        readonly conflicts: ReadonlyArray<string>;
    }>;
    /** Where `commit` left `base`; with no history in common, `base` itself. */
    readonly forkPoint: (directory: string, base: string, commit: string) => Done<string>;
    /** Writes a commit object and moves no ref. */
    readonly commit: (directory: string, commit: NewCommit) => Done<string>;
    readonly contains: (directory: string, tip: string, commit: string) => Done<boolean>;
    /** Never forced. */
    readonly push: (remote: Remote, commit: string, branch: string) => Done;
    /** Puts the branch and the index at `commit`, and leaves the files as they are. */
    readonly settle: (worktree: Worktree, commit: string) => Done;
    /** Removes the worktree if it holds nothing beyond `pushed`. Tells whether it is gone. */
    readonly removeIfClean: (worktree: Worktree, pushed: string) => Done<boolean>;
}>;
/** The bot's own git: no hook, filter or helper that a worker could plant ever runs. */
export declare class Worktrees extends Worktrees_base {
}
export {};
