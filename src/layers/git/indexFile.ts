import { Effect, FileSystem, Option } from "effect"
import type { Git } from "./git.ts"
import { withNames } from "./names.ts"

/** The mode of a submodule. */
export const GITLINK = "160000"

export interface IndexEntry {
  readonly mode: string
  readonly id: string
  readonly path: string
}

export const readIndex = (git: Git) =>
  Effect.map(withNames(git, ["ls-files", "-z", "--stage"]), (lines) =>
    lines.map((line): IndexEntry => {
      const [mode = "", id = ""] = line.split(" ", 2)
      return { mode, id, path: line.slice(line.indexOf("\t") + 1) }
    }),
  )

export const copyIndex = Effect.fnUntraced(function* (from: string, to: string) {
  const fs = yield* FileSystem.FileSystem
  const modified = Option.getOrElse((yield* fs.stat(from)).mtime, () => 0)
  yield* fs.copyFile(from, to)
  // Git distrusts entries as new as the index itself, which a later date would defeat.
  yield* fs.utimes(to, modified, modified)
})

export const updateIndex = (
  git: Git,
  options: ReadonlyArray<string>,
  entries: ReadonlyArray<string>,
) =>
  entries.length === 0
    ? Effect.void
    : Effect.asVoid(withNames(git, ["update-index", "-z", ...options], entries))
