// Shows where the names that a diff took away are still used: the telling lines, and a count of the rest.
import { Array as Arr, Order } from "effect"
import { byteLength, count, grouped } from "../text.ts"
import { type Answer, type Match, type Matches, shareRoom, showMatches } from "./lookUps.ts"
import {
  changedLines,
  isTakenAway,
  type LostName,
  tokensIn,
  withNewParameters,
  wordPattern,
} from "./lostNames.ts"
import { linesSigned, type ParsedFile } from "./patches.ts"
import { isDerived, isHistory, isLockFile, isProgram } from "./paths.ts"
import { quotePath } from "./Review.ts"

export interface Leftovers {
  readonly names: ReadonlyArray<LostName>
  /** How many more there were, which were not searched for. */
  readonly unsearched: number
  /** Undefined if the search failed. */
  readonly found: Matches | undefined
}

/** Of more uses than this, those most like a removed line go first. */
const FEW_USES = 10
const FEW_NEAR_USES = 5
const FEW_USES_IN_A_FILE = 4
const FEW_DERIVED_FILES = 4
const MAX_RANKED = 2000
const MAX_MODELS = 10
const MAX_BYTES = 8000
const MIN_BYTES_PER_NAME = 700
/** For a name that the person did not mention. */
const MAX_BYTES_UNASKED = 1500
const MAX_COUNTED_NAMES = 10
const MAX_COUNTED_FILES = 3
/** A name with more uses than this is a common word, unless the person named it. */
const MAX_USES: Readonly<Record<LostName["fate"], number>> = {
  removed: 40,
  "new signature": 40,
  "old path": 40,
  replaced: 15,
  "on a changed line": 15,
  "same line": 5,
  "listed beside a new name": 8,
  "model for a new name": 15,
}

/** A number, or a word that could be in any program. */
const GENERIC = /^(?:\d+|\p{L}\p{Ll}*)$/u

/** Old names belong in a history, and these others are never written by hand. */
const isWorthReading = ({ path }: Match): boolean =>
  !isLockFile(path) && !isHistory(path) && !/\.min\.\w+$|\.map$/i.test(path)

/** Sorts matches by the largest share of their tokens that they have in common with a removed line. */
const likestFirst = (
  matches: ReadonlyArray<Match>,
  removed: ReadonlyArray<string>,
): ReadonlyArray<Match> => {
  const codeFirst = Arr.sortWith(matches, ({ path }) => !isProgram(path), Order.Boolean)
  if (matches.length <= FEW_USES || matches.length > MAX_RANKED) return codeFirst
  const models = removed.slice(0, MAX_MODELS).map((line) => new Set(tokensIn(line)))
  const likeness = ({ text }: Match): number => {
    const tokens = [...new Set(tokensIn(text))]
    const shares = models.map(
      (model) => tokens.filter((it) => model.has(it)).length / (model.size + tokens.length),
    )
    return Math.max(0, ...shares)
  }
  return Arr.sortWith(codeFirst, (match) => -likeness(match), Order.Number)
}

const indentOf = (line: string): number => (line.trim() === "" ? Infinity : line.search(/\S/))

/** Whether the diff put the new name where this match is: in its list, or for a model in its file. */
const hasNewName = ({ fate, newName }: LostName, files: ReadonlyArray<ParsedFile>) => {
  if (newName === undefined) return (): boolean => false
  const pattern = new RegExp(wordPattern(newName))
  return ({ path, line, text }: Match): boolean => {
    const { hunks = [], texts } = files.find((file) => file.path === path) ?? {}
    if (fate === "model for a new name") return pattern.test(linesSigned(hunks, "+").join("\n"))
    const added = hunks.flat().filter((row) => row.sign === "+" && pattern.test(row.text))
    const lines = texts?.after.split("\n") ?? []
    return added.some(({ after }) =>
      lines
        .slice(Math.min(after, line) - 1, Math.max(after, line))
        .every((between) => indentOf(between) >= indentOf(text)),
    )
  }
}

const byFile = (matches: ReadonlyArray<Match>) =>
  Object.values(Arr.groupBy(matches, ({ path }) => `/${path}`))

/** The uses that are worth their bytes. `ranked` has the likeliest first. */
const telling = (
  lost: LostName,
  ranked: ReadonlyArray<Match>,
  changed: ReadonlySet<string>,
): ReadonlyArray<Match> => {
  const source = ranked.filter(({ path }) => !isDerived(path))
  const derived = ranked.filter(({ path }) => isDerived(path))
  if (source.length <= MAX_USES[lost.fate]) {
    // One line says that a build is behind. Its lists follow their source's.
    const firsts = byFile(derived).map(([it]) => it)
    return lost.newName === undefined ? [...source, ...firsts.slice(0, FEW_DERIVED_FILES)] : source
  }
  if (lost.isAsked) {
    if (isTakenAway(lost) && !GENERIC.test(lost.name)) return source
    return byFile(source)
      .flatMap((uses) => uses.slice(0, FEW_USES_IN_A_FILE))
      .slice(0, FEW_USES)
  }
  // Of a common name, only the few uses in the changed files say anything.
  const near = source.filter(({ path }) => changed.has(path))
  return near.length <= FEW_NEAR_USES ? near : []
}

