import { Effect } from "effect"
import { lines } from "../git.ts"
import { type Repository, unlockRef } from "./repository.ts"
import { shortHash } from "./names.ts"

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
