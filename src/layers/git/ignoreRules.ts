import { dirname, join } from "node:path"
import { Effect, FileSystem, Schema } from "effect"
import { joinZ, splitZ } from "./git.ts"
import type { Shadow } from "./shadow.ts"

/** The text of each .gitignore, by its path from the top of the work tree. */
export const IgnoreRules = Schema.Record(Schema.String, Schema.String)
export type IgnoreRules = typeof IgnoreRules.Type

export const readIgnoreRules = Effect.fnUntraced(function* ({ git, top }: Shadow) {
  const fs = yield* FileSystem.FileSystem
  const listing = yield* git([
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    // Such a file applies even when it ignores itself.
    "--exclude=!.gitignore",
    "--",
    ":(glob)**/.gitignore",
  ])
  const entries = yield* Effect.forEach(splitZ(listing), (path) =>
    fs.readFileString(join(top, path)).pipe(
      Effect.orElseSucceed(() => ""),
      Effect.map((text) => [path, text] as const),
    ),
  )
  return Object.fromEntries(entries)
})

/** Those of `paths` that `rules` ignore, whatever the project's own files say by now. */
export const ignoredBy = Effect.fnUntraced(function* (
  { git }: Shadow,
  rules: IgnoreRules,
  paths: ReadonlyArray<string>,
) {
  if (paths.length === 0) return new Set<string>()
  const fs = yield* FileSystem.FileSystem
  const tree = yield* fs.makeTempDirectoryScoped({ prefix: "steward-rules-" })
  for (const [path, text] of Object.entries(rules)) {
    yield* fs.makeDirectory(dirname(join(tree, path)), { recursive: true })
    yield* fs.writeFileString(join(tree, path), text)
  }
  const ignored = yield* git(
    ["-C", tree, `--work-tree=${tree}`, "check-ignore", "--no-index", "-z", "--stdin"],
    // Without the dot, git would read a leading colon as an option of the path.
    { input: joinZ(paths.map((path) => `./${path}`)), allow: [1] },
  )
  return new Set(splitZ(ignored).map((path) => path.slice("./".length)))
}, Effect.scoped)
