import type { Hooks } from "@opencode-ai/plugin"
import type { Part, TextPart, UserMessage } from "@opencode-ai/sdk"
import { Clock, Effect, Result } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { type Attachment, isOwnMessage, type Message } from "../../domain/session.ts"
import { ANSWERED } from "../../layers/opencode1/Activity.ts"
import { textParts, toast } from "../../layers/opencode1/Host.ts"
import { onPersonWrote } from "../../programs/events.ts"
import { logged } from "../../programs/logged.ts"
import { Sessions } from "../../services/Sessions.ts"
import { commandIn, COMMANDS, nameIfUntitled, runInPrompt, type TypedCommand } from "../commands.ts"
import type { Instance } from "./Instance.ts"
import { isCall, serveCall } from "./rpc.ts"

interface Prompt {
  readonly message: UserMessage
  readonly parts: Array<Part>
}

const isWritten = (part: Part): part is TextPart =>
  part.type === "text" && !part.synthetic && !part.ignored

export const promptHooks = (instance: Instance): Hooks => ({
  // A command goes on as its own text: only a prompt tells which agent and model the person chose.
  "command.execute.before": async ({ command, arguments: words }, { parts }) => {
    const template = parts.find(isWritten)
    if (template && COMMANDS.some(({ name }) => name === command)) {
      template.text = `/${command} ${words}`
    }
  },
  "chat.message": async (_, prompt) => {
    const call = prompt.parts.find(isCall)
    if (call !== undefined) await instance.run(serveCall(instance, call))
    else if (!isOwnMessage(prompt.message.id)) await instance.run(onPrompt(instance, prompt))
  },
})

const onPrompt = Effect.fnUntraced(function* (instance: Instance, prompt: Prompt) {
  const { sessionID } = prompt.message
  const written = prompt.parts.filter(isWritten)
  const place = yield* logged("Finding a session")(instance.lineage.of(sessionID))
  // The host's own prompts, such as a subagent's result, have only synthetic parts.
  if (place?.rootID !== sessionID || written.length === 0) return
  const text = written.map((part) => part.text).join("\n")
  const typed = commandIn(text)
  if (typed !== undefined) return yield* runTyped(instance, typed, prompt)
  yield* logged("Noting a message")(onPersonWrote(sessionID, text, attachmentsIn(prompt)))
})

const runTyped = Effect.fnUntraced(function* (
  instance: Instance,
  typed: TypedCommand,
  prompt: Prompt,
) {
  const sessions = yield* Sessions
  const { sessionID } = prompt.message
  const { sent, outcome } = yield* runInPrompt(sessionID, typed, attachmentsIn(prompt))
  const message = sent.at(-1)
  if (message !== undefined) return replace(prompt, message, yield* Clock.currentTimeMillis)

  const reply = Result.getOrElse(outcome, (error) => error.message)
  if (reply !== undefined) {
    const words = `/${typed.command.name} ${typed.rest}`
    yield* logged("Setting the title")(nameIfUntitled(sessionID, words))
    yield* (yield* sessions.isBusy(sessionID))
      ? toast(instance, reply, Result.isFailure(outcome) ? "error" : "info")
      : sessions.showStatus(sessionID, reply)
  }
  // Only a failure keeps a prompt from the model.
  return yield* refusal(ANSWERED)
})

const attachmentsIn = ({ parts }: Prompt): ReadonlyArray<Attachment> =>
  parts.flatMap((part) =>
    part.type === "file"
      ? [{ uri: part.url, ...(part.filename !== undefined && { name: part.filename }) }]
      : [],
  )

/** Makes the prompt into the command's message. The host has read its files already. */
const replace = ({ message, parts }: Prompt, sent: Message, now: number): void => {
  const { sessionID } = message
  const attached = parts.filter((part) => !isWritten(part))
  // The host orders parts by id.
  const first = parts
    .map(({ id }) => id)
    .toSorted()[0]
    ?.slice(0, -1)
  const own = textParts(sent).map((part, index) => ({
    ...part,
    id: `${first}-${index}`,
    sessionID,
  }))
  const all = [...own, ...attached].map((part): Part => ({ ...part, messageID: sent.id }))
  parts.splice(0, parts.length, ...all)
  // It comes after the status lines that the command has left.
  Object.assign(message, { id: sent.id, time: { created: now + 1 } })
}
