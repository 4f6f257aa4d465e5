import type { AssistantMessage, Event } from "@opencode-ai/sdk/v2"
import { Effect, Latch } from "effect"
import { readFailure } from "../../domain/providerFailure.ts"
import type { ProviderFailure } from "../../domain/session.ts"

export type HostFailure = NonNullable<AssistantMessage["error"]>

/** How a run began or ended. `Stopped` is Steward's own doing, and `Interrupted` a person's. */
export type Turning =
  | { readonly _tag: "Started" | "Finished" | "Interrupted" | "Stopped" }
  | { readonly _tag: "Failed"; readonly error: HostFailure }

/** In the error with which a command that was answered takes its prompt back. */
export const ANSWERED = "Steward answered this command without the model."

interface Run {
  readonly over: Latch.Latch
  /** False between a prompt and the host's first sign of work on it. */
  begun: boolean
  step?: AssistantMessage
  /** What the host reported since that step began. */
  error?: HostFailure | undefined
  /** When the host first put that step off, to try it again. */
  retryingSince?: number | undefined
}

/**
 * Which sessions are running. The host says `idle` without saying why, and twice after an error,
 * so the reason is pieced together from what came before.
 */
export class Activity {
  private readonly runs = new Map<string, Run>()
  private readonly stops = new Map<string, number>()
  /** The sessions whose run was cut short, until that has been acted on. */
  readonly cutShort = new Set<string>()
  /** The sessions that Steward stopped in the host's wait to retry, and why, until they next run. */
  readonly givenUp = new Map<string, HostFailure>()

  get running(): ReadonlyArray<string> {
    return [...this.runs.keys()]
  }

  isRunning(sessionID: string): boolean {
    return this.runs.has(sessionID)
  }

  awaitIdle(sessionID: string): Effect.Effect<void> {
    return Effect.suspend(() => this.runs.get(sessionID)?.over.await ?? Effect.void)
  }

  /** The host takes a prompt before it starts on it, and the session must not seem idle meanwhile. */
  prompting<A, E>(sessionID: string, prompt: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.suspend(() => {
      const run = this.open(sessionID)
      return Effect.onError(prompt, () => Effect.sync(() => run.begun || this.forget(sessionID)))
    })
  }

  /** The host reports Steward's own stop as it does Esc. */
  stopping<A, E>(sessionID: string, stop: Effect.Effect<A, E>): Effect.Effect<A, E> {
    const count = (change: number) =>
      Effect.sync(() => {
        const stops = (this.stops.get(sessionID) ?? 0) + change
        if (stops === 0) this.stops.delete(sessionID)
        else this.stops.set(sessionID, stops)
      })
    return Effect.acquireUseRelease(
      count(1),
      () => stop,
      () => count(-1),
    )
  }

  /** The agent of a run's current step, and when the host began to retry that. */
  retrying(
    sessionID: string,
    now: number,
  ): { readonly agent: string | undefined; readonly since: number } {
    const run = this.runs.get(sessionID)
    if (run !== undefined) run.retryingSince ??= now
    return { agent: run?.step?.agent, since: run?.retryingSince ?? now }
  }

  forget(sessionID: string): void {
    const run = this.runs.get(sessionID)
    this.runs.delete(sessionID)
    run?.over.openUnsafe()
  }

  observe(sessionID: string, event: Event): Turning | undefined {
    const run = this.runs.get(sessionID)
    switch (event.type) {
      case "session.status":
        if (event.properties.status.type === "idle") return this.idle(sessionID, run)
        if (run?.begun) return undefined
        this.open(sessionID).begun = true
        return { _tag: "Started" }
      case "message.updated": {
        const { info } = event.properties
        if (run === undefined || info.role !== "assistant") return undefined
        if (info.id !== run.step?.id) run.error = run.retryingSince = undefined
        // The host goes on changing the object that it publishes.
        run.step = { ...info, time: { ...info.time } }
        return undefined
      }
      case "session.error": {
        const { error } = event.properties
        if (!run || !error || JSON.stringify(error).includes(ANSWERED)) return undefined
        run.error = error
        return run.begun ? undefined : this.end(sessionID, { _tag: "Failed", error })
      }
      case "session.deleted":
        this.givenUp.delete(sessionID)
        this.forget(sessionID)
        return undefined
      default:
        return undefined
    }
  }

  private open(sessionID: string): Run {
    if (!this.runs.has(sessionID)) this.givenUp.delete(sessionID)
    const run = this.runs.get(sessionID) ?? { over: Latch.makeUnsafe(), begun: false }
    this.runs.set(sessionID, run)
    return run
  }

  private idle(sessionID: string, run: Run | undefined): Turning | undefined {
    const abort: Turning = { _tag: this.stops.has(sessionID) ? "Stopped" : "Interrupted" }
    // With nothing running, this is an abort that fell between two turns.
    if (!run?.begun) return abort
    const { step } = run
    // A prompt sent before the second idle would join the dying run, and never be answered.
    if (run.error && step && step.time.completed === undefined) return undefined
    const error = this.givenUp.get(sessionID) ?? step?.error ?? run.error
    if (error?.name === "MessageAbortedError") return this.end(sessionID, abort)
    if (error !== undefined) return this.end(sessionID, { _tag: "Failed", error })
    const wasGoingOn = step === undefined || step.finish === "tool-calls"
    return this.end(sessionID, wasGoingOn ? abort : { _tag: "Finished" })
  }

  private end(sessionID: string, turning: Turning): Turning {
    if (turning._tag === "Failed" || turning._tag === "Interrupted") this.cutShort.add(sessionID)
    this.forget(sessionID)
    return turning
  }
}

/** The host gives a step that was stopped an error too. */
export const isFailure = (error: HostFailure | undefined): error is HostFailure =>
  error !== undefined && error.name !== "MessageAbortedError"

export const toProviderFailure = (error: HostFailure, now: number): ProviderFailure => {
  const message =
    "message" in error.data ? String(error.data.message).replace(/\n\s+at .*/g, "") : error.name
  if (error.name !== "APIError") {
    // The host has no type for a connection that broke, or for an error in the middle of a stream.
    const kind = error.name === "UnknownError" ? "unknown" : "lasting"
    return readFailure({ kind, message }, now)
  }
  const { isRetryable, statusCode: status, responseHeaders, responseBody: body } = error.data
  const kind = isRetryable ? "outage" : "lasting"
  return readFailure({ kind, message, status, headers: responseHeaders, body }, now)
}
