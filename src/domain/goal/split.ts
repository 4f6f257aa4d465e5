// Splits what was typed after /goal into flags and an objective. Where a flag was probably meant
// but is badly typed, it gives the likeliest reading together with a doubt, and nothing may start.
import { readWord, skipSpace } from "../shellWords.ts"
import { preview } from "../text.ts"
import { type Flag, needsValue } from "./flags.ts"
import * as Guess from "./guesses.ts"

export interface FlagValue {
  readonly flag: Flag
  /** Undefined for a switch, and for a value that is missing. */
  readonly value: string | undefined
}

export interface Split {
  readonly flags: ReadonlyArray<FlagValue>
  readonly objective: string
  /** Whether a `--` said that the objective is meant as it stands. */
  readonly isLiteral: boolean
  /** The flag whose unquoted value comes straight before the objective. */
  readonly bareBefore?: Flag
  /** A flag that has words of the objective on both sides. */
  readonly stranded?: Flag
  /** A sentence for each thing that had to be guessed. */
  readonly doubts: ReadonlyArray<string>
}

/** Something in the text that is, or is nearly, the name of a flag. */
interface Mention extends FlagValue {
  readonly typed: string
  readonly isMisspelt: boolean
  readonly isGlued?: boolean
  readonly quoting: "none" | "closed" | "open"
  readonly start: number
  readonly valueStart: number
  /** Where the word after the value starts. */
  readonly next: number
}

/** How a mention was read, and where the text goes on after it. */
interface Reading {
  readonly flags: ReadonlyArray<FlagValue>
  readonly next: number
  readonly doubt?: string
}

