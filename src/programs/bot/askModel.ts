import { Effect, Result, type Schema } from "effect"
import { readAnswer } from "../../domain/bot/answers.ts"
import { parseModel } from "../../domain/model.ts"
import { byteLength, clipMiddle } from "../../domain/text.ts"
import { Agents } from "../../services/Agents.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Bot, BotError } from "./Bot.ts"
import { guidance, newTag } from "./material.ts"
import { chargeBot } from "./records.ts"

const TIMEOUT = "5 minutes"
const MATERIAL_LENGTH = 200_000
/** The host reports no usage for a request outside a session, so this one is estimated. */
const BYTES_PER_TOKEN = 3

export interface Inquiry<A> {
  readonly purpose: "triage" | "base" | "title"
  readonly byStranger?: boolean
  readonly answer: Schema.Codec<A>
  readonly material: (tag: string) => ReadonlyArray<string>
}

/** One request with no tools. A bad answer is a passing failure, like a lost connection. */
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

  const text = yield* agents.generate(parseModel(config.model), prompt).pipe(
    Effect.timeoutOrElse({
      duration: TIMEOUT,
      orElse: () => new BotError({ reason: "passing", message: `No answer within ${TIMEOUT}.` }),
    }),
  )
  const tokens = Math.ceil(byteLength(prompt + text) / BYTES_PER_TOKEN)
  yield* chargeBot(directory, { tokens, cachedTokens: 0, cost: 0 })
  return yield* Effect.fromResult(
    Result.mapError(
      readAnswer(inquiry.answer, text),
      (message) => new BotError({ reason: "passing", message }),
    ),
  )
})
