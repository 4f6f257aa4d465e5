// Work mostly fails by leaving something out. This finds where what the diff took away is still used.
import { Array as Arr } from "effect"
import { count, grouped } from "../text.ts"
import { definitionIn } from "./definitions.ts"
import { type Answer, type Match, type Matches, shareRoom, showMatches } from "./lookUps.ts"
import { blocksOf, linesSigned, type ParsedFile } from "./patches.ts"
import { baseName, isLockFile, isProgram } from "./paths.ts"

/** A name that the diff removes, replaces or gives another signature. */
export interface LostName {
  readonly name: string
  readonly fate: "removed" | "new signature" | "old path" | "replaced"
  /** Finds its uses, alike in git and in JavaScript. */
  readonly pattern: string
  /** The person's words have it too, so it is what the goal is about. */
  readonly isAsked: boolean
}

export interface Leftovers {
  readonly names: ReadonlyArray<LostName>
  /** How many more there were, which were not searched for. */
  readonly unsearched: number
  /** Undefined if the search failed. */
  readonly found: Matches | undefined
}

const MAX_NAMES = 40
const MAX_LINE_LENGTH = 500
const MAX_BYTES = 8000
const MIN_BYTES_PER_NAME = 700
/** For a name that the person did not mention. */
const MAX_BYTES_UNASKED = 1500
/** A name with more uses than this is a common word, unless the person named it. */
const MAX_USES: Readonly<Record<LostName["fate"], number>> = {
  removed: 40,
  "new signature": 40,
  "old path": 40,
  replaced: 8,
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]{2,80}/gu
/** Flags, names with dashes or dots, versions and longer numbers. */
const COMPOUND = /(?<![\w-])--[a-z][\w-]+|[\w$]+(?:-[\w$]+)+|[\w$]+(?:\.[\w$]+)+|\b\d{3,}\b/g
const QUOTED = /`([^`\n]{2,80})`|"([^"\n]{2,80})"|(?<!\w)'([^'\n]{2,80})'/g
/** Unlike a word of prose: it has an inner capital, a digit or a joining mark. */
const DISTINCTIVE = /\p{Ll}\p{Lu}|\p{Lu}{2}|[_$.\d-]/u
const COMMENT = /^\s*(?:\/\/|\/?\*|# )/
const MEANS_NOTHING =
  /^(?:the|and|for|not|are|its|with|that|this|from|all|any|use|has|new|when|into|also|each|every|now|but|can|than|then|only|constructor|__\w+__|main|init|exports|self)$/i
/** Old names belong in a history, and generated files follow their source. */
const NOT_WORTH_READING =
  /(?:^|\/)(?:change(?:s|log)|history|news|releases?)(?:\.(?:md|rst|txt))?$|\.min\.\w+$|\.map$/i

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")

const wordPattern = (name: string): string =>
  `${/^\w/.test(name) ? "\\b" : ""}${escaped(name)}${/\w$/.test(name) ? "\\b" : ""}`

/** A plain word counts only where it is used as code: called, a member, a key, or quoted. */
const codePattern = (name: string): string => {
  const word = escaped(name)
  return `[.\`'"{#]${word}\\b|\\b${word}(\\(|\\??:|\`| ?=[^=])|(import|as|new|extends) ${word}\\b`
}

const tokensIn = (line: string): ReadonlyArray<string> => {
  const compounds = line.match(COMPOUND) ?? []
  // In a.b.c, the name that matters may be a.b or b.c.
  const pairs = compounds.flatMap((it) => {
    const parts = it.split(".")
    return parts.length > 2 ? Arr.zipWith(parts, parts.slice(1), (a, b) => `${a}.${b}`) : []
  })
  return [...(line.match(WORD) ?? []), ...compounds, ...pairs]
}

const tally = (items: ReadonlyArray<string>): ReadonlyMap<string, number> => {
  const counts = new Map<string, number>()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return counts
}

const changedLines = (files: ReadonlyArray<ParsedFile>, sign: "+" | "-"): ReadonlyArray<string> =>
  files
    .flatMap(({ hunks }) => linesSigned(hunks, sign))
    .filter(({ length }) => length <= MAX_LINE_LENGTH)

