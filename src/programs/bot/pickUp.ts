import { Clock, Effect } from "effect"
import {
  type Bookmark,
  bookmarkOf,
  isPostOfTask,
  isSameBookmark,
} from "../../domain/bot/bookmark.ts"
import { kindOf, newestBookmark, withBookmark } from "../../domain/bot/bookmark.ts"
import { guessBookmark } from "../../domain/bot/earlierPosts.ts"
import type { Comment, PullRequest } from "../../domain/bot/forge.ts"
import { openingOf } from "../../domain/bot/intake.ts"
import { pickedUp, rehear } from "../../domain/bot/pickUp.ts"
import type { Task } from "../../domain/bot/Task.ts"
import { onReason } from "../../domain/reason.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { blankTask, store } from "./accept.ts"
import { audienceOf, Bot, isOffLimits, UNREAD_CHECKS } from "./Bot.ts"
import { readingTerms } from "./pullRequest.ts"
import { checklistOf } from "./triage.ts"

// How a task passes from one run of `once` to the next with no database between them.

/** An issue's comments with its pull request's, and the task's own among them. */
const readComments = Effect.fnUntraced(function* (issue: number, pull: number | undefined) {
  const { forge } = yield* Bot
  const threads = yield* Effect.forEach(new Set([issue, pull ?? issue]), forge.comments)
  const comments: ReadonlyArray<Comment> = threads.flat().toSorted((a, b) => a.id - b.id)
  return { comments, posts: comments.filter((it) => isPostOfTask(it, issue, forge.login)) }
})

/** An edited bookmark must not point the bot at a branch or a pull request that is not the task's. */
const isTheTasks = Effect.fnUntraced(function* (
  blank: Task,
  { branch, isGuest }: Bookmark,
  pull: PullRequest | undefined,
) {
  const nameOf = (path: string) => /issue-\d+-[\da-f]{12}(?=(-r\d+)?$)/.exec(path)?.[0]
  if (nameOf(branch) !== nameOf(blank.job.branch) || pull?.isFork) return false
  if (!isGuest) return pull === undefined || pull.branch === branch
  return pull?.number === blank.issue && !(yield* isOffLimits(pull.branch ?? ""))
})

/** Makes a task again from the bot's posts on an open issue. Tells whether there was one. */
export const pickUp = Effect.fn("pickUp")(function* (number: number) {
  const { forge, origin, directory } = yield* Bot
  const onIssue = yield* readComments(number, undefined)
  if (onIssue.posts.length === 0) return false
  const issue = yield* forge.issue(number)
  if (!issue.isOpen) return false
  const blank = yield* blankTask(issue, openingOf(issue, [], yield* audienceOf([issue.author])))

  const first = newestBookmark(onIssue.posts)
  const pull = yield* first === undefined
    ? forge.findPullRequest(blank.job.branch)
    : first.pull === null
      ? Effect.undefined
      : forge.pullRequest(first.pull.number)
  const { comments, posts } = pull ? yield* readComments(number, pull.number) : onIssue
  const stored = newestBookmark(posts)
  const reviews = pull ? yield* forge.reviews(pull.number) : []
  const inline = pull && reviews.length > 0 ? yield* forge.inlineComments(pull.number) : []
  const isRepair = pull !== undefined && stored?.round.kind === "repair"
  const checks = isRepair ? yield* forge.checks(pull.head) : UNREAD_CHECKS
  const threads = { comments, posts, pull, reviews, inline, checks }
  const bookmark = stored ?? guessBookmark(blank, threads)
  if (bookmark === undefined || bookmark.isGuest !== issue.isPullRequest) return false
  if (!(yield* isTheTasks(blank, bookmark, bookmark.pull ? pull : undefined))) return false

  const audience = yield* audienceOf([...comments, ...reviews].map(({ author }) => author))
  const traces = { ...threads, bookmark, audience }
  const reheard = rehear(blank, traces)
  const checklist =
    bookmark.stepsDone === null
      ? undefined
      : yield* Effect.orElseSucceed(checklistOf(reheard.task), () => undefined)
  const place = {
    origin,
    home: (yield* Worktrees).homeOf(directory),
    steps: checklist?.steps ?? [],
    terms: readingTerms(yield* Bot),
  }
  yield* store(pickedUp(reheard, traces, place, yield* Clock.currentTimeMillis))
  return true
})

/** Each post has a bookmark already. This adds what led to no post, such as a "thanks". */
export const leaveBookmark = Effect.fn("leaveBookmark")(
  function* (task: Task) {
    const { forge } = yield* Bot
    const { posts } = yield* readComments(task.issue, task.pull?.number)
    const onIssue = posts.filter(({ issue }) => issue === task.issue)
    const post = onIssue.findLast((it) => kindOf(it) === "ack") ?? onIssue.at(-1)
    const stored = newestBookmark(posts)
    const bookmark = { ...bookmarkOf(task), at: Math.max(task.updatedAt, (stored?.at ?? 0) + 1) }
    if (post === undefined || (stored && isSameBookmark(stored, bookmark))) return
    if (forge.editComment) yield* forge.editComment(post.id, withBookmark(post.body.raw, bookmark))
  },
  onReason("gone", undefined),
  onReason("refused", undefined),
)
