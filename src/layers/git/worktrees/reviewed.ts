import { Effect } from "effect"
import type { Remote, Reviewed, TreeToCommit, Worktree } from "../../../services/Worktrees.ts"
import { openFiles } from "./checkout.ts"
import { asStored } from "./storedForm.ts"
import { mergeCommits } from "./merging.ts"
import { takePin } from "./pin.ts"
import { listPaths, refused, type Repository } from "./repository.ts"
import { requirePublished, submoduleEdits } from "./submodules.ts"

/** A rule that the person has added since may be all that keeps a file from going out as it is. */
const requirePinnedAttributes = Effect.fnUntraced(function* (project: Repository) {
  const { pin } = project
  if (pin === undefined) return
  const { globalAttributes, cloneAttributes } = yield* takePin(project)
  if (globalAttributes === pin.globalAttributes && cloneAttributes === pin.cloneAttributes) return
  return yield* refused(
    "The attributes in .git/info/attributes or core.attributesFile have changed.",
  )
})

/** Needs no whole worktree: reviewed work is committed even if its files have since been deleted. */
export const treeToCommit = Effect.fnUntraced(function* (
  project: Repository,
  { path }: Worktree,
  remote: Remote,
  { tree, parents: [head, merging], base }: Reviewed,
) {
  yield* requirePinnedAttributes(project)
  const files = yield* openFiles(project, path, project.common)
  const parent = merging === undefined ? head : (yield* mergeCommits(files, head, merging)).tree

  const edits = yield* submoduleEdits(files, tree)
  const changed = edits.filter(({ isNew }) => !isNew).map((edit) => edit.path)
  if (changed.length > 0) {
    return yield* refused(
      `The work changes files inside a submodule, which a commit in this repository cannot hold: ${listPaths(changed)}. Make that change in the submodule's own repository. The files are kept in the worktree.`,
    )
  }
  yield* requirePublished(files, remote, { from: parent, to: tree })
  return {
    tree: yield* asStored(files, remote, { plain: tree, parent, base }),
    inSubmodules: edits.map((edit) => edit.path),
  } satisfies TreeToCommit
})
