import { Array as Arr } from "effect"
import { clip, clipMiddle, count } from "../text.ts"
import { describeChange, type FileDiff } from "./Review.ts"

/** Where a package comes from: a URL up to its path, or a protocol that needs no host. */
const SOURCE =
  /\b[a-z][a-z+]{1,15}:\/\/[^\s/"']{0,200}|\b(?:file|link|portal|patch|github|gitlab):(?=\S)/g
/** A source with no more lines than this is unusual enough to be read. */
const RARE = 5
const MAX_SOURCES = 100
const MAX_LINE_LENGTH = 300
const MAX_USED_LENGTH = 8000

const addedLines = (patch: string): ReadonlyArray<string> => patch.match(/^\+(?!\+\+ ).*/gm) ?? []

/**
 * A lock file is too long to read, yet it decides what is installed, and any file can take its name.
 * So its patch is cut down to the sources that it adds, unless new code in `others` refers to it.
 */
export const condenseLocks = (
  locks: ReadonlyArray<FileDiff>,
  others: ReadonlyArray<FileDiff>,
): ReadonlyArray<FileDiff> => {
  if (locks.length === 0) return []
  const code = others.flatMap(({ patch = "" }) => addedLines(patch)).join("\n")
  const nameOf = ({ path }: FileDiff): string => path.slice(path.lastIndexOf("/") + 1)
  const used = Arr.dedupe(locks.map(nameOf)).filter((name) => code.includes(name))
  return locks.map((lock) => {
    const { patch = "" } = lock
    const lines = [
      ...(used.includes(nameOf(lock)) ? [clipMiddle(patch, MAX_USED_LENGTH).trimEnd()] : []),
      ...describeSources(patch),
    ]
    const heading = `(lock file, condensed) ${describeChange(lock)}`
    return { ...lock, patch: lines.length === 0 ? undefined : `${heading}\n${lines.join("\n")}\n` }
  })
}

const describeSources = (patch: string): ReadonlyArray<string> => {
  const sources = new Map<string, { uses: number; excerpts: Array<string> }>()
  for (const line of addedLines(patch)) {
    for (const { 0: source, index } of line.matchAll(SOURCE)) {
      const found = sources.get(source) ?? { uses: 0, excerpts: [] }
      sources.set(source, found)
      // A whole lock file can be on one line.
      const from = Math.max(index - MAX_LINE_LENGTH / 3, 0)
      if (++found.uses <= RARE) found.excerpts.push(clip(line.slice(from), MAX_LINE_LENGTH))
    }
  }
  const described = [...sources]
    .toSorted(([, left], [, right]) => left.uses - right.uses)
    .slice(0, MAX_SOURCES)
    .flatMap(([source, { uses, excerpts }]) => [
      `${count(uses, "added reference")} to ${source}`,
      ...(uses > RARE ? [] : excerpts),
    ])
  const rest = sources.size - MAX_SOURCES
  return rest > 0 ? [...described, `and ${count(rest, "more source")}`] : described
}
