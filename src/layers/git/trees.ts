import { Effect } from "effect"
import type { Span } from "../../services/Workspace.ts"
import type { Git, GitOptions } from "./git.ts"
import { withNames } from "./names.ts"
import { scratchIndex, type Shadow } from "./shadow.ts"
import { parseEntry, setEntries, writeIndex } from "./indexFile.ts"

export interface Entry {
  readonly mode: string
  readonly id: string
}

/** One line of git's raw diff. */
export interface Change {
  readonly status: string
  readonly path: string
  /** The same as `path` unless it was renamed. */
  readonly oldPath: string
  readonly before: Entry | undefined
  readonly after: Entry | undefined
}

const entryOf = (mode: string, id: string): Entry | undefined =>
  mode === "000000" ? undefined : { mode, id }

export const isRegularFile = <E extends Entry>(entry: E | undefined): entry is E =>
  entry?.mode.startsWith("100") === true

export const parseChanges = (output: ReadonlyArray<string>): ReadonlyArray<Change> => {
  const fields = output.values()
  const next = (): string => fields.next().value ?? ""
  return Array.from(fields, (heading) => {
    const [oldMode = "", mode = "", oldId = "", id = "", scored = ""] = heading.slice(1).split(" ")
    const status = scored.charAt(0)
    const oldPath = next()
    const path = status === "R" ? next() : oldPath
    return { status, path, oldPath, before: entryOf(oldMode, oldId), after: entryOf(mode, id) }
  })
}

/** Git would read the whole index to compare two trees, and has no use for it. */
export const WITHOUT_INDEX: GitOptions = { env: { GIT_INDEX_FILE: "" } }

export const diffTrees = (
  git: Git,
  { from, to }: Span,
  options: ReadonlyArray<string> = [],
  pathspec: ReadonlyArray<string> = [],
) =>
  Effect.map(
    withNames(
      git,
      ["diff-tree", "-r", "-z", "--raw", ...options, from, to, "--", ...pathspec],
      undefined,
      WITHOUT_INDEX,
    ),
    parseChanges,
  )

/** Writes a tree of just these files. */
export const treeWith = Effect.fnUntraced(function* (
  shadow: Shadow,
  files: Iterable<readonly [string, Entry]>,
) {
  const { git } = yield* scratchIndex(shadow, shadow.writer)
  yield* setEntries(
    git,
    Array.from(files, ([path, entry]) => ({ ...entry, path })),
  )
  return yield* writeIndex(git)
}, Effect.scoped)

export const listEntries = (git: Git, ...args: ReadonlyArray<string>) =>
  Effect.map(withNames(git, ["--literal-pathspecs", "ls-tree", "-z", ...args]), (lines) =>
    lines.map(parseEntry),
  )

export const entryAt = (git: Git, tree: string, path: string) =>
  Effect.map(listEntries(git, "--full-tree", tree, "--", path), (entries) => entries.at(0))

export const readTree = (git: Git, tree: string) =>
  Effect.map(
    listEntries(git, "-r", tree),
    (entries) => new Map(entries.map(({ path, ...entry }): [string, Entry] => [path, entry])),
  )
