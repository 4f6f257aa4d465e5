import type { BigIntStats } from "node:fs"
import { Effect } from "effect"
import { glob } from "./glob.ts"
import { pickByStat, shownName } from "./names.ts"

/** A goal may run in a folder as large as a home, and its checks must not wait for that. */
const LISTING_MILLIS = 5000

/** Any write changes it, even one that puts the old content and date back. */
export const stampOf = ({ size, ino, mtimeNs, ctimeNs }: BigIntStats): string =>
  `${size} ${ino} ${mtimeNs} ${ctimeNs}`

/** Gives an effect that lists those of the files that have since been written or removed. */
export const watchFiles = Effect.fnUntraced(function* (
  folder: string,
  paths: ReadonlyArray<string>,
) {
  const stamps = Effect.map(
    pickByStat(folder, paths, (path, stat) =>
      stat.isDirectory() ? undefined : ([path, stampOf(stat)] as const),
    ),
    (entries) => new Map(entries),
  )
  const before = yield* stamps
  const rewritten = Effect.map(stamps, (after) =>
    paths.filter((path) => before.get(path) !== after.get(path)).map(shownName),
  )
  return { rewritten }
})

/** Outside git, where no index lists the files. */
export const watchFolder = (folder: string) =>
  glob(["**"], { folder, ignore: ["**/{.git,node_modules,__pycache__,.pytest_cache}/**"] }).pipe(
    Effect.timeout(LISTING_MILLIS),
    Effect.orElseSucceed(() => []),
    Effect.flatMap((paths) => watchFiles(folder, paths)),
  )
