// Guesses at what a person meant. They choose between reading words as text and refusing them, and
// they shape the command that a refusal offers. No check or limit is ever made from a guess.
import { type Flag, FLAGS } from "./flags.ts"

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))

/** Programs that check nothing until they are told what to run. */
const RUNNERS =
  setOf(`npm pnpm yarn bun npx pnpx bunx deno node tsx cargo go python python3 py uv uvx
  poetry pipenv pdm hatch dotnet mvn gradle ./gradlew ./mvnw sbt bundle rails ruby composer php mix
  swift zig dart flutter stack cabal dune bazel cmake nix docker git sh bash test grep cat ruff`)
/** Programs that are a check as they stand. */
const TESTERS = setOf("true false pytest tox nox jest vitest mocha tsc rspec phpunit ctest")
const OTHER_PROGRAMS = setOf("make just rake eslint prettier black mypy curl")
const TASKS =
  setOf(`test tests run lint check build ci typecheck verify vet clippy fmt exec all e2e unit
  nextest spec coverage`)
/** Words of a command that another has to follow. */
const JOINTS = setOf("run exec -m -k -p -c -f -t -C --filter && || |")
const FOLDERS = setOf("test tests spec src lib docs fixtures migrations vendor Makefile LICENSE")

const OPENERS = setOf(`fix add make migrate port convert implement write create remove delete update
  upgrade refactor rename replace rewrite move get finish improve speed clean tidy find ensure keep
  support change do split document debug resolve reduce optimize please the a an and then but so`)
/** "add a --check", "explain what --check": none of these ends a sentence. */
const BEFORE_A_MENTION =
  setOf(`a an the its our new what why how whether when of about explain describe
  supports accept accepts implement`)
const OFTEN_BEFORE_A_MENTION = setOf(
  "add remove rename drop fix make for to with support document and or",
)
/** Programs with a `--check` or a `--max-time` of their own. */
const HAVE_SUCH_FLAGS = setOf("prettier black fmt format rustfmt isort diff curl")
const NOUNS =
  setOf(`flag flags option options switch argument parameter mode support handling output is
  does should`)

const plain = (word: string): string => word.toLowerCase().replace(/[,.:;!?]+$/, "")
const isScript = (word: string): boolean => /^[.~]*\/\S|^\w[\w-]*\/\S*\.\w+$|\.sh$/.test(word)
const isPath = (word: string): boolean => /[/*]|\.\w|^\.$/.test(word)

const isArgument = (word: string): boolean =>
  TASKS.has(word) || isPath(word) || /^(?:-\S|[&|<>]|\d>|\w+[:=]\S)/.test(word)

const opensSentence = (word: string): boolean =>
  OPENERS.has(plain(word)) || /^(?:\p{Lu}(?:\p{Ll}|$)|\p{Lo})/u.test(word)

/** Whether the unquoted words after a flag look like its value rather than a sentence going on. */
export const looksLikeValue = (
  flag: Flag,
  [first = "", second = ""]: ReadonlyArray<string>,
): boolean => {
  switch (flag.takes) {
    case "nothing":
      return !NOUNS.has(plain(first))
    case "amount":
      return /^(?:\W{0,2}\d|none$)/i.test(first)
    case "path":
      return isPath(first) || FOLDERS.has(first)
    case "command":
      return (
        isProgram(first) ||
        isScript(first) ||
        /^[A-Z_]+=/.test(first) ||
        (isArgument(second) && !/^(?:to|in|on|for|of|the|and|flag|option)$/.test(first))
      )
  }
}

export const isNounForFlag = (word: string): boolean => NOUNS.has(plain(word))

export const isJoiningWord = (word: string): boolean =>
  /^(?:and|then|but|so|please|the)$/i.test(word)

export const isProgram = (word: string): boolean =>
  [RUNNERS, TESTERS, OTHER_PROGRAMS].some((known) => known.has(plain(word)))

export const hasSuchFlags = (word: string): boolean => HAVE_SUCH_FLAGS.has(word)

export const isOutcome = (word: string): boolean =>
  /^(?:pass|succeed|work|green|happy|clean|fail)(?:e?s|ing)?$/.test(plain(word))

/** The globs of a list such as `test/**, docs/**`. A comma in braces or in a plain name parts none. */
export const pathsIn = (value: string): ReadonlyArray<string> => {
  const parts = value.split(",").map((part) => part.trim())
  return /[{[(]/.test(value) || !parts.every((part) => part.includes("*")) ? [value] : parts
}

/** A capital "A" is a name, as in "fix bug A". */
export const leadsToMention = (word: string): boolean =>
  word !== "A" && BEFORE_A_MENTION.has(word.toLowerCase())

/** "add support for --worktree": these words cannot end an objective. */
export const endsInMidPhrase = (text: string): boolean =>
  /^support\s*$|\b(?:support|tests?|docs|help) for\s*$/i.test(text)

export const mayLeadToMention = (word: string): boolean =>
  leadsToMention(word) || OFTEN_BEFORE_A_MENTION.has(word.toLowerCase())

/** How many of `words` belong to the unquoted command that they begin with. */
export const commandLength = (words: ReadonlyArray<string>): number => {
  const [program = "", next = ""] = words
  if (/^(?:true|false|none)$/.test(program)) return 1
  const goesOn = (word: string, last: string): boolean =>
    isArgument(word) ||
    JOINTS.has(last) ||
    (RUNNERS.has(last) && last !== "test") ||
    /^[A-Z_]+=/.test(last)
  let length = 1
  while (length < words.length && goesOn(words[length] ?? "", words[length - 1] ?? "")) length++
  if (length > 1 || TESTERS.has(program) || isScript(program) || opensSentence(next)) return length
  const opener = words.findIndex((word, index) => index > 0 && opensSentence(word))
  return opener > 0 && opener <= 3 ? opener : Math.min(2, words.length)
}

/** How many of `words` are paths, counting the first. */
export const pathsLength = (words: ReadonlyArray<string>): number => {
  const end = words.findIndex((word, index) => index > 0 && !isPath(word))
  return end < 0 ? words.length : end
}

/** Equal but for one letter added, dropped, changed, or swapped with its neighbour. */
export const isOneSlipApart = (word: string, name: string): boolean => {
  let at = 0
  while (at < word.length && word[at] === name[at]) at++
  const agree = (inWord: number, inName: number): boolean =>
    word.slice(at + inWord) === name.slice(at + inName)
  const swapped = word[at] === name[at + 1] && word[at + 1] === name[at] && agree(2, 2)
  return agree(1, 1) || agree(1, 0) || agree(0, 1) || swapped
}

/** Flags of other programs that are one slip from ours. */
const NO_SLIPS = setOf("project exit plain retries")

/** The flag that a name, given without its dashes, is or was probably meant to be. */
export const nearestFlag = (typed: string): Flag | undefined => {
  const letters = (name: string): string => name.toLowerCase().replace(/[-_]/g, "")
  const word = letters(typed)
  const isNamed = ({ name, mistakenFor = [] }: Flag): boolean =>
    [name, ...mistakenFor].some((each) => letters(each) === word)
  if (NO_SLIPS.has(word)) return undefined
  return FLAGS.find(isNamed) ?? FLAGS.find(({ name }) => isOneSlipApart(word, letters(name)))
}
