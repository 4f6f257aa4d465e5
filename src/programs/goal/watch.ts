import { Clock, Effect, FiberMap } from "effect"
import { awaitsAlarm } from "../../domain/alarm/rules.ts"
import {
  awaitsPerson,
  type Goal,
  isClaimDue,
  isRunning,
  isSuspended,
} from "../../domain/goal/Goal.ts"
import { nextTick } from "../../domain/goal/waitRules.ts"
import { SECOND } from "../../domain/time.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { AlarmStore } from "../../services/store/alarms.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore, TitleStore } from "../../services/store/goals.ts"
import { logged } from "../logged.ts"
import { goalLoop } from "../loops.ts"
import { adoptIfOrphaned, commit, currentGoal, dispatch, react, retitle } from "./ledger.ts"
import { messageFor } from "./messages.ts"
import { endTurn, explainStall, gated, judgePendingClaim } from "./turns.ts"

/** Time for a message on its way, an event not yet read, or the host's own resume after a restart. */
const GRACE = 2 * SECOND

/** The host's request keeps a session or a subagent busy, so with neither its answer was missed. */
const awaitsRequest = (goal: Goal): boolean => awaitsPerson(goal) && !isSuspended(goal)

/** Runs a project's deadlines, and picks up goals that a crash or a missed signal left standing. */
export const watchGoals = Effect.gen(function* () {
  const scheduler = yield* Scheduler
  const { host, directory } = yield* Sessions
  const titleStore = yield* TitleStore
  const goalStore = yield* GoalStore
  const attending = yield* FiberMap.make<string>()
  const judging = yield* FiberMap.make<string>()
  const retitling = yield* FiberMap.make<string>()

  const look = Effect.fnUntraced(function* (found: Goal) {
    const adopted = yield* adoptIfOrphaned(found)
    if (adopted.owner !== scheduler.owner) return Infinity
    const goal = yield* tick(adopted)
    if (goal.status === "active" || goal.status === "queued" || awaitsRequest(goal)) {
      const job = logged(`Goal ${goal.id}`)(attendIfLeft(goal.sessionID))
      yield* FiberMap.run(attending, goal.sessionID, job, { onlyIfMissing: true })
    }
    if (isClaimDue(goal)) {
      const { id, sessionID } = goal
      const job = logged(`Goal ${id}`)(gated(sessionID, judgePendingClaim(sessionID)))
      yield* FiberMap.run(judging, id, job, { onlyIfMissing: true })
    }
    return nextTick(goal)
  })

  /** A crash or a failed call must not leave "active" over a goal that waits for the person. */
  const retitleIfLeft = Effect.fnUntraced(function* (sessionID: string) {
    yield* Effect.sleep(GRACE)
    if ((yield* titleStore.stale(host, directory)).includes(sessionID)) yield* retitle(sessionID)
  }, logged("Setting the title"))

  const pass = Effect.gen(function* () {
    for (const sessionID of yield* titleStore.stale(host, directory)) {
      yield* FiberMap.run(retitling, sessionID, retitleIfLeft(sessionID), { onlyIfMissing: true })
    }
    const goals = yield* goalStore.open(host, directory)
    const times = yield* Effect.forEach(goals, (goal) =>
      look(goal).pipe(
        Effect.onError(() => explainStall(goal.sessionID)),
        logged(`Goal ${goal.id}`),
      ),
    )
    return Math.min(...times.map((time) => time ?? Infinity))
  })

  return yield* scheduler.loop(goalLoop(directory), pass)
})

const tick = Effect.fnUntraced(function* (found: Goal) {
  const sessions = yield* Sessions
  const goal = yield* dispatch(found, { _tag: "Ticked" })
  if (isRunning(found) && goal.status === "paused") yield* sessions.stop(goal.sessionID)
  if (goal.reason !== "alarm" || (yield* hasAlarmToAwait(goal))) return goal

  // Looked at again under the lock, since the alarm may have been firing just then.
  const change = yield* atomically(
    Effect.flatMap(hasAlarmToAwait(goal), (awaits) =>
      commit(goal.id, (row) =>
        awaits || row.revision !== goal.revision ? undefined : { _tag: "AlarmCancelled" },
      ),
    ),
  )
  yield* react(change)
  return change.after
})

