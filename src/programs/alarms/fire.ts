import { Clock, Effect } from "effect"
import { type Alarm, secondsBetween, type Wake, wakeHeadline } from "../../domain/alarm/Alarm.ts"
import { fired, mustWait, skipped, withStatus } from "../../domain/alarm/rules.ts"
import { isRunning } from "../../domain/goal/Goal.ts"
import type { GoalChange } from "../../domain/goal/GoalEvent.ts"
import { messageID } from "../../domain/session.ts"
import { count, preview } from "../../domain/text.ts"
import { SECOND } from "../../domain/time.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { commit, currentGoal, react } from "../goal/ledger.ts"
import { logAlarm } from "../logged.ts"

const LATE_AFTER = 5 * SECOND
const OUTPUT_LENGTH = 2000

interface Firing {
  readonly change?: GoalChange | undefined
  readonly wake?: Wake
  readonly notice?: string
}

/** Turns a due alarm into a stored wake, or holds it until its session is ready for one. */
export const fire = Effect.fnUntraced(function* (due: Alarm) {
  const sessions = yield* Sessions
  const alarmStore = yield* AlarmStore
  // A goal that a dead process left active is settled first, or the alarm would wait on it.
  yield* currentGoal(due.sessionID)
  if (yield* repeatsWaitingWake(due)) {
    yield* alarmStore.update(due, skipped(due, yield* Clock.currentTimeMillis))
    return undefined
  }
  const { change, wake, notice }: Firing = yield* record(due)
  yield* Notifier.use(({ changed }) => changed)
  if (change !== undefined) yield* react(change)
  if (notice !== undefined) yield* sessions.showStatus(due.sessionID, notice)
  return wake
})

/** Whether an earlier slot's wake still waits for the session, and so stands for this one too. */
const repeatsWaitingWake = Effect.fnUntraced(function* ({ id, owner, trigger }: Alarm) {
  if (trigger.kind !== "cron") return false
  const sessions = yield* Sessions
  const wakeStore = yield* WakeStore
  const last = (yield* wakeStore.unanswered(owner)).findLast((wake) => wake.alarmID === id)
  if (last === undefined || last.startsGoalTurn) return false
  return yield* Effect.match(sessions.fateOf(last.sessionID, last.messageID), {
    onSuccess: ({ isPresent, isAnswered, failure }) =>
      !isPresent || (!isAnswered && failure !== undefined),
    onFailure: () => true,
  })
})

/** The alarm, its wake and the goal's new turn are one write: a crash leaves all or none. */
const record = Effect.fnUntraced(function* (due: Alarm) {
  const alarmStore = yield* AlarmStore
  const goalStore = yield* GoalStore
  const wakeStore = yield* WakeStore
  const { owner } = yield* Scheduler
  const alarm = yield* alarmStore.get(due.id)
  if (alarm?.revision !== due.revision) return {}
  const hold = alarmStore.update(alarm, withStatus(alarm, "held"))
  const goal = yield* goalStore.current(alarm.sessionID)
  if (mustWait(alarm, goal)) return yield* Effect.as(hold, {})

  if ((yield* wakeStore.count(alarm.sessionID)) >= alarm.maxWakes) {
    const open = yield* alarmStore.open(alarm.sessionID)
    yield* hold
    const detail = `Alarms are held after ${count(alarm.maxWakes, "wake")} with no message from you.`
    yield* logAlarm(alarm, "held: maxWakes reached", "Warn")
    if (goal !== undefined && isRunning(goal)) {
      return { change: yield* commit(goal.id, { _tag: "Paused", reason: "wait-expired", detail }) }
    }
    if (open.some((other) => other.status === "held")) return {}
    return { notice: `${detail} Write to release them, or use /alarms cancel <id>.` }
  }

  if (goal !== undefined) yield* commit(goal.id, { _tag: "Adopted", owner, previousDied: false })
  const change = goal && (yield* commit(goal.id, { _tag: "AlarmFired" }))
  // The goal had no budget for another turn. Its pause has the alarm looked at again.
  if (change !== undefined && isRunning(change.before) && !isRunning(change.after))
    return { change }

  const now = yield* Clock.currentTimeMillis
  const startsGoalTurn = change?.after.status === "active"
  yield* alarmStore.update(alarm, fired(alarm, change?.after, now))
  const wake = { ...(yield* wakeFor(alarm, now)), startsGoalTurn }
  yield* wakeStore.add(wake)
  yield* logAlarm(alarm, `fired, ${now - alarm.dueAt} ms after its time`)
  return { change, wake }
}, atomically)

const wakeFor = Effect.fnUntraced(function* (
  alarm: Alarm,
  now: number,
): Effect.fn.Return<Omit<Wake, "startsGoalTurn">, never, Prompts | Scheduler> {
  const { render } = yield* Prompts
  const { since } = yield* Scheduler
  const { trigger, note, sessionID, host, owner } = alarm
  const isLate = alarm.dueAt < since || now - alarm.dueAt > LATE_AFTER
  const paragraphs = [note ?? render("alarm/generic", {})]
  if (trigger.kind === "until" && trigger.outcome !== null) {
    const { succeeded, output } = trigger.outcome
    const values = { command: trigger.command, output: output.slice(-OUTPUT_LENGTH).toWellFormed() }
    paragraphs.push(render(succeeded ? "alarm/succeeded" : "alarm/ran-out", values))
  }
  if (isLate) paragraphs.push(render("alarm/late", { seconds: secondsBetween(alarm.dueAt, now) }))

  const headline = wakeHeadline(alarm, now)
  return {
    messageID: messageID(alarm.uuid, alarm.firings),
    alarmID: alarm.id,
    sessionID,
    host,
    owner,
    text: render("alarm/wake", { headline, body: paragraphs.join("\n\n") }),
    label: `${headline}${isLate ? ", late" : ""}${note === null ? "" : `: ${preview(note, 80)}`}`,
  }
})
