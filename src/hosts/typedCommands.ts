import { Effect } from "effect"
import type { Attachment, Message } from "../domain/session.ts"
import { preview } from "../domain/text.ts"
import { Sessions } from "../services/Sessions.ts"
import { type Command, COMMANDS, explained } from "./commands.ts"

export interface TypedCommand {
  readonly command: Command
  readonly rest: string
}

/** `opencode run` runs no commands: it sends their text, in quotes if it came as one argument. */
export const commandIn = (text: string): TypedCommand | undefined => {
  const quoted = /^"(\/(?:[^"]|(?<=\\)")*)"$/.exec(text)?.[1]?.replaceAll('\\"', '"')
  const [, name, rest = ""] = /^\/(\w+)(?:\s+([^]*))?$/.exec(quoted ?? text) ?? []
  const command = COMMANDS.find((it) => it.name === name)
  return command && { command, rest }
}

/** Runs a command that came as a prompt, and keeps back the messages that are to take its place. */
export const runInPrompt = Effect.fnUntraced(function* (
  sessionID: string,
  { command, rest }: TypedCommand,
  files: ReadonlyArray<Attachment>,
) {
  const sessions = yield* Sessions
  const sent: Array<Message> = []
  const outcome = yield* command.run(sessionID, rest, files).pipe(
    explained,
    Effect.provideService(Sessions, {
      ...sessions,
      send: (to, message) =>
        message.quiet ? sessions.send(to, message) : Effect.sync(() => void sent.push(message)),
    }),
    Effect.result,
  )
  return { sent, outcome }
})

/** Otherwise the host asks a model for a title. */
export const nameIfUntitled = Effect.fnUntraced(function* (sessionID: string, text: string) {
  const sessions = yield* Sessions
  const { title } = yield* sessions.get(sessionID)
  if (title === undefined) yield* sessions.setTitle(sessionID, preview(text, 60))
})
