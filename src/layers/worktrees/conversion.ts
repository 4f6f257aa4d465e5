import { dirname, join } from "node:path"
import { Array as Arr, Effect, FileSystem } from "effect"
import { quotePath } from "../../domain/review/Review.ts"
import { type Remote, WorktreeError } from "../../services/Worktrees.ts"
import { type Git, joinZ, splitZ } from "../git/git.ts"
import type { Files } from "./checkout.ts"
import { isGitCrypt, usableFilters } from "./pin.ts"
import { openPrivateGit, type PrivateGit } from "./privateGit.ts"
import { connect, TRANSFER_TIME } from "./remote.ts"
import { listPaths, refused, type Repository } from "./repository.ts"

// A file has two forms. A commit holds the stored one: encrypted, a pointer, or in UTF-8. Workers,
// checks and reviewers see the plain one, which is also what a snapshot holds.

interface Entry {
  readonly mode: string
  readonly id: string
  readonly path: string
}

interface Conversion {
  readonly filter: string | undefined
  /** Equal for two paths that git converts alike. */
  readonly attributes: string
}

const CONVERTING = ["filter", "ident", "working-tree-encoding"]
/** A snapshot converts line ends by itself, but knows only the attributes that are committed. */
const LINE_ENDS = ["text", "eol"]

export const entriesOf = Effect.fnUntraced(function* (git: Git, tree: string) {
  return splitZ(yield* git(["ls-tree", "-r", "-z", tree])).map((line): Entry => {
    const [mode = "", , id = ""] = line.split(/[ \t]/, 3)
    return { mode, id, path: line.slice(line.indexOf("\t") + 1) }
  })
})

const filesOf = Effect.fnUntraced(function* (git: Git, tree: string) {
  const files = (yield* entriesOf(git, tree)).filter(({ mode }) => mode.startsWith("100"))
  return new Map(files.map((entry) => [entry.path, entry]))
})

/** A scratch index that holds `tree`, over an empty folder. */
const openBench = Effect.fnUntraced(function* (project: Repository, tree: string) {
  const fs = yield* FileSystem.FileSystem
  const own = yield* openPrivateGit(project)
  const plain = yield* openPrivateGit(project)
  const unconverted = CONVERTING.map((name) => `!${name}`).join(" ")
  yield* fs.writeFileString(join(plain.path, "info", "attributes"), `* ${unconverted}\n`)
  yield* fs.remove(join(plain.path, "attributes"), { force: true })
  const folder = join(own.path, "bench")
  yield* fs.makeDirectory(folder)
  const place = { GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(own.path, "index") }
  const over = ({ gitWith }: PrivateGit, env = {}): Git => gitWith({ ...place, ...env }, folder)
  yield* over(own)(["read-tree", tree])
  return {
    folder,
    /** Converts as the person's git does. */
    git: over(own),
    /** Converts as a snapshot does. */
    plainGit: over(plain),
    smudge: (remote: Remote, paths: ReadonlyArray<string>) =>
      connect(remote, (env) => over(own, { ...env, GIT_LFS_SKIP_SMUDGE: "0" }))(
        ["checkout-index", "--force", "-z", "--stdin"],
        TRANSFER_TIME,
        joinZ(paths),
      ),
  }
})

const withPaths = (git: Git, command: ReadonlyArray<string>, paths: ReadonlyArray<string>) =>
  git([...command, "-z", "--stdin"], { input: joinZ(paths) })

