import { Clock, Effect, Schedule } from "effect"
import type { Wake } from "../../domain/alarm/Alarm.ts"
import { isHeldByPause, withStatus } from "../../domain/alarm/rules.ts"
import { LONGEST_OUTAGE, outageBackoff } from "../../domain/goal/waitRules.ts"
import { LONGEST_STATED_WAIT } from "../../domain/providerFailure.ts"
import type { ProviderFailure } from "../../domain/session.ts"
import { iso, preview } from "../../domain/text.ts"
import { MINUTE, SECOND } from "../../domain/time.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { clearAll } from "../goal/watch.ts"
import { logAlarm } from "../logged.ts"
import { failAlarms, markFailed } from "./sessions.ts"

const RETRY = Schedule.min([Schedule.exponential(SECOND), Schedule.spaced(5 * MINUTE)])
const LOOK_AGAIN = 5 * SECOND

/** Sees a wake through to a model's answer. Every step is safe to repeat after a crash. */
export const deliver = Effect.fnUntraced(function* (wake: Wake, isFresh: boolean) {
  const wakeStore = yield* WakeStore
  let maybeSent = !isFresh
  const attempt = Effect.suspend(() =>
    Effect.andThen(handOver(wake, maybeSent), seeAnswered(wake, maybeSent)),
  )
  yield* attempt.pipe(
    Effect.catchIf(
      (error) => error._tag === "SessionError" && error.reason === "gone",
      () => abandon(wake),
    ),
    Effect.tapError(({ message }) => {
      maybeSent = true
      return logAlarm({ ...wake, id: wake.alarmID }, `will be retried: ${message}`, "Warn")
    }),
    Effect.retry(RETRY),
  )
  yield* wakeStore.remove(wake.messageID)
})

const handOver = Effect.fnUntraced(function* (wake: Wake, maybeSent: boolean) {
  const sessions = yield* Sessions
  const scheduler = yield* Scheduler
  const { sessionID, messageID: id, text, label } = wake
  const isDue = maybeSent
    ? Effect.map(sessions.fateOf(sessionID, id), ({ isPresent }) => !isPresent)
    : Effect.succeed(true)
  const send = sessions
    .send(sessionID, { id, text, label })
    .pipe(Effect.when(awaitClearance(wake)), Effect.when(isDue))
  // Two wakes for a session that is busy each get a turn of their own, in order.
  yield* wake.startsGoalTurn ? send : scheduler.exclusively(`wakes ${sessionID}`, send)
})

/** Gives false if the wake's goal ends first, which drops the wake. */
const awaitClearance = Effect.fnUntraced(function* (wake: Wake) {
  const sessions = yield* Sessions
  const wakeStore = yield* WakeStore
  for (let looks = 0; ; looks++) {
    if (!wake.startsGoalTurn) yield* sessions.awaitIdle(wake.sessionID)
    const obstacle = yield* obstacleTo(wake)
    if (!(yield* wakeStore.has(wake.messageID))) return false
    if (obstacle === undefined) return true
    if (looks === 0) yield* report(wake, `waits: ${obstacle}`)
    yield* Effect.sleep(LOOK_AGAIN)
  }
})

const obstacleTo = Effect.fnUntraced(function* ({ sessionID, alarmID }: Wake) {
  const sessions = yield* Sessions
  const alarmStore = yield* AlarmStore
  const goalStore = yield* GoalStore
  const { hasStagedUndo } = yield* sessions.get(sessionID)
  if (hasStagedUndo) return "an undo is staged. Redo it, or write a message."
  const alarm = yield* alarmStore.get(alarmID)
  return alarm && isHeldByPause(alarm, yield* goalStore.current(sessionID))
    ? "the goal is paused."
    : undefined
})

