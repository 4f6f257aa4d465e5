import { Schema } from "effect"
import { orElse } from "../settings.ts"
import { Flag, IDs, Int, Text } from "./fields.ts"

/** The issue as it stood when work was asked for. */
const Request = Schema.Struct({
  title: Schema.String,
  body: Schema.String,
  prose: Schema.String,
  byStranger: Schema.Boolean,
  /** Who wrote it. */
  reporter: orElse(Text, null),
})

/** Something that an author, or the bot if `from` is null, said. */
export const Remark = Schema.Struct({ from: Text, text: Schema.String, prose: Schema.String })
export type Remark = typeof Remark.Type

/** What someone in `readFrom` said. Models get it as data. */
const Quote = Schema.Struct({ from: Schema.String, text: Schema.String })

const Target = Schema.Struct({
  kind: Schema.Literals(["issue", "comment", "inline"]),
  id: Schema.Int,
})

export const Feedback = Schema.Struct({
  /** The comment's or the review's, if it is one. */
  id: Schema.optionalKey(Schema.Int),
  text: Schema.String,
  thread: Schema.Int,
  /** The inline threads that it was given in, each by its first comment. */
  inline: IDs,
  /** Whether it asks for the base to be merged in. */
  wantsUpdate: Flag,
})
export type Feedback = typeof Feedback.Type

/** An author's comment or review that is no command, until a model has told what it is meant to do. */
export const Unsorted = Schema.Struct({
  /** The comment's or the review's. */
  id: Schema.Int,
  from: Schema.String,
  text: Schema.String,
  thread: Schema.Int,
  inline: Schema.Array(Schema.Int),
  /** What gets the bot's reaction. */
  targets: Schema.Array(Target),
  mentionsBot: Schema.Boolean,
  isApproval: Schema.Boolean,
  /** The post of the question that it can be the answer to. */
  follows: Text,
})
export type Unsorted = typeof Unsorted.Type

/**
 * A write to the conversation that is decided on and not yet known to be made. The kind `seen` is a
 * reaction to `target`, `edit` is a new text for it, `close` closes it, and `dequeue` takes a pull
 * request out of the merge queue. Every other kind is a new comment, which with a `target` goes into
 * that inline thread.
 */
export const Post = Schema.Struct({
  kind: Schema.String,
  id: Schema.String,
  thread: Schema.Int,
  text: Schema.String,
  /** What must survive if the text is cut. */
  closing: Text,
  target: orElse(Schema.NullOr(Target), null),
})
export type Post = typeof Post.Type

/** The one comment that is edited as the task goes on. */
const StatusComment = Schema.Struct({
  /** What triage said that the bot will do. */
  intro: Schema.String,
  /** The text that was last decided on. */
  shown: Schema.String,
  postID: Text,
  commentID: Int,
})

/** What was said, by people and by the bot. */
export const Conversation = Schema.Struct({
  request: Request,
  dialogue: Schema.Array(Remark),
  /** On a stranger's issue, what an author said yes to. */
  statement: Text,
  lastCommentID: Schema.Int,
  quotes: Schema.Array(Quote),
  /** While there are any, nothing starts, is pushed or is merged: one of them may say to stop. */
  unsorted: Schema.Array(Unsorted),
  /** What waits for the next round. */
  feedback: Schema.Array(Feedback),
  outbox: Schema.Array(Post),
  posts: Schema.Int,
  statusComment: Schema.NullOr(StatusComment),
  /** Lines of the status comment that hold for the whole task. */
  notes: Schema.Array(Schema.String),
  /** What is said only once, and has been. */
  told: Schema.Array(Schema.Literals(["over", "no-plan", "no-budget"])),
  /** The comment that ended the last round. */
  resultCommentID: Schema.Int,
  /** Rounds and replies since a person last said /retry, for `maxRounds`. */
  rounds: Schema.Int,
  replies: Schema.Int,
})
