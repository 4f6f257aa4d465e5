import { Effect, Schedule } from "effect"

/** The names of the Scheduler's loops, for those who run them and those who poke them. */
export const ALARM_LOOP = "alarms"
export const PHONE_LOOP = "phone"

export const goalLoop = (directory: string): string => `goals in ${directory}`

export const answerLoop = (directory: string): string => `answers in ${directory}`

export const botLoop = (directory: string): string => `bot in ${directory}`
export const scanLoop = (directory: string): string => `scans in ${directory}`
/** Run by the bot, whose tasks own jobs. */
export const jobLoop = (directory: string): string => `jobs in ${directory}`
export const localJobLoop = (directory: string): string => `local jobs in ${directory}`

export const PAUSE_AFTER_FAILURE = "5 seconds"

/** Repeats a take from the work queue for good. It reports a claim that it could not give back as a defect. */
export const keepTaking = <E, R>(take: Effect.Effect<void, E, R>): Effect.Effect<never, never, R> =>
  take.pipe(
    Effect.catchDefect(Effect.fail),
    Effect.tapError((error) => Effect.logError("The work queue failed", error)),
    Effect.retry(Schedule.spaced(PAUSE_AFTER_FAILURE)),
    Effect.orDie,
    Effect.forever,
  )
