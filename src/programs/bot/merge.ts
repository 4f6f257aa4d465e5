import { Effect } from "effect"
import { closesIssue } from "../../domain/bot/pullBody.ts"
import type { Task } from "../../domain/bot/Task.ts"
import * as Step from "../job/step.ts"
import { Bot, issueUnlessGone, readPullStatus } from "./Bot.ts"
import { advance, dispatch, requireCurrent } from "./ledger.ts"
import { readThreads } from "./scan.ts"

// From an approved pull request to a closed task.

/** Merges if that is still right by what the forge says now: the decision may be a restart old. */
export const merge = Effect.fn("merge")(function* (task: Task) {
  const { forge, config, rulesOf } = yield* Bot
  if (task.pull === null) return
  const pull = yield* forge.pullRequest(task.pull.number)
  yield* advance(task, { _tag: "PullRead", pull })
  // After a restart or an outage this can come before any scan, and so before a `/stop` is read.
  yield* readThreads(yield* requireCurrent(task))
  const seen = yield* readPullStatus(yield* requireCurrent(task), task.pull, pull)
  yield* advance(task, { _tag: "MergeRechecked", ...seen })
  const { number, head, base } = pull
  // The rules that let a blocked pull request through to the queue must not then let it be merged.
  const { hasMergeQueue } = seen.status.rules ?? (yield* rulesOf(base, "now"))
  const queue = hasMergeQueue ? forge.mergeQueue : undefined
  yield* requireCurrent(task)
  const write = queue?.join(number, head) ?? forge.merge(number, head, config.autoMerge.method)
  yield* write.pipe(
    Effect.andThen(dispatch(task, queue ? { _tag: "Enqueued", head } : { _tag: "Merged" })),
    Effect.catchIf(
      (error) =>
        error._tag === "GitHubError" && (error.reason === "conflict" || error.reason === "refused"),
      ({ message: why }) =>
        Effect.flatMap(forge.pullRequest(number), (now) =>
          advance(task, { _tag: "MergeRefused", pull: now, why }),
        ),
    ),
  )
})

/** Ends the work, closes what GitHub will not, and removes a worktree that holds nothing unpushed. */
export const cleanUp = Effect.fn("cleanUp")(function* (task: Task) {
  const { forge } = yield* Bot
  yield* Step.endStep(task.job)
  // Closing keywords work only on the default branch.
  if (task.pull?.state === "merged" && task.base !== (yield* forge.repository).defaultBranch) {
    const isSettled = closesIssue((yield* forge.pullRequest(task.pull.number)).body, task)
    if (isSettled && (yield* issueUnlessGone(task.issue))?.isOpen) {
      yield* forge.closeIssue(task.issue)
    }
  }
  if (task.pull?.state !== "open") yield* Step.removeWorktree(task.job)
  yield* advance(task, { _tag: "CleanedUp" })
})
