import { Context, Effect, FileSystem, Path, type Scope } from "effect"
import { ChildProcessSpawner } from "effect/process"
import { type Worktree, WorktreeError, type Worktrees } from "../../services/Worktrees.ts"
import { makeLocks } from "../locks.ts"
import type * as Node from "../node.ts"
import { openCheckout, settle } from "./checkout.ts"
import { keep } from "./kept.ts"
import { ensure, removeIfClean, setAside } from "./lifecycle.ts"
import { carry, mergeIn } from "./merging.ts"
import { openPrivateGit, writeCommit } from "./privateGit.ts"
import { fetchBranch, pushCommit, readOrigin } from "./remote.ts"
import {
  contains,
  failed,
  isBranchName,
  openRepository,
  type Repository,
  requireBranchName,
  requireIds,
} from "./repository.ts"

type Step<A> = Effect.Effect<A, { readonly message: string }, Node.Platform | Scope.Scope>

export const makeOperations = Effect.gen(function* () {
  const platform = Context.pick(
    FileSystem.FileSystem,
    Path.Path,
    ChildProcessSpawner.ChildProcessSpawner,
  )(yield* Effect.context<Node.Platform>())
  const exclusively = makeLocks()

  const perform = <A>(step: Step<A>): Effect.Effect<A, WorktreeError> =>
    step.pipe(
      Effect.scoped,
      Effect.mapError((error) => (error instanceof WorktreeError ? error : failed(error.message))),
      Effect.provide(platform),
    )
  const inProject = <A>(
    directory: string,
    ids: ReadonlyArray<string>,
    use: (project: Repository) => Step<A>,
  ) =>
    perform(requireIds(...ids).pipe(Effect.andThen(openRepository(directory)), Effect.flatMap(use)))
  /** One at a time in a repository, since git trips over a worktree that is half made. */
  const inWorktree = <A>(
    { directory, branch }: Worktree,
    ids: ReadonlyArray<string>,
    use: (project: Repository) => Step<A>,
  ) =>
    inProject(directory, ids, (project) =>
      Effect.andThen(requireBranchName(project, branch), exclusively(project.common, use(project))),
    )

  const operations: Omit<Worktrees["Service"], "homeOf"> = {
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
    ensure: (worktree, commit) =>
      inWorktree(worktree, [commit], (project) => ensure(project, worktree, commit)),
    setAside: (worktree) => perform(setAside(worktree)),
    carry: (worktree, from, onto) =>
      inWorktree(worktree, [from, onto], (project) =>
        Effect.flatMap(openCheckout(project, worktree), (it) => carry(it, from, onto)),
      ),
    mergeIn: (worktree, head, other) =>
      inWorktree(worktree, [head, other], (project) =>
        Effect.flatMap(openCheckout(project, worktree), (it) => mergeIn(it, head, other)),
      ),
    forkPoint: (directory, base, commit) =>
      inProject(directory, [base, commit], ({ git }) =>
        Effect.map(git(["merge-base", base, commit], { allow: [1] }), (id) => id.trim() || base),
      ),
    commit: (directory, commit) =>
      inProject(directory, [commit.tree, ...commit.parents], (project) =>
        Effect.flatMap(openPrivateGit(project), (own) => writeCommit(own, commit)),
      ),
    contains: (directory, tip, commit) =>
      inProject(directory, [tip, commit], ({ git }) => contains(git, tip, commit)),
    push: (remote, commit, branch) =>
      inProject(remote.directory, [commit], (project) =>
        Effect.andThen(
          requireBranchName(project, branch),
          pushCommit(project, remote, commit, branch),
        ),
      ),
    settle: (worktree, commit) =>
      inWorktree(worktree, [commit], (project) =>
        Effect.flatMap(openCheckout(project, worktree), (it) => settle(it, commit)),
      ),
    removeIfClean: (worktree, pushed) =>
      inWorktree(worktree, [pushed], (project) => removeIfClean(project, worktree, pushed)),
  }
  return operations
})
