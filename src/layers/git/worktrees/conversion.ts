import { join } from "node:path"
import { Array as Arr, Effect, FileSystem } from "effect"
import type { Remote } from "../../../services/Worktrees.ts"
import { CONVERTING, type Git } from "../git.ts"
import { withNames } from "../names.ts"
import type { Files } from "./checkout.ts"
import { usableFilters } from "./pin.ts"
import { openPrivateGit, type PrivateGit } from "./privateGit.ts"
import { connect, TRANSFER_TIME } from "./remote.ts"
import type { Repository } from "./repository.ts"
import { parseEntry, writeIndex } from "../indexFile.ts"
import { isRegularFile, listEntries } from "../trees.ts"

// A file has two forms. A commit holds the stored one: encrypted, a pointer, or in UTF-8. Workers,
// checks and reviewers see the plain one, which is also what a snapshot holds.

export interface Conversion {
  readonly filter: string | undefined
  /** Equal for two paths that git converts alike. */
  readonly attributes: string
}

/** A snapshot converts line ends by itself, but knows only the attributes that are committed. */
const LINE_ENDS = ["text", "eol"]

export const filesOf = Effect.fnUntraced(function* (git: Git, tree: string) {
  const files = (yield* listEntries(git, "-r", tree)).filter(isRegularFile)
  return new Map(files.map((entry) => [entry.path, entry]))
})

/** A scratch index that holds `tree`, over an empty folder. */
export const openBench = Effect.fnUntraced(function* (project: Repository, tree: string) {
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
        paths,
      ),
  }
})

export const withPaths = (git: Git, command: ReadonlyArray<string>, paths: ReadonlyArray<string>) =>
  withNames(git, [...command, "-z", "--stdin"], paths)

/** Git picks them itself, which in a large tree is far quicker than asking it about each. */
const filesWithAny = (git: Git, attributes: ReadonlyArray<string>) => {
  const unset = attributes.map((name) => `!${name}`).join(" ")
  const listing = ["ls-files", "-z", "--stage", "--", `:(exclude,attr:${unset})`]
  return Effect.map(withNames(git, listing), (lines) =>
    lines
      .map(parseEntry)
      .filter(isRegularFile)
      .map(({ path }) => path),
  )
}

/** The files of `tree` that git converts. With `paths`, those of them, which `tree` need not hold. */
export const conversionsIn = Effect.fnUntraced(function* (
  project: Repository,
  tree: string,
  paths?: ReadonlyArray<string>,
) {
  const { path: folder, gitWith } = yield* openPrivateGit(project)
  const git = gitWith({ GIT_WORK_TREE: folder })
  const { globalAttributes = "", cloneAttributes = "" } = project.pin ?? {}
  const hasLineEnds = /\b(text|eol)\b/.test(`${globalAttributes}\n${cloneAttributes}`)
  const names = hasLineEnds ? [...CONVERTING, ...LINE_ENDS] : CONVERTING
  yield* git(["read-tree", tree])
  const asked = paths ?? (yield* filesWithAny(git, names))
  const output =
    asked.length === 0 ? [] : yield* withPaths(git, ["check-attr", "--cached", ...names], asked)
  const found = new Map<string, Conversion>()
  for (const [path, name, value = ""] of Arr.chunksOf(output, 3)) {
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
  const paths = [...(yield* conversionsIn(project, revision)).keys()]
  if (paths.length === 0) return revision
  const bench = yield* openBench(project, revision)
  yield* bench.smudge(remote, paths)
  yield* withPaths(bench.plainGit, ["update-index"], paths)
  return yield* writeIndex(bench.git)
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
  const usable = yield* usableFilters(project)
  if (usable.size === 0) return []
  const filtered = [...(yield* conversionsIn(project, tree))]
    .filter(([, { filter }]) => filter !== undefined && usable.has(filter))
    .map(([path]) => path)
  if (filtered.length === 0) return []

  const files = yield* filesOf(own.git, tree)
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

/** The ids of the LFS objects that `commit` points to and its parents do not. */
export const newLfsObjects = Effect.fnUntraced(function* (project: Repository, commit: string) {
  const { git } = yield* openPrivateGit(project)
  const options = ["-r", "-c", "-z", "--root", "--no-commit-id", "--no-renames", "--name-only"]
  const changed = yield* withNames(git, ["diff-tree", ...options, commit])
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
