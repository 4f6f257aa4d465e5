import { Clock, Effect, Schedule } from "effect"
import type { Wake } from "../../domain/alarm/Alarm.ts"
import { MINUTE, SECOND } from "../../domain/time.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { clearAll } from "../goal/watch.ts"
import { failAlarms, markFailed } from "./requests.ts"

const RETRY = Schedule.min([Schedule.exponential(SECOND), Schedule.spaced(5 * MINUTE)])

/** Sees a wake through to a model's answer. Every step is safe to repeat after a crash. */
export const deliver = Effect.fnUntraced(function* (wake: Wake, isFresh: boolean) {
  const store = yield* Store
  let maybeSent = !isFresh
  const attempt = Effect.suspend(() => handOver(wake, maybeSent))
  yield* attempt.pipe(
    Effect.catchIf(
      (error) => error.reason === "gone",
      () => abandon(wake),
    ),
    Effect.tapError(({ message }) => {
      maybeSent = true
      return Effect.logWarning(`alarm ${wake.alarmID} will be retried: ${message}`)
    }),
    Effect.retry(RETRY),
  )
  yield* store.wakes.remove(wake.messageID)
})

const handOver = Effect.fnUntraced(function* (wake: Wake, maybeSent: boolean) {
  const sessions = yield* Sessions
  const scheduler = yield* Scheduler
  const { render } = yield* Prompts
  const { sessionID, messageID: id, text, label } = wake

  const send = Effect.gen(function* () {
    if (!wake.startsGoalTurn) yield* sessions.awaitIdle(sessionID)
    if (!maybeSent || (yield* sessions.fateOf(sessionID, id)) === "absent")
      yield* sessions.send(sessionID, { id, text, label })
  })
  // Two wakes for a session that is busy each get a turn of their own, in order.
  yield* wake.startsGoalTurn ? send : scheduler.exclusively(`wakes ${sessionID}`, send)
  yield* sessions.awaitIdle(sessionID)
  if (!maybeSent || (yield* sessions.hasAnswered(sessionID, id))) return

  // The process died before the model answered, and the same id again would start no turn.
  yield* sessions.send(sessionID, {
    id: `${id}_${yield* Clock.currentTimeMillis}`,
    text: render("alarm/nudge", { id: wake.alarmID }),
    label: `Taking up alarm ${wake.alarmID} again`,
  })
  yield* sessions.awaitIdle(sessionID)
})

const abandon = Effect.fnUntraced(function* ({ alarmID, sessionID }: Wake) {
  const store = yield* Store
  const alarm = yield* store.alarms.get(alarmID)
  if (alarm?.status === "fired") yield* markFailed(alarm)
  yield* failAlarms(sessionID)
  yield* clearAll(sessionID)
})
