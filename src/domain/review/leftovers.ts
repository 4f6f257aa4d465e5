// Work mostly fails by leaving something out. This finds where what the diff took away is still used.
import { Array as Arr, Order } from "effect"
import { count, grouped } from "../text.ts"
import { blocksAround, definitionIn } from "./definitions.ts"
import { type Answer, type Match, type Matches, shareRoom, showMatches } from "./lookUps.ts"
import { blocksOf, linesSigned, type ParsedFile } from "./patches.ts"
import { baseName, isLockFile, isProgram } from "./paths.ts"

/** A name that the diff removes, changes or adds to, and whose other uses may have been missed. */
export interface LostName {
  readonly name: string
  readonly fate:
    | "removed"
    | "new signature"
    | "old path"
    | "replaced"
    | "on a changed line"
    | "same line"
    | "listed beside a new name"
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
/** Of a removed line that is worth looking for elsewhere, as in a second build. */
const COPY_LENGTH = { min: 14, max: 150 }
const MAX_COPIES = 10
/** More uses than this are not all shown, so those most like a removed line go first. */
const FEW_USES = 10
const FEW_NEAR_USES = 5
const MAX_RANKED = 2000
const MAX_BYTES = 8000
const MIN_BYTES_PER_NAME = 700
/** For a name that the person did not mention. */
const MAX_BYTES_UNASKED = 1500
/** A name with more uses than this is a common word, unless the person named it. */
const MAX_USES: Readonly<Record<LostName["fate"], number>> = {
  removed: 40,
  "new signature": 40,
  "old path": 40,
  replaced: 15,
  "on a changed line": 15,
  "same line": 5,
  "listed beside a new name": 8,
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]{2,80}/gu
/** Flags, names with dashes or dots, versions and numbers. */
const COMPOUND = /(?<![\w-])--[a-z][\w-]+|[\w$]+(?:-[\w$]+)+|[\w$]+(?:\.[\w$]+)+|\b\d{2,}\b/g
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

/** A constructor whose first line changed is called by the name of its class. */
const withNewConstructor = ({ hunks, texts }: ParsedFile): ReadonlyArray<LostName> =>
  hunks.flat().flatMap(({ sign, text, before }): ReadonlyArray<LostName> => {
    if (sign !== "-" || !/^\s+(?:constructor|def __init__)\(/.test(text)) return []
    const lines = texts?.before.split("\n") ?? []
    const name = blocksAround(lines, before - 1)
      .map(({ start }) => definitionIn(lines[start] ?? ""))
      .findLast((it) => it?.kind === "type")?.name
    if (name === undefined) return []
    return [{ name, fate: "new signature", isAsked: false, pattern: `${wordPattern(name)}\\(` }]
  })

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

/** Lines of code that were edited or removed in one place, and may have a copy in another. */
const lostLines = (removed: ReadonlyArray<string>, added: ReadonlyArray<string>) => {
  const kept = new Set(added.map((line) => line.trim()))
  return [...new Set(removed.map((line) => line.trim()))]
    .filter(({ length }) => length >= COPY_LENGTH.min && length <= COPY_LENGTH.max)
    .filter((line) => !kept.has(line) && !line.includes("\0"))
    .slice(0, MAX_COPIES)
    .map((name): LostName => ({ name, fate: "same line", isAsked: false, pattern: escaped(name) }))
}

const shapeOf = (line: string): string => line.replace(/[\w$-]+/g, "x").replace(/\s/g, "")

/** A new entry beside one of the same shape may belong in the other lists that hold its neighbour. */
const neighboursIn = ({ hunks }: ParsedFile): ReadonlyArray<LostName> =>
  hunks.flatMap((rows) =>
    rows.flatMap((row, at) => {
      const isShort = row.text.length <= COPY_LENGTH.max
      if (row.sign !== "+" || !isShort || COMMENT.test(row.text)) return []
      return [rows[at - 1], rows[at + 1]].flatMap((other): ReadonlyArray<LostName> => {
        if (other?.sign !== " " || shapeOf(other.text) !== shapeOf(row.text)) return []
        const [name] = Arr.difference(other.text.match(WORD) ?? [], row.text.match(WORD) ?? [])
        // A bare word above a new one is more often a parameter than an entry.
        if (name === undefined || /^x,?$/.test(shapeOf(row.text))) return []
        const pattern = `^\\s*['"]?${escaped(name)}['"]?,?\\s*$`
        return [{ name, fate: "listed beside a new name", isAsked: false, pattern }]
      })
    }),
  )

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
      .filter((name) => !MEANS_NOTHING.test(name) && /^(?:.{3}|\d\d)/.test(name))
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
    ...programs.flatMap(withNewConstructor).map((it) => ({ ...it, isAsked: asked.has(it.name) })),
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
    ...named(
      "on a changed line",
      [...asked].filter((it) => oldTokens.has(it) && DISTINCTIVE.test(it)),
    ),
    ...lostLines(oldCode, added),
    ...programs.flatMap(neighboursIn).slice(0, MAX_COPIES),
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

/** Sorts matches by the largest share of their tokens that they have in common with a removed line. */
const likestFirst = (files: ReadonlyArray<ParsedFile>) => {
  const removed = changedLines(files, "-")
  return (matches: ReadonlyArray<Match>, pattern: RegExp): ReadonlyArray<Match> => {
    if (matches.length <= FEW_USES || matches.length > MAX_RANKED) return matches
    const models = removed
      .filter((line) => pattern.test(line))
      .slice(0, MAX_COPIES)
      .map((line) => new Set(tokensIn(line)))
    const likeness = ({ text }: Match): number => {
      const tokens = [...new Set(tokensIn(text))]
      const shares = models.map(
        (model) => tokens.filter((it) => model.has(it)).length / (model.size + tokens.length),
      )
      return Math.max(0, ...shares)
    }
    return Arr.sortWith(matches, (match) => -likeness(match), Order.Number)
  }
}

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
  const changed = new Set(files.map(({ path }) => path))
  const ranked = likestFirst(files)
  const uses = names.map((lost) => {
    const pattern = new RegExp(lost.pattern)
    const all = unseen.filter(({ text }) => pattern.test(text))
    const isCommon = !lost.isAsked && all.length > MAX_USES[lost.fate]
    // Of a common name, only the few uses in the changed files say anything.
    const near = all.filter(({ path }) => changed.has(path))
    const telling = isCommon ? (near.length <= FEW_NEAR_USES ? near : []) : all
    // A line is shown once, under the first name that it has.
    const isNew = ({ path, line }: Match): boolean =>
      !seen.has(keyOf(path, line)) && Boolean(seen.add(keyOf(path, line)))
    return {
      ...lost,
      total: all.length,
      matches: ranked(telling.filter(isNew), pattern),
      isCommon,
    }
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
    const common = uses.filter(({ isCommon }) => isCommon)
    const notes = [
      ...listed("No use found", gone),
      ...listed(
        "Has more uses, not shown",
        [...cut, ...common].filter(({ fate }) => fate !== "same line"),
      ),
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
