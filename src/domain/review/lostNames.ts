// Work mostly fails by leaving something out. This picks the names whose other uses would show that.
import { Array as Arr } from "effect"
import { blocksAround, definitionIn } from "./definitions.ts"
import { blocksOf, linesSigned, type ParsedFile, type Row } from "./patches.ts"
import { baseName, isDerived, isProgram } from "./paths.ts"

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
    | "model for a new name"
  /** Finds its uses, alike in git and in JavaScript. */
  readonly pattern: string
  /** The person's words have it too, so it is what the goal is about. */
  readonly isAsked: boolean
  /** The name that the diff adds beside it. A place that has both lacks nothing. */
  readonly newName?: string
}

/** Whether the diff took the name away, so that any use of it is a fault and none is good news. */
export const isTakenAway = ({ fate }: LostName): boolean =>
  ["removed", "new signature", "old path", "replaced"].includes(fate)

const MAX_NAMES = 40
const MAX_LINE_LENGTH = 500
/** Of a removed line that is worth looking for elsewhere, as in a second build. */
const COPY_LENGTH = { min: 14, max: 150 }
const MAX_COPIES = 10
/** A token that gives way on this many lines is being replaced throughout. */
const MANY_LINES = 3

const WORD = /[\p{L}_$][\p{L}\p{N}_$]{2,80}/gu
/** Flags, names with dashes or dots, versions and numbers. */
const COMPOUND = /(?<![\w-])--[a-z][\w-]+|[\w$]+(?:-[\w$]+)+|[\w$]+(?:\.[\w$]+)+|\b\d{2,}\b/g
const QUOTED = /`([^`\n]{2,80})`|"([^"\n]{2,80})"|(?<!\w)'([^'\n]{2,80})'/g
/** The `req` of `req.accepts` is not what the person is talking about. */
const RECEIVER = /\b[a-z]+\.(?=\w)/g
/** `get*` means each name that starts so. */
const PREFIX = /(?<![\w.*])[a-z_][\w.]{2,80}(?=\*(?![\w*]))/gi
/** Unlike a word of prose: it has an inner capital, a digit or a joining mark. */
const DISTINCTIVE = /\p{Ll}\p{Lu}|\p{Lu}{2}|[_$.\d-]/u
const COMMENT = /^\s*(?:\/\/|\/?\*|# )/
const IMPORT = /^(?:import|from|use|#include) |= require\(/
const MEANS_NOTHING =
  /^(?:the|and|for|not|are|its|with|that|this|from|all|any|use|has|new|when|into|also|each|every|now|but|can|than|then|only|constructor|__\w+__|main|init|exports|self)$/i

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")

export const wordPattern = (name: string): string =>
  `${/^\w/.test(name) ? "\\b" : ""}${escaped(name)}${/\w$/.test(name) ? "\\b" : ""}`

/** A plain word counts only where it is used as code: called, a member, a key, or quoted. */
const codePattern = (name: string): string => {
  const word = escaped(name)
  return `[.\`'"{#]${word}\\b|\\b${word}(\\(|\\??:|\`| ?=[^=])|(import|as|new|extends) ${word}\\b`
}

export const tokensIn = (line: string): ReadonlyArray<string> => {
  const compounds = line.match(COMPOUND) ?? []
  // In a.b.c, the name that matters may be a.b or b.c.
  const pairs = compounds.flatMap((it) => {
    const parts = it.split(".")
    const isVersion = /^v?\d/.test(it)
    return parts.length > 2 && !isVersion
      ? Arr.zipWith(parts, parts.slice(1), (a, b) => `${a}.${b}`)
      : []
  })
  return [...(line.match(WORD) ?? []), ...compounds, ...pairs]
}

const tally = (items: ReadonlyArray<string>): ReadonlyMap<string, number> => {
  const counts = new Map<string, number>()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return counts
}

export const changedLines = (
  files: ReadonlyArray<ParsedFile>,
  sign: "+" | "-",
): ReadonlyArray<string> =>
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
export const withNewParameters = ({ hunks }: ParsedFile) =>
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
      const others = Arr.difference(fresh.match(WORD) ?? [], old.match(WORD) ?? [])
      const isSwap = words.length === 1 && old.match(WORD)?.length === fresh.match(WORD)?.length
      // As when `new Thing(` becomes `makeThing(`.
      const dropsKeyword = words.length === 2 && others.length === 1 && words.includes("new")
      return isSwap || dropsKeyword ? Arr.dedupe(lost) : []
    }),
  )

