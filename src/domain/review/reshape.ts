// What `showPatch` leaves out of a patch, and what it adds. A part that changes nothing is folded,
// though never in doubt, and the function around each change is shown while there is room.
import { Array as Arr } from "effect"
import { byteLength, count, grouped } from "../text.ts"
import { blocksAround, definitionIn, endOfBody } from "./definitions.ts"
import { isLongLine, showDifferences } from "./longLines.ts"
import {
  blocksOf,
  type Folds,
  type Hunk,
  newSide,
  oldSide,
  type ParsedFile,
  type Row,
  runsOf,
} from "./patches.ts"
import { isProgram } from "./paths.ts"
import { quotePath } from "./Review.ts"

/** Fewer lines are as quickly read as a note about them. */
const MIN_FOLDED_LINES = 4

/** Languages in which the space around a line means nothing, unless the line is in a string. */
const FREE_FORM = /\.(?:[cm]?[jt]sx?|jsonc?|s?css|c|h|cc|cpp|hpp|cs|go|rs|java|kts?)$/
const ONE_LINE_STRING =
  /"(?:[^"\\]|\\.)*"|'(?:[^'"\\]|\\.)*'|'"'|`(?:[^`\\$]|\\.|\$(?!\{)|\$\{[^`{}]*\})*`/g
/** Go reads these comments only at the margin, or right above what they apply to. */
const DIRECTIVE = /^\s*(?:\/\/(?:go:|line |export | ?\+build)|import "C")/m

type Fold = readonly [rows: Hunk, note: string]

const mayOpenString = (line: string): boolean => {
  if (/\\\s*$/.test(line)) return true
  if (!/["`]/.test(line) || /^\s*\/\//.test(line)) return false
  if (isLongLine(line) || /"""|(?:R|\br#*|@\$?)"/.test(line)) return true
  const rest = line.replace(ONE_LINE_STRING, "")
  // A backtick in a comment or a pattern could have been paired with a real one.
  return /["`]/.test(rest) || (line.includes("`") && rest.includes("/"))
}

/** Whether a line may be in a string: from the first that could open one to the last with a quote. */
const mayBeInString = (text: string): ((line: number) => boolean) => {
  const lines = text.split("\n")
  const first = lines.findIndex(mayOpenString) + 1
  const last = lines.findLastIndex((line) => /["'`\\]/.test(line)) + 2
  return (line) => first > 0 && line >= first && line <= last
}

const withoutSpace = (rows: Hunk): string =>
  rows
    .map(({ text }) => text.replace(/^[ \t]+|(?<![ \t\r])[ \t\r]+$/g, ""))
    .filter((text) => text !== "")
    .join("\n")

/** One old line and one new stay, to show what kind of change it is. */
const foldSpace = (rows: Hunk): ReadonlyArray<Fold> => {
  const changed = rows.filter(({ sign }) => sign !== " ")
  const examples = ["-", "+"].map((sign) => changed.find((row) => row.sign === sign))
  const folded = rows.filter((row) => !examples.includes(row))
  const first = folded.findIndex(({ sign }) => sign !== " ")
  const last = folded.findLastIndex(({ sign }) => sign !== " ")
  if (changed.length < MIN_FOLDED_LINES + examples.length) return []
  const note = `${count(changed.length, "line")} removed and added here differ only in indentation, blank lines or line ends`
  return [[folded.slice(first, last + 1), note]]
}

const spaceFolds = ({ path, from = path, hunks, texts }: ParsedFile): ReadonlyArray<Fold> => {
  if (texts === undefined || !FREE_FORM.test(path) || !FREE_FORM.test(from)) return []
  const inOldString = mayBeInString(texts.before)
  const inNewString = mayBeInString(texts.after)
  const isOnlySpace = (rows: Hunk): boolean =>
    withoutSpace(oldSide(rows)) === withoutSpace(newSide(rows)) &&
    !rows.some(
      ({ sign, before, after }) => sign !== " " && (inOldString(before) || inNewString(after)),
    )
  return hunks
    .filter((hunk) => !hunk.some(({ text }) => DIRECTIVE.test(text)))
    .flatMap((hunk) => (isOnlySpace(hunk) ? [hunk] : blocksOf(hunk).filter(isOnlySpace)))
    .flatMap(foldSpace)
}

interface WholeFunction {
  readonly path: string
  readonly first: Row
  readonly body: Hunk
  readonly text: string
}

/** The functions that a file loses or gains in one piece. */
const wholeFunctions = (file: ParsedFile, sign: Row["sign"]): ReadonlyArray<WholeFunction> => {
  const path = sign === "-" ? (file.from ?? file.path) : file.path
  if (!isProgram(path)) return []
  const found: Array<WholeFunction> = []
  for (const run of file.hunks.flatMap((hunk) => runsOf(hunk, (a, b) => a.sign === b.sign))) {
    if (run[0]?.sign !== sign) continue
    const lines = run.map(({ text }) => text)
    let end = 0
    for (const [start, first] of run.entries()) {
      if (start < end || definitionIn(first.text)?.kind !== "function") continue
      end = endOfBody(lines, start)
      const body = run.slice(start + 1, end)
      const text = lines.slice(start, end).join("\n")
      if (body.length >= MIN_FOLDED_LINES) found.push({ path, first, body, text })
    }
  }
  return found
}

/**
 * Only a function's body is folded, and only if it moved byte for byte with its first line. That
 * line stays in both places, so the order of things shows. Statements that move are never folded.
 */
const moveFolds = (files: ReadonlyArray<ParsedFile>): ReadonlyArray<Fold> => {
  const removed = new Map(
    files.flatMap((file) => wholeFunctions(file, "-")).map((it) => [it.text, it]),
  )
  if (removed.size === 0) return []
  return files
    .flatMap((file) => wholeFunctions(file, "+"))
    .flatMap((added): ReadonlyArray<Fold> => {
      const source = removed.get(added.text)
      if (source === undefined) return []
      removed.delete(added.text)
      const moved = `${count(added.body.length, "line")} moved unchanged`
      return [
        [source.body, `${moved} to ${quotePath(added.path)}:${added.first.after}`],
        [added.body, `${moved} from ${quotePath(source.path)}:${source.first.before}`],
      ]
    })
}

/** Of a very long line, only what changed is shown. */
const longLineFolds = ({ hunks }: ParsedFile): ReadonlyArray<Fold> => {
  const size = ({ text }: Row): string => `${grouped(text.length)} characters`
  const unchanged = hunks.flat().filter(({ sign, text }) => sign === " " && isLongLine(text))
  const pairs = hunks.flatMap(blocksOf).flatMap((block) => Arr.zip(oldSide(block), newSide(block)))
  return [
    ...unchanged.map((row): Fold => [[row], `an unchanged line of ${size(row)}`]),
    ...pairs.flatMap(([old, fresh]): ReadonlyArray<Fold> => {
      const shown = showDifferences(old.text, fresh.text)
      const note = `line ${fresh.after}, of ${size(fresh)}, differs from old line ${old.before} only here:`
      return shown === undefined ? [] : [[[fresh, old], `${note}\n${shown}`]]
    }),
  ]
}

export const findFolds = (files: ReadonlyArray<ParsedFile>): Folds => {
  const folds = new Map<Row, string>()
  const all = [...files.flatMap(spaceFolds), ...moveFolds(files), ...files.flatMap(longLineFolds)]
  for (const [rows, note] of all) {
    if (rows.some((row) => folds.has(row))) continue
    for (const [at, row] of rows.entries()) folds.set(row, at === 0 ? note : "")
  }
  return folds
}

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