/** Reminds the model once, or for as long as an outage may last. */
const seeAnswered = Effect.fnUntraced(function* (wake: Wake, maybeSent: boolean) {
  const wakeStore = yield* WakeStore
  let waited = 0

  for (let reminders = 0; ; reminders++) {
    const { isAnswered, failure } = yield* fateWhenIdle(wake)
    if (isAnswered || !(yield* wakeStore.has(wake.messageID))) return
    if (failure === undefined) {
      // Either a process died before the model answered, or somebody stopped the turn.
      if (!maybeSent || reminders > 0) return
    } else if (wake.startsGoalTurn) {
      // The goal has its own way with errors.
      return
    } else if (failure.passing && waited < patienceWith(failure)) {
      waited += yield* waitOut(wake, failure, reminders)
    } else if (reminders > 0) return yield* giveUp(wake, failure.message)
    yield* remind(wake)
  }
})

const patienceWith = ({ resetsAt }: ProviderFailure): number =>
  resetsAt === undefined ? LONGEST_OUTAGE : LONGEST_STATED_WAIT

/** Waits for the stated reset, or backs off. Gives how long that took. */
const waitOut = Effect.fnUntraced(function* (
  wake: Wake,
  { message, resetsAt }: ProviderFailure,
  retries: number,
) {
  const start = yield* Clock.currentTimeMillis
  const isAhead = resetsAt !== undefined && resetsAt > start
  // A provider that keeps naming the next second must not be asked in a tight loop.
  const shortest = Math.min(SECOND * 2 ** retries, outageBackoff(retries))
  const wait = isAhead
    ? Math.min(Math.max(resetsAt - start, shortest), LONGEST_STATED_WAIT)
    : outageBackoff(retries)
  yield* report(wake, `will be retried${isAhead ? ` at ${iso(start + wait)}` : ""}: ${message}`)
  // A timer stands still while the machine sleeps, and the reset is a time of day.
  for (let left = wait; left > 0; left = start + wait - (yield* Clock.currentTimeMillis)) {
    yield* Effect.sleep(Math.min(left, 5 * MINUTE))
  }
  return wait
})

/** The wake's own id again would start no turn. */
const remind = Effect.fnUntraced(function* (wake: Wake) {
  const { render } = yield* Prompts
  const sessions = yield* Sessions
  const scheduler = yield* Scheduler
  if (!(yield* awaitClearance(wake))) return
  const send = sessions.send(wake.sessionID, {
    id: `${wake.messageID}_${yield* Clock.currentTimeMillis}`,
    text: render("alarm/nudge", { id: wake.alarmID }),
    label: `Taking up alarm ${wake.alarmID} again`,
  })
  // Any turn in the meantime, such as another wake's or a resumed goal's, has read this wake too.
  const isUnread = Effect.map(fateWhenIdle(wake), ({ isAnswered }) => !isAnswered)
  yield* scheduler.exclusively(`wakes ${wake.sessionID}`, Effect.when(send, isUnread))
})

const fateWhenIdle = ({ sessionID, messageID }: Wake) =>
  Sessions.use(({ awaitIdle, fateOf }) =>
    Effect.andThen(awaitIdle(sessionID), fateOf(sessionID, messageID)),
  )

const report = Effect.fnUntraced(function* ({ alarmID, sessionID }: Wake, news: string) {
  const sessions = yield* Sessions
  yield* logAlarm({ id: alarmID, sessionID }, news, "Warn")
  yield* sessions.showStatus(sessionID, `Alarm ${alarmID} ${preview(news, 500)}`)
})

/** A recurring alarm goes on, since only this slot has failed. */
const giveUp = Effect.fnUntraced(function* (wake: Wake, cause: string) {
  const alarmStore = yield* AlarmStore
  const alarm = yield* alarmStore.get(wake.alarmID)
  if (alarm?.status === "fired") yield* alarmStore.update(alarm, withStatus(alarm, "failed"))
  yield* report(wake, `failed: ${cause}`)
})

const abandon = Effect.fnUntraced(function* ({ alarmID, sessionID }: Wake) {
  const alarmStore = yield* AlarmStore
  const alarm = yield* alarmStore.get(alarmID)
  if (alarm?.status === "fired") yield* markFailed(alarm)
  yield* failAlarms(sessionID)
  yield* clearAll(sessionID)
})
