// Work that a job sets aside or undoes becomes a commit, which a ref keeps until the job is forgotten.
import { dirname, join } from "node:path"
import { Clock, Effect, FileSystem } from "effect"
import type { Worktree } from "../../../services/Worktrees.ts"
import { type Checkout, installIndex, readFiles, standOn } from "../worktrees/checkout.ts"
import { keep, release, type Repository } from "../worktrees/repository.ts"
import { blend, forgetBlends } from "../worktrees/merging.ts"
import { STEWARD, writeCommit } from "../worktrees/privateGit.ts"

/** Not the branch's own name, whose refs go with the worktree. */
const shelfOf = ({ branch }: Worktree): string => `shelf of ${branch}`

export const keepOnShelf = (project: Repository, worktree: Worktree, commit: string) =>
  keep(project, shelfOf(worktree), commit)

export const shelve = Effect.fnUntraced(function* (checkout: Checkout, head: string) {
  const { tree } = yield* readFiles(checkout, head)
  if ((yield* checkout.own.git(["rev-parse", `${head}^{tree}`])).trim() === tree) return null
  const commit = yield* writeCommit(checkout.own, {
    tree,
    parents: [head],
    message: "Work that was set aside, and that nobody has reviewed",
    author: STEWARD,
    at: yield* Clock.currentTimeMillis,
  })
  yield* keepOnShelf(checkout.project, checkout, commit)
  return commit
})

export const unshelve = Effect.fnUntraced(function* (
  checkout: Checkout,
  head: string,
  commit: string,
) {
  const ids = yield* checkout.own.git(["rev-parse", `${commit}^`, `${commit}^{tree}`])
  const [parent = "", tree = ""] = ids.split("\n")
  const conflicts = yield* blend(checkout, parent, tree)
  yield* standOn(checkout, head)
  return conflicts
})

export const reset = Effect.fnUntraced(function* (
  checkout: Checkout,
  commit: string,
  withIgnored: boolean,
) {
  // With every file in the index, git also removes those that the commit lacks.
  yield* readFiles(checkout, commit)
  yield* checkout.withIndex("files")(["read-tree", "--reset", "-u", commit])
  if (withIgnored) yield* checkout.withIndex("files")(["clean", "-ffdxq"])
  yield* standOn(checkout, commit)
  yield* installIndex(checkout, "files")
  yield* forgetBlends(checkout)
})

export const checkOut = (checkout: Checkout, commit: string, path: string) => {
  const git = checkout.withIndex("one")
  return Effect.andThen(git(["read-tree", commit]), git(["checkout-index", "--force", "--", path]))
}

/** A worktree that could not be removed, since it held something more, stays. So does its folder. */
export const forget = Effect.fnUntraced(function* (project: Repository, worktree: Worktree) {
  const fs = yield* FileSystem.FileSystem
  const home = dirname(worktree.path)
  yield* release(project, shelfOf(worktree))
  if (yield* fs.exists(join(worktree.path, ".git"))) return
  yield* fs.remove(home, { recursive: true, force: true })
})