const setEntries = (git: Git, entries: ReadonlyArray<Entry>) =>
  git(["update-index", "-z", "--index-info"], {
    input: joinZ(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`)),
  })

const writeTree = (git: Git) => Effect.map(git(["write-tree"]), (id) => id.trim())

/** Those of `paths` that git converts under the attributes of `tree`, which need not hold them. */
export const conversionsIn = Effect.fnUntraced(function* (
  project: Repository,
  tree: string,
  paths: Iterable<string>,
) {
  const { path: folder, gitWith } = yield* openPrivateGit(project)
  const git = gitWith({ GIT_WORK_TREE: folder })
  const { globalAttributes = "", cloneAttributes = "" } = project.pin ?? {}
  const hasLineEnds = /\b(text|eol)\b/.test(`${globalAttributes}\n${cloneAttributes}`)
  const names = hasLineEnds ? [...CONVERTING, ...LINE_ENDS] : CONVERTING
  yield* git(["read-tree", tree])
  const output = yield* withPaths(git, ["check-attr", "--cached", ...names], [...paths])
  const found = new Map<string, Conversion>()
  for (const [path, name, value = ""] of Arr.chunksOf(splitZ(output), 3)) {
    if (value === "unspecified" || value === "unset") continue
    const { filter, attributes = "" } = found.get(path) ?? {}
    found.set(path, {
      filter: name === "filter" && value !== "set" ? value : filter,
      attributes: `${attributes} ${name}=${value}`,
    })
  }
  return found
})

/** The tree that a snapshot would give of a checkout of `revision`. */
export const asFiles = Effect.fnUntraced(function* (
  project: Repository,
  remote: Remote,
  revision: string,
) {
  const { git } = yield* openPrivateGit(project)
  const files = yield* filesOf(git, revision)
  const paths = [...(yield* conversionsIn(project, revision, files.keys())).keys()]
  if (paths.length === 0) return revision
  const bench = yield* openBench(project, revision)
  yield* bench.smudge(remote, paths)
  yield* withPaths(bench.plainGit, ["update-index"], paths)
  return yield* writeTree(bench.git)
})

/**
 * Gives their plain form to the files that are still in the stored one: LFS pointers, since a
 * checkout downloads nothing, and files from a time when their filter was not set up.
 */
export const smudgeStored = Effect.fnUntraced(function* (
  { project, path: top, own, withIndex }: Files,
  remote: Remote,
  tree: string,
) {
  const fs = yield* FileSystem.FileSystem
  const files = yield* filesOf(own.git, tree)
  const usable = yield* usableFilters(project)
  const filtered = [...(yield* conversionsIn(project, tree, files.keys()))]
    .filter(([, { filter }]) => filter !== undefined && usable.has(filter))
    .map(([path]) => path)
  if (filtered.length === 0) return []

  const raw = withIndex("raw")
  const present = yield* Effect.filter(filtered, (path) =>
    Effect.match(fs.stat(join(top, path)), {
      onSuccess: ({ type }) => type === "File" && !/[\n\r]|^"/.test(path),
      onFailure: () => false,
    }),
  )
  const input = present.map((path) => `${path}\n`).join("")
  const ids = (yield* raw(["hash-object", "--no-filters", "--stdin-paths"], { input })).split("\n")
  const stored = present.filter((path, at) => ids[at] === files.get(path)?.id)
  if (stored.length === 0) return []

  const bench = yield* openBench(project, tree)
  yield* bench.smudge(remote, stored)
  const real = yield* fs.realPath(top)
  for (const path of stored) {
    // Never through a link, and never half a file, which would pass for work.
    if ((yield* fs.realPath(join(top, path))) !== join(real, path)) continue
    yield* fs.copyFile(join(bench.folder, path), `${top}.next`)
    yield* fs.rename(`${top}.next`, join(top, path))
  }
  return stored
})

const unusable = (filter: string, paths: ReadonlyArray<string>): WorktreeError =>
  new WorktreeError({
    reason: "refused",
    needsNewPin: true,
    message: isGitCrypt(filter)
      ? `git-crypt is locked in the project's checkout, or its key has changed, so these cannot be encrypted: ${listPaths(paths)}. Run \`git-crypt unlock\` there.`
      : `The filter ${quotePath(filter)} is not set up in the project's checkout, and git needs it to commit ${listPaths(paths)}. Set it up there${filter === "lfs" ? " with `git lfs install`" : ""}.`,
  })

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

/** The stored form of `plain`, a snapshot of files that stand on the stored tree `parent`. */
export const asStored = Effect.fnUntraced(function* (
  { project, path: top, own }: Pick<Files, "project" | "path" | "own">,
  remote: Remote,
  { plain, parent, base }: { plain: string; parent: string; base: string | undefined },
) {
  const files = yield* filesOf(own.git, plain)
  const stored = yield* filesOf(own.git, parent)
  const paths = [...files.keys()]
  const now = yield* conversionsIn(project, plain, paths)
  const before = yield* conversionsIn(project, parent, new Set([...paths, ...stored.keys()]))
  yield* requireFiltersKept(before, now, paths)

  const shown = yield* filesOf(own.git, yield* asFiles(project, remote, parent))
  const kept: Array<Entry> = []
  const changed: Array<Entry> = []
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

  const isEncrypted = (filter = ""): boolean => isGitCrypt(filter)
  const secrets = new Set(
    [...shown.values()]
      .filter(({ path, id }) => isEncrypted(before.get(path)?.filter) && id !== stored.get(path)?.id)
      .map(({ id }) => id),
  )
  const copies = changed.filter(
    ({ path, id }) => secrets.has(id) && !isEncrypted(now.get(path)?.filter),
  )
  if (copies.length > 0) {
    return yield* refused(
      `An encrypted file was moved or copied to ${listPaths(copies.map(({ path }) => path))}, where it would be committed in plain text.`,
    )
  }

  const usable = yield* usableFilters(project)
  const toClean = changed.filter(({ path }) => now.has(path))
  for (const [filter, entries] of Map.groupBy(toClean, ({ path }) => now.get(path)?.filter)) {
    if (filter === undefined || usable.has(filter)) continue
    return yield* unusable(filter, entries.map(({ path }) => path))
  }
  if (toClean.length === 0 && kept.length === 0) return plain

  const bench = yield* openBench(project, plain)
  yield* clean(bench, top, toClean)
  yield* setEntries(bench.git, kept)
  return yield* writeTree(bench.git)
})

const clean = Effect.fnUntraced(function* (
  { folder, git, plainGit }: Effect.Success<ReturnType<typeof openBench>>,
  top: string,
  entries: ReadonlyArray<Entry>,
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
  const onDisk = yield* filesOf(git, yield* writeTree(git))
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

/** The ids of the LFS objects that `commit` points to and its parents do not. */
export const newLfsObjects = Effect.fnUntraced(function* (project: Repository, commit: string) {
  const { git } = yield* openPrivateGit(project)
  const options = ["-r", "-c", "-z", "--root", "--no-commit-id", "--no-renames", "--name-only"]
  const changed = splitZ(yield* git(["diff-tree", ...options, commit]))
  const tracked = [...(yield* conversionsIn(project, commit, changed))].filter(
    ([, { filter }]) => filter === "lfs",
  )
  if (tracked.length === 0) return []
  const files = yield* filesOf(git, commit)
  const pointers = yield* Effect.forEach(
    tracked.flatMap(([path]) => files.get(path) ?? []),
    ({ id }) => git(["cat-file", "blob", id], { maxLength: 1024 }),
  )
  return pointers.flatMap((pointer) => /^oid sha256:(\w{64})$/m.exec(pointer)?.[1] ?? [])
})
