import type { Stats } from "node:fs"
import { mkdir, readFile, writeFile } from "node:fs/promises"
import { join, posix } from "node:path"
import { Effect, FileSystem, Schema } from "effect"
import { solitaryFirst } from "../../domain/review/paths.ts"
import { attempt } from "./content.ts"
import { glob } from "./glob.ts"
import { bytesOf, decodeName, onDisk, pickByStat, shownName, withNames } from "./names.ts"
import type { Shadow } from "./shadow.ts"

/** File systems stamp files from a clock that can trail the real one by a tick. */
export const CLOCK_SLACK_MILLIS = 10

/** By the change time, which unlike the modification time cannot be set back. */
export const changedSince = ({ ctimeMs }: Stats, since: number): boolean =>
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
    changedSince(stat, since) ? { path: shownName(path), at: stat.ctimeMs } : undefined,
  )
  return solitaryFirst(writes)
})

/** The text of each .gitignore, by its path from the top of the work tree. */
export const IgnoreRules = Schema.Record(Schema.String, Schema.String)
export type IgnoreRules = typeof IgnoreRules.Type

/** The rules that apply at `path` and below it. Git then walks no other folder. */
export const readIgnoreRules = Effect.fnUntraced(function* ({ git, top }: Shadow, path: string) {
  const parts = path.split("/").filter((part) => part !== ".")
  // Of a name that a glob could misread, only the folders before it are sure.
  const unsure = parts.findIndex((part) => !/^\w[\w .-]*$/.test(part))
  const folders = (unsure === -1 ? parts : parts.slice(0, unsure)).map((part) => `${part}/`)
  const above = folders.map((_, depth) => folders.slice(0, depth).join(""))
  const paths = yield* withNames(git, [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    // Such a file applies even when it ignores itself.
    "--exclude=!.gitignore",
    "--",
    ...[...above, `${folders.join("")}**/`].map((folder) => `:(glob)${folder}.gitignore`),
  ])
  const entries = yield* Effect.forEach(paths, (file) =>
    attempt(() => readFile(onDisk(top, file), "latin1")).pipe(
      Effect.orElseSucceed(() => ""),
      Effect.map((raw) => [file, decodeName(raw)] as const),
    ),
  )
  return Object.fromEntries(entries)
})

/** Those of `paths` that `rules` ignore, whatever the project's own files say by now. */
export const ignoredBy = Effect.fnUntraced(function* (
  shadow: Shadow,
  rules: IgnoreRules,
  paths: ReadonlyArray<string>,
) {
  if (paths.length === 0) return new Set<string>()
  const fs = yield* FileSystem.FileSystem
  const tree = yield* fs.makeTempDirectoryScoped({ prefix: "steward-rules-" })
  for (const [path, text] of Object.entries(rules)) {
    yield* attempt(() => mkdir(onDisk(tree, posix.dirname(path)), { recursive: true }))
    yield* attempt(() => writeFile(onDisk(tree, path), bytesOf(text)))
  }
  return yield* ignoredIn(shadow, tree, paths)
}, Effect.scoped)

/** Those of `paths` that the .gitignore files in `tree` ignore. */
export const ignoredIn = Effect.fnUntraced(function* (
  { git }: Shadow,
  tree: string,
  paths: ReadonlyArray<string>,
) {
  if (paths.length === 0) return new Set<string>()
  const ignored = yield* withNames(
    git,
    ["-C", tree, `--work-tree=${tree}`, "check-ignore", "--no-index", "-z", "--stdin"],
    // Without the dot, git would read a leading colon as an option of the path.
    paths.map((path) => `./${path}`),
    { allow: [1] },
  )
  return new Set(ignored.map((path) => path.slice("./".length)))
})
