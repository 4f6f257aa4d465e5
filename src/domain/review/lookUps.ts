import { Array as Arr, Order } from "effect"
import { byteLength, count, grouped } from "../text.ts"
import { isDerived } from "./paths.ts"
import { quotePath } from "./Review.ts"

/** Something that the reviewer asks Steward to read for it. */
export type LookUp =
  | { readonly kind: "file"; readonly path: string; readonly range?: LineRange }
  | { readonly kind: "search"; readonly pattern: string }
  | { readonly kind: "list"; readonly glob: string }

export interface LineRange {
  readonly from: number
  readonly to: number
}

export interface Match {
  readonly path: string
  readonly line: number
  /** The line, or the part of a long one around the match. */
  readonly text: string
}

export interface Matches {
  readonly matches: ReadonlyArray<Match>
  /** True if the search was stopped because there were too many. */
  readonly isCut: boolean
}

/** An answer, cut down to about this many bytes. It says what it leaves out. */
export type Answer = (room: number) => string

/** For the sentence that says what was cut. */
const NOTICE_BYTES = 200
const MAX_LISTING_BYTES = 12_000
const MAX_OUTLINE_LINE = 120
/** `path:12` alone asks for that line and this many on each side. */
const AROUND_A_LINE = 40

/** Several ranges on one line are read as one, from the first line to the last. */
const RANGE = /^(.+?)(?::|#| +\(?lines? +)L?(\d+)(?: ?([-–,]|\.\.) ?(?:\d+ ?[-–,] ?)*L?(\d*))?\)?$/

const unquoted = (value: string): string => value.replace(/^(`|"|')(.+)\1$/, "$2")

/** Reads the value of a `file:`, `search:` or `list:` line. */
export const readLookUp = (kind: LookUp["kind"], value: string): LookUp => {
  const text = unquoted(value)
  if (kind === "list") return { kind, glob: text }
  if (kind === "search") {
    const [, body = text, flags = ""] = /^\/(.+)\/([gimu]*)$/.exec(text) ?? []
    return { kind, pattern: flags.includes("i") ? `(?i)${body}` : body }
  }
  const bare = text.replace(/^\*\*(.+)\*\*$/, "$1")
  const [, path, first, dash, last] = RANGE.exec(bare) ?? []
  if (path === undefined) return { kind, path: bare }
  const range =
    dash === undefined
      ? { from: Number(first) - AROUND_A_LINE, to: Number(first) + AROUND_A_LINE }
      : { from: Number(first), to: last ? Number(last) : Infinity }
  return { kind, path: unquoted(path), range: { ...range, from: Math.max(range.from, 1) } }
}

/** Gives short answers all that they need, and the others equal shares of the rest. */
export const shareRoom = (answers: ReadonlyArray<Answer>, room: number): ReadonlyArray<string> => {
  const texts = answers.map((answer) => answer(room))
  const shortestFirst = answers
    .map((answer, index) => ({ answer, index, bytes: byteLength(texts[index] ?? "") }))
    .toSorted((a, b) => a.bytes - b.bytes)
  let left = room
  for (const [served, { answer, index, bytes }] of shortestFirst.entries()) {
    const share = left / (answers.length - served)
    if (bytes > share) texts[index] = answer(share)
    left -= byteLength(texts[index] ?? "")
  }
  return texts
}

const firstThatFit = (lines: ReadonlyArray<string>, room: number): ReadonlyArray<string> => {
  let used = 0
  return Arr.takeWhile(lines, (line) => (used += byteLength(line) + 1) <= room)
}

export const linesOf = (text: string): ReadonlyArray<string> =>
  text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/)

/** As many of the lines as fit, numbered. One that is too long by itself is cut. */
const numbered = (
  lines: ReadonlyArray<string>,
  { from, to }: LineRange,
  room: number,
): ReadonlyArray<string> => {
  // No more lines than bytes can fit, which spares numbering all of a huge file.
  const wanted = lines
    .slice(from - 1, Math.min(to, from + room))
    .map((line, index) => `${from + index}:${line}`)
  const shown = firstThatFit(wanted, room)
  const [first] = wanted
  if (shown.length > 0 || first === undefined) return shown
  return [`${first.slice(0, Math.max(room / 3, 0))} (the rest of this line is cut)`]
}

/** A file, or a range of its lines. One that is too large comes as an outline and its first part. */
export const showFile = (path: string, text: string, range?: LineRange): Answer => {
  const name = quotePath(path)
  const bytes = byteLength(text)
  const lines = linesOf(text)
  const size = `${count(lines.length, "line")}, ${grouped(bytes)} bytes`
  return (whole) => {
    if (range === undefined && bytes <= whole) {
      const all = [name, ...lines.map((line, index) => `${index + 1}:${line}`)].join("\n")
      if (byteLength(all) <= whole) return all
    }
    const room = whole - NOTICE_BYTES
    if (range === undefined) {
      const outline = outlineOf(lines, room / 2)
      const start = numbered(lines, { from: 1, to: Infinity }, room - byteLength(outline))
      return [
        `${name} is too large to give whole (${size}). Ask for a range of lines, or search.`,
        `Outline:\n${outline}`,
        `Lines 1-${start.length}, and the rest is cut:`,
        ...start,
      ].join("\n")
    }
    const to = Math.min(range.to, lines.length)
    if (range.from > to) return `${name}\nNot supplied: there are no such lines. It has ${size}.`
    const shown = numbered(lines, range, room)
    const last = range.from + shown.length - 1
    const cut = last < to ? [`(Lines ${last + 1}-${to} are cut.)`] : []
    return [`${name}:${range.from}-${last} of ${lines.length}`, ...shown, ...cut].join("\n")
  }
}

/** Headings, and lines that open a definition or a test in most languages. */
const OPENS_SOMETHING = [
  /^#{1,6} |^\[.+\]$|^[A-Za-z_$]/,
  /^\s+(?:export|pub|public|protected|private|static|async|def|class|function|fn|func|fun|interface|struct|enum|impl|trait|module|describe|it|test)\b/,
  /^\s+(?!(?:if|else|for|while|switch|catch|return)\b)[\w$."]+ ?(?:\([^()]*\)|:|[:=] ?(?:async )?(?:function ?\w*)?\([^()]*\)(?: =>)?) ?\{$/,
]

/** Leaves out the most deeply indented lines first, and then thins the rest out evenly. */
const outlineOf = (lines: ReadonlyArray<string>, room: number): string => {
  const all = lines.flatMap((whole, index) => {
    const line = whole.slice(0, MAX_OUTLINE_LINE)
    if (!OPENS_SOMETHING.some((pattern) => pattern.test(line))) return []
    return [{ indent: line.search(/\S/), text: `${index + 1}:${line}` }]
  })
  const bytesOf = (entries: typeof all): number =>
    byteLength(entries.map(({ text }) => text).join("\n"))
  const indents = [...new Set(all.map(({ indent }) => indent))].toSorted((a, b) => b - a)
  const upTo = (deepest: number): typeof all => all.filter(({ indent }) => indent <= deepest)
  // The level that first overflows, since the one above it may be a single wrapper.
  const level = indents.findLast((indent) => bytesOf(upTo(indent)) > room) ?? Infinity
  const step = Math.ceil(bytesOf(upTo(level)) / Math.max(room, 1))
  const thinned = upTo(level).filter(({ indent }, index) => indent < level || index % step === 0)
  const spread = bytesOf(thinned) > room ? upTo(level).filter((_, at) => at % step === 0) : thinned
  const shown = firstThatFit(
    spread.map(({ text }) => text),
    room,
  )
  const omitted = all.length - shown.length
  const notice = omitted > 0 ? [`(${count(omitted, "more such line")} are cut.)`] : []
  return [...shown, ...notice].join("\n") || "None found."
}

/**
 * Derived files come last. When the matches do not all fit, each file gives its first few, so that
 * no one file crowds out the rest.
 */
export const showMatches = ({ matches, isCut }: Matches): Answer => {
  const seen = new Map<string, number>()
  const sourceFirst = Arr.sortWith(matches, ({ path }) => isDerived(path), Order.Boolean)
  const entries = sourceFirst.map(({ path, line, text }, index) => {
    seen.set(path, (seen.get(path) ?? 0) + 1)
    const rank = (seen.get(path) ?? 0) + (isDerived(path) ? matches.length : 0)
    return { index, rank, text: `${quotePath(path)}:${line}:${text}` }
  })
  const ranked = entries.toSorted((a, b) => a.rank - b.rank)
  const total = `${isCut ? "over " : ""}${grouped(matches.length)} in ${count(seen.size, "file")}`
  return (room) => {
    if (matches.length === 0 && !isCut) return "No line matches."
    const fitting = firstThatFit(
      ranked.map(({ text }) => text),
      Math.min(room, MAX_LISTING_BYTES) - NOTICE_BYTES,
    ).length
    const shown = ranked.slice(0, fitting).toSorted((a, b) => a.index - b.index)
    const isWhole = fitting === matches.length && !isCut
    const cut = `(Cut: these are ${fitting} matches of ${total}. Narrow the pattern.)`
    return [...shown.map(({ text }) => text), ...(isWhole ? [] : [cut])].join("\n")
  }
}

/** When they do not all fit, folders are folded into a count, the deepest first. */
export const showPaths = (paths: ReadonlyArray<string>): Answer => {
  const names = paths.map((path) => path.split("/"))
  const foldedAt = (depth: number): ReadonlyArray<string> =>
    Object.entries(
      Arr.groupBy(names, (it) => it.slice(0, depth).join("/") + (it.length > depth ? "/" : "")),
    ).map(([name, files]) =>
      name.endsWith("/") ? `${quotePath(name)} (${count(files.length, "file")})` : quotePath(name),
    )
  const deepest = names.reduce((most, { length }) => Math.max(most, length), 0)
  return (whole) => {
    if (paths.length === 0) return "No file matches."
    const room = Math.min(whole, MAX_LISTING_BYTES) - NOTICE_BYTES
    let lines = foldedAt(1)
    let depth = 1
    for (; depth < deepest; depth++) {
      const deeper = foldedAt(depth + 1)
      if (lines.length > 1 && firstThatFit(deeper, room).length < deeper.length) break
      lines = deeper
    }
    const shown = firstThatFit(lines, room)
    if (depth === deepest && shown.length === lines.length) return shown.join("\n")
    const cut = `(Cut: there are ${count(paths.length, "file")}. Ask for a folder or a narrower glob.)`
    return [...shown, cut].join("\n")
  }
}
