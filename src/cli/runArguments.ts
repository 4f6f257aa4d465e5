// The shell has taken the quotes off `run`'s arguments, and the command line's parser would then
// forget their order. Both tell a check from an objective, so they are read here first, as `/goal`
// would read them.
import { Result } from "effect"
import { commandOf } from "../domain/goal/command.ts"
import { nameAt, OUTSIDE_THE_QUOTES, type Split, splitFlags } from "../domain/goal/split.ts"
import type { Refusal } from "../domain/Refusal.ts"
import { quoted, shellCommand } from "../domain/shellWords.ts"

type Words = ReadonlyArray<string>

/** The flags that are not a goal's. */
const OWN = /^--(?:json|detach|(?:model|server)(?:=[^]*)?)$/
const OWN_WITH_VALUE = /^--(?:model|server)$/

/** Stands for an argument that was quoted, and so is text whatever it holds. */
const STAND_IN = /Text\0(\d+)/g

const isPhrase = (word: string): boolean => /\s/.test(word)
const isFlag = (word: string): boolean => nameAt(word, 0) !== undefined && !/^[^=]*\s/.test(word)

const takesValue = (word: string): boolean =>
  isFlag(word) && !word.includes("=") && nameAt(word, 0)?.flag.takes !== "nothing"

/** What would have been typed after `/goal`. */
const asTyped = (words: Words): string =>
  words
    .map((word, index) => {
      const next = words[index + 1]
      const asValue = (value: string): string => {
        const isWhole =
          next === undefined || isFlag(next) || isPhrase(next) || /[\s"'\\]|^$/.test(value)
        return isWhole && !/^[“„‘]/.test(value) ? quoted(value) : value
      }
      if (isFlag(word)) return word.replace(/(?<==)[^]*/, asValue)
      if (takesValue(words[index - 1] ?? "")) return asValue(word)
      return isPhrase(word) ? `Text\0${index}` : word
    })
    .join(" ")

const splitWords = (words: Words, literal: Words): Split => {
  const split = splitFlags(asTyped(words))
  const filled = (text: string, quote: (phrase: string) => string = String): string =>
    text.replace(STAND_IN, (_, index: string) => quote(words[Number(index)] ?? ""))
  const objective = [filled(split.objective), ...literal].filter((part) => part !== "").join(" ")
  const flags = split.flags.map(({ flag, value }) => ({
    flag,
    value: value && filled(value, quoted),
  }))
  // With no flag outside the quotes, those inside are probably there by mistake.
  const inside = flags.length === 0 && literal.length === 0 ? splitFlags(objective) : undefined
  return inside?.flags.length
    ? { ...inside, isLiteral: true, doubts: [OUTSIDE_THE_QUOTES] }
    : { flags, objective, isLiteral: true, doubts: split.doubts }
}

/** The arguments with those of `run` in their plainest form, or a refusal with the corrected command. */
export const withRunArgumentsRead = (argv: Words): Result.Result<Words, Refusal> => {
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length
  const typed = argv
    .slice(0, end)
    .map((word) => word.replace(/^[–—](?=(?:json|detach|model|server)(?:=|$))/, "--"))
  const isOwn = (word: string, index: number): boolean =>
    OWN.test(word) || OWN_WITH_VALUE.test(typed[index - 1] ?? "")
  const own = typed.filter(isOwn)
  const [command, ...words] = typed.filter((word, index) => !isOwn(word, index))
  const literal = argv.slice(end + 1)
  if (command !== "run" || words.includes("--help") || words.includes("-h"))
    return Result.succeed(argv)

  const split = splitWords(words, literal)
  const hasUnknownFlag = words.some((word) => /^-\S+$/.test(word) && !isFlag(word))
  // The command line's own parser has the words for that.
  if (split.doubts.length === 0 && hasUnknownFlag) return Result.succeed(argv)

  const last = (objective: string): Words => (objective === "" ? [] : ["--", objective])
  const offer = ({ flags, objective }: Split): string => {
    const given = flags.flatMap(({ flag, value }) => [
      `--${flag.name}`,
      ...(value === undefined ? [] : [value]),
    ])
    return shellCommand(["opencode-steward", "run", ...own, ...given, ...last(objective)])
  }
  const plain = split.flags.map(
    ({ flag, value }) => `--${flag.name}${value === undefined ? "" : `=${value}`}`,
  )
  return Result.map(commandOf(split, offer), () => [
    "run",
    ...own,
    ...plain,
    ...last(split.objective),
  ])
}
