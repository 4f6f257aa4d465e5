// A rebase is done on objects alone, so that a kill leaves nothing half done.
import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import type { JobGit, Picked } from "../../../services/JobGit.ts"
import { setEntries, writeIndex } from "../indexFile.ts"
import { readBlob } from "../objects.ts"
import { type Entry, entryAt, isRegularFile } from "../trees.ts"
import { mergeTrees } from "../worktrees/merging.ts"
import { type PrivateGit, STEWARD, writeCommit } from "../worktrees/privateGit.ts"

/** The tree with another entry at `path`, or with none. */
export const withEntry = Effect.fnUntraced(function* (
  own: PrivateGit,
  tree: string,
  path: string,
  entry: Entry | undefined,
) {
  const git = own.gitWith({ GIT_INDEX_FILE: join(own.path, "edited") })
  yield* git(["read-tree", tree])
  yield* setEntries(git, [{ mode: "0", id: tree, ...entry, path }])
  return yield* writeIndex(git)
})

type EditFile = Parameters<JobGit["Service"]["editFile"]>

export const editFile = Effect.fnUntraced(function* (
  own: PrivateGit,
  { tree, parent, path }: EditFile[1],
  edit: EditFile[2],
) {
  const fs = yield* FileSystem.FileSystem
  const [now, before] = yield* Effect.forEach([tree, parent], (it) => entryAt(own.git, it, path), {
    concurrency: 2,
  })
  if (!isRegularFile(now) || (before !== undefined && !isRegularFile(before))) return tree
  const copy = join(own.path, "copy")
  const bytes = yield* readBlob(own.git, now.id)
  yield* fs.writeFile(copy, bytes)
  const earlier = before && (before.id === now.id ? bytes : yield* readBlob(own.git, before.id))
  yield* edit(copy, String(earlier ?? ""))
  const id = (yield* own.git(["hash-object", "-w", "--no-filters", "--", copy])).trim()
  return id === now.id ? tree : yield* withEntry(own, tree, path, { ...now, id })
})

export const pick = Effect.fnUntraced(function* (
  own: PrivateGit,
  commit: string,
  onto: string,
  plan: string | null,
) {
  const parent = (yield* own.git(["rev-parse", `${commit}^`])).trim()
  const apply = (change: string) =>
    Effect.map(mergeTrees(own, parent, `${onto}^{tree}`, `${change}^{tree}`), (merged): Picked => ({
      ...merged,
      change,
    }))
  const picked = yield* apply(commit)
  if (plan === null || !picked.conflicts.includes(plan)) return picked
  const tree = yield* withEntry(own, commit, plan, yield* entryAt(own.git, parent, plan))
  const message = "The same change, without the plan"
  return yield* apply(
    yield* writeCommit(own, { tree, parents: [parent], message, author: STEWARD, at: 0 }),
  )
})

/** It keeps its dates too, so that making it again after a crash gives the same id. */
export const recommit = Effect.fnUntraced(function* (
  own: PrivateGit,
  commit: string,
  tree: string,
  parent: string,
) {
  const old = yield* own.git(["cat-file", "commit", commit])
  const input = old.replace(/^tree \w+\nparent \w+\n/, `tree ${tree}\nparent ${parent}\n`)
  return (yield* own.git(["hash-object", "-w", "-t", "commit", "--stdin"], { input })).trim()
})
