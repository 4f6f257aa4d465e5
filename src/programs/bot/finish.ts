import { Effect } from "effect"
import { close } from "../../domain/bot/following.ts"
import { stopped } from "../../domain/bot/inbox.ts"
import { moveTo, post } from "../../domain/bot/moves.ts"
import { withPull } from "../../domain/bot/pulls.ts"
import type { Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { Bot } from "./Bot.ts"
import { issueUnlessGone } from "./issues.ts"
import { advance, updateTask } from "./records.ts"
import { worktreeOf } from "./remote.ts"
import { endRun } from "./run.ts"

export const stop = (task: Task) =>
  Effect.andThen(
    endRun(task),
    advance(task, (row) => stopped(row, Words.STOPPED)),
  )

export const merge = Effect.fn("merge")(function* (task: Task) {
  const { forge, config } = yield* Bot
  if (task.pull === null) return
  const { number, head } = task.pull
  const merged = updateTask(task.id, (row) => close(withPull(row, { state: "merged" })))
  // An earlier attempt may have gone through, and only its reply been lost.
  if (task.attempts > 0 && (yield* forge.pullRequest(number)).state === "merged") {
    return yield* Effect.asVoid(merged)
  }
  yield* forge.merge(number, head, config.autoMerge.method).pipe(
    Effect.andThen(merged),
    Effect.catchIf(
      (error) =>
        error._tag === "GitHubError" && (error.reason === "conflict" || error.reason === "refused"),
      (error) => refused(task, number, error.message),
    ),
  )
})

const refused = Effect.fnUntraced(function* (task: Task, number: number, why: string) {
  const { forge } = yield* Bot
  const now = yield* forge.pullRequest(number)
  // A head that moved, or a merge by someone else, is for the next scan to take up.
  const isStale = now.state !== "open" || now.head !== task.pull?.head
  return yield* advance(task, (row) => {
    const idle = moveTo(row, "idle")
    if (isStale) return idle
    return post(withPull(idle, { unmergeableHead: now.head }), "status", Words.notMerged(why), {
      thread: number,
    })
  })
})

/** Ends the work, closes what GitHub will not, and removes a worktree that holds nothing unpushed. */
export const cleanUp = Effect.fn("cleanUp")(function* (task: Task) {
  const worktrees = yield* Worktrees
  yield* endRun(task)
  if (task.pull?.state === "merged") yield* closeIssueOnOtherBase(task)
  if (task.parent !== null && task.pull?.state !== "open") {
    yield* worktrees.removeIfClean(worktreeOf(task), task.parent)
  }
  yield* advance(task, (row) => moveTo(row, "closed"))
})

/** Closing keywords work only on the default branch. */
const closeIssueOnOtherBase = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  if (task.base === (yield* forge.repository).defaultBranch) return
  if ((yield* issueUnlessGone(task.issue))?.isOpen) yield* forge.closeIssue(task.issue)
})
