import { Effect, Result, Schema } from "effect"
import { readAnswer } from "../../domain/bot/answers.ts"
import type { Spend } from "../../domain/budget.ts"
import { parseModel } from "../../domain/model.ts"
import { clipMiddle } from "../../domain/text.ts"
import { Agents } from "../../services/Agents.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Bot, BotError } from "./Bot.ts"
import { guidance, newTag } from "./material.ts"
import { chargeBot } from "./records.ts"

const TIMEOUT = "5 minutes"
const MATERIAL_LENGTH = 200_000

/** The model answered, but not in the form that it was asked for. */
export class UnusableAnswer extends Schema.TaggedError<UnusableAnswer>()("UnusableAnswer", {
  reason: Schema.Literal("unreadable"),
  message: Schema.String,
}) {}

export interface Inquiry<A> {
  readonly purpose: "triage" | "base" | "title"
  readonly byStranger?: boolean
  readonly answer: Schema.Codec<A>
  readonly material: (tag: string) => ReadonlyArray<string>
}

/** One request with no tools. A bad answer uses up an attempt, like a lost connection. */
export const askModel = Effect.fn("askModel")(function* <A>(inquiry: Inquiry<A>) {
  const { directory, config } = yield* Bot
  const agents = yield* Agents
  const { render } = yield* Prompts
  const { purpose, byStranger } = inquiry
  const tag = newTag()
  const material = clipMiddle(inquiry.material(tag).join("\n"), MATERIAL_LENGTH)
  const prompt = [
    yield* guidance(purpose, directory, config),
    render(byStranger ? "round/triage-stranger" : `round/${purpose}`, { tag, material }),
  ].join("\n\n")

  const spent: Array<Spend> = []
  const charge = Effect.suspend(() => Effect.forEach(spent, (spend) => chargeBot(directory, spend)))
  const text = yield* agents
    .generate(parseModel(config.model), prompt, (spend) => spent.push(spend))
    .pipe(
      Effect.timeoutOrElse({
        duration: TIMEOUT,
        orElse: () => new BotError({ reason: "passing", message: `No answer within ${TIMEOUT}.` }),
      }),
      Effect.onExit(() => charge),
    )
  return yield* Effect.fromResult(
    Result.mapError(
      readAnswer(inquiry.answer, text),
      (message) => new UnusableAnswer({ reason: "unreadable", message }),
    ),
  )
})
