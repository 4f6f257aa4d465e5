import { join, resolve } from "node:path"
import { Effect, FileSystem } from "effect"
import { quotePath } from "../../../domain/review/Review.ts"
import { WorktreeError } from "../../../services/Worktrees.ts"
import { type Git, lines, localGit } from "../git.ts"
import { shortHash } from "./names.ts"
import type { Pin } from "./pin.ts"

/** A project's repository, whose config and refs a worker can edit. */
export interface Repository {
  readonly directory: string
  /** The git directory that all worktrees share. */
  readonly common: string
  readonly objectFormat: string
  /** Only for commands that touch neither files nor the network. */
  readonly git: Git
  /** Until there is one, only the settings from outside the repository apply. */
  readonly pin: Pin | undefined
}

export const failed = (message: string): WorktreeError =>
  new WorktreeError({ reason: "failed", message })

export const refused = (message: string): WorktreeError =>
  new WorktreeError({ reason: "refused", message })

const MAX_LISTED = 20

export const listPaths = (paths: ReadonlyArray<string>): string =>
  paths.slice(0, MAX_LISTED).map(quotePath).join(", ") +
  (paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : "")

export const openRepository = Effect.fnUntraced(function* (directory: string, pin?: Pin) {
  const fs = yield* FileSystem.FileSystem
  const git = localGit(directory)
  const [objectFormat = "", named = ""] = lines(
    yield* git(["rev-parse", "--show-object-format", "--git-common-dir"]),
  )
  const common = yield* fs.realPath(resolve(directory, named))
  return { directory, common, objectFormat, git, pin } satisfies Repository
})

/** Anything else could read as an option, or make a push forced or a deletion. */
export const requireIds = (...ids: ReadonlyArray<string>): Effect.Effect<void, WorktreeError> => {
  const wrong = ids.find((id) => !/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id))
  return wrong === undefined
    ? Effect.void
    : Effect.fail(failed(`${JSON.stringify(wrong)} is not the id of a git object.`))
}

export const isBranchName = Effect.fnUntraced(function* ({ git }: Repository, name: string) {
  if (!/^(?!-)\P{Cc}{1,1000}$/u.test(name)) return false
  // Words between slashes, as Steward's own names are, need no run of git.
  if (/^[\w-]+(\/[\w-]+)*$/.test(name)) return true
  const ref = `refs/heads/${name}`
  return (yield* git(["check-ref-format", "--normalize", ref], { allow: [1] })) === `${ref}\n`
})

export const requireBranchName = Effect.fnUntraced(function* (project: Repository, name: string) {
  if (!(yield* isBranchName(project, name))) {
    return yield* failed(`${JSON.stringify(name)} is not a valid branch name.`)
  }
})

export const commitAt = Effect.fnUntraced(function* (git: Git, name: string) {
  const id = yield* git(["rev-parse", "--quiet", "--verify", `${name}^{commit}`], { allow: [1] })
  return id.trim() || undefined
})

export const contains = Effect.fnUntraced(function* (git: Git, tip: string, commit: string) {
  if ((yield* commitAt(git, commit)) === undefined) return false
  return (yield* git(["rev-list", "--max-count=1", commit, `^${tip}`, "--"])) === ""
})

/** For refs that only the bot writes, where a lock can only be that of a git that was killed. */
export const unlockRef = Effect.fnUntraced(function* ({ common }: Repository, ref: string) {
  const fs = yield* FileSystem.FileSystem
  yield* Effect.ignore(fs.remove(join(common, `${ref}.lock`)))
})

/** Refs that keep fetched commits from garbage collection. */
export const KEPT = "refs/steward"

const folderOf = (branch: string): string => `${KEPT}/${shortHash(branch)}`

/** One ref a commit, since a task may still stand on a tip that a forced push has replaced. */
export const keep = Effect.fnUntraced(function* (
  project: Repository,
  branch: string,
  commit: string,
) {
  const ref = `${folderOf(branch)}/${commit}`
  yield* unlockRef(project, ref)
  yield* project.git(["update-ref", "--no-deref", ref, commit])
  yield* release(project, branch, [`--merged=${commit}`, `--no-contains=${commit}`])
})

/** A ref that stays costs only space, so failing to drop one fails nothing. */
export const release = Effect.fnUntraced(
  function* ({ git }: Repository, branch: string, filters: ReadonlyArray<string> = []) {
    const input = yield* git([
      "for-each-ref",
      "--format=delete %(refname)",
      ...filters,
      folderOf(branch),
    ])
    if (lines(input).length > 0) yield* git(["update-ref", "--no-deref", "--stdin"], { input })
  },
  (effect) => Effect.ignore(effect, { log: true }),
)
