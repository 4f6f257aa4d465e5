import { join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { Cache, Effect, Exit, Schema, type Scope } from "effect"
import { type Worktree, WorktreeError } from "../../../services/Worktrees.ts"
import * as Node from "../../node.ts"
import { type Checkout, openCheckout } from "./checkout.ts"
import { nameOf } from "./names.ts"
import { pinFile, takePin } from "./pin.ts"
import { openPrivateGit, type PrivateGit } from "./privateGit.ts"
import { failed, openRepository, type Repository, requireIds } from "./repository.ts"

export type Step<A> = Effect.Effect<A, { readonly message: string }, Node.Platform | Scope.Scope>
export type Ids = ReadonlyArray<string>

const OUTDATED_PIN =
  "Git's settings have changed since Steward recorded them, and it keeps to the earlier ones. If the change is yours, run /bot resume in OpenCode, or /jobs resume for a job."

/** What git says when the remote cannot be reached, or has trouble of its own. */
const REMOTE_IS_AWAY =
  /could not resolve host|failed to connect|network is unreachable|connection (?:refused|reset)|timed out|(?:returned error:|HTTP) (?:5\d\d|429)|internal server error/i

const asWorktreeError = (error: { readonly message: string }): WorktreeError =>
  Schema.is(WorktreeError)(error) ? error : failed(error.message)

/** The person may have put a failure right already, in settings that do not count yet. */
const explain = Effect.fnUntraced(function* (
  project: Repository,
  error: { readonly message: string },
) {
  const { reason, message } = asWorktreeError(error)
  const now = yield* Effect.orElseSucceed(takePin(project), () => project.pin)
  const isOutdated = project.pin !== undefined && !isDeepStrictEqual(now, project.pin)
  return yield* new WorktreeError({
    reason,
    isOutage: REMOTE_IS_AWAY.test(message),
    message: isOutdated ? `${message}\n${OUTDATED_PIN}` : message,
  })
})

/** Runs operations on repositories, under the git settings that are recorded in `dataDirectory`. */
export const makeRunner = Effect.fnUntraced(function* (dataDirectory: string) {
  const platform = yield* Node.platform
  const perform = <A>(step: Step<A>): Effect.Effect<A, WorktreeError> =>
    step.pipe(Effect.scoped, Effect.mapError(asWorktreeError), Effect.provide(platform))
  const pinFileOf = (directory: string): string =>
    join(dataDirectory, "git-settings", `${nameOf(directory)}.json`)
  // A step takes a dozen operations, and each would ask git again where the repository is.
  const repositories = yield* Cache.makeWith(
    (directory: string) => perform(openRepository(directory)),
    {
      capacity: 100,
      timeToLive: (exit) => (Exit.isSuccess(exit) ? "10 seconds" : 0),
    },
  )
  const open = (directory: string) =>
    Effect.zipWith(
      Cache.get(repositories, directory),
      pinFile.read(pinFileOf(directory)),
      (project, pin): Repository => ({ ...project, pin }),
    )
  const inProject = <A>(directory: string, ids: Ids, use: (project: Repository) => Step<A>) =>
    perform(
      requireIds(...ids).pipe(
        Effect.andThen(open(directory)),
        Effect.flatMap((project) => Effect.catch(use(project), (error) => explain(project, error))),
      ),
    )
  const withFiles = <A>(worktree: Worktree, ids: Ids, use: (checkout: Checkout) => Step<A>) =>
    inProject(worktree.directory, ids, (project) =>
      Effect.flatMap(openCheckout(project, worktree), use),
    )
  const withObjects = <A>(directory: string, ids: Ids, use: (own: PrivateGit) => Step<A>) =>
    inProject(directory, ids, (project) => Effect.flatMap(openPrivateGit(project), use))
  return { perform, inProject, withFiles, withObjects, pinFileOf }
})
