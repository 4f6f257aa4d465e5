// Two equal snapshots do not show a file that was written in between, and put back as it was.
import { Effect } from "effect"
import { SECOND } from "../../domain/time.ts"
import { glob } from "./glob.ts"
import { changedSince, CLOCK_SLACK_MILLIS } from "./ignored.ts"
import { pickByStat, shownName, stampOf, statOf, withNames } from "./names.ts"
import type { Shadow } from "./shadow.ts"

/** A goal may run in a folder as large as a home, and its checks must not wait for that. */
const LISTING_MILLIS = 5000

const stampsOf = (folder: string, paths: ReadonlyArray<string>) =>
  Effect.map(
    pickByStat(folder, paths, (path, stat) => [path, stampOf(stat)] as const),
    (entries) => new Map(entries),
  )

/** Outside git, where no index lists the files. It takes one that was removed for written. */
export const watchFolder = Effect.fnUntraced(function* (folder: string) {
  const ignore = ["**/{.git,node_modules,__pycache__,.pytest_cache}/**"]
  const paths = yield* glob(["**"], { folder, ignore }).pipe(
    Effect.timeout(LISTING_MILLIS),
    Effect.orElseSucceed(() => []),
  )
  const before = yield* stampsOf(folder, paths)
  return () =>
    Effect.map(stampsOf(folder, paths), (after) =>
      paths.filter((path) => before.get(path) !== after.get(path)).map(shownName),
    )
})

/** `reread` gathers the files that snapshots read from now on, which are those with a new date. */
export const watchShadow = ({ top, directory, git }: Shadow, reread: ReadonlySet<string>) => {
  const indexedAt = statOf(directory, "index")?.mtimeMs ?? Infinity
  return Effect.fnUntraced(function* (since: number) {
    // Git compares whole seconds. A file that it noted in the same one could be any of them.
    const canTrustGit = since - CLOCK_SLACK_MILLIS >= Math.ceil(indexedAt / SECOND) * SECOND
    const suspects = canTrustGit ? [...reread] : yield* withNames(git, ["ls-files", "-z"])
    return yield* pickByStat(top, suspects, (path, stat) =>
      changedSince(stat, since) && !stat.isDirectory() ? path : undefined,
    )
  })
}
