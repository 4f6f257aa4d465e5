import { Clock, Effect } from "effect"
import { IntentAnswer } from "../../domain/bot/answers.ts"
import { isOverBudget } from "../../domain/bot/BotState.ts"
import type { Unsorted } from "../../domain/bot/Conversation.ts"
import { taskStatus } from "../../domain/bot/status.ts"
import { type Task } from "../../domain/bot/Task.ts"
import { refusal } from "../../domain/Refusal.ts"
import { section } from "../../domain/review/evidence.ts"
import { clipMiddle } from "../../domain/text.ts"
import { willPass } from "../../services/Reviewer.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { askModel } from "./ask.ts"
import { Bot } from "./Bot.ts"
import { inform } from "./ledger.ts"

const TEXT_LENGTH = 8000

/**
 * Has a model tell what each waiting comment is meant to do. This is part of a scan, so that a
 * "stop" does not wait for the step that it is to stop. If it fails, they wait for the next scan.
 */
export const sortWords = Effect.fn("sortWords")(function* (found: Task) {
  const { config } = yield* Bot
  let task = found
  for (let [words] = task.unsorted; words !== undefined; [words] = task.unsorted) {
    yield* requireBudget(task)
    const answer = yield* intentOf(task, words)
    task = yield* inform(task, {
      _tag: "Sorted",
      id: words.id,
      answer,
      maxRounds: config.maxRounds,
    })
  }
  return task
})

const requireBudget = Effect.fnUntraced(function* (task: Task) {
  const { directory, config } = yield* Bot
  const state = yield* BotStore.use((bots) => bots.get(directory))
  if (state === undefined || !isOverBudget(state, config, yield* Clock.currentTimeMillis)) return
  yield* inform(task, { _tag: "SortDelayed" })
  return yield* refusal("Today's budget is spent, so comments that are no command wait.")
})

/** An outage is waited out. With any other failure the words count as work, so that none is lost. */
const intentOf = (task: Task, { from, text }: Unsorted) =>
  askModel({
    task,
    purpose: "intent",
    answer: IntentAnswer,
    timeout: "1 minute",
    material: (tag) => [
      section(
        tag,
        "task",
        `${task.request.byStranger ? "" : task.request.title}\n${taskStatus(task)}`,
      ),
      ...(task.question
        ? [section(tag, "your-question", clipMiddle(task.question.text, TEXT_LENGTH))]
        : []),
      section(tag, "comment", `${from}:\n${clipMiddle(text, TEXT_LENGTH)}`),
    ],
  }).pipe(
    Effect.catchIf(
      (error) => error._tag !== "ReviewerError" || !willPass(error),
      ({ message }) => Effect.as(Effect.logWarning(message), { intent: "work" } as const),
    ),
  )
