// Makes a job's commits anew, with its plan's ticks or on another base, and then moves the person's
// branch. All but that last move is done on objects alone, so that a kill leaves nothing half done.
import { join, resolve } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { Effect, FileSystem } from "effect"
import type { JobGit, Picked } from "../../../services/JobGit.ts"
import type { Span } from "../../../services/Workspace.ts"
import { WorktreeError } from "../../../services/Worktrees.ts"
import { type Git, localGit } from "../git.ts"
import { setEntries, writeIndex } from "../indexFile.ts"
import { shownName, statOf, withNames } from "../names.ts"
import { readBlob } from "../objects.ts"
import { type Change, diffTrees, type Entry, entryAt, isRegularFile } from "../trees.ts"
import { mergeTrees } from "../worktrees/merging.ts"
import { type Pin, takePin } from "../worktrees/pin.ts"
import { openPrivateGit, type PrivateGit, STEWARD, writeCommit } from "../worktrees/privateGit.ts"
import { commitAt, listPaths, refused, type Repository } from "../worktrees/repository.ts"

/** The tree with another entry at `path`, or with none. */
const withEntry = Effect.fnUntraced(function* (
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

// The one place where a job writes to the person's checkout. It is `git merge --ff-only` in its
// parts, since that would overwrite ignored files, might stash, and cannot leave the plan alone.

const HALF_DONE = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-apply", "rebase-merge"]

export const fastForward = Effect.fnUntraced(function* (
  project: Repository,
  branch: string,
  span: Span,
  plan: string | null,
) {
  const ref = `refs/heads/${branch}`
  if ((yield* commitAt(project.git, ref)) !== span.from) {
    return yield* new WorktreeError({ reason: "moved", message: `${branch} has moved.` })
  }
  const format = "--format=%(worktreepath)"
  const top = (yield* project.git(["for-each-ref", "--count=1", format, ref])).slice(0, -1)
  // Unlike `update-ref`, this refuses a branch that is being rebased.
  if (top === "") return yield* project.git(["branch", "--force", "--no-track", branch, span.to])

  yield* requirePinnedFilters(project)
  yield* requireNothingHalfDone(top)
  yield* moveFiles(project, top, span, plan)
  yield* localGit(top)(["update-ref", "-m", "steward: land", ref, span.to, span.from])
}, Effect.uninterruptible)

/** This is the person's own git, so it would run whatever a worker had added to its settings. */
const requirePinnedFilters = Effect.fnUntraced(function* (project: Repository) {
  const filtersOf = (pin: Pin | undefined) =>
    pin?.settings.filter(([key]) => key.startsWith("filter."))
  if (isDeepStrictEqual(filtersOf(yield* takePin(project)), filtersOf(project.pin))) return
  return yield* refused("Git's filters are not those that the job began with.")
})

const requireNothingHalfDone = Effect.fnUntraced(function* (top: string) {
  const fs = yield* FileSystem.FileSystem
  const own = (yield* localGit(top)(["rev-parse", "--absolute-git-dir"])).slice(0, -1)
  const found = yield* Effect.filter(HALF_DONE, (name) => fs.exists(resolve(own, name)))
  if (found.length === 0) return
  return yield* refused(`A merge, rebase or cherry-pick is half done in ${top}. Finish it first.`)
})

/** Safe to repeat: git leaves a path alone whose entry in the index is the new one already. */
const moveFiles = Effect.fnUntraced(function* (
  project: Repository,
  top: string,
  span: Span,
  plan: string | null,
) {
  const git = localGit(top)
  const changes = yield* diffTrees(git, span, ["--no-renames"])
  yield* git(["update-index", "-q", "--ignore-submodules", "--refresh"], { allow: [1] })
  const { inTheWay, staged } = yield* findInTheWay(git, top, span, changes)
  const others = inTheWay.filter((path) => path !== plan)
  if (others.length > 0) {
    return yield* refused(
      `Your uncommitted work is in the way: ${listPaths(others.map(shownName))}. Commit or move it, and land again.`,
    )
  }
  if (plan === null || inTheWay.length === 0) {
    return yield* git(["read-tree", "-m", "-u", span.from, span.to])
  }
  const own = yield* openPrivateGit(project)
  const rest = yield* withEntry(own, span.to, plan, yield* entryAt(git, span.from, plan))
  yield* git(["read-tree", "-m", "-u", span.from, rest])
  if (!staged.has(plan))
    yield* git(["--literal-pathspecs", "reset", "--quiet", span.to, "--", plan])
})

const findInTheWay = Effect.fnUntraced(function* (
  git: Git,
  top: string,
  span: Span,
  changes: ReadonlyArray<Change>,
) {
  const names = (...args: ReadonlyArray<string>) =>
    Effect.map(withNames(git, args), (paths) => new Set(paths))
  const differing = ["--name-only", "-z", "--ignore-submodules"]
  const staged = yield* names("diff-index", "--cached", ...differing, span.from)
  const notYetMoved = yield* names("diff-index", "--cached", ...differing, span.to)
  const edited = yield* names("diff-files", ...differing)
  const tracked = yield* names("ls-files", "-z")

  const untrackedAt = Effect.fnUntraced(function* (path: string) {
    const above = path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"))
    const file = above.find((it) => !tracked.has(it) && statOf(top, it)?.isDirectory() === false)
    if (file !== undefined) return [file]
    if (!statOf(top, path)?.isDirectory()) return []
    return yield* withNames(git, ["--literal-pathspecs", "ls-files", "-z", "--others", "--", path])
  })

  const found = yield* Effect.forEach(
    changes.filter(({ path }) => notYetMoved.has(path)),
    ({ path, before }) => {
      if (staged.has(path) || edited.has(path)) return Effect.succeed([path])
      return before === undefined ? untrackedAt(path) : Effect.succeed([])
    },
  )
  return { inTheWay: [...new Set(found.flat())], staged }
})
