import { isOneSlipApart } from "./guesses.ts"

const SUBCOMMANDS = [
  "status",
  "list",
  "pause",
  "resume",
  "clear",
  "restore",
  "report",
  "diff",
  "undo",
  "help",
] as const
export type Subcommand = (typeof SUBCOMMANDS)[number]

/** Words that people reach for in place of a subcommand. */
const MISTAKEN_FOR: ReadonlyMap<string, string> = new Map([
  ["stop", "pause"],
  ["cancel", "clear"],
  ["abort", "clear"],
  ["done", "clear"],
  ["off", "clear"],
  ["reset", "clear"],
  ["continue", "resume"],
  ["unpause", "resume"],
  ["show", "status"],
  ["ls", "list"],
  ["h", "help"],
  ["?", "help"],
  ["edit", "--edit"],
  ["queue", "--queue"],
])

export const toSubcommand = (text: string): Subcommand | undefined =>
  text === "" ? "status" : SUBCOMMANDS.find((name) => name === text.toLowerCase())

/** The number in `drop 2`. */
export const numberToDrop = (text: string): number | undefined => {
  const digits = /^drop\s+#?(\d{1,6})$/i.exec(text)?.[1]
  return digits === undefined ? undefined : Number(digits)
}

const WHICH_IN_QUEUE =
  /^(?:[\s,.#=\d]|\b(?:the|goals?|queued?|all|it|and|next|last|first|second|third|one|from|please)\b)*$/i

/** True for words that name no work, and can only be about a queued goal, such as "drop the last one". */
export const meansToDrop = (text: string): boolean => {
  const rest = /^-*(?:drop|unqueue|dequeue)([^]{0,60})$/i.exec(text)?.[1]
  if (rest !== undefined) return WHICH_IN_QUEUE.test(rest)
  return /^(?:clear|cancel|remove|delete)\s+#?\d+$/i.test(text)
}

/** These count only on their own, since most of them open many a real objective. */
const MISTAKEN_ALONE: ReadonlyMap<string, string> = new Map([
  ["redo", "/goal undo"],
  ["revert", "/goal undo"],
  ["retry", "/goal resume"],
  ["yes", "/goal resume"],
  ["ok", "/goal resume"],
  ["logs", "/goal report"],
  ["jobs", "/jobs"],
  ["land", "/jobs land"],
  ["discard", "/jobs discard"],
])

const ASKS_FOR_STATUS = /^(?:what(?:['’]?s| is) the status|how(?:['’]?s| is) it going)\??$/i

/** The command that words which name no work were probably meant to be. */
export const nearestCommand = (text: string): string | undefined => {
  if (!/^\S{1,10}$/.test(text)) return undefined
  const word = text.toLowerCase().replace(/^-+/, "")
  const isNear = (name: string): boolean =>
    isOneSlipApart(word, name) || (word.length >= 4 && name.startsWith(word))
  const subcommand = MISTAKEN_FOR.get(word) ?? SUBCOMMANDS.find(isNear)
  return subcommand && `/goal ${subcommand}`
}

/** An objective whose first word may be meant for the goal that is there, as in "pause please". */
export interface Opening {
  /** Such as `/goal pause`. */
  readonly command: string
  /** Whether the word was another, such as "stop" for `pause`. */
  readonly isGuess: boolean
  /** What follows that word. */
  readonly words: string
  /** Whether the words could be no objective at all. */
  readonly isOnlyPolite: boolean
  /** Set for words such as "retry", which may be meant for a job too. */
  readonly namesNoWork?: true
}

const POLITE = /^(?:(?:please|pls|now|for now|thanks|it|this|that|goal|the goal)\b[\s,.!?]*)*$/i

export const openingOf = (objective: string): Opening | undefined => {
  const [, first = "", words = ""] =
    /^(?:please,? )?([a-z]+)(?:[,.:;!?]*\s+|[.!?]*$)([^]*)$/i.exec(objective) ?? []
  const isOnlyPolite = words.length < 40 && POLITE.test(words)
  const alone = isOnlyPolite ? MISTAKEN_ALONE.get(first.toLowerCase()) : undefined
  const meant = ASKS_FOR_STATUS.test(objective) ? "/goal status" : alone
  if (meant)
    return { command: meant, isGuess: true, words: "", isOnlyPolite: false, namesNoWork: true }
  const subcommand =
    first === "" ? undefined : (toSubcommand(first) ?? MISTAKEN_FOR.get(first.toLowerCase()))
  if (subcommand === undefined) return undefined
  return {
    command: `/goal ${subcommand}`,
    words,
    isGuess: subcommand !== first.toLowerCase(),
    isOnlyPolite,
  }
}
