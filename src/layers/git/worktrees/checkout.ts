import { basename, dirname, join, resolve } from "node:path"
import { Effect, FileSystem } from "effect"
import type { Worktree } from "../../../services/Worktrees.ts"
import { type Git, localGit } from "../git.ts"
import { copyIndex, GITLINK, updateIndex } from "../indexFile.ts"
import { withNames } from "../names.ts"
import { openPrivateGit, type PrivateGit, shareKeys } from "./privateGit.ts"
import { failed, type Repository, unlockRef } from "./repository.ts"

/** The files of a worktree or a submodule, with a private git over them. */
export interface Files {
  readonly project: Repository
  readonly path: string
  /** The git directory that the worker's git uses for them. */
  readonly entry: string
  readonly own: PrivateGit
  /** The private git over the files, with a scratch index of this name. */
  readonly withIndex: (name: string) => Git
  /** Paths that are no work: files, and folders with a slash at the end. */
  readonly output?: ReadonlyArray<string>
}

/** A worktree that the project knows. */
export interface Checkout extends Worktree, Files {}

const STAGED = /^\d{6} \w+ \d\t/

/** What a merge, rebase or cherry-pick leaves while it is half done, and a killed git for good. */
const UNFINISHED = [
  ...["MERGE", "CHERRY_PICK", "REVERT", "REBASE"].map((name) => `${name}_HEAD`),
  "MERGE_MSG",
  "MERGE_MODE",
  "SQUASH_MSG",
  "AUTO_MERGE",
  "rebase-merge",
  "rebase-apply",
  "sequencer",
  "index.lock",
  "HEAD.lock",
]

/** One of git's one-line files. Undefined also where a folder stands, as `.git` may be. */
export const readGitFile = Effect.fnUntraced(function* (path: string) {
  const fs = yield* FileSystem.FileSystem
  return yield* fs.readFileString(path).pipe(
    Effect.map((text): string | undefined => text.trim()),
    Effect.catchIf(
      ({ reason }) => reason._tag === "NotFound" || reason._tag === "BadResource",
      () => Effect.undefined,
    ),
  )
})

export const holdsAnything = Effect.fnUntraced(function* (path: string) {
  const fs = yield* FileSystem.FileSystem
  return (yield* fs.exists(path)) && (yield* fs.readDirectory(path)).length > 0
})

/** The project's records of a worktree at `path`, whose parent must exist. */
export const entriesFor = Effect.fnUntraced(function* ({ common }: Repository, path: string) {
  const fs = yield* FileSystem.FileSystem
  const folder = join(common, "worktrees")
  if (!(yield* fs.exists(folder))) return []
  const link = join(yield* fs.realPath(dirname(path)), basename(path), ".git")
  const entries = (yield* fs.readDirectory(folder)).map((name) => join(folder, name))
  return yield* Effect.filter(entries, (entry) =>
    Effect.map(readGitFile(join(entry, "gitdir")), (to) => resolve(entry, to ?? "") === link),
  )
})

/** The record that both names the worktree and is named by it. */
export const linkedEntry = Effect.fnUntraced(function* (project: Repository, path: string) {
  const fs = yield* FileSystem.FileSystem
  const link = yield* readGitFile(join(path, ".git"))
  if (link === undefined) return undefined
  const entry = resolve(yield* fs.realPath(path), link.replace(/^gitdir: /, ""))
  const isKnown = (yield* entriesFor(project, path)).includes(entry)
  return isKnown && (yield* fs.exists(join(entry, "HEAD"))) ? entry : undefined
})

export const openFiles = Effect.fnUntraced(function* (
  project: Repository,
  path: string,
  entry: string,
) {
  const own = yield* openPrivateGit(project)
  const withIndex = (name: string): Git =>
    own.gitWith({ GIT_WORK_TREE: path, GIT_INDEX_FILE: join(own.path, name) }, path)
  return { project, path, entry, own, withIndex } satisfies Files
})

export const openCheckout = Effect.fnUntraced(function* (project: Repository, worktree: Worktree) {
  const { path } = worktree
  const entry = yield* linkedEntry(project, path)
  if (entry === undefined) {
    return yield* failed(`${path} is not a worktree of ${project.directory}.`)
  }
  yield* shareKeys(project, entry)
  return { ...worktree, ...(yield* openFiles(project, path, entry)) } satisfies Checkout
})

