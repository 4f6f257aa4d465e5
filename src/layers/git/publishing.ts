import { join, resolve } from "node:path"
import { Effect } from "effect"
import type { Span } from "../../services/Workspace.ts"
import { gitIn } from "./git.ts"
import { borrowing, KEEP_SUBMODULES, type Shadow } from "./shadow.ts"

/** Begins from a commit rather than from the files, so that all that would be pushed is reviewed. */
export const treeOf = Effect.fnUntraced(function* ({ git }: Shadow, revision: string) {
  yield* git(["config", KEEP_SUBMODULES, "true"])
  const id = yield* git(["rev-parse", "--verify", "--end-of-options", `${revision}^{tree}`])
  // The project's index has a filtered file as it is stored, and would pass that off as its content.
  yield* git(["read-tree", "--reset", id.trim()])
  return id.trim()
})

export const exportTree = Effect.fnUntraced(function* (shadow: Shadow, { from, to }: Span) {
  if (from === to) return
  const { top, directory, writer } = shadow
  const objects = resolve(top, (yield* gitIn(top)(["rev-parse", "--git-path", "objects"])).trim())
  // Git drafts a pack among its own objects, and cannot move it from there to another disk.
  const git = borrowing(writer, [join(directory, "objects")])
  yield* git(["pack-objects", "--quiet", "--revs", join(objects, "pack", "pack")], {
    input: `${to}\n^${from}\n`,
    env: { GIT_OBJECT_DIRECTORY: objects },
  })
})
