import { Clock, Effect } from "effect"
import { isOverBudget } from "../../domain/bot/BotState.ts"
import { followGoal, followsGoal } from "../../domain/bot/following.ts"
import { moveTo, post, proceedTo } from "../../domain/bot/moves.ts"
import { goalIDOf, hasWork, holdsSlot, type Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import type { Steps } from "../../services/WorkQueue.ts"
import { commit } from "../goal/ledger.ts"
import { logged } from "../logged.ts"
import { Bot } from "./Bot.ts"
import { dropLostRuns } from "./holding.ts"
import { advance, inTransaction, isOvertaken, updateTask } from "./records.ts"
import { updateRun } from "./runRecords.ts"

/** Lets tasks follow their goals, hands out free slots, and queues the steps that are due. */
export const sweep = Effect.fnUntraced(function* (offer: Steps["offer"]) {
  const { directory, seat, config } = yield* Bot
  const store = yield* Store
  const now = yield* Clock.currentTimeMillis
  const state = yield* store.bots.get(directory)
  const overBudget = state !== undefined && isOverBudget(state, config, now)

  if (store.fleet !== undefined) yield* dropLostRuns
  const tasks = yield* Effect.forEach(yield* store.tasks.underWay(seat), (task) =>
    Effect.map(logged(`task ${task.key}`)(keepUp(task, overBudget)), (kept) => kept ?? task),
  )
  let free = overBudget ? 0 : config.concurrency - tasks.filter(holdsSlot).length
  let nextWake = Infinity
  for (const found of tasks.toSorted((a, b) => a.updatedAt - b.updatedAt)) {
    const isAdmitted = found.phase === "queued" && free-- > 0
    const task = isAdmitted
      ? yield* advance(found, (row) => moveTo(row, row.next ?? "preparing"))
      : found
    const needsModel =
      task.outbox.length === 0 && (task.phase === "triage" || task.phase === "base")
    if (!hasWork(task) || (overBudget && needsModel)) continue
    if (task.wakeAt !== null && task.wakeAt > now) nextWake = Math.min(nextWake, task.wakeAt)
    else yield* offer({ taskID: task.id, revision: task.revision })
  }
  return nextWake
})

const keepUp = Effect.fnUntraced(function* (found: Task, overBudget: boolean) {
  const store = yield* Store
  const follow = Effect.gen(function* () {
    // The row is locked first, so that the goal is not read between a question's two writes.
    if (yield* isOvertaken(found)) return found
    const goal = yield* store.goals.get(goalIDOf(found))
    return goal === undefined ? found : yield* advance(found, (row) => followGoal(row, goal))
  })
  const task = followsGoal(found) ? yield* inTransaction(follow) : found
  if (!overBudget) {
    return task.toldOfBudget
      ? yield* updateTask(task, (row) => ({ ...row, toldOfBudget: false }))
      : task
  }
  if (task.phase === "working") yield* putAside(task)
  const waits = ["triage", "base", "queued", "working"].includes(task.phase)
  if (!waits || task.toldOfBudget) return task
  return yield* updateTask(task, (row) =>
    post({ ...row, toldOfBudget: true }, "status", Words.OVER_BUDGET),
  )
})

/** Pauses a task's goal and queues the task, which takes it up again once there is budget. */
const putAside = Effect.fnUntraced(function* (task: Task) {
  const sessions = yield* Sessions
  const change = yield* updateRun(task, {
    when: ({ epoch }) => epoch === task.epoch,
    task: (row) => proceedTo(row, "resuming"),
    goal: ({ id }) =>
      commit(id, { _tag: "Paused", reason: "budget-tokens", detail: Words.OVER_BUDGET }),
  })
  if (change?.after.status === "paused") yield* sessions.stop(change.after.sessionID)
})