/** Git as the worker sees it. Only for commands that read and write no file's content. */
export const workersGit = ({ path, entry }: Files): Git =>
  localGit(path, { GIT_DIR: entry, GIT_WORK_TREE: path })

/**
 * Records the files, which stand on `base`, in the scratch index "files". It leaves out the output
 * of commands, submodules' files and `clones`, since each repository has a config of its own.
 */
export const readFiles = Effect.fnUntraced(function* (checkout: Files, base: string) {
  const fs = yield* FileSystem.FileSystem
  const git = checkout.withIndex("files")
  yield* git(["read-tree", base])
  const entries = yield* withNames(git, [
    "ls-files",
    "-z",
    "--stage",
    "--others",
    "--exclude-standard",
  ])
  const untracked = entries.filter((entry) => !STAGED.test(entry))
  const names = new Set(checkout.output)
  const folders = [...names].filter((name) => name.endsWith("/"))
  const isOutput = (path: string): boolean =>
    names.has(path) || folders.some((folder) => path.startsWith(folder))
  const work = untracked.filter((path) => !isOutput(path))
  const clones = work.filter((path) => path.endsWith("/"))
  const paths = entries.map((entry) => entry.replace(STAGED, ""))
  const leftOut = [...clones, ...paths.filter(isOutput)]
  const submodules = yield* Effect.filter(
    entries
      .filter((it) => it.startsWith(`${GITLINK} `))
      .map((it) => it.slice(it.indexOf("\t") + 1)),
    (path) => Effect.orElseSucceed(fs.exists(join(checkout.path, path, ".git")), () => false),
  )
  yield* updateIndex(git, ["--assume-unchanged", "--stdin"], submodules)
  yield* withNames(
    git,
    ["add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul"],
    [".", ...leftOut.map((path) => `:(exclude,literal)${path}`)],
  )
  const listing = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]
  const forced = (yield* withNames(workersGit(checkout), listing)).filter((it) => !isOutput(it))
  yield* updateIndex(git, ["--add", "--remove", "--stdin"], forced)
  return { tree: (yield* git(["write-tree"])).trim(), clones }
})

/** The index as Steward last wrote it. Starting from that spares reading every file again. */
const LAST_INDEX = "steward-index"

/** Makes a scratch index the worktree's own, in one step. */
export const installIndex = Effect.fnUntraced(function* ({ entry, own }: Files, name: string) {
  const fs = yield* FileSystem.FileSystem
  const next = join(entry, "index.steward")
  for (const target of [LAST_INDEX, "index"]) {
    yield* copyIndex(join(own.path, name), next)
    yield* fs.rename(next, join(entry, target))
  }
})

/** Git takes a file whose size has changed for modified, without running its filter to see. */
export const refreshIndex = Effect.fnUntraced(function* (
  files: Files,
  paths: ReadonlyArray<string>,
) {
  if (paths.length === 0) return
  const git = files.withIndex("refreshed")
  const entries = yield* withNames(workersGit(files), ["ls-files", "-z", "--stage"])
  yield* updateIndex(git, ["--index-info"], entries)
  yield* git(["update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"], {
    allow: [1],
  })
  yield* installIndex(files, "refreshed")
})

/** Ends whatever the worker left half done, and puts the worktree on its branch at `commit`. */
export const standOn = Effect.fnUntraced(function* (checkout: Checkout, commit: string) {
  const fs = yield* FileSystem.FileSystem
  const ref = `refs/heads/${checkout.branch}`
  const git = workersGit(checkout)
  for (const name of UNFINISHED) {
    yield* fs.remove(join(checkout.entry, name), { recursive: true, force: true })
  }
  yield* unlockRef(checkout.project, ref)
  yield* git(["update-ref", "--no-deref", "--create-reflog", ref, commit])
  yield* git(["symbolic-ref", "HEAD", ref])
})

export const settle = Effect.fnUntraced(function* (checkout: Checkout, commit: string) {
  const git = checkout.withIndex("settled")
  yield* Effect.ignore(
    copyIndex(join(checkout.entry, LAST_INDEX), join(checkout.own.path, "settled")),
  )
  yield* git(["read-tree", "--reset", commit])
  yield* git(["update-index", "-q", "--ignore-submodules", "--refresh"], { allow: [1] })
  yield* standOn(checkout, commit)
  yield* installIndex(checkout, "settled")
})