/** An import leaves out the extension, and names a folder for its index. */
const pathPattern = (path: string): string => {
  const module = path.replace(/(?:\.d)?\.\w+$/, "").replace(/\/(?:index|__init__|mod)$/, "")
  const stem = escaped(baseName(module))
  const imported = `/${stem}(\\.\\w+)?['"\`)]|\\b(import|from|mod|use) ([\\w.:]*[.:])?${stem}\\b`
  const isImported = isProgram(path) && stem !== ""
  // A name such as `date-parser` means the module wherever it stands.
  if (isImported && /^\w+(?:-\w+)+$/.test(stem)) return `(^|[^\\w-])${stem}($|[^\\w-])`
  return `${wordPattern(baseName(module) + path.slice(module.length))}${isImported ? `|${imported}` : ""}`
}

/** Lines of code that were edited or removed in one place, and may have a copy in another. */
const lostLines = (edited: ReadonlyArray<string>): ReadonlyArray<LostName> =>
  [...new Set(edited.map((line) => line.trim()))]
    .filter(({ length }) => length >= COPY_LENGTH.min && length <= COPY_LENGTH.max)
    .filter((line) => !line.includes("\0") && !IMPORT.test(line))
    .slice(0, MAX_COPIES)
    .map((name): LostName => ({ name, fate: "same line", isAsked: false, pattern: escaped(name) }))

const shapeOf = (line: string): string => line.replace(/[\w$-]+/g, "x").replace(/\s/g, "")

const firstOwnWord = (row: Row, other: Row): string | undefined =>
  Arr.difference(row.text.match(WORD) ?? [], other.text.match(WORD) ?? [])[0]

/** A new entry beside one of the same shape may belong in the other lists that hold its neighbour. */
const neighboursIn = ({ hunks }: ParsedFile): ReadonlyArray<LostName> =>
  hunks.flatMap((rows) =>
    rows.flatMap((row, at) => {
      const isShort = row.text.length <= COPY_LENGTH.max
      if (row.sign !== "+" || !isShort || COMMENT.test(row.text)) return []
      return [rows[at - 1], rows[at + 1]].flatMap((other): ReadonlyArray<LostName> => {
        if (other?.sign !== " " || shapeOf(other.text) !== shapeOf(row.text)) return []
        const [name, newName] = [firstOwnWord(other, row), firstOwnWord(row, other)]
        // A bare word above a new one is more often a parameter than an entry.
        if (!name || !newName || /^x,?$/.test(shapeOf(row.text))) return []
        const pattern = `^\\s*['"]?${escaped(name)}['"]?,?\\s*$`
        return [{ name, fate: "listed beside a new name", isAsked: false, pattern, newName }]
      })
    }),
  )

/** "Add quiet, like debug": the person names both, and their lines have one shape. */
const modelsIn = ({ hunks }: ParsedFile, asked: ReadonlySet<string>): ReadonlyArray<LostName> =>
  hunks.flatMap((rows) => {
    const telling = rows
      .filter(({ text }) => text.length <= COPY_LENGTH.max && !COMMENT.test(text))
      .filter(({ text }) => text.match(WORD)?.some((word) => asked.has(word)))
    const added = telling.filter(({ sign }) => sign === "+").slice(0, MAX_NAMES)
    const kept = telling.filter(({ sign }) => sign === " ").slice(0, MAX_NAMES)
    return Arr.cartesian(added, kept).flatMap(([row, other]): ReadonlyArray<LostName> => {
      const [name = "", newName = ""] = [firstOwnWord(other, row), firstOwnWord(row, other)]
      const areNamed = [name, newName].every((it) => asked.has(it) && !MEANS_NOTHING.test(it))
      if (!areNamed || shapeOf(other.text) !== shapeOf(row.text)) return []
      const pattern = wordPattern(name)
      return [{ name, fate: "model for a new name", isAsked: true, pattern, newName }]
    })
  })

