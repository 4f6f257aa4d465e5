import { Effect } from "effect"
import type { Task } from "../../domain/bot/Task.ts"
import { Workspace } from "../../services/Workspace.ts"
import type { Remote, Worktree } from "../../services/Worktrees.ts"
import { Bot } from "./Bot.ts"

/** Where a task fetches and pushes: the address that it pinned, or origin's until it has. */
export const remoteOf = Effect.fnUntraced(function* ({ directory, remoteUrl }: Task) {
  const { forge, origin } = yield* Bot
  const url = remoteUrl ?? origin
  return { directory, url, forgeHost: forge.host, token: forge.token } satisfies Remote
})

export const worktreeOf = ({ directory, worktree, branch }: Task): Worktree => ({
  directory,
  path: worktree,
  branch,
})

/** For what reads the files, and must not take the output of `setup` and checks for work. */
export const worktreeWithOutput = Effect.fnUntraced(function* (task: Task) {
  const workspace = yield* Workspace
  // A worktree that was deleted has none.
  const output = yield* Effect.orElseSucceed(workspace.output(task.worktree), () => [])
  return { ...worktreeOf(task), output } satisfies Worktree
})
