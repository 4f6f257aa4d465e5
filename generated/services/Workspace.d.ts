// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema, type Scope } from "effect";
import type { Undone } from "../domain/goal/undo.ts";
import type { CommandResult } from "../domain/review/checks.ts";
import type { Matches } from "../domain/review/lookUps.ts";
import type { ChangedFile, FileDiff } from "../domain/review/Review.ts";
import type { Attachment } from "../domain/session.ts";
declare const WorkspaceError_base: Schema.Class<WorkspaceError, Schema.TaggedStruct<"WorkspaceError", {
    /** Set where a caller can do something about it. */
    readonly reason: Schema.optional<Schema.Literals<readonly ["no-repository", "no-perl-syntax"]>>;
    readonly message: Schema.String;
    readonly cause: Schema.optional<Schema.Defect>;
}>, import("effect/Cause").YieldableError>;
export declare class WorkspaceError extends WorkspaceError_base {
}
type Read<A = void> = Effect.Effect<A, WorkspaceError>;
/** The goal whose files are meant. */
export interface Site {
    readonly id: string;
    readonly directory: string;
}
export interface Span {
    readonly from: string;
    readonly to: string;
}
export interface Upstream {
    /** The baseline, with what came from upstream applied. */
    readonly tree: string;
    /** "shortid subject" for each commit, newest first. A last line counts those left out. */
    readonly commits: ReadonlyArray<string>;
}
/** A goal's work, as it stood when the goal stopped after that message to its worker. */
export interface Mark extends Span {
    readonly turn: number;
}
export interface MarkedWork extends Mark {
    readonly isUndone: boolean;
    /** When it was last taken back, even if it has been put back since. */
    readonly undoneAt: number | null;
}
/** The files, other than output, that have been written since a time, even if back as they were. */
export type WrittenSince = (time: number) => Read<ReadonlyArray<string>>;
declare const Workspace_base: Context.ServiceClass<Workspace, "opencode-steward/Workspace", {
    /**
     * Gives the tree that the goal's work is compared with, or null outside git: that of the commit
     * or tree `from`, or else the files as the goal finds them.
     */
    readonly begin: (site: Site, from?: string | null) => Read<string | null>;
    /** Copies the objects of a span's last tree into the repository, for the bot to commit. */
    readonly keep: (site: Site, span: Span) => Read;
    /** Turns a path that is absolute, or relative to the project, into one as a tree has it. */
    readonly locator: (site: Site) => Read<(path: string) => string>;
    /** The tree of the files as they are now. */
    readonly snapshot: (site: Site) => Read<string>;
    readonly changes: (site: Site, span: Span) => Read<ReadonlyArray<ChangedFile>>;
    /** Every change with its patch, or undefined when the patches exceed `maxBytes`. */
    readonly diff: (site: Site, span: Span, maxBytes: number) => Read<ReadonlyArray<FileDiff> | undefined>;
    /** The changes as git shows them to a person, cut at `maxLength`. Empty if there are none. */
    readonly patch: (site: Site, span: Span, maxLength: number) => Read<string>;
    /** Remembers what a goal's work is, in place of any earlier mark. */
    readonly markWork: (site: Site, mark: Mark) => Read;
    readonly markedWork: (site: Site) => Read<MarkedWork | undefined>;
    /**
     * Takes the marked work of a goal that began from `baseline` out of the files, or after that
     * puts it back. Files that were edited since are skipped, and what is replaced is kept.
     */
    readonly undo: (site: Site, baseline: string) => Read<Undone>;
    /** The five changes that weigh most in the diff, heaviest first. */
    readonly largest: (site: Site, span: Span) => Read<ReadonlyArray<{
        readonly path: string;
        readonly bytes: number;
    }>>;
    /**
     * Moves the baseline over the commits that came from other clones since the goal began, so that
     * a diff from there is only the goal's work. For a goal begun `from` a commit it stays.
     */
    readonly upstream: (site: Site, baseline: string) => Read<Upstream>;
    /**
     * Untracked, unignored paths that first appear before the scope closes are output, which
     * snapshots leave out. One that is tracked or written by anything else afterwards is work again.
     */
    readonly recordOutput: (directory: string) => Effect.Effect<void, WorkspaceError, Scope.Scope>;
    /** In git it learns from snapshots, so take one before the time in question and one before asking. */
    readonly watchWrites: (site: Site) => Effect.Effect<WrittenSince, WorkspaceError, Scope.Scope>;
    /** The paths that are output now, from the top of the work tree. */
    readonly output: (directory: string) => Read<ReadonlyArray<string>>;
    /** The checked-out branch: "" when detached, null outside git or if unknown. Runs no program. */
    readonly branch: (directory: string) => Effect.Effect<string | null>;
    readonly ignoredWrittenSince: (site: Site, since: number) => Read<ReadonlyArray<string>>;
    /** Records the files that a glob matches as they are now, and gives their number. */
    readonly protect: (site: Site, glob: string) => Read<number>;
    /**
     * The files matching a protected glob that were since changed, added or removed.
     * Before the checks, output that was written over is not among them, since a check may take it back.
     */
    readonly violations: (site: Site, glob: string, moment?: {
        readonly isBeforeChecks?: boolean;
    }) => Read<ReadonlyArray<string>>;
    /** A text file from `tree`, or from the project if that is null; never a link's target. */
    readonly readFile: (site: Site, tree: string | null, path: string, maxBytes: number) => Read<string>;
    /** The lines of a tree's text files that match a regular expression. Bounded in time and size. */
    readonly search: (site: Site, tree: string, pattern: string) => Read<Matches>;
    /** The files of a tree that are in a folder or match a glob. */
    readonly list: (site: Site, tree: string, glob: string) => Read<ReadonlyArray<string>>;
    /** Those of the programs that the shell of `run` would not find. Runs none of them. */
    readonly missingPrograms: (directory: string, programs: ReadonlyArray<string>, sessionID?: string) => Effect.Effect<ReadonlyArray<string>>;
    /** The ids of the goals that have something recorded. */
    readonly recorded: Effect.Effect<ReadonlyArray<string>>;
    /** Forgets what was recorded for a goal. Only the site's id counts. */
    readonly discard: (site: Site) => Effect.Effect<void>;
    /** An attachment that no longer depends on a file that the worker could edit. */
    readonly freeze: (attachment: Attachment) => Read<Attachment>;
    /**
     * Runs a shell command with bounded output, and kills its process group afterwards. Given a
     * session, it has the shell and the environment of that session's worker.
     */
    readonly run: (directory: string, command: string, timeoutMillis: number, sessionID?: string) => Effect.Effect<CommandResult>;
}>;
/** The project's files and shell. Only `keep` writes to the project's git state, and `undo` to its files. */
export declare class Workspace extends Workspace_base {
}
export {};
