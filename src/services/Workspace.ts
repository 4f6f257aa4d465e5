import { Context, type Effect, Schema } from "effect"
import type { ChangedFile, CommandResult, FileDiff } from "../domain/review/Review.ts"
import type { Attachment } from "../domain/session.ts"

export class WorkspaceError extends Schema.TaggedError<WorkspaceError>()("WorkspaceError", {
  message: Schema.String,
}) {}

type Read<A = void> = Effect.Effect<A, WorkspaceError>

/** The goal whose files are meant. */
export interface Site {
  readonly id: string
  readonly directory: string
}

export interface Span {
  readonly from: string
  readonly to: string
}

/** The project's files and shell. Only `keep` writes to the project's git state. */
export class Workspace extends Context.Service<
  Workspace,
  {
    /**
     * Gives the tree that the goal's work is compared with, or null outside git: that of the commit
     * or tree `from`, or else the files as the goal finds them.
     */
    readonly begin: (site: Site, from?: string | null) => Read<string | null>
    /** Copies the objects of a span's last tree into the repository, for the bot to commit. */
    readonly keep: (site: Site, span: Span) => Read
    /** The tree of the files as they are now. */
    readonly snapshot: (site: Site) => Read<string>
    readonly changes: (site: Site, span: Span) => Read<ReadonlyArray<ChangedFile>>
    /** Every change with its patch, or undefined when the patches exceed `maxBytes`. */
    readonly diff: (
      site: Site,
      span: Span,
      maxBytes: number,
    ) => Read<ReadonlyArray<FileDiff> | undefined>
    readonly ignoredWrittenSince: (site: Site, since: number) => Read<ReadonlyArray<string>>
    /** Records the files that a glob matches as they are now, and gives their number. */
    readonly protect: (site: Site, glob: string) => Read<number>
    /** The files matching a protected glob that were since changed, added or removed. */
    readonly violations: (site: Site, glob: string) => Read<ReadonlyArray<string>>
    /** A text file from `tree`, or from the project if that is null; never a link's target. */
    readonly readFile: (
      site: Site,
      tree: string | null,
      path: string,
      maxBytes: number,
    ) => Read<string>
    /** Forgets what was recorded for a goal. */
    readonly discard: (site: Site) => Effect.Effect<void>
    /** An attachment that no longer depends on a file that the worker could edit. */
    readonly freeze: (attachment: Attachment) => Read<Attachment>
    /**
     * Runs a shell command with bounded output, and kills its process group afterwards. Given a
     * session, it has the shell and the environment of that session's worker.
     */
    readonly run: (
      directory: string,
      command: string,
      timeoutMillis: number,
      sessionID?: string,
    ) => Effect.Effect<CommandResult>
  }
>()("opencode-steward/Workspace") {}
