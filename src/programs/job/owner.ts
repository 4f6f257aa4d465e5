import { type Effect, Schema } from "effect"
import type { Job } from "../../domain/job/Job.ts"
import type { JobEvent } from "../../domain/job/transition.ts"
import type { Notifier } from "../../services/Notifier.ts"
import type { Scheduler } from "../../services/Scheduler.ts"
import type { Sessions } from "../../services/Sessions.ts"
import type { StoreParts } from "../../services/Store.ts"
import type { StoreError } from "../../services/store/Database.ts"

/** The owner has moved on, say after a stop, and no longer wants what was being done. */
export class Overtaken extends Schema.TaggedError<Overtaken>()("Overtaken", {}) {}

export class JobError extends Schema.TaggedError<JobError>()("JobError", {
  /** Only `setup-failed` is worth another try. */
  reason: Schema.Literals([
    "setup-failed",
    "check-unusable",
    "no-measure",
    "unguarded",
    "no-approval",
  ]),
  message: Schema.String,
}) {}

type Recording = StoreParts | Notifier | Scheduler | Sessions

/** Whatever drives a job, such as the bot's task, as one piece of work on that job sees it. */
export interface Owner {
  /** The job as it was when the work began. */
  readonly job: Job
  /** The job as it is now. */
  readonly current: Effect.Effect<Job, Overtaken | StoreError, Recording>
  /** Stores the event. Once the work is overtaken, only those for which `isFact` holds. */
  readonly record: (event: JobEvent) => Effect.Effect<void, StoreError, Recording>
}
