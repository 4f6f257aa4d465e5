import { Effect } from "effect"
import type { Task } from "../../domain/bot/Task.ts"
import * as Step from "../job/step.ts"
import { Bot, issueUnlessGone, readPullStatus } from "./Bot.ts"
import { advance, dispatch, requireCurrent } from "./ledger.ts"

// From an approved pull request to a closed task.

/** Merges if that is still right by what the forge says now: the decision may be a restart old. */
export const merge = Effect.fn("merge")(function* (task: Task) {
  const { forge, config } = yield* Bot
  if (task.pull === null) return
  const pull = yield* forge.pullRequest(task.pull.number)
  yield* advance(task, { _tag: "PullRead", pull })
  const seen = yield* readPullStatus(yield* requireCurrent(task), task.pull, pull)
  yield* advance(task, { _tag: "MergeRechecked", ...seen })
  yield* requireCurrent(task)
  yield* forge.merge(pull.number, pull.head, config.autoMerge.method).pipe(
    Effect.andThen(dispatch(task, { _tag: "Merged" })),
    Effect.catchIf(
      (error) =>
        error._tag === "GitHubError" && (error.reason === "conflict" || error.reason === "refused"),
      ({ message: why }) =>
        Effect.flatMap(forge.pullRequest(pull.number), (now) =>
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
    if ((yield* issueUnlessGone(task.issue))?.isOpen) yield* forge.closeIssue(task.issue)
  }
  if (task.pull?.state !== "open") yield* Step.removeWorktree(task.job)
  yield* advance(task, { _tag: "CleanedUp" })
})
