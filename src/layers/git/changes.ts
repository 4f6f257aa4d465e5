import { lstat } from "node:fs/promises"
import { join } from "node:path"
import { Effect } from "effect"
import { LOCK_FILES } from "../../domain/review/paths.ts"
import type { ChangedFile, FileDiff } from "../../domain/review/Review.ts"
import { type Span, WorkspaceError } from "../../services/Workspace.ts"
import { type Spawner, splitZ } from "./git.ts"
import type { Shadow } from "./shadow.ts"

const ONLY_LOCK_FILES = LOCK_FILES.map((name) => `:(glob)**/${name}`)
const NO_LOCK_FILES = LOCK_FILES.map((name) => `:(glob,exclude)**/${name}`)
/** File systems stamp files from a clock that can trail the real one by a tick. */
const CLOCK_SLACK_MILLIS = 10

const CHANGE_BY_LETTER: Readonly<Record<string, ChangedFile["change"]>> = {
  A: "added",
  D: "deleted",
}

const diffTree = ({ from, to }: Span, ...options: ReadonlyArray<string>): ReadonlyArray<string> => [
  "-c",
  "core.quotePath=false",
  "diff-tree",
  "-r",
  "-M",
  ...options,
  from,
  to,
  "--",
]

export const listChanges = Effect.fnUntraced(function* (
  { git }: Shadow,
  span: Span,
  pathspec: ReadonlyArray<string> = [],
): Effect.fn.Return<ReadonlyArray<ChangedFile>, WorkspaceError, Spawner> {
  const output = yield* git([...diffTree(span, "--name-status", "-z"), ...pathspec])
  const fields = splitZ(output).values()
  const next = (): string => fields.next().value ?? ""
  return Array.from(fields, (status) =>
    status.startsWith("R")
      ? { change: "renamed", from: next(), path: next() }
      : { change: CHANGE_BY_LETTER[status] ?? "modified", path: next() },
  )
})

export const readDiff = Effect.fnUntraced(function* (
  shadow: Shadow,
  span: Span,
  maxLength: number,
): Effect.fn.Return<ReadonlyArray<FileDiff> | undefined, WorkspaceError, Spawner> {
  const text = yield* shadow.git([...diffTree(span, "--patch"), ...NO_LOCK_FILES], { maxLength })
  if (text.length > maxLength) return undefined
  const files = yield* listChanges(shadow, span, NO_LOCK_FILES)
  const locks = yield* listChanges(shadow, span, ONLY_LOCK_FILES)
  const patches = splitPatches(text)
  if (patches.length !== files.length) {
    return yield* new WorkspaceError({ message: "git's diff does not match its list of files." })
  }
  return [
    ...files.map((file, index) => ({ ...file, patch: patches[index] })),
    ...locks.map((file) => ({ ...file, patch: undefined })),
  ]
})

/** One text a file. A file that became a link has two patches under the same heading. */
const splitPatches = (text: string): ReadonlyArray<string> => {
  const byHeading = new Map<string, string>()
  for (const patch of text === "" ? [] : text.split(/(?<=\n)(?=diff --git )/)) {
    const heading = patch.slice(0, patch.indexOf("\n"))
    byHeading.set(heading, (byHeading.get(heading) ?? "") + patch)
  }
  return [...byHeading.values()]
}

export const listIgnoredSince = Effect.fnUntraced(function* ({ git, top }: Shadow, since: number) {
  const ignored = yield* git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard"])
  // The change time, unlike the modification time, cannot be set back.
  const wasWritten = (path: string): Effect.Effect<boolean> =>
    Effect.tryPromise(() => lstat(join(top, path))).pipe(
      Effect.map((stats) => stats.ctimeMs >= since - CLOCK_SLACK_MILLIS),
      Effect.orElseSucceed(() => false),
    )
  return (yield* Effect.filter(splitZ(ignored), wasWritten, { concurrency: 32 })).toSorted()
})
