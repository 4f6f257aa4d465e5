import { Effect } from "effect"
import { bookmarkOf, withBookmark } from "../../domain/bot/bookmark.ts"
import type { Reactable } from "../../domain/bot/forge.ts"
import { composePost, markerFor, markerOf } from "../../domain/bot/posts.ts"
import type { Written } from "../../domain/bot/reading.ts"
import type { Post } from "../../domain/bot/Conversation.ts"
import type { Task } from "../../domain/bot/Task.ts"
import { onReason } from "../../domain/reason.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { Bot, signatureOf, withoutSecrets } from "./Bot.ts"
import { dispatch, requireHeld } from "./ledger.ts"

/** Makes the write that stands first in a task's outbox. */
export const send = Effect.fn("send")(function* (task: Task, post: Post) {
  const { kind, target } = post
  let commentID = 0
  if (kind === "dequeue") yield* leaveQueue(post.thread)
  else if (target === null) commentID = yield* comment(task, post)
  else if (kind === "seen") yield* react(target)
  else if (kind === "edit") yield* editStatus(task, post, target.id)
  else if (kind === "close") yield* closePull(task, target.id)
  else commentID = (yield* replyInline(task, post, target.id)) ?? 0
  yield* dispatch(task, { _tag: "Posted", postID: post.id, commentID })
})

const bodyOf = Effect.fnUntraced(function* (task: Task, { kind, id, text, closing }: Post) {
  const bot = yield* Bot
  const state = yield* BotStore.use((bots) => bots.get(bot.directory))
  const marker = markerFor(task.key, kind, id)
  return composePost({
    marker: state?.pickUp ? withBookmark(marker, bookmarkOf(task)) : marker,
    text: withoutSecrets(bot, text),
    ...(closing !== null && { closing: withoutSecrets(bot, closing) }),
    signature: signatureOf(bot),
  })
})

/** A post is there already after a crash or a lost reply. */
const isCopyOf =
  ({ forge }: Bot["Service"], { id }: Post) =>
  ({ author, body }: Written): boolean =>
    author.login === forge.login && markerOf(body.raw)?.id === id

const comment = Effect.fnUntraced(function* (task: Task, post: Post) {
  const bot = yield* Bot
  const earlier = (yield* bot.forge.comments(post.thread)).find(isCopyOf(bot, post))
  yield* requireHeld(task)
  return earlier?.id ?? (yield* bot.forge.comment(post.thread, yield* bodyOf(task, post)))
})

/** If the thread was deleted or takes no reply, the post goes into the conversation. */
const replyInline = Effect.fnUntraced(function* (task: Task, post: Post, thread: number) {
  const bot = yield* Bot
  const { forge } = bot
  const earlier = (yield* forge.inlineComments(post.thread)).find(isCopyOf(bot, post))
  if (earlier !== undefined) return earlier.id
  yield* requireHeld(task)
  const reply =
    forge.replyInline?.(post.thread, thread, yield* bodyOf(task, post)) ?? Effect.undefined
  const id = yield* reply.pipe(onReason("gone", undefined), onReason("refused", undefined))
  return id ?? (yield* comment(task, post))
})

/** It is refused if the queue has merged it meanwhile, which the next scan finds. */
const leaveQueue = (number: number) =>
  Bot.use(({ forge }) => forge.mergeQueue?.leave(number) ?? Effect.void).pipe(
    onReason("refused", undefined),
  )

const closePull = Effect.fnUntraced(function* (task: Task, number: number) {
  const { forge } = yield* Bot
  yield* requireHeld(task)
  const close = forge.editPullRequest?.(number, { state: "closed" }) ?? Effect.void
  yield* close.pipe(onReason("gone", undefined), onReason("refused", undefined))
})

/** Nothing waits for a reaction. */
const react = (target: Reactable) =>
  Bot.use(({ forge }) => Effect.ignore(forge.react?.(target) ?? Effect.void, { log: true }))

/** It keeps the marker that it was posted with. If someone has deleted it, it stays deleted. */
const editStatus = Effect.fnUntraced(function* (task: Task, post: Post, commentID: number) {
  const bot = yield* Bot
  const body = yield* bodyOf(task, {
    ...post,
    kind: "ack",
    id: task.statusComment?.postID ?? post.id,
  })
  yield* requireHeld(task)
  const edit = bot.forge.editComment?.(commentID, body) ?? Effect.void
  yield* edit.pipe(onReason("gone", undefined), onReason("refused", undefined))
})