/** `"log": 12 in a.js, 3 in b.js, 5 in 4 other files`, with source files first. */
const countByFile = (name: string, matches: ReadonlyArray<Match>): string => {
  const isAside = (match: Match): boolean => isDerived(match.path) || !isWorthReading(match)
  const files = byFile(matches).toSorted(
    (a, b) => Number(isAside(a[0])) - Number(isAside(b[0])) || b.length - a.length,
  )
  const [first, rest] = Arr.splitAt(files, MAX_COUNTED_FILES)
  const counts = first.map((uses) => `${grouped(uses.length)} in ${quotePath(uses[0].path)}`)
  const others = `${grouped(rest.flat().length)} in ${count(rest.length, "other file")}`
  return `${JSON.stringify(name)}: ${[...counts, ...(rest.length > 0 ? [others] : [])].join(", ")}`
}

const keyOf = (path: string, line: number): string => `${line} ${path}`

/** For each name, its uses outside the lines that the diff adds, and those of them to show. */
const usesOf = (
  names: ReadonlyArray<LostName>,
  matches: ReadonlyArray<Match>,
  files: ReadonlyArray<ParsedFile>,
) => {
  const inDiff = new Set(
    files.flatMap((file) =>
      [...file.hunks.flat().filter(({ sign }) => sign === "+"), ...withNewParameters(file)].map(
        ({ after }) => keyOf(file.path, after),
      ),
    ),
  )
  // Two searches can find one line.
  const lines = new Map(matches.map((match) => [keyOf(match.path, match.line), match]))
  const outside = [...lines].filter(([key]) => !inDiff.has(key)).map(([, match]) => match)
  const changed = new Set(files.map(({ path }) => path))
  const removed = changedLines(files, "-")
  // A line is shown once, under the first name that it has, and so is a derived file.
  const seen = new Set<Match>()
  const seenFiles = new Set<string>()
  const isNew = (match: Match): boolean =>
    !seen.has(match) && !(isDerived(match.path) && seenFiles.has(match.path))
  return names.map((lost) => {
    const pattern = new RegExp(lost.pattern)
    const isServed = hasNewName(lost, files)
    const all = outside.filter((match) => pattern.test(match.text) && !isServed(match))
    const models = removed.filter((line) => pattern.test(line))
    const ranked = likestFirst(all.filter(isWorthReading), models)
    const chosen = telling(lost, ranked, changed).filter(isNew)
    for (const match of chosen) {
      seen.add(match)
      seenFiles.add(match.path)
    }
    // A changelog's uses are worth a word only if they are all that is left.
    const rest = all.filter((it) => !seen.has(it) && !(isHistory(it.path) && ranked.length > 0))
    return { ...lost, all, chosen, rest }
  })
}

/** Each name with the lines that still have it. It says which have none, and what it leaves out. */
export const showLeftovers = (
  { names, unsearched, found }: Leftovers,
  files: ReadonlyArray<ParsedFile>,
): Answer => {
  if (names.length === 0) return () => ""
  if (found === undefined) return () => "The search for leftovers failed. Search for them yourself."
  const uses = usesOf(names, found.matches, files)
  const gone = uses.filter((it) => isTakenAway(it) && it.all.length === 0 && !found.isCut)
  const goneNames = gone.map(({ name }) => JSON.stringify(name)).join(", ")

  return (whole) => {
    const room = Math.min(whole, MAX_BYTES)
    const shown = uses
      .filter(({ chosen }) => chosen.length > 0)
      .slice(0, Math.floor(room / MIN_BYTES_PER_NAME))
    const [counted, uncounted] = Arr.splitAt(
      uses
        .filter((it) => it.isAsked || isTakenAway(it))
        .map((it) => ({ ...it, rest: shown.includes(it) ? it.rest : [...it.chosen, ...it.rest] }))
        .filter(({ rest }) => rest.length > 0),
      MAX_COUNTED_NAMES,
    )
    const notes = [
      ...(gone.length > 0 ? [`No use outside the diff: ${goneNames}`] : []),
      ...counted.map(({ name, rest }) => `Uses not shown of ${countByFile(name, rest)}`),
      ...(uncounted.length > 0 ? [`${count(uncounted.length, "more name")} with uses.`] : []),
      ...(found.isCut ? [`The search stopped at ${grouped(found.matches.length)} lines.`] : []),
      ...(unsearched > 0 ? [`Not searched for: ${count(unsearched, "more name")}.`] : []),
    ]
    const answers = shown.map(({ name, fate, newName, isAsked, chosen }): Answer => {
      const limit = isAsked ? Infinity : MAX_BYTES_UNASKED
      const show = showMatches({ matches: chosen, isCut: false })
      const lack = newName === undefined ? "" : `, but ${JSON.stringify(newName)} is not here`
      return (share) => `${JSON.stringify(name)} (${fate}${lack}):\n${show(Math.min(share, limit))}`
    })
    return [...shareRoom(answers, room - byteLength(notes.join("\n"))), ...notes].join("\n")
  }
}
