import { Effect, Schedule } from "effect"

export const PAUSE_AFTER_FAILURE = "5 seconds"

/** Repeats a take for good. The queue reports a claim that it could not give back as a defect. */
export const keepTaking = <E, R>(take: Effect.Effect<void, E, R>): Effect.Effect<never, never, R> =>
  take.pipe(
    Effect.catchDefect(Effect.fail),
    Effect.tapError((error) => Effect.logError("The work queue failed", error)),
    Effect.retry(Schedule.spaced(PAUSE_AFTER_FAILURE)),
    Effect.orDie,
    Effect.forever,
  )
