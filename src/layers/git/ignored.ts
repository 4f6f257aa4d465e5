import type { BigIntStats } from "node:fs"
import { join } from "node:path"
import { Effect } from "effect"
import { solitaryFirst } from "../../domain/review/paths.ts"
import { glob } from "./glob.ts"
import { pickByStat, shownName, withNames } from "./names.ts"
import type { Shadow } from "./shadow.ts"

/** File systems stamp files from a clock that can trail the real one by a tick. */
const CLOCK_SLACK_MILLIS = 10

/** By the change time, which unlike the modification time cannot be set back. */
export const changedSince = ({ ctimeMs }: BigIntStats, since: number): boolean =>
  ctimeMs >= since - CLOCK_SLACK_MILLIS

/** Git lists a repository inside an ignored folder as one entry, and none of its files. */
const filesInClone = (top: string, clone: string): Effect.Effect<ReadonlyArray<string>> =>
  glob(["**"], { folder: join(top, clone), ignore: ["**/.git/**"] }).pipe(
    Effect.map((paths) => paths.map((path) => clone + path)),
    Effect.orElseSucceed(() => [clone]),
  )

export const listIgnoredSince = Effect.fnUntraced(function* ({ git, top }: Shadow, since: number) {
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard"]
  const entries = yield* withNames(git, listing)
  const isClone = (entry: string): boolean => entry.endsWith("/")
  const cloned = yield* Effect.forEach(entries.filter(isClone), (clone) => filesInClone(top, clone))
  const paths = [...entries.filter((entry) => !isClone(entry)), ...cloned.flat()]
  const writes = yield* pickByStat(top, paths, (path, stat) =>
    changedSince(stat, since)
      ? { path: shownName(path), at: Number(stat.ctimeNs) / 1e6 }
      : undefined,
  )
  return solitaryFirst(writes)
})
