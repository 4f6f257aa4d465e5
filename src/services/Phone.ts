import { Context, type Effect, Schema, type Stream } from "effect"
import type { Access, PhoneMessage, PhoneReply } from "../domain/phone/Phone.ts"

export class PhoneError extends Schema.TaggedError<PhoneError>()("PhoneError", {
  /** `unusable` is about one message, which no second try would get through. */
  reason: Schema.Literals(["misconfigured", "unreachable", "denied", "unusable"]),
  /** It never holds the topic's name or the token. */
  message: Schema.String,
}) {}

/** A topic on an ntfy server. */
export interface Topic {
  readonly name: string
  readonly origin: string
  /** Tells one topic from another, and gives neither away. */
  readonly digest: string
  readonly hasToken: boolean
  /** The values in this process's environment that no message may hold. */
  readonly secrets: ReadonlyArray<string>
  /** Asks the server, and publishes nothing. */
  readonly accessOf: (who: "anyone" | "steward") => Effect.Effect<Access, PhoneError>
  readonly publish: (message: PhoneMessage) => Effect.Effect<void, PhoneError>
  /** Those that the server has kept from that second on, and then new ones until the line drops. */
  readonly replies: (since: number) => Stream.Stream<PhoneReply, PhoneError>
}

/** Loads the topic's code. Undefined unless the environment names one. */
export const Phone = Context.Reference<Effect.Effect<Topic, PhoneError> | undefined>(
  "opencode-steward/Phone",
  { defaultValue: () => undefined },
)
