import { Clock, Effect } from "effect"
import { type BotState, charged, newBotState } from "../../domain/bot/BotState.ts"
import type { Spend } from "../../domain/budget.ts"
import { isSameRow } from "../../domain/event.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { atomically } from "../../services/store/Database.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { jobLoop } from "../loops.ts"

export const updateBot = Effect.fnUntraced(function* (
  directory: string,
  change: (state: BotState, now: number) => BotState,
) {
  const botStore = yield* BotStore
  const { owner } = yield* Scheduler
  const stored = yield* botStore.get(directory)
  const before = stored ?? newBotState(directory, owner)
  if (stored === undefined) yield* botStore.insert(before)
  const changed = change(before, yield* Clock.currentTimeMillis)
  if (isSameRow(changed, before)) return before
  const after = { ...changed, revision: before.revision + 1 }
  yield* botStore.update(before, after)
  yield* Notifier.use((notifier) => notifier.botChanged(directory))
  return after
}, atomically)

/** Counts a model request against the bot's daily budget. */
export const chargeBot = (directory: string, spend: Spend) =>
  Effect.andThen(
    updateBot(directory, (state, now) => charged(state, spend, now)),
    Scheduler.use((scheduler) => scheduler.poke(jobLoop(directory))),
  )
