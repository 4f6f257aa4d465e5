import { lstat } from "node:fs/promises"
import { join } from "node:path"
import { Effect } from "effect"
import { solitaryFirst } from "../../domain/review/paths.ts"
import { splitZ } from "./git.ts"
import { glob } from "./glob.ts"
import type { Shadow } from "./shadow.ts"

/** File systems stamp files from a clock that can trail the real one by a tick. */
const CLOCK_SLACK_MILLIS = 10

/** Git lists a repository inside an ignored folder as one entry, and none of its files. */
const filesInClone = (top: string, clone: string): Effect.Effect<ReadonlyArray<string>> =>
  Effect.tryPromise((signal) =>
    glob("**", {
      cwd: join(top, clone),
      dot: true,
      ignore: ["**/.git/**"],
      followSymbolicLinks: false,
      signal,
    }),
  ).pipe(
    Effect.map((paths) => paths.map((path) => clone + path)),
    Effect.orElseSucceed(() => [clone]),
  )

export const listIgnoredSince = Effect.fnUntraced(function* ({ git, top }: Shadow, since: number) {
  const entries = splitZ(
    yield* git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard"]),
  )
  const isClone = (entry: string): boolean => entry.endsWith("/")
  const cloned = yield* Effect.forEach(entries.filter(isClone), (clone) => filesInClone(top, clone))
  // The change time, unlike the modification time, cannot be set back.
  const writeTo = (path: string) =>
    Effect.tryPromise(() => lstat(join(top, path))).pipe(
      Effect.map(({ ctimeMs: at }) => (at >= since - CLOCK_SLACK_MILLIS ? [{ path, at }] : [])),
      Effect.orElseSucceed(() => []),
    )
  const paths = [...entries.filter((entry) => !isClone(entry)), ...cloned.flat()]
  return solitaryFirst((yield* Effect.forEach(paths, writeTo, { concurrency: 32 })).flat())
})
