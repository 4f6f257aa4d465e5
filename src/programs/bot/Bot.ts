import { Context, type Effect, Schema } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import type { Seat } from "../../domain/bot/Seat.ts"
import type { Connection, GitHubError } from "../../services/GitHub.ts"

/** Whether the forge is asked again, or its last answer will do. */
export type AsOf = "now" | "last"

/** A project's running bot: its config as it stood at the start, and its repository. */
export class Bot extends Context.Service<
  Bot,
  {
    readonly directory: string
    readonly seat: Seat
    readonly config: BotConfig
    readonly origin: string
    readonly forge: Connection
    readonly canWrite: (login: string, asOf: AsOf) => Effect.Effect<boolean, GitHubError>
    /** The checks of every round: the configured command, or none. */
    readonly checks: ReadonlyArray<string>
  }
>()("opencode-steward/Bot") {}

/** Trouble that the bot ran into by itself, rather than in one of its services. */
export class BotError extends Schema.TaggedError<BotError>()("BotError", {
  reason: Schema.Literals(["passing", "refused"]),
  message: Schema.String,
}) {}
