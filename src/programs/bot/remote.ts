import { Effect } from "effect"
import type { Task } from "../../domain/bot/Task.ts"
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
