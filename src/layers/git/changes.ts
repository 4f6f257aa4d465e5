import { join } from "node:path"
import { Effect, FileSystem, Stream } from "effect"
import { condenseLocks } from "../../domain/review/locks.ts"
import { LOCK_FILES } from "../../domain/review/paths.ts"
import type { ChangedFile, FileDiff } from "../../domain/review/Review.ts"
import { type Span, WorkspaceError } from "../../services/Workspace.ts"
import { type Spawner, splitZ } from "./git.ts"
import type { Shadow } from "./shadow.ts"

const ONLY_LOCK_FILES = LOCK_FILES.map((name) => `:(glob)**/${name}`)
const NO_LOCK_FILES = LOCK_FILES.map((name) => `:(glob,exclude)**/${name}`)
/** Lock files are condensed, so they do not count against the room for the diff. */
const MAX_LOCK_LENGTH = 20_000_000
/** Git calls a file binary if it has a NUL within this many bytes. */
const SNIFFED_BYTES = 8000
const MAX_NUL_SHARE = 0.05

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
) {
  const plain = yield* readPatches(shadow, span, NO_LOCK_FILES, maxLength)
  const files = plain && (yield* revealText(shadow, span, plain, maxLength))
  if (files === undefined) return undefined
  const options = ["--text", "--unified=0"]
  const locks = yield* readPatches(shadow, span, ONLY_LOCK_FILES, MAX_LOCK_LENGTH, options)
  return locks && [...files, ...condenseLocks(locks, files)]
})

const readPatches = Effect.fnUntraced(function* (
  shadow: Shadow,
  span: Span,
  pathspec: ReadonlyArray<string>,
  maxLength: number,
  options: ReadonlyArray<string> = [],
): Effect.fn.Return<ReadonlyArray<FileDiff> | undefined, WorkspaceError, Spawner> {
  const command = [...diffTree(span, "--patch", ...options), ...pathspec]
  const text = yield* shadow.git(command, { maxLength })
  if (text.length > maxLength) return undefined
  if (text === "") return []
  const files = yield* listChanges(shadow, span, pathspec)
  const patches = splitPatches(text)
  if (patches.length !== files.length) {
    return yield* new WorkspaceError({ message: "git's diff does not match its list of files." })
  }
  return files.map((file, index) => ({ ...file, patch: patches[index] }))
})

/** Reads again, as text, each file that only a stray NUL made git call binary. */
const revealText = Effect.fnUntraced(function* (
  shadow: Shadow,
  span: Span,
  files: ReadonlyArray<FileDiff>,
  maxLength: number,
) {
  const hidden = yield* Effect.filter(
    files.filter(({ change, patch = "" }) => change !== "deleted" && /\nBinary files /.test(patch)),
    ({ path }) => startsAsText(join(shadow.top, path)),
    { concurrency: 16 },
  )
  if (hidden.length === 0) return files
  const pathspec = hidden
    .flatMap(({ path, from }) => (from === undefined ? [path] : [from, path]))
    .map((path) => `:(literal)${path}`)
  const revealed = yield* readPatches(shadow, span, pathspec, maxLength, ["--text"])
  const replaced = new Set(hidden)
  return revealed && [...files.filter((file) => !replaced.has(file)), ...revealed]
})

const startsAsText = Effect.fnUntraced(
  function* (file: string) {
    const fs = yield* FileSystem.FileSystem
    if ((yield* fs.stat(file)).type !== "File") return false
    const bytes = fs.stream(file, { bytesToRead: SNIFFED_BYTES })
    const start = yield* Stream.mkString(Stream.decodeText(bytes))
    const nuls = start.split("\0").length - 1
    // The last character may have been cut in half.
    const isClean = !/[^\P{Cc}\0\s]|\uFFFD(?!$)/u.test(start)
    return isClean && nuls <= Math.max(start.length * MAX_NUL_SHARE, 1)
  },
  Effect.orElseSucceed(() => false),
)

/** One text a file. A file that became a link has two patches under the same heading. */
const splitPatches = (text: string): ReadonlyArray<string> => {
  const byHeading = new Map<string, string>()
  for (const patch of text.split(/(?<=\n)(?=diff --git )/)) {
    const heading = patch.slice(0, patch.indexOf("\n"))
    byHeading.set(heading, (byHeading.get(heading) ?? "") + patch)
  }
  return [...byHeading.values()]
}
