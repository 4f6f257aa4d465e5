import { dirname, join } from "node:path"
import { Clock, Effect, FileSystem } from "effect"
import type { Worktree } from "../../../services/Worktrees.ts"
import { OWNER_ONLY_DIRECTORY } from "../../dataDirectory.ts"
import {
  type Checkout,
  entriesFor,
  holdsAnything,
  installIndex,
  linkedEntry,
  openCheckout,
  readFiles,
  readGitFile,
  workersGit,
} from "./checkout.ts"
import { commitAt, contains, failed, release, type Repository, unlockRef } from "./repository.ts"
import { submoduleEdits } from "./submodules.ts"

/** The reason on a worktree's lock until its last file is written. Git uses the same word. */
const UNFINISHED = "initializing"
const WHOLLY = { recursive: true, force: true } as const

/** Gives a branch to commits that `safe` lacks and that are about to lose their only name. */
const rescue = Effect.fnUntraced(function* (
  project: Repository,
  branch: string,
  name: string,
  safe: string,
) {
  const tip = yield* commitAt(project.git, name)
  if (tip === undefined || (yield* contains(project.git, safe, tip))) return
  const ref = `refs/heads/${branch}-rescued-${tip.slice(0, 8)}`
  yield* unlockRef(project, ref)
  yield* project.git(["update-ref", "--no-deref", ref, tip])
  yield* Effect.logWarning(`Commits of ${branch} that were never pushed are kept as ${ref}.`)
})

/** `git worktree prune` would also drop the user's own worktrees on a disk that is away. */
const forget = Effect.fnUntraced(function* (project: Repository, worktree: Worktree, safe: string) {
  const fs = yield* FileSystem.FileSystem
  for (const entry of yield* entriesFor(project, worktree.path)) {
    const head = (yield* readGitFile(join(entry, "HEAD"))) ?? ""
    if (/^[0-9a-f]+$/.test(head)) yield* rescue(project, worktree.branch, head, safe)
    yield* fs.remove(entry, WHOLLY)
  }
})

export const setAside = Effect.fnUntraced(function* ({ path }: Worktree) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* holdsAnything(path))) return
  const aside = `${path}.rescued-${yield* Clock.currentTimeMillis}`
  yield* fs.rename(path, aside)
  yield* Effect.logWarning(`${path} cannot be built on. Its files are kept in ${aside}.`)
})

export const ensure = Effect.fnUntraced(function* (
  project: Repository,
  worktree: Worktree,
  commit: string,
) {
  const fs = yield* FileSystem.FileSystem
  const { path, branch } = worktree
  const entry = yield* linkedEntry(project, path)
  if (entry !== undefined && (yield* readGitFile(join(entry, "locked"))) !== UNFINISHED)
    return false
  if ((yield* commitAt(project.git, commit)) === undefined) {
    return yield* failed(`${project.directory} does not have commit ${commit}.`)
  }

  yield* fs.makeDirectory(dirname(path), OWNER_ONLY_DIRECTORY)
  yield* setAside(worktree)
  yield* forget(project, worktree, commit)
  yield* rescue(project, branch, `refs/heads/${branch}`, commit)
  yield* unlockRef(project, `refs/heads/${branch}`)
  yield* project.git(["branch", "--force", "--no-track", branch, commit])
  const options = ["--quiet", "--no-checkout", "--lock", "--reason", UNFINISHED]
  yield* project.git(["worktree", "add", ...options, "--", path, branch])

  const checkout = yield* openCheckout(project, worktree)
  const onEveryCore = ["-c", "checkout.workers=0"]
  yield* checkout.withIndex("files")([...onEveryCore, "read-tree", "--reset", "-u", commit])
  yield* installIndex(checkout, "files")
  yield* fs.remove(join(checkout.entry, "locked"))
  return true
})

const isClean = Effect.fnUntraced(function* (checkout: Checkout, pushed: string) {
  const { git } = checkout.project
  if ((yield* readGitFile(join(checkout.entry, "locked"))) !== undefined) return false
  const head = yield* commitAt(workersGit(checkout), "HEAD")
  const base = head !== undefined && (yield* contains(git, pushed, head)) ? head : pushed
  const { tree, clones } = yield* readFiles(checkout, base)
  const published = yield* git(["rev-parse", `${base}^{tree}`, `${pushed}^{tree}`])
  if (clones.length > 0 || !published.includes(tree)) return false
  return (yield* submoduleEdits(checkout, tree)).length === 0
})

export const removeIfClean = Effect.fnUntraced(function* (
  project: Repository,
  worktree: Worktree,
  pushed: string,
) {
  const fs = yield* FileSystem.FileSystem
  const { path, branch } = worktree
  // A kill while deleting in place would leave what looks like a worktree with changes.
  const doomed = `${path}.removing`
  yield* fs.makeDirectory(dirname(path), OWNER_ONLY_DIRECTORY)
  yield* fs.remove(doomed, WHOLLY)
  if (yield* holdsAnything(path)) {
    if ((yield* linkedEntry(project, path)) === undefined) return false
    if (!(yield* isClean(yield* openCheckout(project, worktree), pushed))) return false
  }
  if (yield* fs.exists(path)) yield* fs.rename(path, doomed)
  yield* forget(project, worktree, pushed)
  yield* fs.remove(doomed, WHOLLY)

  const tip = yield* commitAt(project.git, `refs/heads/${branch}`)
  if (tip !== undefined && (yield* contains(project.git, pushed, tip))) {
    // Git refuses if the user has the branch checked out, and then it should stay.
    yield* project.git(["branch", "--delete", "--force", branch], { allow: [1] })
  }
  yield* release(project, branch)
  return true
})