const hasAlarmToAwait = Effect.fnUntraced(function* (goal: Goal) {
  const alarmStore = yield* AlarmStore
  return awaitsAlarm(goal, yield* alarmStore.open(goal.sessionID), yield* Clock.currentTimeMillis)
})

/** The grace counts from seeing the session idle: why it stopped may not have been read yet. */
const attendIfLeft = Effect.fnUntraced(function* (sessionID: string) {
  const sessions = yield* Sessions
  const goalStore = yield* GoalStore
  const seen = yield* goalStore.current(sessionID)
  if (yield* Effect.orElseSucceed(sessions.isBusy(sessionID), () => false)) return
  yield* Effect.sleep(GRACE)
  if ((yield* goalStore.current(sessionID))?.revision === seen?.revision) yield* attend(sessionID)
})

/** Does for an idle session whatever its idle hook did not. */
export const attend = (sessionID: string) =>
  gated(sessionID, catchUp(sessionID)).pipe(
    Effect.onError(() => explainStall(sessionID)),
    logged(`Attending to ${sessionID}`),
  )

const catchUp = Effect.fnUntraced(function* (sessionID: string) {
  const sessions = yield* Sessions
  const goal = yield* currentGoal(sessionID)
  if (goal === undefined) return
  if (!["active", "complete", "blocked"].includes(goal.status) && !awaitsRequest(goal)) return
  const busy = yield* sessions.get(sessionID).pipe(
    Effect.andThen(sessions.isBusy(sessionID)),
    Effect.catchIf(
      (error) => error.reason === "gone",
      () => Effect.as(clearAll(sessionID), true),
    ),
  )
  if (busy) return
  if (awaitsRequest(goal))
    return yield* endTurn(sessionID, yield* sessions.backgroundJobs(sessionID))
  if (goal.status !== "active") return yield* endTurn(sessionID, [])
  if ((yield* sessions.get(sessionID)).hasStagedUndo) {
    return yield* dispatch(goal, { _tag: "Paused", reason: "user", detail: "An undo is staged." })
  }
  if (goal.turn.stepped) return yield* endTurn(sessionID, yield* sessions.backgroundJobs(sessionID))

  const outcome = yield* resendIfLost(goal)
  if (outcome === "taken up") return
  const nudged = { _tag: "Nudged", messageLost: outcome === "still lost" } as const
  yield* dispatch(goal, (row) => (row.revision === goal.revision ? nudged : undefined))
})

/**
 * A start, a reply and an answer carry what no nudge would say. They go again under the same id, because one
 * that seems lost may be waiting in the host's inbox, and a nudge then brings it along.
 */
const resendIfLost = Effect.fnUntraced(function* (goal: Goal) {
  const sessions = yield* Sessions
  const { sessionID, turn } = goal
  const hasOwnWords = ["start", "reply", "answer"].includes(turn.messageKind)
  const message = hasOwnWords ? yield* messageFor(goal) : undefined
  if (message === undefined) return "needs a nudge"
  const isPresent = Effect.map(sessions.fateOf(sessionID, message.id), (fate) => fate.isPresent)
  if (yield* isPresent) return "needs a nudge"
  const send = Effect.as(sessions.send(sessionID, message), true)
  if (!(yield* logged("Messaging the worker")(send))) return "still lost"
  return (yield* sessions.isBusy(sessionID)) || (yield* isPresent) ? "taken up" : "needs a nudge"
})

/** Ends the goals of a session that no longer exists. */
export const clearAll = Effect.fnUntraced(function* (sessionID: string) {
  const goalStore = yield* GoalStore
  for (const goal of yield* goalStore.history(sessionID)) {
    yield* dispatch(goal, { _tag: "Cleared" })
  }
})
