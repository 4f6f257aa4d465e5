import { Effect, Result } from "effect"
import { type Attachment, isOwnMessage } from "../../domain/session.ts"
import { onPersonWrote } from "../../programs/events.ts"
import { status } from "../../programs/goal/reports.ts"
import { logged } from "../../programs/logged.ts"
import { explained } from "../commands.ts"
import { commandIn, nameIfUntitled, runInPrompt, type TypedCommand } from "../typedCommands.ts"
import type { Instance } from "./Instance.ts"

interface Prompt {
  text: string
  files?: Array<Attachment>
}

const ANSWERED = "(A command that was answered without the model.)"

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
  yield* logged("Noting a message")(onPersonWrote(sessionID, prompt.text, prompt.files))
})

/** The prompt cannot be withdrawn, so it becomes the message that the command would have sent. */
const runTyped = Effect.fnUntraced(function* (
  instance: Instance,
  sessionID: string,
  typed: TypedCommand,
  prompt: Prompt,
) {
  const { sent, outcome } = yield* runInPrompt(sessionID, typed, prompt.files ?? [])
  if (sent.length > 0) {
    instance.feed.headless.add(sessionID)
    prompt.text = sent.map((message) => message.text).join("\n\n")
    prompt.files = sent.flatMap((message) => message.files ?? [])
    return
  }
  const reply =
    Result.getOrElse(outcome, (error) => error.message) ??
    (yield* Effect.catch(explained(status(sessionID)), ({ message }) => Effect.succeed(message)))
  // Failing the next request would take a running turn down with it.
  if (instance.running.has(sessionID)) return yield* Effect.die(new Error(reply))
  instance.replies.set(sessionID, reply)
  yield* logged("Setting the title")(nameIfUntitled(sessionID, prompt.text))
  prompt.text = ANSWERED
  prompt.files = []
})
