import { Context, Schema } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import type { Connection } from "../../services/GitHub.ts"

/** A project's running bot: its config as it stood at the start, and its repository. */
export class Bot extends Context.Service<
  Bot,
  {
    readonly directory: string
    readonly config: BotConfig
    readonly forge: Connection
    readonly repositoryID: number
    /** Remembered for a few minutes, so that an idle scan does not ask again. */
    readonly canWrite: Connection["canWrite"]
    /** The checks of every round: the configured command, or none. */
    readonly checks: ReadonlyArray<string>
  }
>()("opencode-steward/Bot") {}

/** Trouble that the bot ran into by itself, rather than in one of its services. */
export class BotError extends Schema.TaggedError<BotError>()("BotError", {
  reason: Schema.Literals(["passing", "refused"]),
  message: Schema.String,
}) {}
