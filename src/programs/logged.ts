import { Cause, Effect } from "effect"

/** Logs a failure in place of passing it on, so that one bad row or session stops nothing else. */
export const logged =
  (what: string) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A | undefined, never, R> =>
    Effect.catchCause(effect, (cause) =>
      Cause.hasInterruptsOnly(cause)
        ? Effect.interrupt
        : Effect.as(Effect.logError(`${what} failed`, cause), undefined),
    )
