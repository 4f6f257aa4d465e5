import { Clock, Effect, FiberMap } from "effect"
import { isProbing } from "../../domain/alarm/Alarm.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { logged } from "../logged.ts"
import { ALARM_LOOP } from "../loops.ts"
import { deliver } from "./courier.ts"
import { fire } from "./fire.ts"
import { probe } from "./probe.ts"

/** The process's one timer, for the alarms of every project. */
export const runAlarms = Effect.gen(function* () {
  const scheduler = yield* Scheduler
  const { host } = yield* Sessions
  const alarmStore = yield* AlarmStore
  const wakeStore = yield* WakeStore
  const { owner } = scheduler
  const probes = yield* FiberMap.make<number>()
  const couriers = yield* FiberMap.make<string>()
  const once = { onlyIfMissing: true }

  const adoptOrphans = Effect.gen(function* () {
    for (const other of yield* alarmStore.owners(host)) {
      if (!(yield* scheduler.isAlive(other))) yield* alarmStore.adopt(host, other, owner)
    }
  })

  const pass = Effect.gen(function* () {
    yield* adoptOrphans
    for (const wake of yield* wakeStore.unanswered(owner)) {
      yield* FiberMap.run(couriers, wake.messageID, logged("A wake")(deliver(wake, false)), once)
    }

    const now = yield* Clock.currentTimeMillis
    for (const alarm of yield* alarmStore.due(owner, now)) {
      const guarded = logged(`alarm ${alarm.id}`)
      if (isProbing(alarm)) {
        yield* FiberMap.run(probes, alarm.id, guarded(probe(alarm)), once)
        continue
      }
      const wake = yield* guarded(fire(alarm))
      if (wake) yield* FiberMap.run(couriers, wake.messageID, guarded(deliver(wake, true)), once)
    }
    return yield* alarmStore.nextDueAt(owner, now)
  })

  return yield* scheduler.loop(ALARM_LOOP, pass)
})
