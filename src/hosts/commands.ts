import { Cause, Effect } from "effect"
import { parseAlarmsCommand } from "../domain/alarm/request.ts"
import { parseBotCommand } from "../domain/bot/command.ts"
import { parseGoalCommand } from "../domain/goal/command.ts"
import { type Refusal, refusal } from "../domain/Refusal.ts"
import type { Attachment } from "../domain/session.ts"
import { printable } from "../domain/text.ts"
import { runAlarmsCommand } from "../programs/alarms/requests.ts"
import { runBotCommand } from "../programs/bot/commands.ts"
import { runGoalCommand } from "../programs/goal/commands.ts"
import type { Services } from "./runtime.ts"

export interface Command {
  readonly name: string
  readonly description: string
  /** Gives the answer, for a command that only asks. */
  readonly run: (
    sessionID: string,
    text: string,
    files: ReadonlyArray<Attachment>,
  ) => Effect.Effect<string | undefined, { readonly message: string }, Services>
}

export const COMMANDS: ReadonlyArray<Command> = [
  {
    name: "goal",
    description: "Work on an objective until a reviewer approves (/goal help)",
    run: (sessionID, text, files) =>
      Effect.flatMap(Effect.fromResult(parseGoalCommand(text)), (command) =>
        runGoalCommand(sessionID, command, files),
      ),
  },
  {
    name: "alarms",
    description: "List this session's alarms, or cancel <id>",
    run: (sessionID, text) =>
      Effect.flatMap(Effect.fromResult(parseAlarmsCommand(text)), (command) =>
        runAlarmsCommand(sessionID, command),
      ),
  },
  {
    name: "bot",
    description: "Show the issue bot's tasks, or scan, pause or resume",
    run: (_, text) => Effect.flatMap(Effect.fromResult(parseBotCommand(text)), runBotCommand),
  },
]

/** A defect reaches the person as nonsense, so every cause becomes an ordinary error. */
export const explained = <A, R>(
  effect: Effect.Effect<A, { readonly message: string }, R>,
): Effect.Effect<A, Refusal, R> =>
  effect.pipe(
    Effect.tapDefect((defect) => Effect.logError("Unexpected failure", Cause.die(defect))),
    Effect.catchDefect((defect) => Effect.fail(refusal(`Steward failed: ${String(defect)}`))),
    Effect.mapError(({ message }) => refusal(printable(message))),
  )
