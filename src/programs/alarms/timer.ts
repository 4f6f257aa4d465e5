import { Clock, Effect, FiberMap } from "effect"
import { type Alarm, isProbing, PROBE_TIMEOUT } from "../../domain/alarm/Alarm.ts"
import { isHeldByPause, probed, probeStarted, withStatus } from "../../domain/alarm/rules.ts"
import { SECOND } from "../../domain/time.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { logged } from "../logged.ts"
import { ALARM_LOOP } from "../loops.ts"
import { deliver } from "./courier.ts"
import { fire } from "./fire.ts"
import { failAlarms } from "./requests.ts"

/** Even the try at the deadline gets a fair chance. */
const SHORTEST_TRY = 5 * SECOND

/** Tries an `until` alarm's command once, and stores when to try again or that it is time to fire. */
const probe = Effect.fnUntraced(function* (due: Alarm) {
  if (due.trigger.kind !== "until") return
  const { command, deadline } = due.trigger
  const scheduler = yield* Scheduler
  const sessions = yield* Sessions
  const alarmStore = yield* AlarmStore
  const goalStore = yield* GoalStore
  const workspace = yield* Workspace

  /** Changes the alarm unless it was cancelled or taken over meanwhile. */
  const revise = (change: (alarm: Alarm, now: number) => Alarm) =>
    Effect.gen(function* () {
      const alarm = yield* alarmStore.get(due.id)
      if (alarm?.status !== "pending" || alarm.owner !== scheduler.owner) return undefined
      const changed = change(alarm, yield* Clock.currentTimeMillis)
      yield* alarmStore.update(alarm, changed)
      return changed
    })

  const started = yield* atomically(
    Effect.flatMap(goalStore.current(due.sessionID), (goal) =>
      revise((alarm, now) =>
        isHeldByPause(alarm, goal) ? withStatus(alarm, "held") : probeStarted(alarm, now),
      ),
    ),
  )
  if (started?.status !== "pending") return
  const isGone = yield* Effect.match(sessions.get(due.sessionID), {
    onSuccess: () => false,
    onFailure: (error) => error.reason === "gone",
  })
  if (isGone) return yield* failAlarms(due.sessionID)

  const left = deadline - (yield* Clock.currentTimeMillis)
  const timeout = Math.min(PROBE_TIMEOUT, Math.max(left, SHORTEST_TRY))
  const { exitCode, output } = yield* workspace.run(due.directory, command, timeout, due.sessionID)
  const outcome = { succeeded: exitCode === 0, output }
  yield* atomically(revise((alarm, now) => probed(alarm, outcome, now)))
  yield* scheduler.poke(ALARM_LOOP)
})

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
