import { type Duration, Effect, type Schema } from "effect"
import { readAnswer } from "../../domain/bot/answers.ts"
import type { Task } from "../../domain/bot/Task.ts"
import type { Spend } from "../../domain/budget.ts"
import { parseModel } from "../../domain/model.ts"
import { clipMiddle } from "../../domain/text.ts"
import { Agents } from "../../services/Agents.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Bot, BotError } from "./Bot.ts"
import { inform } from "./ledger.ts"
import { guidance, newTag } from "./material.ts"
import { chargeBot } from "./state.ts"

const MATERIAL_LENGTH = 200_000

interface Inquiry {
  readonly task: Task
  readonly purpose: "triage" | "base" | "title" | "intent"
  readonly timeout?: Duration.Input & string
  /** Given if the material was wrapped before, as the answers to look-ups are. */
  readonly tag?: string
  readonly material: (tag: string) => ReadonlyArray<string>
}

/** One request with no tools. Gives the answer's text. */
export const askForText = Effect.fn("askModel")(function* (inquiry: Inquiry) {
  const { directory, config } = yield* Bot
  const agents = yield* Agents
  const { render } = yield* Prompts
  const { task, purpose, tag = newTag(), timeout = "5 minutes" } = inquiry
  const byStranger = purpose === "triage" && task.request.byStranger
  const material = clipMiddle(inquiry.material(tag).join("\n"), MATERIAL_LENGTH)
  const prompt = [
    yield* guidance(purpose, directory, config),
    render(byStranger ? "round/triage-stranger" : `round/${purpose}`, { tag, material }),
  ].join("\n\n")

  const spent: Array<Spend> = []
  const charge = Effect.suspend(() =>
    Effect.forEach(spent, (spend) =>
      Effect.andThen(chargeBot(directory, spend), inform(task, { _tag: "Spent", spend })),
    ),
  )
  return yield* agents
    .generate(parseModel(config.model), prompt, (spend) => spent.push(spend))
    .pipe(
      Effect.timeoutOrElse({
        duration: timeout,
        orElse: () =>
          new BotError({ reason: "no-answer", message: `No answer within ${timeout}.` }),
      }),
      Effect.onExit(() => charge),
    )
})

/** A bad answer uses up an attempt. */
export const decodeAnswer = <A>(
  schema: Schema.Decoder<A>,
  text: string,
): Effect.Effect<A, BotError> =>
  Effect.fromResult(readAnswer(schema, text)).pipe(
    Effect.mapError((message) => new BotError({ reason: "unusable-answer", message })),
  )

export const askModel = <A>(inquiry: Inquiry & { readonly answer: Schema.Decoder<A> }) =>
  Effect.flatMap(askForText(inquiry), (text) => decodeAnswer(inquiry.answer, text))
