import { Effect, Predicate, Result } from "effect"
import { type Attachment, isOwnMessage, type Message } from "../../domain/session.ts"
import { preview } from "../../domain/text.ts"
import { onPersonWrote } from "../../programs/events.ts"
import { status } from "../../programs/goal/reports.ts"
import { logged } from "../../programs/logged.ts"
import { Sessions } from "../../services/Sessions.ts"
import { type Command, COMMANDS, explained } from "./commands.ts"
import type { Instance } from "./Instance.ts"

interface Prompt {
  text: string
  files?: Array<Attachment>
}

const ANSWERED = "(A command that was answered without the model.)"

/** `opencode run` runs no commands: it sends their text, in quotes if it came as one argument. */
const commandIn = (text: string): { command: Command; rest: string } | undefined => {
  const quoted = /^"(\/(?:[^"]|(?<=\\)")*)"$/.exec(text)?.[1]?.replaceAll('\\"', '"')
  const [, name, rest = ""] = /^\/(\w+)(?:\s+([^]*))?$/.exec(quoted ?? text) ?? []
  const command = COMMANDS.find((it) => it.name === name)
  return command && { command, rest }
}

export const registerPromptHook = (instance: Instance) =>
  instance.ctx.session.hook("prompt", ({ sessionID, messageID, prompt }) =>
    isOwnMessage(messageID) ? Effect.void : instance.run(onPrompt(instance, sessionID, prompt)),
  )

const onPrompt = Effect.fnUntraced(function* (
  instance: Instance,
  sessionID: string,
  prompt: Prompt,
) {
  const place = yield* logged("Finding a session")(instance.lineage.of(sessionID))
  if (place?.rootID !== sessionID) return
  const typed = commandIn(prompt.text)
  if (typed !== undefined) return yield* runTyped(instance, sessionID, typed, prompt)
  yield* logged("Noting a message")(onPersonWrote(sessionID, prompt.text))
})

/** The prompt cannot be withdrawn, so it becomes the message that the command would have sent. */
const runTyped = Effect.fnUntraced(function* (
  instance: Instance,
  sessionID: string,
  { command, rest }: { command: Command; rest: string },
  prompt: Prompt,
) {
  const sessions = yield* Sessions
  const sent: Array<Message> = []
  const outcome = yield* command.run(sessionID, rest, prompt.files ?? []).pipe(
    Effect.filterOrElse(Predicate.isString, () => status(sessionID)),
    explained,
    Effect.provideService(Sessions, {
      ...sessions,
      send: (_, message) => Effect.sync(() => void sent.push(message)),
    }),
    Effect.result,
  )
  if (sent.length > 0) {
    instance.feed.headless.add(sessionID)
    prompt.text = sent.map((message) => message.text).join("\n\n")
    prompt.files = sent.flatMap((message) => message.files ?? [])
    return
  }
  const reply = Result.getOrElse(outcome, (error) => error.message)
  // Failing the next request would take a running turn down with it.
  if (instance.running.has(sessionID)) return yield* Effect.die(new Error(reply))
  instance.replies.set(sessionID, reply)
  yield* logged("Setting the title")(nameIfUntitled(sessionID, prompt.text))
  prompt.text = ANSWERED
  prompt.files = []
})

/** Otherwise the host asks a model for a title. */
const nameIfUntitled = Effect.fnUntraced(function* (sessionID: string, text: string) {
  const sessions = yield* Sessions
  const { title } = yield* sessions.get(sessionID)
  if (title === undefined) yield* sessions.setTitle(sessionID, preview(text, 60))
})
