import { Effect, FileSystem, Option } from "effect"
import type { Git } from "./git.ts"
import { withNames, linesStarting, namesIn } from "./names.ts"

/** The mode of a submodule. */
export const GITLINK = "160000"

export interface IndexEntry {
  readonly mode: string
  readonly id: string
  readonly path: string
}

/** Reads a line of `ls-files --stage` or of `ls-tree`. */
export const parseEntry = (line: string): IndexEntry => {
  const [, mode = "", id = "", path = ""] = /^(\d+) (?:[a-z]+ )?(\w+).*?\t(.*)/s.exec(line) ?? []
  return { mode, id, path }
}

/** The entries as git prints them, since splitting a long listing takes longer than making it. */
export const listIndex = (git: Git, ...options: ReadonlyArray<string>) =>
  git(["ls-files", "-z", "--stage", ...options], { encoding: "latin1" })

export const readIndex = (git: Git) =>
  Effect.map(listIndex(git), (listing) => namesIn(listing).map(parseEntry))

/** The entries for submodules. */
export const gitlinksIn = (listing: string): ReadonlyArray<IndexEntry> =>
  linesStarting(listing, new RegExp(GITLINK)).map(parseEntry)

/** Mode 0 removes an entry, whatever its id. */
export const setEntries = (git: Git, entries: Iterable<IndexEntry>) =>
  updateIndex(
    git,
    ["--replace", "--index-info"],
    Array.from(entries, ({ mode, id, path }) => `${mode} ${id}\t${path}`),
  )

export const writeIndex = (git: Git) =>
  Effect.map(git(["write-tree", "--missing-ok"]), (id) => id.trim())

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