/** The names worth searching for, the likeliest first. `words` are the person's. */
export const lostNames = (diff: ReadonlyArray<ParsedFile>, words: string) => {
  const files = diff.filter(({ path }) => !isDerived(path))
  const removed = changedLines(files, "-")
  const added = removed.length === 0 ? [] : changedLines(files, "+")
  const before = tally(removed.flatMap(tokensIn))
  const after = tally(added.flatMap(tokensIn))
  const isLost = (name: string): boolean => (before.get(name) ?? 0) > (after.get(name) ?? 0)

  const asked = new Set([
    ...tokensIn(words.replace(RECEIVER, "")),
    ...tokensIn(words).filter((it) => it.includes(".")),
  ])
  const quoted = Array.from(words.matchAll(QUOTED), (found) => found.slice(1).join(""))
  const usesOf = (lines: ReadonlyArray<string>, text: string): number =>
    lines.filter((line) => line.includes(text)).length
  const lostQuotes = quoted
    .slice(0, MAX_NAMES)
    .map((text) => text.replace(/(?<=\()\)$/, ""))
    .filter((text) => usesOf(removed, text) > usesOf(added, text))

  const programs = files.filter(({ path }) => isProgram(path))
  const oldCode = changedLines(programs, "-").filter((line) => !COMMENT.test(line))
  const kept = new Set(added.map((line) => line.trim()))
  const edited = oldCode.filter((line) => !kept.has(line.trim()))
  const oldTokens = new Set(edited.flatMap(tokensIn))
  const lostDefinitions = definedIn(oldCode)
  const definitions = oldCode.length === 0 ? [] : definedIn(changedLines(programs, "+"))
  const stillDefined = new Set(definitions.map(({ name }) => name))
  const signatures = new Set(definitions.map(({ signature }) => signature))
  const replaced = files.flatMap(replacedIn).filter(isLost)
  const times = tally(replaced)
  const isGivenUp = (name: string): boolean =>
    !after.has(name) || (times.get(name) ?? 0) >= MANY_LINES

  const named = (fate: LostName["fate"], names: ReadonlyArray<string>): ReadonlyArray<LostName> =>
    names
      .filter((name) => !MEANS_NOTHING.test(name) && /^(?:.{3}|\d\d)/.test(name))
      .map((name) => {
        const isRare = DISTINCTIVE.test(name) || /^\p{Lu}|\P{L}/u.test(name)
        const isAsked = asked.has(name) || lostQuotes.includes(name)
        const isWhole = isRare || (isAsked && (quoted.includes(name) || replaced.includes(name)))
        return { name, fate, isAsked, pattern: isWhole ? wordPattern(name) : codePattern(name) }
      })
  const lostWords = [...asked].filter(
    (it) => isLost(it) && (DISTINCTIVE.test(it) || oldTokens.has(it)),
  )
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
    ...(words.match(PREFIX) ?? [])
      .slice(0, MAX_NAMES)
      .filter((start) => usesOf(removed, start) > usesOf(added, start))
      .map((start): LostName => {
        return {
          name: `${start}*`,
          fate: "replaced",
          isAsked: true,
          pattern: `\\b${escaped(start)}`,
        }
      }),
    ...named("replaced", [
      ...lostQuotes,
      ...lostWords.filter((it) => DISTINCTIVE.test(it) || replaced.includes(it)),
      ...replaced.filter((it) => DISTINCTIVE.test(it) && /\p{L}{2}/u.test(it) && isGivenUp(it)),
    ]),
    ...named(
      "on a changed line",
      [...asked].filter((it) => oldTokens.has(it) && DISTINCTIVE.test(it)),
    ),
    // A plain word may be in both the objective and the diff by chance.
    ...named("on a changed line", lostWords).map((it) => ({ ...it, isAsked: false })),
    ...lostLines(edited),
    ...programs.flatMap((file) => modelsIn(file, asked)),
    ...programs.flatMap(neighboursIn).slice(0, MAX_COPIES),
  ]
  const seen = new Set<string>()
  // The search for `loadAll` finds `this.loadAll` too.
  const rare = new Set(
    all.filter((it) => isTakenAway(it) && DISTINCTIVE.test(it.name)).map(({ name }) => name),
  )
  const ranked = all
    .filter(({ name, fate }) => fate !== "replaced" || !rare.has(/\.(\w+)$/.exec(name)?.[1] ?? ""))
    .filter(({ name }) => !seen.has(name) && seen.add(name))
    .toSorted((a, b) => Number(b.isAsked) - Number(a.isAsked))
  return { names: ranked.slice(0, MAX_NAMES), unsearched: Math.max(ranked.length - MAX_NAMES, 0) }
}

/** Rare names are searched for apart, so that common ones cannot use up the search. */
export const searchesFor = (names: ReadonlyArray<LostName>): ReadonlyArray<string> =>
  Object.values(Arr.groupBy(names, ({ name }) => String(DISTINCTIVE.test(name)))).map((group) =>
    group.map(({ pattern }) => pattern).join("|"),
  )
