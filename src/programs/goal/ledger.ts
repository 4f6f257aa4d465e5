import { Array as Arr, Clock, Effect } from "effect"
import { isOpen } from "../../domain/alarm/Alarm.ts"
import { withStatus } from "../../domain/alarm/rules.ts"
import { stateLine, storedState, titleFor } from "../../domain/goal/describe.ts"
import {
  type Goal,
  type GoalID,
  isEnded,
  isRelayed,
  isRestorable,
  isRunning,
} from "../../domain/goal/Goal.ts"
import type { Fields, GoalChange, GoalEvent } from "../../domain/goal/GoalEvent.ts"
import { transition } from "../../domain/goal/transition.ts"
import { goalNotice, questionNotice } from "../../domain/notice.ts"
import { mayChangeNeeds, requestNeeds, stopNeeds } from "../../domain/question/needs.ts"
import { onReason } from "../../domain/reason.ts"
import { momentsOf } from "../../domain/report/timeline.ts"
import type { Spent } from "../../domain/session.ts"
import { hasStopped } from "../../domain/standing.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically, StoreError } from "../../services/store/Database.ts"
import { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { GoalStore, Journal, TitleStore } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { chargeBot } from "../bot/state.ts"
import { logAlarm, logged } from "../logged.ts"
import { ALARM_LOOP, answerLoop, goalLoop, jobLoop, localJobLoop } from "../loops.ts"
import { notifyAbout, openAbout, track } from "../questions/ledger.ts"
import { messageFor } from "./messages.ts"
import { discardIfDue } from "./sweep.ts"
import { markIfStopped } from "./work.ts"

/** An event, or a way to choose one from the row as it stands inside the transaction. */
export type Decision = GoalEvent | ((goal: Goal) => GoalEvent | undefined)

const changedState = ({ before, after }: GoalChange): boolean =>
  storedState(before) !== storedState(after)

/** Whether the change may let a held alarm fire. */
const freesAlarms = (change: GoalChange): boolean =>
  changedState(change) || (change.before.governsSession && !change.after.governsSession)

/** Pauses that find the worker stopped, so that no request of its own will halt its subagents. */
const BETWEEN_TURNS: ReadonlySet<Goal["reason"]> = new Set([
  "interrupted",
  "provider-error",
  "wait-expired",
])

/** Records an event, with what follows from it in the store. Nothing outside is touched. */
export const commit = (goalID: GoalID, decision: Decision) => atomically(write(goalID, [decision]))

/** Records what a model request cost, and in the same write the events that follow it. */
export const charge = Effect.fnUntraced(function* (
  goal: Goal,
  spent: Spent,
  following: ReadonlyArray<Decision> = [],
) {
  const journal = yield* Journal
  // While the plugin reloads, two instances hear the same event.
  const isNew = yield* journal.markSeen(goal.id, spent.key)
  if (isNew && goal.parent && isRelayed(goal)) yield* chargeBot(goal.parent.directory, spent.spend)
  return yield* write(goal.id, isNew ? [spent, ...following] : following)
}, atomically)

const write = Effect.fnUntraced(function* (goalID: GoalID, decisions: ReadonlyArray<Decision>) {
  const goalStore = yield* GoalStore
  const before = yield* goalStore.get(goalID)
  if (before === undefined) {
    return yield* new StoreError({ message: `The row of goal ${goalID} is unreadable.` })
  }
  const now = yield* Clock.currentTimeMillis
  const [after, moves] = Arr.mapAccum(decisions, before, (goal, decision) => {
    const event = typeof decision === "function" ? decision(goal) : decision
    const next = event ? transition(goal, event, now) : goal
    return [next, { event, change: { before: goal, after: next } }]
  })
  if (after !== before) yield* goalStore.update(before, after)
  for (const { event, change } of moves) {
    if (event && change.after !== change.before) yield* follow(change, event)
  }
  return { before, after } satisfies GoalChange
})

const follow = Effect.fnUntraced(function* (change: GoalChange, event: GoalEvent) {
  const { after: goal } = change
  const titleStore = yield* TitleStore
  const notifier = yield* Notifier
  for (const moment of momentsOf(change, event)) {
    yield* Journal.use((journal) => journal.addMoment(goal.id, moment))
  }
  yield* notifier.changed
  if (changedState(change) && goal.ordinal !== null) yield* titleStore.markStale(goal)
  if (mayChangeNeeds(change)) yield* trackNeeds(change, event)
  if (freesAlarms(change)) yield* tidyAfter(goal)
})

const trackNeeds = Effect.fnUntraced(function* (change: GoalChange, event: GoalEvent) {
  const { after: goal } = change
  const reviews = hasStopped(goal) ? yield* Journal.use((journal) => journal.reviews(goal.id)) : []
  yield* track(goal.id, (known) => [
    ...stopNeeds(goal, reviews.at(-1)),
    ...requestNeeds(change, event, known),
  ])
})

const tidyAfter = Effect.fnUntraced(function* (goal: Goal) {
  const journal = yield* Journal
  const wakeStore = yield* WakeStore
  const alarmStore = yield* AlarmStore
  if (isEnded(goal)) {
    // A goal that may be restored keeps its journal until its snapshots go.
    if (!isRestorable(goal)) yield* journal.trim(goal.id)
    yield* wakeStore.removeOfGoal(goal.id)
    for (const alarm of yield* alarmStore.open(goal.sessionID)) {
      if (alarm.goalID !== goal.id || !isOpen(alarm)) continue
      yield* alarmStore.update(alarm, withStatus(alarm, "cancelled"))
      yield* logAlarm(alarm, `cancelled: its goal is ${goal.status}`)
    }
  }
  // The timer holds again whichever of these the new state still has no room for.
  yield* alarmStore.release(goal.sessionID)
})

/** Acts on a recorded change: tells the person, then the worker. */
export const react = Effect.fnUntraced(function* (change: GoalChange) {
  const { before, after } = change
  const sessions = yield* Sessions
  if (isRunning(before) && BETWEEN_TURNS.has(after.reason)) yield* stopWork(after.sessionID)
  if (changedState(change)) yield* announce(change)
  else if (after.openRequests[0] !== before.openRequests[0]) yield* announceNextRequest(after)
  if (freesAlarms(change)) yield* Scheduler.use(({ poke }) => poke(ALARM_LOOP))
  if (after.turn.sequence === before.turn.sequence) return
  const message = yield* messageFor(after)
  // A message that does not get through is made up for by a nudge.
  if (message) yield* logged("Messaging the worker")(sessions.send(after.sessionID, message))
})

/** What was recorded stands even if this fails, since the next request is braked. */
export const stopWork = (sessionID: string) =>
  logged("Stopping the session")(Sessions.use(({ stop }) => stop(sessionID)))

const announce = Effect.fnUntraced(function* (change: GoalChange) {
  const { before, after } = change
  const sessions = yield* Sessions
  const scheduler = yield* Scheduler
  yield* Effect.annotateLogs(Effect.logInfo(stateLine(after)), {
    goal: after.id,
    session: after.sessionID,
  })
  const notice = goalNotice(after)
  if (notice !== undefined) yield* notifyAbout(after.id, notice)
  // An answer from before a restart may be waiting for this request.
  if (after.reason === "permission") yield* scheduler.poke(answerLoop(after.directory))
  yield* scheduler.poke(goalLoop(after.directory))
  const { parent } = after
  if (parent) yield* scheduler.poke((parent.isLocal ? localJobLoop : jobLoop)(parent.directory))
  yield* logged("Marking the goal's work")(markIfStopped(change))
  if (isEnded(after)) yield* logged("Removing snapshots")(discardIfDue(after.id))
  if (after.ordinal === null) return
  yield* logged("Setting the title")(retitle(after.sessionID))
  // A goal that starts well has announced itself already.
  if (before.status === "queued" && after.status === "active") return
  yield* sessions.showStatus(after.sessionID, stateLine(after))
})

const announceNextRequest = Effect.fnUntraced(function* (goal: Goal) {
  const open = yield* openAbout(goal.parent?.id ?? goal.id)
  const next = open.find(({ source, target }) => source === goal.id && target._tag === "Request")
  if (next !== undefined) yield* notifyAbout(next.about, questionNotice(next))
})

export const retitle = Effect.fnUntraced(function* (sessionID: string) {
  const sessions = yield* Sessions
  const scheduler = yield* Scheduler
  const goalStore = yield* GoalStore
  const titleStore = yield* TitleStore
  const update = Effect.gen(function* () {
    const goal = yield* goalStore.current(sessionID)
    if (goal === undefined) return
    yield* sessions.get(sessionID).pipe(
      Effect.flatMap(({ title }) => {
        const wanted = titleFor(goal, title)
        return wanted === title ? Effect.void : sessions.setTitle(sessionID, wanted)
      }),
      onReason("gone", undefined),
    )
    yield* titleStore.markShown(goal)
  })
  yield* scheduler.exclusively(`title ${sessionID}`, update)
})

/** Records an event, then acts on it. Gives the goal as it then stands. */
export const dispatch = Effect.fnUntraced(function* (goal: Goal, decision: Decision) {
  const now = yield* Clock.currentTimeMillis
  // Most events change nothing, and those should not queue for the database's write lock.
  if (typeof decision !== "function" && transition(goal, decision, now).revision === goal.revision)
    return goal
  const change = yield* commit(goal.id, decision)
  yield* react(change)
  return change.after
})

/** Takes the goal over if the process that drove it has died or unloaded the plugin. */
export const adoptIfOrphaned = Effect.fnUntraced(function* (goal: Goal) {
  const { owner, isAlive } = yield* Scheduler
  const { host, directory } = yield* Sessions
  // Only the goal's own project has the loop that would drive it.
  const isHere = goal.host === host && goal.directory === directory
  if (!isHere || isEnded(goal) || (yield* isAlive(goal.owner))) return goal
  return yield* dispatch(goal, (row) =>
    row.owner === goal.owner ? { _tag: "Adopted", owner, previousDied: true } : undefined,
  )
})

/** The goal that the session started last, with any restart already accounted for. */
export const currentGoal = Effect.fnUntraced(function* (sessionID: string) {
  const goalStore = yield* GoalStore
  const goal = yield* goalStore.current(sessionID)
  return goal && (yield* adoptIfOrphaned(goal))
})

/** Sends an event to the session's current goal, if it has one. */
export const tell = Effect.fnUntraced(function* (sessionID: string, event: GoalEvent) {
  const goal = yield* currentGoal(sessionID)
  return goal && (yield* dispatch(goal, event))
})

/** Pauses the goal if somebody has switched its checkout to another branch. */
export const followBranch = Effect.fnUntraced(function* (
  goal: Goal,
  moment: Fields<"BranchSeen">["moment"],
) {
  // Nobody else works in a parent's worktree.
  if (!isRunning(goal) || goal.baseline === null || goal.parent !== null) return goal
  const name = yield* Workspace.use(({ branch }) => branch(goal.directory))
  return name === null ? goal : yield* dispatch(goal, { _tag: "BranchSeen", name, moment })
})
