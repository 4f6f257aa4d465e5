import { Option, Schema, Struct } from "effect"
import { totalUsage, Usage } from "../budget.ts"
import type { Comment } from "./forge.ts"
import { markerOf } from "./posts.ts"
import { Feedback } from "./Conversation.ts"
import { Pull } from "./Pull.ts"
import { hasStarted, isGuest, Question, Round, Task } from "./Task.ts"
import { HOW_TO_CONFIRM } from "./words.ts"

// Where a task stood, for a run of `once` that has no database. It is a hidden line in the bot's own
// posts. Whoever has write access can edit those, so it holds no approval, no permission and no
// words for a model: it only points at what people wrote.

const OF_TASK = [
  "phase",
  "next",
  "block",
  "rounds",
  "replies",
  "told",
  "lastCommentID",
  "base",
  "pushed",
  "triageVersion",
] as const
const OF_ROUND = ["number", "kind", "thread", "inline", "sources", "wasStopped"] as const
const OF_QUESTION = ["topic", "postID", "inline", "isProposal"] as const
const OF_FEEDBACK = ["id", "thread", "inline", "wantsUpdate"] as const
const OF_PULL = [
  "number",
  "state",
  "head",
  "headSince",
  "lastCommentID",
  "seenReviews",
  "voidReviews",
  "hasNewStop",
  "isUnverified",
  "repairs",
  "repairedHead",
  "repairedChecks",
  "conflictedHead",
  "updatedHead",
  "queuedHead",
  "unmergeableHead",
  "explained",
] as const

const Bookmark = Schema.Struct({
  /** The newest one counts. */
  at: Schema.Finite,
  ...Struct.pick(Task.fields, OF_TASK),
  branch: Schema.String,
  isGuest: Schema.Boolean,
  hasStarted: Schema.Boolean,
  hasStatement: Schema.Boolean,
  /** Only so that the bot can say that it has lost one. */
  hadApproval: Schema.Boolean,
  stepsDone: Schema.NullOr(Schema.Natural),
  usage: Usage,
  round: Schema.Struct(Struct.pick(Round.fields, OF_ROUND)),
  question: Schema.NullOr(Schema.Struct(Struct.pick(Question.fields, OF_QUESTION))),
  feedback: Schema.Array(Schema.Struct(Struct.pick(Feedback.fields, OF_FEEDBACK))),
  unsorted: Schema.Array(Schema.Int),
  pull: Schema.NullOr(Schema.Struct(Struct.pick(Pull.fields, OF_PULL))),
})
export type Bookmark = typeof Bookmark.Type

export const bookmarkOf = (task: Task): Bookmark => ({
  at: task.updatedAt,
  ...Struct.pick(task, OF_TASK),
  branch: task.job.branch,
  isGuest: isGuest(task),
  hasStarted: hasStarted(task),
  hasStatement: task.statement !== null,
  hadApproval: Boolean(task.pull?.approvals.length),
  stepsDone: task.plan?.done ?? null,
  usage: totalUsage(task.usage.map(({ usage }) => usage)),
  round: Struct.pick(task.round, OF_ROUND),
  question: task.question && Struct.pick(task.question, OF_QUESTION),
  feedback: task.feedback.map((it) => Struct.pick(it, OF_FEEDBACK)),
  unsorted: task.unsorted.map(({ id }) => id),
  pull: task.pull && Struct.pick(task.pull, OF_PULL),
})

const AsJson = Schema.fromJsonString(Bookmark)

/** Only as the second line, so that no text in a post can pass for one. */
const OPENING = /^(<!-- opencode2:\S+ -->)(?:\n<!-- opencode2:bookmark (.*) -->)?/

/** A branch's or a check's name could end the comment. */
const lineOf = (bookmark: Bookmark): string => {
  const json = Schema.encodeSync(AsJson)(bookmark).replace(
    /[<>\u2028\u2029]|-(?=-)/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )
  return `<!-- opencode2:bookmark ${json} -->`
}

/** For a marker, or a post that opens with one. */
export const withBookmark = (post: string, bookmark: Bookmark): string =>
  post.replace(OPENING, (_, marker: string) => `${marker}\n${lineOf(bookmark)}`)

export const isSameBookmark = (one: Bookmark, other: Bookmark): boolean =>
  lineOf({ ...one, at: 0 }) === lineOf({ ...other, at: 0 })

/** Without its marker, its bookmark and its signature. */
export const textOf = ({ body }: Pick<Comment, "body">): string =>
  body.raw.replace(OPENING, "").trim().split("\n\n").slice(0, -1).join("\n\n")

/** The ids that a task gives its posts. Another bot's have another form. */
const POST_ID = /^[\da-f]{8}-\d+$/

export const isPostOfTask = (
  { author, body }: Pick<Comment, "author" | "body">,
  issue: number,
  self: string,
): boolean => {
  const marker = author.login === self ? markerOf(body.raw) : undefined
  return marker !== undefined && marker.key.endsWith(`#${issue}`) && POST_ID.test(marker.id ?? "")
}

export const newestBookmark = (posts: ReadonlyArray<Comment>): Bookmark | undefined =>
  posts
    .flatMap(({ body }) =>
      Option.toArray(Schema.decodeUnknownOption(AsJson)(OPENING.exec(body.raw)?.[2])),
    )
    .toSorted((a, b) => a.at - b.at)
    .at(-1)

export const kindOf = ({ body }: Pick<Comment, "body">): string => markerOf(body.raw)?.kind ?? ""

/** Told by its last line, which is the bot's own. The text before that can be anyone's. */
export const isProposal = (post: Pick<Comment, "body">): boolean =>
  kindOf(post) === "question" && textOf(post).endsWith(`\n\n${HOW_TO_CONFIRM}`)
