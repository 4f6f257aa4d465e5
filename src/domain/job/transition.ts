import type { Event } from "../event.ts"
import { type Job, newStep } from "./Job.ts"

type Paths = ReadonlyArray<string>

export type JobEvent =
  | Event<"Based", { commit: string; remoteUrl: string }>
  | Event<"WorktreeMade">
  /** The uncommitted work was moved onto commits that someone else added to the branch. */
  | Event<"Carried", { onto: string; conflicts: Paths }>
  | Event<"MergeBegun", { commit: string }>
  | Event<"MergedIn", { conflicts: Paths }>
  | Event<"SetUp">
  | Event<"SessionOpened", { sessionID: string }>
  | Event<"Replied", { text: string }>
  | Event<"ReplyDelivered">
  | Event<"Committed", { commit: string }>
  /** The branch now stands on the step's commit. */
  | Event<"Settled", { commit: string }>
  | Event<"NextStep">
  /** The same step again on the same files, as a new goal. */
  | Event<"Restarted">
  /** The worktree is out of reach, so the step is done again from the branch. */
  | Event<"FilesLost">
  | Event<"SessionsLost">
  | Event<"Moved", { checkout: string; worktree: string }>

/** True if the event tells what has happened outside, and so counts even in a step that was dropped. */
export const isFact = ({ _tag }: JobEvent): boolean =>
  ["WorktreeMade", "Carried", "SetUp", "SessionOpened", "Settled"].includes(_tag)

export const transition = (job: Job, event: JobEvent): Job => {
  const { step } = job
  switch (event._tag) {
    case "Based":
      return { ...job, head: event.commit, remoteUrl: event.remoteUrl }
    case "WorktreeMade":
      return { ...job, isSetUp: false }
    case "Carried":
      return { ...job, head: event.onto, step: { ...step, conflicts: event.conflicts } }
    case "MergeBegun":
      return { ...job, step: { ...step, merging: event.commit } }
    case "MergedIn":
      return { ...job, step: { ...step, conflicts: union(step.conflicts, event.conflicts) } }
    case "SetUp":
      return { ...job, isSetUp: true }
    case "SessionOpened":
      return { ...job, sessions: union(job.sessions, [event.sessionID]) }
    case "Replied":
      return { ...job, step: { ...step, reply: `${step.reply ?? ""}\n\n${event.text}`.trim() } }
    case "ReplyDelivered":
      return { ...job, step: { ...step, reply: null } }
    case "Committed":
      return { ...job, step: { ...step, commit: event.commit } }
    case "Settled":
      return { ...job, head: event.commit }
    case "NextStep":
      return { ...job, step: newStep(step.run + 1) }
    case "Restarted":
      return { ...job, step: { ...step, run: step.run + 1, reply: null, commit: null } }
    case "FilesLost":
      return { ...job, head: null, isSetUp: false, step: newStep(step.run + 1) }
    case "SessionsLost":
      return { ...job, sessions: [] }
    case "Moved":
      return { ...job, checkout: event.checkout, worktree: event.worktree }
  }
}

const union = (some: Paths, more: Paths): Paths => [...new Set([...some, ...more])]
