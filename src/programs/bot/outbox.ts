import { Effect, Redacted } from "effect"
import { posted } from "../../domain/bot/moves.ts"
import { composePost, markerFor, markerOf, redact } from "../../domain/bot/posts.ts"
import type { Post, Task } from "../../domain/bot/Task.ts"
import { Bot } from "./Bot.ts"
import { requireHeld, updateTask } from "./records.ts"

export const signatureOf = ({ config, forge }: Bot["Service"]): string =>
  config.signature ?? `${forge.login}[Steward]`

/** Posts a comment unless it is there already, as it is after a crash or a lost reply. */
export const sendPost = Effect.fn("sendPost")(function* (task: Task, post: Post) {
  const bot = yield* Bot
  const { forge } = bot
  const clean = (text: string): string => redact(text, [Redacted.value(forge.token)])
  const earlier = (yield* forge.comments(post.thread)).find(
    ({ author, body }) => author.login === forge.login && markerOf(body.raw)?.id === post.id,
  )
  const body = composePost({
    marker: markerFor(task.key, post.kind, post.id),
    text: clean(post.text),
    ...(post.closing !== null && { closing: clean(post.closing) }),
    signature: signatureOf(bot),
  })
  yield* requireHeld(task)
  const commentID = earlier?.id ?? (yield* forge.comment(post.thread, body))
  yield* updateTask(task, (row) => ({
    ...posted(row, post.id, commentID),
    attempts: 0,
    wakeAt: null,
    problem: row.block === null ? null : row.problem,
  }))
})
