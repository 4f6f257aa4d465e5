import { readWord, skipSpace } from "../shellWords.ts"

export interface Flag {
  readonly name: string
  /** Undefined for a switch, and for a value that is missing or badly quoted. */
  readonly value: string | undefined
  readonly isQuoted?: boolean
  readonly next: number
}

export interface Split {
  readonly flags: ReadonlyArray<Flag>
  readonly objective: string
  /** The flag that the objective comes straight after. */
  readonly follows: Flag | undefined
  /** Whether a `--` said that the objective is meant as it stands. */
  readonly isLiteral: boolean
}

const FLAG =
  /(--edit|--queue)(?=\s|$)|(--check|--protect|--max-(?:turns|tokens|minutes|cost))(?:=|(?=\s|$))/y
const END_OF_FLAGS = /^--(?:\s+|$)/
const CURLY_QUOTED = /[“„][^“”]*[“”]|‘[^‘’]*’/y
const LIKE_A_FLAG = /(?<!\S)--(?:checks?|protect|max-[a-z]{1,10})(?![^\s=])/g

export const splitFlags = (text: string): Split => {
  const leading = readRun(text, 0)
  const follows = leading.at(-1)
  const rest = text.slice(follows?.next ?? 0)
  if (END_OF_FLAGS.test(rest)) {
    return { flags: leading, objective: rest.replace(END_OF_FLAGS, ""), follows, isLiteral: true }
  }
  let searched = 0
  for (const { index } of rest.matchAll(/(?<=\s)--/g)) {
    if (index < searched) continue
    const run = readRun(rest, index)
    searched = run.at(-1)?.next ?? index
    if (searched === rest.length) {
      const objective = withoutContinuation(rest.slice(0, index))
      return { flags: [...leading, ...run], objective, follows, isLiteral: false }
    }
  }
  return { flags: leading, objective: rest, follows, isLiteral: false }
}

/** Says so when an objective holds what may have been meant as a check or a budget. */
export const strayFlagWarnings = (objective: string): ReadonlyArray<string> => {
  const names = [...new Set(objective.match(LIKE_A_FLAG))].slice(0, 5)
  if (names.length === 0) return []
  return [
    `Warning: read as the objective's text, with no effect: ${names.join(", ")}. ` +
      "Flags go at the very start or end, each with one value, quoted if it has spaces.",
  ]
}

const withoutContinuation = (text: string): string => {
  const words = text.trimEnd()
  const isContinued = words.endsWith("\\") && /^\r?\n/.test(text.slice(words.length))
  return isContinued ? words.slice(0, -1).trimEnd() : words
}

const readRun = (text: string, start: number): ReadonlyArray<Flag> => {
  const run: Array<Flag> = []
  for (let flag = readFlag(text, start); flag !== undefined; flag = readFlag(text, flag.next)) {
    run.push(flag)
  }
  return run
}

const matchAt = (pattern: RegExp, text: string, start: number): RegExpExecArray | null => {
  pattern.lastIndex = start
  return pattern.exec(text)
}

const readFlag = (text: string, start: number): Flag | undefined => {
  const [matched = "", switchName, name] = matchAt(FLAG, text, start) ?? []
  const end = start + matched.length
  const next = matched.endsWith("=") ? end : skipSpace(text, end)
  if (switchName !== undefined) return { name: switchName, value: undefined, next }
  if (name === undefined) return undefined
  if (matchAt(FLAG, text, next) !== null) return { name, value: undefined, next }
  const [curly] = matchAt(CURLY_QUOTED, text, next) ?? []
  if (curly) return { name, value: undefined, next: skipSpace(text, next + curly.length) }
  const isQuoted = /["']/.test(text.charAt(next))
  const word = readWord(text, next)
  if (!word.unclosed) return { name, value: word.value, isQuoted, next: word.next }
  // `--check it's` is prose; `--check "npm test` is a value gone wrong.
  return isQuoted ? { name, value: undefined, next: text.length } : undefined
}
