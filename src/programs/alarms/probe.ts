import { Clock, Effect } from "effect"
import { type Alarm, PROBE_TIMEOUT } from "../../domain/alarm/Alarm.ts"
import { isHeldByPause, probed, probeStarted, withStatus } from "../../domain/alarm/rules.ts"
import { SECOND } from "../../domain/time.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Database } from "../../services/store/Database.ts"
import { AlarmStore } from "../../services/store/alarms.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { ALARM_LOOP } from "../loops.ts"
import { failAlarms } from "./requests.ts"

/** Even the try at the deadline gets a fair chance. */
const SHORTEST_TRY = 5 * SECOND

/** Tries an `until` alarm's command once, and stores when to try again or that it is time to fire. */
export const probe = Effect.fnUntraced(function* (due: Alarm) {
  if (due.trigger.kind !== "until") return
  const { command, deadline } = due.trigger
  const scheduler = yield* Scheduler
  const sessions = yield* Sessions
  const alarmStore = yield* AlarmStore
  const database = yield* Database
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

  const started = yield* database.transaction(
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
  yield* database.transaction(revise((alarm, now) => probed(alarm, outcome, now)))
  yield* scheduler.poke(ALARM_LOOP)
})
