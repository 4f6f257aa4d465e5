// What becomes of a session's alarms as the session moves, is written to, or goes.
import { Effect } from "effect"
import { type Alarm } from "../../domain/alarm/Alarm.ts"
import { withStatus } from "../../domain/alarm/rules.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { atomically } from "../../services/store/Database.ts"
import { ALARM_LOOP } from "../loops.ts"
import { logAlarm } from "../logged.ts"

/** The person is back, so alarms that `maxWakes` held may fire again. */
export const resetWakes = Effect.fnUntraced(function* (sessionID: string) {
  const scheduler = yield* Scheduler
  const wakeStore = yield* WakeStore
  const alarmStore = yield* AlarmStore
  if ((yield* wakeStore.count(sessionID)) === 0) return
  yield* atomically(Effect.andThen(wakeStore.resetCount(sessionID), alarmStore.release(sessionID)))
  yield* scheduler.poke(ALARM_LOOP)
})

/** A session's alarms follow it to the process that runs it. */
export const adoptAlarms = Effect.fnUntraced(function* (sessionID: string) {
  const { owner, poke } = yield* Scheduler
  const alarmStore = yield* AlarmStore
  if ((yield* alarmStore.open(sessionID)).every((alarm) => alarm.owner === owner)) return
  yield* alarmStore.adoptSession(sessionID, owner)
  yield* poke(ALARM_LOOP)
})

/** Fails every open alarm of a session that is gone, so that none piles up. */
export const failAlarms = Effect.fnUntraced(function* (sessionID: string) {
  const alarmStore = yield* AlarmStore
  if ((yield* alarmStore.open(sessionID)).length === 0) return
  yield* atomically(
    Effect.flatMap(alarmStore.open(sessionID), (alarms) => Effect.forEach(alarms, markFailed)),
  )
})

export const markFailed = Effect.fnUntraced(function* (alarm: Alarm) {
  const alarmStore = yield* AlarmStore
  yield* alarmStore.update(alarm, withStatus(alarm, "failed"))
  yield* logAlarm(alarm, `failed: session ${alarm.sessionID} is gone`, "Warn")
})
