import { Effect } from "effect"
import { close } from "../../domain/bot/following.ts"
import { holdMerge, stopped } from "../../domain/bot/inbox.ts"
import { moveTo } from "../../domain/bot/moves.ts"
import { confirmMerge, notePull, withPull } from "../../domain/bot/pulls.ts"
import { sessionIDOf, type Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { Bot } from "./Bot.ts"
import { issueUnlessGone } from "./issues.ts"
import { advance, updateTask } from "./records.ts"
import { worktreeWithOutput } from "./remote.ts"
import { endRun } from "./run.ts"
import { sight } from "./sighting.ts"

export const stop = Effect.fnUntraced(function* (task: Task) {
  yield* endRun(task)
  // A goal that was already approved has ended, but its worker may still be at its closing words.
  yield* Sessions.use((sessions) => Effect.ignore(sessions.stop(sessionIDOf(task))))
  return yield* advance(task, (row) => stopped(row, Words.STOPPED))
})

/** Merges if that is still right by what the forge says now: the decision may be a restart old. */
export const merge = Effect.fn("merge")(function* (found: Task) {
  const { forge, config } = yield* Bot
  if (found.pull === null) return
  const pull = yield* forge.pullRequest(found.pull.number)
  const noted = yield* advance(found, (row, now) => notePull(row, pull, now))
  if (noted.epoch !== found.epoch) return

  const { sighting, audience } = yield* sight(noted, found.pull, pull)
  const task = yield* advance(noted, (row, now) => confirmMerge(row, sighting, audience, now))
  if (task.epoch !== found.epoch) return
  yield* forge.merge(pull.number, pull.head, config.autoMerge.method).pipe(
    Effect.andThen(updateTask(task, (row) => close(withPull(row, { state: "merged" })))),
    Effect.catchIf(
      (error) =>
        error._tag === "GitHubError" && (error.reason === "conflict" || error.reason === "refused"),
      (error) => refused(task, pull.number, error.message),
    ),
  )
})

/** It may have been refused for being merged already, as when a reply was lost, or for a new head. */
const refused = Effect.fnUntraced(function* (task: Task, number: number, why: string) {
  const { forge } = yield* Bot
  const pull = yield* forge.pullRequest(number)
  return yield* advance(task, (row, now) => {
    const noted = notePull(row, pull, now)
    return noted.phase === "merging" ? holdMerge(noted, Words.notMerged(why)) : noted
  })
})

/** Ends the work, closes what GitHub will not, and removes a worktree that holds nothing unpushed. */
export const cleanUp = Effect.fn("cleanUp")(function* (task: Task) {
  const worktrees = yield* Worktrees
  yield* endRun(task)
  if (task.pull?.state === "merged") yield* closeIssueOnOtherBase(task)
  if (task.parent !== null && task.pull?.state !== "open") {
    yield* worktrees.removeIfClean(yield* worktreeWithOutput(task), task.parent)
  }
  yield* advance(task, (row) => moveTo(row, "closed"))
})

/** Closing keywords work only on the default branch. */
const closeIssueOnOtherBase = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  if (task.base === (yield* forge.repository).defaultBranch) return
  if ((yield* issueUnlessGone(task.issue))?.isOpen) yield* forge.closeIssue(task.issue)
})