/** Each name that these lines define, with its first line up to the body and less the spaces. */
const definedIn = (lines: ReadonlyArray<string>) =>
  lines.flatMap((line) => {
    const { name, kind } = definitionIn(line) ?? {}
    const isImport = /\brequire\(|\bimport\(/.test(line)
    const signature = line.replace(/(?<=\))\s*(?:\{|=>).*|\s/g, "")
    return name === undefined || isImport ? [] : [{ name, kind, signature }]
  })

/** The functions whose parameters changed on a line below their first. */
const withNewParameters = ({ hunks }: ParsedFile) =>
  hunks.flatMap((rows) =>
    rows.flatMap(({ sign, text, after }, at) => {
      if (sign !== " " || !/\(\s*$/.test(text)) return []
      const parameters = Arr.takeWhile(rows.slice(at + 1), (row) => !/^\s*\)/.test(row.text))
      const name = definitionIn(text)?.name
      return name !== undefined && parameters.some((row) => row.sign !== " ")
        ? [{ name, after }]
        : []
    }),
  )

/** The tokens that gave way to another, in lines that are otherwise the same. */
const replacedIn = ({ hunks }: ParsedFile): ReadonlyArray<string> =>
  hunks.flatMap(blocksOf).flatMap((block) =>
    Arr.zip(linesSigned([block], "-"), linesSigned([block], "+")).flatMap(([old, fresh]) => {
      if (Math.max(old.length, fresh.length) > MAX_LINE_LENGTH) return []
      const lost = Arr.difference(tokensIn(old), tokensIn(fresh))
      const words = Arr.difference(old.match(WORD) ?? [], fresh.match(WORD) ?? [])
      const isSwap = words.length === 1 && old.match(WORD)?.length === fresh.match(WORD)?.length
      return isSwap ? lost : []
    }),
  )

/** An import leaves out the extension, and names a folder for its index. */
const pathPattern = (path: string): string => {
  const module = path.replace(/(?:\.d)?\.\w+$/, "").replace(/\/(?:index|__init__|mod)$/, "")
  const stem = escaped(baseName(module))
  const imported = `/${stem}(\\.\\w+)?['"\`)]|\\b(import|from|mod|use) ([\\w.:]*[.:])?${stem}\\b`
  const isImported = isProgram(path) && stem !== ""
  return `${wordPattern(baseName(module) + path.slice(module.length))}${isImported ? `|${imported}` : ""}`
}

/** The names worth searching for, the likeliest first. `words` are the person's. */
export const lostNames = (files: ReadonlyArray<ParsedFile>, words: string) => {
  const removed = changedLines(files, "-")
  const added = removed.length === 0 ? [] : changedLines(files, "+")
  const before = tally(removed.flatMap(tokensIn))
  const after = tally(added.flatMap(tokensIn))
  const isLost = (name: string): boolean => (before.get(name) ?? 0) > (after.get(name) ?? 0)

  const asked = new Set(tokensIn(words))
  const quoted = Array.from(words.matchAll(QUOTED), (found) => found.slice(1).join(""))
  const usesOf = (lines: ReadonlyArray<string>, text: string): number =>
    lines.filter((line) => line.includes(text)).length
  const lostQuotes = quoted
    .slice(0, MAX_NAMES)
    .map((text) => text.replace(/(?<=\()\)$/, ""))
    .filter((text) => usesOf(removed, text) > usesOf(added, text))

  const programs = files.filter(({ path }) => isProgram(path))
  const oldCode = changedLines(programs, "-").filter((line) => !COMMENT.test(line))
  const oldTokens = new Set(oldCode.flatMap(tokensIn))
  const lostDefinitions = definedIn(oldCode)
  const definitions = oldCode.length === 0 ? [] : definedIn(changedLines(programs, "+"))
  const stillDefined = new Set(definitions.map(({ name }) => name))
  const signatures = new Set(definitions.map(({ signature }) => signature))
  const replaced = files.flatMap(replacedIn).filter(isLost)

  const named = (fate: LostName["fate"], names: ReadonlyArray<string>): ReadonlyArray<LostName> =>
    names
      .filter((name) => !MEANS_NOTHING.test(name) && name.length > 2)
      .map((name) => {
        const isRare = DISTINCTIVE.test(name) || /^\p{Lu}|\P{L}/u.test(name)
        const isAsked = asked.has(name) || lostQuotes.includes(name)
        const isWhole = isRare || (isAsked && (quoted.includes(name) || replaced.includes(name)))
        return { name, fate, isAsked, pattern: isWhole ? wordPattern(name) : codePattern(name) }
      })
  const oldPaths = files.flatMap(({ change, path, from }) =>
    change === "deleted" ? [path] : from === undefined ? [] : [from],
  )
  const all = [
    ...named(
      "removed",
      lostDefinitions.filter(({ name }) => !stillDefined.has(name)).map(({ name }) => name),
    ),
    ...named("new signature", [
      ...lostDefinitions
        .filter(({ kind, signature }) => kind === "function" && !signatures.has(signature))
        .map(({ name }) => name),
      ...programs.flatMap(withNewParameters).map(({ name }) => name),
    ]),
    ...oldPaths.map((name): LostName => {
      const isAsked = words.includes(baseName(name))
      return { name, fate: "old path", isAsked, pattern: pathPattern(name) }
    }),
    ...named("replaced", [
      ...lostQuotes,
      ...[...asked].filter((it) => isLost(it) && (DISTINCTIVE.test(it) || oldTokens.has(it))),
      ...replaced.filter((it) => DISTINCTIVE.test(it) && /\p{L}{2}/u.test(it) && !after.has(it)),
    ]),
  ]
  const seen = new Set<string>()
  const ranked = all
    .filter(({ name }) => !seen.has(name) && seen.add(name))
    .toSorted((a, b) => Number(b.isAsked) - Number(a.isAsked))
  return { names: ranked.slice(0, MAX_NAMES), unsearched: Math.max(ranked.length - MAX_NAMES, 0) }
}

/** Rare names are searched for apart, so that common ones cannot use up the search. */
export const searchesFor = (names: ReadonlyArray<LostName>): ReadonlyArray<string> =>
  Object.values(Arr.groupBy(names, ({ name }) => String(DISTINCTIVE.test(name)))).map((group) =>
    group.map(({ pattern }) => pattern).join("|"),
  )

const keyOf = (path: string, line: number): string => `${line} ${path}`

/** Each name with the lines that still have it. Those that the diff adds are already shown. */
export const showLeftovers = (
  { names, unsearched, found }: Leftovers,
  files: ReadonlyArray<ParsedFile>,
): Answer => {
  if (names.length === 0) return () => ""
  if (found === undefined) return () => "The search for leftovers failed. Search for them yourself."
  const seen = new Set(
    files.flatMap((file) =>
      [...file.hunks.flat().filter(({ sign }) => sign === "+"), ...withNewParameters(file)].map(
        ({ after }) => keyOf(file.path, after),
      ),
    ),
  )
  const unseen = found.matches.filter(
    ({ path }) => !isLockFile(path) && !NOT_WORTH_READING.test(path),
  )
  const uses = names.map((lost) => {
    const pattern = new RegExp(lost.pattern)
    const all = unseen.filter(({ text }) => pattern.test(text))
    const isCommon = !lost.isAsked && all.length > MAX_USES[lost.fate]
    // A line is shown once, under the first name that it has.
    const isNew = ({ path, line }: Match): boolean =>
      !seen.has(keyOf(path, line)) && Boolean(seen.add(keyOf(path, line)))
    return { ...lost, total: all.length, matches: isCommon ? [] : all.filter(isNew), isCommon }
  })
  const listed = (label: string, some: typeof uses): ReadonlyArray<string> =>
    some.length === 0
      ? []
      : [`${label}: ${some.map(({ name }) => JSON.stringify(name)).join(", ")}`]

  return (whole) => {
    const room = Math.min(whole, MAX_BYTES)
    const left = uses.filter(({ matches }) => matches.length > 0)
    const [shown, cut] = Arr.splitAt(left, Math.floor(room / MIN_BYTES_PER_NAME))
    const gone = uses.filter(({ total, isAsked }) => total === 0 && isAsked && !found.isCut)
    const notes = [
      ...listed("No use found", gone),
      ...listed("Still used, and not shown", [...cut, ...uses.filter((it) => it.isCommon)]),
      ...(found.isCut ? [`The search stopped at ${grouped(found.matches.length)} lines.`] : []),
      ...(unsearched > 0 ? [`Not searched for: ${count(unsearched, "more name")}.`] : []),
    ]
    const answers = shown.map(({ name, fate, isAsked, matches }): Answer => {
      const limit = isAsked ? Infinity : MAX_BYTES_UNASKED
      const show = showMatches({ matches, isCut: false })
      return (share) => `${JSON.stringify(name)} (${fate}):\n${show(Math.min(share, limit))}`
    })
    return [...shareRoom(answers, room - notes.join("\n").length), ...notes].join("\n")
  }
}
