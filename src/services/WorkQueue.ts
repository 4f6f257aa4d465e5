import { Context, type Effect, type Scope } from "effect"
import type { StoreError } from "./store/Database.ts"

/** A message carries no state: the task's row says what is to be done. */
export interface Step {
  readonly taskID: string
  readonly revision: number
}

export interface Steps {
  /** Offering the same step again does nothing. */
  readonly offer: (step: Step) => Effect.Effect<void, StoreError>
  /** Waits for a step, and holds the claim on it while `handle` runs. If that fails, it comes again. */
  readonly take: <R>(
    handle: (step: Step) => Effect.Effect<void, StoreError, R>,
  ) => Effect.Effect<void, StoreError, R>
}

/** Durable queues through which the bot's steps are claimed. Its methods are not public. */
export class WorkQueue extends Context.Service<
  WorkQueue,
  {
    /** Nothing is loaded or polled before this is called. */
    readonly open: (name: string) => Effect.Effect<Steps, StoreError, Scope.Scope>
  }
>()("opencode-steward/WorkQueue") {}
