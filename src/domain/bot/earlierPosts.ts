import { type Bookmark, bookmarkOf, isProposal, kindOf } from "./bookmark.ts"
import type { Comment } from "./forge.ts"
import type { Threads } from "./pickUp.ts"
import { markerOf } from "./posts.ts"
import { newPull } from "./pullRules.ts"
import type { Task } from "./Task.ts"
import { HOW_TO_UNBLOCK } from "./words.ts"

// A bot that runs all the time leaves no bookmark. The kinds of its posts tell most of one.

const TURNS = new Set(["ack", "question", "permission", "blocked", "result"])
const BLOCKS = ["stopped", "rounds"] as const

/** An earlier release closed a stop with other words. */
const blockIn = ({ body: { raw } }: Comment): NonNullable<Task["block"]> =>
  BLOCKS.find((why) => raw.includes(HOW_TO_UNBLOCK[why])) ??
  (raw.includes("\n\nI have stopped.") ? "stopped" : "failed")

const isStop = (post: Comment): boolean => kindOf(post) === "blocked" && blockIn(post) === "stopped"

/** Undefined if the task is over. Whatever follows the last of the bot's turns is read as new. */
export const guessBookmark = (blank: Task, threads: Threads): Bookmark | undefined => {
  const { posts, comments, reviews, pull } = threads
  const last = posts.findLast((it) => TURNS.has(kindOf(it)))
  const results = posts.filter((it) => kindOf(it) === "result")
  if (last === undefined || (results.length > 0 && pull === undefined)) return undefined

  const kind = kindOf(last)
  const isAsking = kind === "question" || kind === "permission"
  const block = kind === "blocked" ? blockIn(last) : null
  const reviewsUpTo = (post: Comment | undefined): ReadonlyArray<number> =>
    reviews.filter(({ createdAt = 0 }) => createdAt <= (post?.createdAt ?? -1)).map(({ id }) => id)
  const lastResult = results.at(-1)
  const isInRound = pull === undefined || isAsking || block === "failed"
  const number = Math.max(results.length + (isInRound ? 1 : 0), 1)
  const resting = pull === undefined ? "triage" : isInRound ? "preparing" : "idle"
  const pushed = pull && results.some((it) => it.body.raw.includes(pull.head.slice(0, 12)))
  const sources = [
    ...comments.map(({ id }) => id).filter((id) => id > (lastResult?.id ?? Infinity)),
    ...reviewsUpTo(last).filter((id) => !reviewsUpTo(lastResult).includes(id)),
  ]
  const usual = bookmarkOf({ ...blank, pull: pull ? newPull(pull, last.createdAt) : null })
  return {
    ...usual,
    phase: isAsking ? "asking" : block === null ? resting : "blocked",
    next: block && resting,
    block,
    rounds: number,
    lastCommentID: last.id,
    base: pull?.base ?? null,
    pushed: pushed ? pull.head : null,
    hasStarted: pull !== undefined,
    hasStatement: !isProposal(last) && posts.some(isProposal),
    round: { number, kind: pull ? "feedback" : "issue", thread: last.issue, inline: [], sources },
    question: isAsking
      ? {
          topic: kind === "permission" ? kind : pull ? "work" : "triage",
          postID: markerOf(last.body.raw)?.id ?? "",
          inline: null,
          isProposal: isProposal(last),
        }
      : null,
    pull: usual.pull && {
      ...usual.pull,
      // With a head that the bot did not announce, no merge phrase so far is about this one.
      head: pushed ? usual.pull.head : "",
      lastCommentID: last.id,
      seenReviews: reviewsUpTo(last),
      voidReviews: reviewsUpTo(posts.findLast(isStop)),
    },
  }
}
