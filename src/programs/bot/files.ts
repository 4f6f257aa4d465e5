import { Effect } from "effect"
import type { Task } from "../../domain/bot/Task.ts"
import { refusal } from "../../domain/Refusal.ts"
import { type Site, Workspace } from "../../services/Workspace.ts"

/** Lets the bot read a commit, and compare `directory` with it, as a goal could. Ends with the scope. */
export const openFiles = Effect.fnUntraced(function* (task: Task, directory: string, from: string) {
  const workspace = yield* Workspace
  const site: Site = { id: `${task.job.goalPrefix}0`, directory }
  yield* Effect.addFinalizer(() => workspace.discard(site))
  const tree = yield* workspace.begin(site, from)
  // With no tree, reads would go to the disk, where ignored files are.
  return tree === null ? yield* refusal(`${directory} is not in git.`) : { site, tree }
})
