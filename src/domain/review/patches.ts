import { Array as Arr } from "effect"
import type { FileDiff } from "./Review.ts"

/** One line of a patch. */
export interface Row {
  readonly sign: " " | "+" | "-"
  readonly text: string
  /** Its number in the old file, or that of the next old line if it was added. */
  readonly before: number
  /** Its number in the new file, or that of the next new line if it was removed. */
  readonly after: number
  /** It ends its file, with no newline. */
  readonly isOpen?: boolean
}

export type Hunk = ReadonlyArray<Row>

export interface ParsedFile extends FileDiff {
  /** None for a binary, a lock file, a plain rename, or a file that became a link. */
  readonly hunks: ReadonlyArray<Hunk>
}

const HUNK_START = /^@@ -(\d+)(,0)?\S* \+(\d+)(,0)?/
const NO_NEWLINE = "\\ No newline at end of file"

export const parseFile = (file: FileDiff): ParsedFile => {
  const { patch = "" } = file
  const hunks: Array<Array<Row>> = []
  if (!patch.startsWith("diff --git ") || patch.includes("\ndiff --git ")) return { ...file, hunks }
  let before = 0
  let after = 0
  for (const line of patch.split("\n")) {
    const start = HUNK_START.exec(line)
    const rows = hunks.at(-1)
    const sign = line[0]
    if (start !== null) {
      // An empty side is numbered by the line above it.
      before = Number(start[1]) + (start[2] ? 1 : 0)
      after = Number(start[3]) + (start[4] ? 1 : 0)
      hunks.push([])
    } else if (rows !== undefined && (sign === " " || sign === "+" || sign === "-")) {
      rows.push({ sign, text: line.slice(1), before, after })
      if (sign !== "+") before++
      if (sign !== "-") after++
    } else if (sign === "\\") {
      rows?.push(...rows.splice(-1).map((row) => ({ ...row, isOpen: true })))
    }
  }
  return { ...file, hunks }
}

export const oldSide = (rows: Hunk): Hunk => rows.filter(({ sign }) => sign !== "+")

export const newSide = (rows: Hunk): Hunk => rows.filter(({ sign }) => sign !== "-")

export const linesSigned = (hunks: ReadonlyArray<Hunk>, sign: Row["sign"]): ReadonlyArray<string> =>
  hunks.flatMap((rows) => rows.filter((row) => row.sign === sign).map(({ text }) => text))

/** Cuts a list wherever `belong` says no of two neighbours. */
export const runsOf = <A>(
  items: ReadonlyArray<A>,
  belong: (previous: A, next: A) => boolean,
): ReadonlyArray<ReadonlyArray<A>> => {
  const starts = items.flatMap((item, at) => (at > 0 && belong(items[at - 1]!, item) ? [] : [at]))
  return starts.map((start, at) => items.slice(start, starts[at + 1]))
}

/** Each run of changed lines. */
export const blocksOf = (rows: Hunk): ReadonlyArray<Hunk> =>
  runsOf(rows, (previous, next) => previous.sign !== " " && next.sign !== " ").filter(
    ([first]) => first?.sign !== " ",
  )

/** Rows to leave out. The first of each run has the note that stands for the run, the rest "". */
export type Folds = ReadonlyMap<Row, string>

const showRow = (row: Row, folds: Folds): string => {
  const note = folds.get(row)
  // No line of a file can pass for a note, since each begins with its sign.
  if (note !== undefined) return note && `~ ${note}\n`
  return `${row.sign}${row.text}\n${row.isOpen ? `${NO_NEWLINE}\n` : ""}`
}

const follows = (previous: Row, next: Row): boolean =>
  next.after === previous.after + (previous.sign === "-" ? 0 : 1)

/** The patch again, with more unchanged lines around its hunks, and with some rows folded. */
export const showPatch = (file: ParsedFile, context: Hunk, folds: Folds): string | undefined => {
  const { patch, hunks } = file
  const own = hunks.flat()
  if (patch === undefined || (context.length === 0 && !own.some((row) => folds.has(row)))) {
    return patch
  }
  const rows = [...own, ...context].toSorted((a, b) => a.after - b.after || a.before - b.before)
  const shown = runsOf(rows, follows).map((hunk) => {
    const { before, after } = Arr.getUnsafe(hunk, 0)
    const range = (start: number, { length }: Hunk): string =>
      `${length === 0 ? start - 1 : start},${length}`
    const heading = `@@ -${range(before, oldSide(hunk))} +${range(after, newSide(hunk))} @@\n`
    return heading + hunk.map((row) => showRow(row, folds)).join("")
  })
  return patch.slice(0, patch.indexOf("\n@@ ") + 1) + shown.join("")
}
