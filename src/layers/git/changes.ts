import { Effect } from "effect"
import { condenseLocks } from "../../domain/review/locks.ts"
import { isLockFile, LOCK_FILES } from "../../domain/review/paths.ts"
import type { ChangedFile, FileDiff } from "../../domain/review/Review.ts"
import { type Span, WorkspaceError } from "../../services/Workspace.ts"
import { decodeText, isUtf16, SNIFFED_BYTES, startsAsText } from "./content.ts"
import { shownName } from "./names.ts"
import { readBlob, readStarts, writeBlob } from "./objects.ts"
import type { Shadow } from "./shadow.ts"
import {
  type Change,
  diffTrees,
  type Entry,
  isRegularFile,
  treeWith,
  WITHOUT_INDEX,
} from "./trees.ts"

const ONLY_LOCK_FILES = LOCK_FILES.map((name) => `:(glob)**/${name}`)
const NO_LOCK_FILES = LOCK_FILES.map((name) => `:(glob,exclude)**/${name}`)
/** Lock files are condensed, so they do not count against the room for the diff. */
const MAX_LOCK_LENGTH = 20_000_000
/** A patch is read as bytes, and one character takes up to this many. */
const MAX_CHARACTER_BYTES = 3
const MAX_FILES_READ_WHOLE = 200
const MAX_WHOLE_FILE_BYTES = 300_000
const LARGEST_NAMED = 5
const MAX_HEADING_LENGTH = 50_000
/** Git took it for binary, or it has a NUL or the mark of UTF-16. */
const UNREADABLE = /\nBinary files |\0|\n[-+ ](\xff\xfe|\xfe\xff)/

const CHANGE_BY_LETTER: Readonly<Record<string, ChangedFile["change"]>> = {
  A: "added",
  D: "deleted",
}

interface Patch {
  readonly change: Change
  /** Its bytes, read as Latin-1. */
  readonly raw: string
}

const changedFile = ({ status, path, oldPath }: Change): ChangedFile =>
  status === "R"
    ? { change: "renamed", from: shownName(oldPath), path: shownName(path) }
    : { change: CHANGE_BY_LETTER[status] ?? "modified", path: shownName(path) }

/** Also reads both versions of the files that were edited, if they have fewer than `maxBytes`. */
const fileDiffs = Effect.fnUntraced(function* (
  { git }: Shadow,
  patches: ReadonlyArray<Patch>,
  maxBytes: number,
) {
  const edited = patches
    .filter(({ change, raw }) => idsOf(change).length === 2 && raw.includes("\n@@ "))
    .slice(0, MAX_FILES_READ_WHOLE)
  const ids = edited.flatMap(({ change }) => idsOf(change))
  const blobs = yield* readStarts(git, ids, maxBytes)
  return patches.map(({ change, raw }): FileDiff => {
    const [before, after] = idsOf(change).flatMap((id) => {
      const blob = blobs.get(id)
      return blob !== undefined && blob.length < maxBytes ? [blob.toString()] : []
    })
    const file = { ...changedFile(change), patch: Buffer.from(raw, "latin1").toString() }
    return before === undefined || after === undefined
      ? file
      : { ...file, texts: { before, after } }
  })
})

export const listChanges = ({ git }: Shadow, span: Span) =>
  Effect.map(diffTrees(git, span, ["-M"]), (changes) => changes.map(changedFile))

/** For a person, so nothing is condensed. It opens with a line for each file. */
export const readPatch = Effect.fnUntraced(function* (
  { git }: Pick<Shadow, "git">,
  span: Span,
  maxLength: number,
) {
  const command = ["-c", "core.quotePath=false", "diff-tree", "-r", "-M", "--stat", "--patch"]
  const text = yield* git([...command, span.from, span.to], { maxLength })
  if (text.length <= maxLength) return text
  return `${text.slice(0, maxLength).toWellFormed()}\n[… the rest is too large to show …]\n`
})

export const readDiff = Effect.fnUntraced(function* (
  shadow: Shadow,
  span: Span,
  maxLength: number,
) {
  const maxBytes = maxLength * MAX_CHARACTER_BYTES
  const plain = yield* readPatches(shadow, span, NO_LOCK_FILES, maxBytes)
  const revealed = plain && (yield* revealText(shadow, plain, maxBytes))
  if (revealed === undefined) return undefined
  const files = yield* fileDiffs(shadow, revealed, MAX_WHOLE_FILE_BYTES)
  if (files.reduce((sum, { patch = "" }) => sum + patch.length, 0) > maxLength) return undefined
  const options = ["--text", "--unified=0"]
  const locks = yield* readPatches(shadow, span, ONLY_LOCK_FILES, MAX_LOCK_LENGTH, options)
  if (locks === undefined) return undefined
  return [...files, ...condenseLocks(yield* fileDiffs(shadow, locks, MAX_LOCK_LENGTH), files)]
})