/** Phones and word processors turn `--` into a long dash, and straight quotes into curly ones. */
const DASH = /[-\u2010-\u2015−]/g
/** Also with a space too many or too few: `-- check "x"`, `--max cost`, `--check = x`, `--check"x"`. */
const NAME = new RegExp(
  String.raw`(?<dashes>-- (?=[\w-]+ ["“\d$])|${DASH.source}{1,3})` +
    String.raw`(?<name>(?:max )?[a-z](?:[a-z_]|${DASH.source}){2,20})` +
    String.raw`(?:=|(?<joint> =(?= )|:(?= )|(?=["“]))|(?=\s|$))`,
  "iy",
)
const CURLY_QUOTED =
  /[“”„«]([^“”"»]*)[“”"»]|"([^“”"]*)”(?![^]*")|[‘’]([^‘’']*)[‘’']|`([^`]*)`(?!\S)/y
/** The sentence's own, as in `--check "npm test", --max-cost 5`. */
const PUNCTUATION = /(?<=["'”’»])[.,;](?!\S)/y
const END_OF_FLAGS = /(?:--|[–—])(?:\s+(?!-)|$)|--\s+/y
/** A quotation hugs its words, so the stray quote of `the '90s --protect '*.css'` opens none. */
const QUOTATION = /(?:"(?!\s)[^"\n]*"|“[^“”\n]*”|'(?!\s)[^'\n]*')(?<![\s=].)(?=[.,;:!?)]*(?!\S))/
/** With no space before it, as in Chinese or on a phone. Only its value tells it from punctuation. */
const GLUED = /(?<=[\p{L}\p{N}.,;:!?)。，])(?:--|[–—])(?=[a-z-]+[ =]["“'‘\d$])/u
/** Code and quotations come first, so that a flag inside one is passed over. */
const QUOTED_OR_DASH = new RegExp(
  `\`[^\`]*\`|(?<!\\S)(?:${QUOTATION.source}|(?<dash>${DASH.source}))|(?<glued>${GLUED.source})`,
  "gu",
)
/** More than any command has. It keeps a long objective from being read again for each flag. */
const MOST_WORDS = 30

const matchAt = (pattern: RegExp, text: string, start: number): RegExpExecArray | null => {
  pattern.lastIndex = start
  return pattern.exec(text)
}

const straighten = (value: string): string =>
  value
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/(?<=\s)[–—]/g, "--")

/** A closing quote whose opening one was forgotten. */
const withoutLoneQuote = (value: string): string => value.replace(/^([^"']*)["']$/, "$1")

export const nameAt = (text: string, start: number) => {
  const match = matchAt(NAME, text, start)
  const { dashes = "", name = "", joint } = match?.groups ?? {}
  const spelt = name.replace(DASH, "-")
  const flag = match === null ? undefined : Guess.nearestFlag(spelt)
  if (match === null || flag === undefined) return undefined
  const isMisspelt = spelt !== flag.name || /^(?:-|---|-- )$/.test(dashes) || joint !== undefined
  if (flag.isCommon && spelt !== flag.name) return undefined
  return {
    flag,
    typed: dashes + name + (joint === "" ? '"' : (joint ?? "")),
    isMisspelt,
    end: start + match[0].length,
  }
}

const mentionAt = (text: string, start: number): Mention | undefined => {
  const named = nameAt(text, start)
  if (named === undefined) return undefined
  const valueStart = skipSpace(text, named.end)
  const mention = { ...named, start, valueStart, quoting: "none" } as const
  const hasValue = named.flag.takes !== "nothing" || text[named.end - 1] === "="
  if (!hasValue || valueStart === text.length || nameAt(text, valueStart)) {
    return { ...mention, value: undefined, next: valueStart }
  }
  const curly = matchAt(CURLY_QUOTED, text, valueStart)
  if (curly !== null) {
    const value = straighten(curly[1] ?? curly[2] ?? curly[3] ?? curly[4] ?? "")
    const end = valueStart + curly[0].length
    const next = skipSpace(text, matchAt(PUNCTUATION, text, end) ? end + 1 : end)
    return { ...mention, value, quoting: "closed", next }
  }
  const word = readWord(text, valueStart)
  const isQuoted = /["'“„‘]/.test(text.charAt(valueStart))
  // `--check it's` is prose; `--check "npm test` is a value gone wrong.
  if (word.unclosed && !isQuoted) return undefined
  if (word.unclosed || /[“„‘]/.test(text.charAt(valueStart))) {
    return { ...mention, value: undefined, quoting: "open", next: text.length }
  }
  const typed = text.slice(valueStart, word.next).trimEnd()
  const value = matchAt(PUNCTUATION, typed, typed.length - 1) ? word.value.slice(0, -1) : word.value
  return { ...mention, value, quoting: /["']/.test(typed) ? "closed" : "none", next: word.next }
}

/** The words from `start` to the next flag or the line's end, each with where the next one starts. */
const wordsAt = (text: string, start: number): ReadonlyArray<{ word: string; next: number }> => {
  const words: Array<{ word: string; next: number }> = []
  let at = start
  while (at < text.length && words.length < MOST_WORDS && (at === start || !nameAt(text, at))) {
    const [word = ""] = matchAt(/(?:"[^"\n]*"|'[^'\n]*'|\S)+/y, text, at) ?? []
    const next = skipSpace(text, at + word.length)
    words.push({ word, next })
    if (/(?<!\\\r?)\n/.test(text.slice(at, next))) break
    at = next
  }
  return words
}

const wordBefore = (text: string, start: number): string =>
  /(\S+)[ \t]*$/.exec(text.slice(Math.max(start - 40, 0), start))?.[1] ?? ""

/** Whether a mention that comes after words of the objective is a flag, and not spoken of. */
const isMeant = (text: string, mention: Mention): boolean => {
  const { flag, quoting, value } = mention
  const before = wordBefore(text, mention.start)
  const lead = text.slice(Math.max(mention.start - 40, 0), mention.start)
  const words = wordsAt(text, mention.valueStart).map(({ word }) => word)
  const hasValue = quoting !== "none" || Guess.looksLikeValue(flag, words)
  if (quoting === "none" && Guess.endsInMidPhrase(lead) && !(flag.isSafeguard && hasValue))
    return false
  const endsText = mention.next === text.length || nameAt(text, mention.next) !== undefined
  const isSureAtTheEnd = !flag.isCommon && !(mention.isMisspelt && flag.takes === "amount")
  if (!endsText || !isSureAtTheEnd) {
    if (!hasValue) return false
    if (flag.takes === "command" && quoting === "none" && Guess.isProgram(value ?? "")) return true
    const couldBeTheirs = quoting === "none" && (flag.takes === "command" || mention.isMisspelt)
    return !Guess.leadsToMention(before) && !(couldBeTheirs && Guess.hasSuchFlags(before))
  }
  if (flag.takes === "nothing") return before.length === 1 || !Guess.leadsToMention(before)
  if (hasValue) return true
  // "make prettier --check pass"
  if (Guess.hasSuchFlags(before) && Guess.isOutcome(value ?? "")) return false
  // "document the --check and --protect flags"
  if (Guess.leadsToMention(before) || /^(?:and|or)$/.test(value ?? "")) return false
  // "add support for --check", "make --check faster"
  const wouldLeaveNoSentence = value === undefined || mention.start === before.length + 1
  return (
    !(wouldLeaveNoSentence && Guess.mayLeadToMention(before)) && !Guess.isNounForFlag(value ?? "")
  )
}

const takesOneValue = (flag: Flag): string => `--${flag.name} takes one value each time.`

/** More of a value after its closing quote: `--check "a" && b`, or `--protect "a/**" "b/**"`. */
const readAfterQuotes = (
  text: string,
  { flag, value, next }: Mention,
  hasObjective: boolean,
): Reading | undefined => {
  if (flag.takes === "amount" || nameAt(text, next)) return undefined
  const [first, ...rest] = wordsAt(text, next)
  if (first === undefined) return undefined
  const words = rest.map(({ word }) => word)
  if (flag.takes === "command" && /^(?:&&|\|\|?)$/.test(first.word) && words.length > 0) {
    const length = Guess.commandLength(words)
    const more = words.slice(0, length).join(" ")
    const isQuoted = /^["']/.test(more)
    const whole = `${value} ${first.word} ${isQuoted ? readWord(more, 0).value : more}`
    return {
      flags: [{ flag, value: whole }],
      next: rest[isQuoted ? 0 : length - 1]?.next ?? next,
      doubt: `The whole of a --${flag.name} goes inside its quotes.`,
    }
  }
  // Before the objective, a second quotation is the objective.
  const second = readWord(first.word, 0)
  if (!hasObjective || !/^["']/.test(first.word) || second.unclosed) return undefined
  const flags = [value, second.value].map((each) => ({ flag, value: each }))
  return { flags, next: first.next, doubt: takesOneValue(flag) }
}

/** Takes a mention as a flag, with any words that its value has spilled into for want of quotes. */
const read = (text: string, mention: Mention, hasObjective: boolean): Reading => {
  const { flag, value, next } = mention
  const asTyped = { flags: [{ flag, value }], next }
  if (mention.quoting === "open") {
    const valueStart = mention.valueStart + 1
    const [first] = /\S/.test(text.charAt(valueStart)) ? wordsAt(text, valueStart) : []
    if (first === undefined) return asTyped
    const bare = { ...mention, valueStart, value: first.word, next: first.next }
    const doubt = needsValue(flag)
    return { ...read(text, { ...bare, quoting: "none" }, hasObjective), doubt }
  }
  if (value === undefined) return asTyped
  if (mention.quoting !== "none") return readAfterQuotes(text, mention, hasObjective) ?? asTyped
  const ahead = wordsAt(text, mention.valueStart)
  // Before the objective, a lone `--` says where the flags end.
  const marker = hasObjective ? -1 : ahead.findIndex(({ word }) => /^(?:--|[–—])$/.test(word))
  const isMarked = marker > 0 && !(marker > 1 && ahead[marker + 1]?.word.startsWith("-"))
  const words = ahead.slice(0, isMarked ? marker : undefined).map(({ word }) => word)
  const after = (length: number): number => ahead[length - 1]?.next ?? next

  if (flag.takes === "amount") {
    // "2 hours" and "1h 30m" are one amount.
    const longest = [4, 3, 2].find((length) => {
      return length <= words.length && flag.add?.({}, words.slice(0, length).join(" "))
    })
    if (longest !== undefined) {
      return { flags: [{ flag, value: words.slice(0, longest).join(" ") }], next: after(longest) }
    }
    // "2 000 000" and "5 euros" are refused whole.
    const goesOn = /^(?:\d{3}|cents?|euros?|eur|€|weeks?|hours?|minutes?|k|m)$/i.test(
      words[1] ?? "",
    )
    return goesOn ? { flags: [{ flag, value: `${value} ${words[1]}` }], next: after(2) } : asTyped
  }

  const guess = flag.takes === "path" ? Guess.pathsLength(words) : Guess.commandLength(words)
  const goesOnAsProse = words.slice(guess).some(Guess.isJoiningWord)
  const takesAll = flag.takes === "command" && (isMarked || (hasObjective && !goesOnAsProse))
  const length = takesAll ? words.length : guess
  if (length <= 1) return asTyped
  if (flag.takes === "path") {
    const flags = words.slice(0, length).map((word) => ({ flag, value: readWord(word, 0).value }))
    return { flags, next: after(length), doubt: takesOneValue(flag) }
  }
  return {
    flags: [{ flag, value: withoutLoneQuote(straighten(words.slice(0, length).join(" "))) }],
    next: after(length),
    doubt: `A --${flag.name} with spaces needs quotes: without them it is only "${preview(value, 40)}".`,
  }
}

const withListsParted = (reading: Reading): Reading => {
  const flags = reading.flags.flatMap(({ flag, value }): ReadonlyArray<FlagValue> =>
    flag.takes === "path" && value !== undefined
      ? Guess.pathsIn(value).map((path) => ({ flag, value: path }))
      : [{ flag, value }],
  )
  const extra = flags[reading.flags.length]
  return extra === undefined ? reading : { ...reading, flags, doubt: takesOneValue(extra.flag) }
}

const hasPlainValue = ({ flag, quoting }: Mention): boolean =>
  !flag.isCommon && (quoting === "closed" || flag.name.startsWith("max-"))

const nextMeant = (text: string, from: number): Mention | undefined => {
  for (let at = from; ;) {
    const match = matchAt(QUOTED_OR_DASH, text, at)
    if (match === null) return undefined
    const { dash, glued } = match.groups ?? {}
    const mention = dash || glued ? mentionAt(text, match.index) : undefined
    if (mention !== undefined && isMeant(text, mention)) {
      if (dash) return mention
      if (!mention.isMisspelt && hasPlainValue(mention)) return { ...mention, isGlued: true }
    }
    at = match.index + match[0].length
  }
}

export const OUTSIDE_THE_QUOTES = "Flags go outside the objective's quotes."

export const splitFlags = (text: string): Split => {
  const [, quotedWhole] = /^["“]([^"“”]*)["”]$/.exec(text) ?? []
  const inside = quotedWhole === undefined ? undefined : splitFlags(quotedWhole)
  if (inside?.flags.length) return { ...inside, doubts: [OUTSIDE_THE_QUOTES] }

  const flags: Array<FlagValue> = []
  const doubts = new Set<string>()
  const pieces: Array<string> = []
  const places: { bareBefore?: Flag; stranded?: Flag } = {}
  let last: Mention | undefined
  const split = (objective: string, isLiteral: boolean): Split => ({
    flags,
    objective,
    isLiteral,
    ...places,
    doubts: [...doubts],
  })

  for (let at = 0; at < text.length;) {
    const hasObjective = pieces.length > 0
    const marker = hasObjective ? null : matchAt(END_OF_FLAGS, text, at)
    if (marker !== null && (at > 0 || text.startsWith("--"))) {
      return split(text.slice(at + marker[0].length), true)
    }
    const here = mentionAt(text, at)
    const isSubject =
      at === 0 && Guess.isNounForFlag(wordsAt(text, here?.valueStart ?? 0)[0]?.word ?? "")
    const mention =
      here !== undefined && !isSubject ? here : nextMeant(text, at + (isSubject ? 1 : 0))
    if (mention?.start !== at) {
      if (hasObjective) places.stranded = last?.flag
      else if (last?.value !== undefined && last.quoting === "none") places.bareBefore = last.flag
      pieces.push(withoutContinuation(text.slice(at, mention?.start)))
    }
    if (mention === undefined) break
    const reading = withListsParted(read(text, mention, pieces.length > 0))
    const isHours = /hours$/i.test(mention.typed) && /^[\d.]+$/.test(reading.flags[0]?.value ?? "")
    flags.push(...(isHours ? [{ ...mention, value: `${mention.value}h` }] : reading.flags))
    if (mention.isMisspelt) doubts.add(`There is no ${mention.typed}.`)
    if (mention.isGlued) doubts.add(`${mention.typed} needs a space before it.`)
    if (reading.doubt !== undefined) doubts.add(reading.doubt)
    last = mention
    at = reading.next
  }
  return split(pieces.join(" "), false)
}

const withoutContinuation = (text: string): string => {
  const words = text.trimEnd()
  const isContinued = words.endsWith("\\") && /^\r?\n/.test(text.slice(words.length))
  return isContinued ? words.slice(0, -1).trimEnd() : words
}

/** Says so when an objective holds the name of a flag, in case it was meant as one after all. */
export const strayFlagWarnings = (objective: string): ReadonlyArray<string> => {
  const names = Array.from(objective.matchAll(/(?<![^\s(])--/g), ({ index }) =>
    nameAt(objective, index),
  )
    .filter((named) => named?.flag.help !== undefined)
    .map((named) => named?.typed)
  if (names.length === 0) return []
  const listed = [...new Set(names)].slice(0, 5).join(", ")
  return [
    `Warning: read as the objective's text, with no effect: ${listed}. ` +
      "Flags go at the very start or end, each with one value, quoted if it has spaces.",
  ]
}
