import { Result, Schema } from "effect"

/** A request that Steward turns down. The message is for whoever made it, person or model. */
export class Refusal extends Schema.TaggedError<Refusal>()("Refusal", {
  message: Schema.String,
}) {}

export const refusal = (message: string): Refusal => new Refusal({ message })

export const refuse = (message: string): Result.Result<never, Refusal> =>
  Result.fail(refusal(message))