const readPatches = Effect.fnUntraced(function* (
  { git }: Shadow,
  span: Span,
  pathspec: ReadonlyArray<string>,
  maxLength: number,
  options: ReadonlyArray<string> = [],
  renames = "-M",
) {
  const command = ["-c", "core.quotePath=false", "diff-tree", "-r", renames, "--patch", ...options]
  const text = yield* git([...command, span.from, span.to, "--", ...pathspec], {
    ...WITHOUT_INDEX,
    encoding: "latin1",
    maxLength,
  })
  if (text.length > maxLength) return undefined
  if (text === "") return []
  const changes = yield* diffTrees(git, span, [renames], pathspec)
  const patches = splitPatches(text)
  if (patches.length !== changes.length) {
    return yield* new WorkspaceError({ message: "git's diff does not match its list of files." })
  }
  return changes.map((change, index): Patch => ({ change, raw: patches[index] ?? "" }))
})

/** One text a file. A file that became a link has two patches under the same heading. */
const splitPatches = (text: string): ReadonlyArray<string> => {
  const byHeading = new Map<string, string>()
  for (const patch of text.split(/(?<=\n)(?=diff --git )/)) {
    const heading = patch.slice(0, patch.indexOf("\n"))
    byHeading.set(heading, (byHeading.get(heading) ?? "") + patch)
  }
  return [...byHeading.values()]
}

const idsOf = ({ before, after }: Change): ReadonlyArray<string> =>
  [before, after].filter(isRegularFile).map(({ id }) => id)

/** Compares again, as text, each file that is UTF-16 or that only a stray NUL made git call binary. */
const revealText = Effect.fnUntraced(function* (
  shadow: Shadow,
  patches: ReadonlyArray<Patch>,
  maxBytes: number,
) {
  const { git } = shadow
  const suspects = patches.filter(({ raw }) => UNREADABLE.test(raw)).map(({ change }) => change)
  const starts = yield* readStarts(git, suspects.flatMap(idsOf), SNIFFED_BYTES)
  const startOf = (entry: Entry | undefined): Buffer => starts.get(entry?.id ?? "") ?? Buffer.of()
  const isWide = (entry: Entry | undefined): boolean =>
    isUtf16(startOf(entry)) && startsAsText(startOf(entry))
  const hidden = suspects.filter(({ before, after }) =>
    after === undefined ? isWide(before) : startsAsText(startOf(after)),
  )
  if (hidden.length === 0) return patches

  const asUtf8 = Effect.fnUntraced(function* (path: string, entry: Entry | undefined) {
    if (entry === undefined) return []
    if (!isWide(entry)) return [[path, entry] as const]
    // The first line says what the file is, so that a change of encoding alone still shows.
    const text = `[UTF-16]\n${decodeText(yield* readBlob(git, entry.id))}`
    return [[path, { ...entry, id: yield* writeBlob(git, Buffer.from(text)) }] as const]
  })
  const before = yield* Effect.forEach(hidden, (change) => asUtf8(change.oldPath, change.before))
  const after = yield* Effect.forEach(hidden, (change) => asUtf8(change.path, change.after))
  const from = yield* treeWith(shadow, before.flat())
  const to = yield* treeWith(shadow, after.flat())
  const renames = hidden.some(({ status }) => status === "R") ? "-M" : "--no-renames"
  const revealed = yield* readPatches(shadow, { from, to }, [], maxBytes, ["--text"], renames)
  // A change that the decoding loses keeps its first patch.
  const shown = new Set(revealed?.flatMap(({ change }) => [change.oldPath, change.path]))
  return revealed && [...patches.filter(({ change }) => !shown.has(change.path)), ...revealed]
})

/** Counts the bytes of each patch as they pass, since the diff may be of any size. */
export const listLargest = Effect.fnUntraced(function* ({ git }: Shadow, span: Span) {
  const changes = yield* diffTrees(git, span, ["-M"])
  const weights: Array<number> = []
  let heading = ""
  let rest = ""
  const add = (bytes: number): void => void weights.push((weights.pop() ?? 0) + bytes)
  const weigh = (text: string): void => {
    const lines = (rest + text).split("\n")
    rest = lines.pop() ?? ""
    for (const line of lines) {
      if (line.startsWith("diff --git ") && line !== heading) {
        heading = line
        weights.push(0)
      }
      add(line.length + 1)
    }
    if (rest.length > MAX_HEADING_LENGTH) {
      add(rest.length - 1)
      rest = rest.slice(0, 1)
    }
  }
  const command = ["diff-tree", "-r", "-M", "--patch", span.from, span.to]
  yield* git(command, { encoding: "latin1", onOutput: weigh })

  const weighed = changes.map(({ path }, at) => ({
    path: shownName(path),
    bytes: weights[at] ?? 0,
  }))
  // Lock files have room of their own, and count only once that is full.
  const locks = weighed.filter(({ path }) => isLockFile(path))
  const locksFit = locks.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_LOCK_LENGTH
  return weighed
    .filter(({ path }) => !(locksFit && isLockFile(path)))
    .toSorted((a, b) => b.bytes - a.bytes)
    .slice(0, LARGEST_NAMED)
})
