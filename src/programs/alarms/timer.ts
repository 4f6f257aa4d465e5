import { Clock, Effect, FiberMap } from "effect"
import {
  type Alarm,
  isProbing,
  PROBE_TIMEOUT,
  secondsBetween,
  type Wake,
  wakeHeadline,
} from "../../domain/alarm/Alarm.ts"
import {
  fired,
  isHeldByPause,
  mustWait,
  probed,
  probeStarted,
  skipped,
  withStatus,
} from "../../domain/alarm/rules.ts"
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
import { Workspace } from "../../services/Workspace.ts"
import { commit, currentGoal, react } from "../goal/ledger.ts"
import { logAlarm, logged } from "../logged.ts"
import { ALARM_LOOP } from "../loops.ts"
import { deliver } from "./courier.ts"
import { failAlarms } from "./sessions.ts"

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
