// Finds the parts of a diff that change nothing. In doubt, a part is not folded.
import { Array as Arr } from "effect"
import { count, grouped } from "../text.ts"
import { definitionIn, endOfBody } from "./definitions.ts"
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
