import type { Usage } from "../budget.ts"
import type { Event } from "../event.ts"
import type { JobEvent } from "../job/transition.ts"
import type { Plan } from "../plan/Plan.ts"
import type { JobStep, LocalJob, Measure, State, Stray, Wish } from "./LocalJob.ts"

/** A person's wish, and what comes of it. Every one but the first two ends the wish. */
export type PersonEvent =
  | Event<"Wished", { wish: Wish }>
  /** With no `key`, the words are for the tries or the closing review that are yet to come. */
  | Event<"Answered", { key: string | null; text: string }>
  | Event<"Refused", { message: string }>
  /** With no `hold`, it is the step's goal that was paused. */
  | Event<"Paused", { hold: State | null }>
  | Event<"Resumed", { usage: Usage; setup?: string | undefined }>
  /** `keepsStep` is for an approved step that git would not commit. A resume commits it. */
  | Event<"Discarded", { keepsStep: boolean }>
  /** For a job that has ended, whose worktree could not be removed. */
  | Event<"RemovalRetried">
  | Event<"WentBack", { head: string; undone: ReadonlyArray<string> }>
  | Event<"LandingBegun">

/** What the person may have changed in a step's own session, for the steps after it. */
export type CarriedTerms = Pick<LocalJob, "checks" | "protect" | "repeat" | "limits">

export type StepEvent =
  | Event<"PlanRead", { plan: Plan; landed: ReadonlyArray<string> }>
  | Event<"Chosen", { key: string }>
  | Event<"GoalSeen", { state: State }>
  | Event<
      "StepDone",
      Pick<JobStep, "commit" | "notes"> & { terms: CarriedTerms; idea?: string | undefined }
    >
  /** The same step on the same files, in a new session. */
  | Event<"Restarted", { setback?: string; hold?: State }>
  /** With a question the step is parked. Without, it is next in line again. */
  | Event<"SetAside", { question: string | null }>
  | Event<"CheckoutChanged", Stray>
  | Event<"Accepted">
  | Event<"FoundUnmet", { items: ReadonlyArray<string> }>
  | Event<"Finished">

export type MeasureEvent =
  | Event<"Measured", { best: NonNullable<Measure["best"]> }>
  | Event<"TwinReady", { commit: string }>
  | Event<"TryBegun">
  | Event<"TryMeasured", Pick<JobStep, "trial">>
  | Event<"TryReverted", { idea: string | undefined; result: string }>

export type LandingEvent =
  | Event<"RebaseBegun", { onto: string; commits: ReadonlyArray<string> }>
  | Event<"Replayed", { commit: string }>
  /** The next commit to replay conflicts, or with none left, the checks do not pass. */
  | Event<"StepNeeded", Pick<JobStep, "title" | "text" | "shelved">>
  | Event<"Checked">
  | Event<"LandingFailed", { message: string }>
  | Event<"Landed">

export type LocalJobEvent =
  | PersonEvent
  | StepEvent
  | MeasureEvent
  | LandingEvent
  | Event<"Adopted", { owner: string }>
  | Event<"Held", { hold: State }>
  | Event<"JobChanged", { change: JobEvent }>
  | Event<"FilesKept", { commit: string | null }>
  | Event<"FilesReplaced">
  | Event<"Removed", { remains: "commits" | "nothing" }>

export type Fields<Tag extends LocalJobEvent["_tag"]> = Extract<
  LocalJobEvent,
  { readonly _tag: Tag }
>
