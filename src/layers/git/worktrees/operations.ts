import { Effect, FileSystem } from "effect"
import type { Worktree, Worktrees } from "../../../services/Worktrees.ts"
import { makeLocks } from "../../locks.ts"
import { localGit } from "../git.ts"
import { type Checkout, openCheckout, settle } from "./checkout.ts"
import { asFiles, newLfsObjects } from "./conversion.ts"
import { homeOf } from "./names.ts"
import { pinFile, takePin } from "./pin.ts"
import { treeToCommit } from "./storedForm.ts"
import { fill } from "./submodules.ts"
import {
  contains,
  isBranchName,
  keep,
  openRepository,
  type Repository,
  requireBranchName,
} from "./repository.ts"
import { ensure, removeIfClean, setAside } from "./lifecycle.ts"
import { carry, mergeIn } from "./merging.ts"
import { writeCommit } from "./privateGit.ts"
import { fetchBranch, pushCommit, readFromDefault, readOrigin, uploadLfsObjects } from "./remote.ts"
import { type Ids, makeRunner, type Step } from "./runner.ts"

export const makeOperations = Effect.fnUntraced(function* (dataDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  const { perform, inProject, withFiles, withObjects, pinFileOf } = yield* makeRunner(dataDirectory)
  const exclusively = makeLocks()

  /** One at a time in a repository, since git trips over a worktree that is half made. */
  const inWorktree = <A>(
    { directory, branch }: Worktree,
    ids: Ids,
    use: (project: Repository) => Step<A>,
  ) =>
    inProject(directory, ids, (project) =>
      Effect.andThen(requireBranchName(project, branch), exclusively(project.common, use(project))),
    )
  const inCheckout = <A>(worktree: Worktree, ids: Ids, use: (checkout: Checkout) => Step<A>) =>
    inWorktree(worktree, ids, (project) => Effect.flatMap(openCheckout(project, worktree), use))

  return {
    pin: (directory, when) =>
      perform(
        Effect.gen(function* () {
          const file = pinFileOf(directory)
          const hasWorked = yield* fs.exists(homeOf(dataDirectory, directory))
          if (when === "before-work" && hasWorked && (yield* fs.exists(file))) return
          const pin = yield* takePin(yield* openRepository(directory))
          yield* pinFile.write(file, pin)
        }),
      ),
    fill: (worktree, remote, tree) => withFiles(worktree, [tree], (it) => fill(it, remote, tree)),
    asFiles: (remote, revision) =>
      inProject(remote.directory, [revision], (project) => asFiles(project, remote, revision)),
    treeToCommit: (worktree, remote, reviewed) =>
      inProject(worktree.directory, [reviewed.tree, ...reviewed.parents], (project) =>
        treeToCommit(project, worktree, remote, reviewed),
      ),
    gitVersion: (directory) =>
      perform(Effect.map(localGit(directory)(["--version"]), (line) => line.split(/\s/)[2] ?? "")),
    origin: (directory) => perform(readOrigin(directory)),
    fetch: (remote, branch) =>
      inProject(
        remote.directory,
        [],
        Effect.fnUntraced(function* (project) {
          if (!(yield* isBranchName(project, branch))) return undefined
          const commit = yield* fetchBranch(project, remote, branch)
          if (commit !== undefined)
            yield* exclusively(project.common, keep(project, branch, commit))
          return commit
        }),
      ),
    readFromDefault: (remote, path) =>
      inProject(remote.directory, [], (project) => readFromDefault(project, remote, path)),
    ensure: (worktree, commit) =>
      inWorktree(worktree, [commit], (project) => ensure(project, worktree, commit)),
    setAside: (worktree) => perform(setAside(worktree)),
    carry: (worktree, from, onto) =>
      inCheckout(worktree, [from, onto], (it) => carry(it, from, onto)),
    mergeIn: (worktree, head, other) =>
      inCheckout(worktree, [head, other], (it) => mergeIn(it, head, other)),
    forkPoint: (directory, base, commit) =>
      inProject(directory, [base, commit], ({ git }) =>
        Effect.map(git(["merge-base", base, commit], { allow: [1] }), (id) => id.trim() || base),
      ),
    commit: (directory, commit) =>
      withObjects(directory, [commit.tree, ...commit.parents], (own) => writeCommit(own, commit)),
    contains: (directory, tip, commit) =>
      inProject(directory, [tip, commit], ({ git }) => contains(git, tip, commit)),
    push: (remote, commit, branch) =>
      inProject(remote.directory, [commit], (project) =>
        Effect.gen(function* () {
          yield* requireBranchName(project, branch)
          yield* uploadLfsObjects(project, remote, yield* newLfsObjects(project, commit))
          yield* pushCommit(project, remote, commit, branch)
        }),
      ),
    settle: (worktree, commit) => inCheckout(worktree, [commit], (it) => settle(it, commit)),
    removeIfClean: (worktree, pushed) =>
      inWorktree(worktree, [pushed], (project) => removeIfClean(project, worktree, pushed)),
  } satisfies Required<Omit<Worktrees["Service"], "homeOf">>
})
