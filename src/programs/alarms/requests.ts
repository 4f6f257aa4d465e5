import { randomUUID } from "node:crypto"
import { Clock, Effect } from "effect"
import { type Alarm, describeAlarm, describeAlarms, isOpen } from "../../domain/alarm/Alarm.ts"
import type { AlarmsCommand } from "../../domain/alarm/request.ts"
import { type AlarmRequest, MAX_PENDING, planAlarm } from "../../domain/alarm/request.ts"
import { withStatus } from "../../domain/alarm/rules.ts"
import { isLive } from "../../domain/goal/Goal.ts"
import { refusal } from "../../domain/Refusal.ts"
import { simpleCommands } from "../../domain/shellWords.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Settings } from "../../services/Settings.ts"
import { AlarmStore } from "../../services/store/alarms.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { requireRoot } from "../goal/start.ts"
import { ALARM_LOOP, goalLoop } from "../loops.ts"
import { logAlarm } from "../logged.ts"

export const setAlarm = Effect.fn("setAlarm")(function* (sessionID: string, request: AlarmRequest) {
  const sessions = yield* Sessions
  const scheduler = yield* Scheduler
  const goalStore = yield* GoalStore
  const alarmStore = yield* AlarmStore
  const { maxWakes } = yield* Settings
  yield* requireRoot(sessionID)

  const plan = Effect.gen(function* () {
    const current = yield* goalStore.current(sessionID)
    const goal = current && isLive(current) ? current : undefined
    const now = yield* Clock.currentTimeMillis
    const planned = yield* Effect.fromResult(planAlarm(request, goal !== undefined, now))
    if ((yield* alarmStore.open(sessionID)).length >= MAX_PENDING) {
      return yield* refusal(`This session already has ${MAX_PENDING} pending alarms. Cancel one.`)
    }
    return {
      ...planned,
      createdAt: now,
      goalID: goal?.id ?? null,
      goalTurn: goal?.usage.turns ?? null,
    }
  })

  if (request.until !== undefined) {
    // A bad request is refused before the person is asked, and time counts from their answer.
    yield* plan
    yield* sessions.permitShell(sessionID, simpleCommands(request.until))
  }
  const alarm = yield* atomically(
    Effect.flatMap(plan, (planned) =>
      alarmStore.insert({
        ...planned,
        uuid: randomUUID(),
        revision: 0,
        sessionID,
        directory: sessions.directory,
        host: sessions.host,
        owner: scheduler.owner,
        status: "pending",
        note: request.note?.trim() ? request.note : null,
        firings: 0,
        maxWakes,
      }),
    ),
  )
  const summary = describeAlarm({ ...alarm, note: null })
  yield* logAlarm(alarm, `set: ${summary}`)
  yield* scheduler.poke(ALARM_LOOP)
  yield* Notifier.use(({ changed }) => changed)
  return `Alarm set: ${summary}. End your turn to wait for it.`
})

export const listAlarms = (sessionID: string) =>
  AlarmStore.use((alarms) => Effect.map(alarms.open(sessionID), describeAlarms))

const ENDINGS: Readonly<Partial<Record<Alarm["status"], string>>> = {
  fired: "has already fired",
  cancelled: "was already cancelled",
  failed: "could not be delivered",
}

const markCancelled = Effect.fnUntraced(function* (sessionID: string, id: number) {
  const alarmStore = yield* AlarmStore
  const alarm = yield* alarmStore.get(id)
  if (alarm === undefined) return yield* refusal(`There is no alarm ${id}.`)
  if (alarm.sessionID !== sessionID) return yield* refusal(`Alarm ${id} is not this session's.`)
  if (!isOpen(alarm)) return yield* refusal(`Alarm ${id} ${ENDINGS[alarm.status]}.`)
  yield* alarmStore.update(alarm, withStatus(alarm, "cancelled"))
  return alarm
}, atomically)

export const cancelAlarm = Effect.fn("cancelAlarm")(function* (sessionID: string, id: number) {
  const scheduler = yield* Scheduler
  const { directory } = yield* markCancelled(sessionID, id)
  yield* logAlarm({ id, sessionID }, "cancelled")
  yield* scheduler.poke(goalLoop(directory))
  yield* Notifier.use(({ changed }) => changed)
  return `Alarm ${id} is cancelled.`
})

/** Carries out `/alarms`. Gives the answer, for a command that only asks. */
export const runAlarmsCommand = Effect.fnUntraced(function* (
  sessionID: string,
  command: AlarmsCommand,
) {
  if (command._tag === "list") return yield* listAlarms(sessionID)
  const sessions = yield* Sessions
  yield* sessions.showStatus(sessionID, yield* cancelAlarm(sessionID, command.id))
  return undefined
})
