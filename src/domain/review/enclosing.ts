import { Array as Arr } from "effect"
import { byteLength } from "../text.ts"
import { blocksAround } from "./definitions.ts"
import { blocksOf, type Folds, type Hunk, newSide, type ParsedFile, type Row } from "./patches.ts"
import { isProgram } from "./paths.ts"

const MAX_FUNCTION_LINES = 150
/** For a block that is no function, such as a struct or a table. */
const MAX_OTHER_LINES = 40
const MAX_CHANGES_PER_FILE = 100
/** A new hunk's heading. */
const HEADING_BYTES = 30

/** The numbers of the lines to show around a change. Of a function too long, only its first line. */
const linesAround = (lines: ReadonlyArray<string>, change: Hunk): ReadonlyArray<number> => {
  const added = newSide(change).filter(({ text }) => text.trim() !== "")
  // What was only removed lay under the line above it.
  const line = added[0]?.after ?? Arr.getUnsafe(change, 0).after - 1
  const blocks = blocksAround(lines, line - 1)
  const functions = blocks.filter(({ isFunction }) => isFunction)
  const whole =
    functions.length > 0
      ? functions.find(({ start, end }) => end - start <= MAX_FUNCTION_LINES)
      : blocks.find(({ start, end }) => end - start <= MAX_OTHER_LINES)
  const first = functions.slice(-1).map(({ start }) => start + 1)
  return whole === undefined ? first : Arr.range(whole.start + 1, whole.end)
}

/** For each change in a file, the unchanged rows of its function that the patch lacks. */
const missingRows = ({ path, hunks, texts }: ParsedFile, folds: Folds): ReadonlyArray<Hunk> => {
  if (texts === undefined || !isProgram(path)) return []
  const lines = texts.after.split("\n")
  const shown = new Set(newSide(hunks.flat()).map(({ after }) => after))
  const rowAt = (after: number): Row => {
    const above = hunks.findLast(([first]) => first !== undefined && first.after <= after)?.at(-1)
    const shift = above ? above.before - above.after : 0
    const isOpen = after === lines.length
    return { sign: " ", text: lines[after - 1] ?? "", before: after + shift, after, isOpen }
  }
  return hunks
    .flatMap(blocksOf)
    .filter((change) => !change.some((row) => folds.has(row)))
    .slice(0, MAX_CHANGES_PER_FILE)
    .map((change) =>
      linesAround(lines, change)
        .filter((number) => !shown.has(number))
        .map(rowAt),
    )
}

const bytesOf = (rows: Hunk): number =>
  rows.reduce((sum, { text }) => sum + byteLength(text) + 2, HEADING_BYTES)

/** The rest of the function around each change, for as many as fit, the shortest first. */
export const enclosingRows = (
  files: ReadonlyArray<ParsedFile>,
  folds: Folds,
  room: number,
): ReadonlyMap<ParsedFile, Hunk> => {
  if (room <= 0) return new Map()
  const wanted = files
    .flatMap((file) =>
      missingRows(file, folds).map((rows) => ({ file, rows, bytes: bytesOf(rows) })),
    )
    .toSorted((a, b) => a.bytes - b.bytes)
  const taken = new Map<ParsedFile, Hunk>()
  let left = room
  for (const { file, rows } of wanted) {
    const had = taken.get(file) ?? []
    const numbers = new Set(had.map(({ after }) => after))
    const fresh = rows.filter(({ after }) => !numbers.has(after))
    if (fresh.length === 0 || bytesOf(fresh) > left) continue
    left -= bytesOf(fresh)
    taken.set(file, [...had, ...fresh])
  }
  return taken
}
