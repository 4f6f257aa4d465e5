import { Context } from "effect"
import type { LocalJob } from "../../domain/localJob/LocalJob.ts"
import type { Expiry } from "./Archive.ts"
import type { Stored } from "./Database.ts"

type Jobs = Stored<ReadonlyArray<LocalJob>>

/** The jobs that people start. They stay on their machine. Every list is oldest first. */
export class LocalJobStore extends Context.Service<
  LocalJobStore,
  {
    readonly insert: (row: LocalJob) => Stored
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: LocalJob, after: LocalJob) => Stored
    readonly get: (id: string) => Stored<LocalJob | undefined>
    /** All of them, but for those that landed or were discarded before `since`. */
    readonly recent: (host: string, since: number) => Jobs
    /** One project's or all projects', if they may have something to do. */
    readonly unfinished: (host: string, directory?: string) => Jobs
    /** Those that ended before that time, and still have commits or a worktree. */
    readonly expired: (expiry: Expiry) => Jobs
    /** The process that is running a measure on this machine. It may have died since. */
    readonly measurer: Stored<string | null | undefined>
    readonly setMeasurer: (owner: string | null) => Stored
  }
>()("opencode-steward/LocalJobStore") {}
