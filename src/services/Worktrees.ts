import { Context, type Effect, type Redacted, Schema } from "effect"

export class WorktreeError extends Schema.TaggedError<WorktreeError>()("WorktreeError", {
  /** `moved` is a push that is not a fast-forward; `refused`, what no second try would change. */
  reason: Schema.Literals(["failed", "moved", "refused"]),
  /** True if the remote cannot be reached, or has trouble of its own. */
  isOutage: Schema.optional(Schema.Boolean),
  message: Schema.String,
  cause: Schema.optional(Schema.Defect()),
}) {}

type Done<A = void> = Effect.Effect<A, WorktreeError>

export interface Remote {
  /** The project's main checkout, which holds the objects. */
  readonly directory: string
  readonly url: string
  /** The token goes to `url` only if that is on this host. */
  readonly forgeHost: string
  readonly token: Redacted.Redacted
}

export interface Worktree {
  /** The project's main checkout. */
  readonly directory: string
  readonly path: string
  readonly branch: string
  /** Untracked paths that setup and checks left behind. They are nobody's work. */
  readonly output?: ReadonlyArray<string>
}

/** A snapshot of a worktree, with the commits that its files stand on. */
export interface Reviewed {
  readonly tree: string
  readonly parents: readonly [string] | readonly [string, string]
  /** Where the branch began. A path that had a filter there may not be committed without it. */
  readonly base?: string | undefined
}

export interface TreeToCommit {
  readonly tree: string
  /** New files inside submodules, which no commit of the project can hold. */
  readonly inSubmodules: ReadonlyArray<string>
}

export interface NewCommit {
  readonly tree: string
  readonly parents: ReadonlyArray<string>
  readonly message: string
  readonly author: { readonly name: string; readonly email: string }
  /** With a fixed time, making the commit again gives the same id. */
  readonly at: number
  /** Signed with the key that git's config names, and committed by the user that it names. */
  readonly isSigned?: boolean
}

/**
 * Git for work in worktrees: no hook, filter or helper that a worker could plant ever runs. A layer
 * without the optional methods has its files committed as they are.
 */
export class Worktrees extends Context.Service<
  Worktrees,
  {
    /** Where a project's worktrees go: a folder of its own in Steward's data directory. */
    readonly homeOf: (directory: string) => string
    /**
     * Records the person's filters and transport settings, which every other method then uses.
     * `before-work` leaves an earlier record alone once the project has had a worktree, since a
     * worker may have changed the settings. `now` is for when the person vouches for them.
     */
    readonly pin?: (directory: string, when: "before-work" | "now") => Done
    /** Adds LFS content and submodules to files that stand on `tree`. Work in them stays. */
    readonly fill?: (worktree: Worktree, remote: Remote, tree: string) => Done
    /** A commit or tree as a snapshot would see it checked out: decrypted, with no pointers. */
    readonly asFiles?: (remote: Remote, revision: string) => Done<string>
    /** What the person's git would commit from a snapshot. Refuses where it cannot do the same. */
    readonly treeToCommit?: (
      worktree: Worktree,
      remote: Remote,
      reviewed: Reviewed,
    ) => Done<TreeToCommit>
    /** As git prints it, such as "2.39.5" or "2.47.0.windows.1". */
    readonly gitVersion?: (directory: string) => Done<string>
    /** The address of `origin`, without credentials. */
    readonly origin: (directory: string) => Done<string>
    /** Fetches a branch and gives its commit, or undefined if the remote says that it has none. */
    readonly fetch: (remote: Remote, branch: string) => Done<string | undefined>
    /** A file's text on the remote's default branch, or undefined if that has no such file. */
    readonly readFromDefault?: (remote: Remote, path: string) => Done<string | undefined>
    /**
     * Makes the worktree on its branch at `commit`, also over the remains of a crash or a deletion.
     * A whole one is left as it is. Tells whether it made one.
     */
    readonly ensure: (worktree: Worktree, commit: string) => Done<boolean>
    /** Renames whatever is at the worktree's path, so that `ensure` makes a new one. */
    readonly setAside: (worktree: Worktree) => Done
    /**
     * Carries the files' differences from commit `from` over to commit `onto`, where the branch then
     * stands. Gives the paths left with conflict markers. Safe to repeat.
     */
    readonly carry: (worktree: Worktree, from: string, onto: string) => Done<ReadonlyArray<string>>
    /**
     * Merges commit `other` into the files, which stand on commit `head`, and commits nothing. Gives
     * the tree of merging those two commits alone, and the paths in conflict. Safe to repeat.
     */
    readonly mergeIn: (
      worktree: Worktree,
      head: string,
      other: string,
    ) => Done<{ readonly tree: string; readonly conflicts: ReadonlyArray<string> }>
    /** Where `commit` left `base`; with no history in common, `base` itself. */
    readonly forkPoint: (directory: string, base: string, commit: string) => Done<string>
    /** Writes a commit object and moves no ref. */
    readonly commit: (directory: string, commit: NewCommit) => Done<string>
    readonly contains: (directory: string, tip: string, commit: string) => Done<boolean>
    /** Never forced. The commit's LFS objects go first. */
    readonly push: (remote: Remote, commit: string, branch: string) => Done
    /** Puts the branch and the index at `commit`, and leaves the files as they are. */
    readonly settle: (worktree: Worktree, commit: string) => Done
    /** Removes the worktree if it holds nothing beyond `pushed`. Tells whether it is gone. */
    readonly removeIfClean: (worktree: Worktree, pushed: string) => Done<boolean>
  }
>()("opencode-steward/Worktrees") {}
