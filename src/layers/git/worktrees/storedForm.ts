import { dirname, join } from "node:path"
import { Effect, FileSystem } from "effect"
import { quotePath } from "../../../domain/review/Review.ts"
import type {
  Remote,
  Reviewed,
  TreeToCommit,
  Worktree,
  WorktreeError,
} from "../../../services/Worktrees.ts"
import type { Git } from "../git.ts"
import { diffTrees, isRegularFile } from "../trees.ts"
import { type Files, openFiles } from "./checkout.ts"
import {
  asFiles,
  type Conversion,
  conversionsIn,
  filesOf,
  openBench,
  withPaths,
} from "./conversion.ts"
import { type IndexEntry, setEntries, writeIndex } from "../indexFile.ts"
import { mergeCommits } from "./merging.ts"
import { isGitCrypt, takePin, usableFilters } from "./pin.ts"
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

const unusable = (filter: string, paths: ReadonlyArray<string>): WorktreeError =>
  refused(
    isGitCrypt(filter)
      ? `git-crypt is locked in the project's checkout, or its key has changed, so these cannot be encrypted: ${listPaths(paths)}. Run \`git-crypt unlock\` there, then /bot resume in OpenCode, or /jobs resume for a job.`
      : `The filter ${quotePath(filter)} is not set up in the project's checkout, and git needs it to commit ${listPaths(paths)}. Set it up there${filter === "lfs" ? " with `git lfs install`" : ""}, then run /bot resume in OpenCode, or /jobs resume for a job.`,
  )

/** Refuses if an edit of .gitattributes has taken any of `paths` from its filter in `earlier`. */
const requireFiltersKept = Effect.fnUntraced(function* (
  earlier: ReadonlyMap<string, Conversion>,
  now: ReadonlyMap<string, Conversion>,
  paths: ReadonlyArray<string>,
) {
  const lost = paths.filter((path) => {
    const filter = earlier.get(path)?.filter
    return filter !== undefined && now.get(path)?.filter !== filter
  })
  if (lost.length === 0) return
  return yield* refused(
    `A change to .gitattributes takes the filter off ${listPaths(lost)}, so the content would be committed as it is. Undo that change, or make it yourself.`,
  )
})

const isEncrypted = (conversions: ReadonlyMap<string, Conversion>, path: string): boolean =>
  isGitCrypt(conversions.get(path)?.filter ?? "")

const requireNoCopies = Effect.fnUntraced(function* (
  secrets: ReadonlyArray<IndexEntry>,
  unencrypted: ReadonlyArray<IndexEntry>,
) {
  const ids = new Set(secrets.map(({ id }) => id))
  const copies = unencrypted.filter(({ id }) => ids.has(id)).map(({ path }) => path)
  if (copies.length === 0) return
  return yield* refused(
    `An encrypted file was moved or copied to ${listPaths(copies)}, where it would be committed in plain text.`,
  )
})

/** A file that both trees hold alike needs no converting, unless the rules for that have changed. */
const filesInDoubt = Effect.fnUntraced(function* (git: Git, parent: string, plain: string) {
  const changes = yield* diffTrees(git, { from: parent, to: plain })
  if (changes.some(({ path }) => /(^|\/)\.gitattributes$/i.test(path))) {
    const [files, stored] = [yield* filesOf(git, plain), yield* filesOf(git, parent)]
    return { files, stored, hasNewRules: true }
  }
  const on = (side: "before" | "after") =>
    new Map(
      changes.flatMap(({ path, [side]: entry }) =>
        isRegularFile(entry) ? [[path, { ...entry, path }] as const] : [],
      ),
    )
  return { files: on("after"), stored: on("before"), hasNewRules: false }
})

/** The stored form of `plain`, a snapshot of files that stand on the stored tree `parent`. */
const asStored = Effect.fnUntraced(function* (
  { project, path: top, own }: Files,
  remote: Remote,
  { plain, parent, base }: { plain: string; parent: string; base: string | undefined },
) {
  const { files, stored, hasNewRules } = yield* filesInDoubt(own.git, parent, plain)
  const paths = [...files.keys()]
  const before = yield* conversionsIn(project, parent, [...new Set([...paths, ...stored.keys()])])
  const now = hasNewRules ? yield* conversionsIn(project, plain, paths) : before
  yield* requireFiltersKept(before, now, paths)

  const shown =
    before.size === 0 ? stored : yield* filesOf(own.git, yield* asFiles(project, remote, parent))
  const kept: Array<IndexEntry> = []
  const changed: Array<IndexEntry> = []
  for (const entry of files.values()) {
    const { path, id } = entry
    const old = stored.get(path)
    const isAlike = now.get(path)?.attributes === before.get(path)?.attributes
    // Cleaning again would not do: a filter need not give the same bytes twice.
    const isSame = old !== undefined && isAlike && (id === old.id || id === shown.get(path)?.id)
    if (!isSame) changed.push(entry)
    else if (id !== old.id) kept.push({ ...entry, id: old.id })
  }
  const changedPaths = changed.map(({ path }) => path)
  if (base !== undefined) {
    yield* requireFiltersKept(yield* conversionsIn(project, base, changedPaths), now, changedPaths)
  }

  const secrets = [...shown.values()].filter(
    ({ path, id }) => isEncrypted(before, path) && id !== stored.get(path)?.id,
  )
  yield* requireNoCopies(
    secrets,
    changed.filter(({ path }) => !isEncrypted(now, path)),
  )

  const usable = yield* usableFilters(project)
  const toClean = changed.filter(({ path }) => now.has(path))
  for (const [filter, entries] of Map.groupBy(toClean, ({ path }) => now.get(path)?.filter)) {
    if (filter === undefined || usable.has(filter)) continue
    return yield* unusable(
      filter,
      entries.map(({ path }) => path),
    )
  }
  if (toClean.length === 0 && kept.length === 0) return plain

  const bench = yield* openBench(project, plain)
  yield* clean(bench, top, toClean)
  yield* setEntries(bench.git, kept)
  return yield* writeIndex(bench.git)
})

const clean = Effect.fnUntraced(function* (
  { folder, git, plainGit }: Effect.Success<ReturnType<typeof openBench>>,
  top: string,
  entries: ReadonlyArray<IndexEntry>,
) {
  const fs = yield* FileSystem.FileSystem
  const paths = entries.map(({ path }) => path)
  // A snapshot has lost the line ends that a filter would see. So a file is taken from the disk,
  // unless it is no longer what was reviewed.
  for (const path of paths) {
    yield* fs.makeDirectory(dirname(join(folder, path)), { recursive: true })
    const isFile = Effect.map(fs.stat(join(top, path)), ({ type }) => type === "File")
    yield* Effect.ignore(Effect.when(fs.copyFile(join(top, path), join(folder, path)), isFile))
  }
  yield* withPaths(plainGit, ["update-index", "--remove"], paths)
  const onDisk = yield* filesOf(git, yield* writeIndex(git))
  const outdated = entries.filter(({ path, id, mode }) => {
    const found = onDisk.get(path)
    return found?.id !== id || found.mode !== mode
  })
  // This also makes git forget that it has read the files.
  yield* setEntries(git, entries)
  const rewritten = outdated.map(({ path }) => path)
  yield* withPaths(plainGit, ["checkout-index", "--force"], rewritten)
  yield* Effect.mapError(withPaths(git, ["update-index"], paths), ({ message }) =>
    refused(`Git cannot convert the changed files for a commit. ${message}`),
  )
})
