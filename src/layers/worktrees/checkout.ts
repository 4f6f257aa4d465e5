import { basename, dirname, join, resolve } from "node:path"
import { Effect, FileSystem } from "effect"
import type { Worktree } from "../../services/Worktrees.ts"
import { type Git, joinZ, splitZ } from "../git/git.ts"
import { openPrivateGit, type PrivateGit } from "./privateGit.ts"
import { failed, localGit, type Repository, unlockRef } from "./repository.ts"

/** A worktree that the project knows, with a private git over its files. */
export interface Checkout extends Worktree {
  readonly project: Repository
  /** The worktree's own folder in the project's git directory. */
  readonly entry: string
  readonly own: PrivateGit
  /** The private git over the files, with a scratch index of this name. */
  readonly withIndex: (name: string) => Git
}

const FILE_SYSTEM_SETTING = /^core\.(autocrlf|eol|filemode|symlinks|ignorecase)\n(\w+)$/
const GITLINK = "160000 "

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

export const readIfThere = Effect.fnUntraced(function* (path: string) {
  const fs = yield* FileSystem.FileSystem
  return yield* fs.readFileString(path).pipe(
    Effect.map((text): string | undefined => text.trim()),
    Effect.catchIf(
      ({ reason }) => reason._tag === "NotFound" || reason._tag === "BadResource",
      () => Effect.undefined,
    ),
  )
})

/** The project's records of a worktree at `path`, whose parent must exist. */
export const entriesFor = Effect.fnUntraced(function* ({ common }: Repository, path: string) {
  const fs = yield* FileSystem.FileSystem
  const folder = join(common, "worktrees")
  if (!(yield* fs.exists(folder))) return []
  const link = join(yield* fs.realPath(dirname(path)), basename(path), ".git")
  const entries = (yield* fs.readDirectory(folder)).map((name) => join(folder, name))
  return yield* Effect.filter(entries, (entry) =>
    Effect.map(readIfThere(join(entry, "gitdir")), (to) => resolve(entry, to ?? "") === link),
  )
})

/** The record that both names the worktree and is named by it. */
export const linkedEntry = Effect.fnUntraced(function* (project: Repository, path: string) {
  const fs = yield* FileSystem.FileSystem
  const link = yield* readIfThere(join(path, ".git"))
  if (link === undefined) return undefined
  const entry = resolve(yield* fs.realPath(path), link.replace(/^gitdir: /, ""))
  const isKnown = (yield* entriesFor(project, path)).includes(entry)
  return isKnown && (yield* fs.exists(join(entry, "HEAD"))) ? entry : undefined
})

export const openCheckout = Effect.fnUntraced(function* (project: Repository, worktree: Worktree) {
  const fs = yield* FileSystem.FileSystem
  const { path } = worktree
  const entry = yield* linkedEntry(project, path)
  if (entry === undefined) {
    return yield* failed(`${path} is not a worktree of ${project.directory}.`)
  }
  const own = yield* openPrivateGit(project)
  const settings = yield* project.git(["config", "-z", "--list"])
  const core = splitZ(settings)
    .map((setting) => FILE_SYSTEM_SETTING.exec(setting))
    .map((match) => (match === null ? "" : `${match[1]} = ${match[2]}\n`))
    .join("")
  yield* fs.writeFileString(join(own.path, "config"), `[core]\n${core}`, { flag: "a" })
  const withIndex = (name: string): Git =>
    own.gitWith({ GIT_WORK_TREE: path, GIT_INDEX_FILE: join(own.path, name) }, path)
  const checkout: Checkout = { ...worktree, project, entry, own, withIndex }
  return checkout
})

/** Git as the worker sees it. Only for commands that read and write no file's content. */
export const workersGit = ({ path, entry }: Checkout): Git =>
  localGit(path, { GIT_DIR: entry, GIT_WORK_TREE: path })

/**
 * Records the files, which stand on `base`, in the scratch index "files". `nested` are the other
 * repositories among them, which git is kept out of because each has a config of its own.
 */
export const readFiles = Effect.fnUntraced(function* (checkout: Checkout, base: string) {
  const fs = yield* FileSystem.FileSystem
  const git = checkout.withIndex("files")
  const update = (flags: ReadonlyArray<string>, paths: ReadonlyArray<string>) =>
    paths.length === 0
      ? Effect.void
      : git(["update-index", ...flags, "-z", "--stdin"], { input: joinZ(paths) })

  yield* git(["read-tree", base])
  const entries = splitZ(
    yield* git(["ls-files", "-z", "--stage", "--others", "--exclude-standard"]),
  )
  const clones = entries.filter((entry) => entry.endsWith("/"))
  const submodules = yield* Effect.filter(
    entries.filter((it) => it.startsWith(GITLINK)).map((it) => it.slice(it.indexOf("\t") + 1)),
    (path) => Effect.orElseSucceed(fs.exists(join(checkout.path, path, ".git")), () => false),
  )
  yield* update(["--assume-unchanged"], submodules)
  yield* git(["add", "--all", "--", ".", ...clones.map((path) => `:(exclude,literal)${path}`)])
  const forced = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]
  yield* update(["--add", "--remove"], splitZ(yield* workersGit(checkout)(forced)))
  return { tree: (yield* git(["write-tree"])).trim(), nested: [...clones, ...submodules] }
})

/** Makes a scratch index the worktree's own, in one step. */
export const installIndex = Effect.fnUntraced(function* ({ entry, own }: Checkout, name: string) {
  const fs = yield* FileSystem.FileSystem
  const next = join(entry, "index.steward")
  // Git distrusts entries as new as the index itself, which a later date would defeat.
  yield* fs.copy(join(own.path, name), next, { overwrite: true, preserveTimestamps: true })
  yield* fs.rename(next, join(entry, "index"))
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
  yield* git(["read-tree", commit])
  yield* git(["update-index", "-q", "--ignore-submodules", "--refresh"], { allow: [1] })
  yield* standOn(checkout, commit)
  yield* installIndex(checkout, "settled")
})
