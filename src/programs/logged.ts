import { Cause, Effect } from "effect"
import type { Alarm } from "../domain/alarm/Alarm.ts"

/** Logs a failure in place of passing it on, so that one bad row or session stops nothing else. */
export const logged =
  (what: string) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A | undefined, never, R> =>
    Effect.catchCause(effect, (cause) =>
      Cause.hasInterruptsOnly(cause)
        ? Effect.interrupt
        : Effect.as(Effect.logError(`${what} failed`, cause), undefined),
    )

/** The number stays in the sentence, since it is the name by which people and models know an alarm. */
export const logAlarm = (
  { id, sessionID }: Pick<Alarm, "id" | "sessionID">,
  news: string,
  level: "Info" | "Warn" = "Info",
): Effect.Effect<void> =>
  Effect.annotateLogs(Effect.logWithLevel(level)(`alarm ${id} ${news}`), { session: sessionID })
