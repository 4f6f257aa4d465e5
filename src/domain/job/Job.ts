import { Schema } from "effect"
import type { GoalID } from "../goal/Goal.ts"

const Text = Schema.NullOr(Schema.String)

export const JobID = Schema.String.pipe(Schema.brand("JobID"))
export type JobID = typeof JobID.Type

const Step = Schema.Struct({
  /** Counts the job's goals. A step that is started again gets another. */
  run: Schema.Int,
  /** The commit that this step merges in. */
  merging: Text,
  /** The paths that hold conflict markers. */
  conflicts: Schema.Array(Schema.String),
  /** What the goal is to be told when it goes on. */
  reply: Text,
  /** The approved files, once they are committed. */
  commit: Text,
})

/**
 * A branch and a worktree, advanced by steps. Each step is a goal in a new session, and ends in one
 * commit. The job's owner decides what the steps are, and writes this row under its own lock.
 */
export const Job = Schema.Struct({
  /** The same as its owner's. */
  id: JobID,
  /** What the ids of all of its goals start with. */
  goalPrefix: Schema.String,
  /** The project's main checkout. */
  checkout: Schema.String,
  branch: Schema.String,
  worktree: Schema.String,
  /** Recorded before any work, since a worker can edit git's own record of it. */
  remoteUrl: Text,
  /** The commit that the worktree's files stand on, and the next one's parent. */
  head: Text,
  isSetUp: Schema.Boolean,
  sessions: Schema.Array(Schema.String),
  step: Step,
})
export type Job = typeof Job.Type

export const newStep = (run: number): Job["step"] => ({
  run,
  merging: null,
  conflicts: [],
  reply: null,
  commit: null,
})

export const newJob = (
  uuid: string,
  place: Pick<Job, "id" | "checkout" | "branch" | "worktree">,
): Job => ({
  ...place,
  goalPrefix: `${uuid.replaceAll("-", "")}r`,
  remoteUrl: null,
  head: null,
  isSetUp: false,
  sessions: [],
  step: newStep(1),
})

/** Ids are made from the row, so that starting a step again after a crash finds the first try. */
export const goalIDOf = ({ goalPrefix, step }: Job): GoalID => (goalPrefix + step.run) as GoalID

export const sessionIDOf = ({ goalPrefix, step }: Job, run: number = step.run): string =>
  `ses_${goalPrefix}${run}`

export const isWorkerSession = ({ goalPrefix }: Job, sessionID: string): boolean =>
  sessionID.startsWith(`ses_${goalPrefix}`)
