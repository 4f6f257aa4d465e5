import { Effect } from "effect"
import { headOf, type LocalJob } from "../../domain/localJob/LocalJob.ts"
import { JobGit } from "../../services/JobGit.ts"
import { worktreeOf, worktreeWithOutput } from "../job/step.ts"

/** The work of a step that is under way, or that was when the job was discarded. */
export const unreviewedFiles = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  const head = headOf(row)
  const isAtWork = row.goalState !== null && (yield* git.isThere(worktreeOf(row.job)))
  return isAtWork
    ? yield* git.filesNow(yield* worktreeWithOutput(row.job), head)
    : row.outcome === "discarded"
      ? row.steps.find(({ status }) => status === "pending")?.shelved
      : undefined
})
