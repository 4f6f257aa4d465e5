import { Effect } from "effect"
import { remoteBranchOf, type Task } from "../../domain/bot/Task.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { Bot } from "./Bot.ts"

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

/** An unsigned commit could not be pushed to the one branch, or merged into the other. */
export const mustSign = Effect.fnUntraced(function* (task: Task) {
  const { rulesOf } = yield* Bot
  for (const branch of [task.base ?? "", remoteBranchOf(task)]) {
    if ((yield* rulesOf(branch, "now")).needsSignatures) return true
  }
  return false
})

/** Signs a commit that is on no branch, so that a missing key is found before the work is paid for. */
export const requireSigningKey = Effect.fnUntraced(function* (task: Task) {
  const worktrees = yield* Worktrees
  if (!(yield* mustSign(task))) return
  yield* worktrees.commit(task.job.checkout, {
    tree: EMPTY_TREE,
    parents: [],
    message: "Try the signing key",
    author: { name: "Steward", email: "steward@localhost" },
    at: task.createdAt,
    isSigned: true,
  })
})
