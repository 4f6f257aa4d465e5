const SUBCOMMANDS = ["status", "list", "pause", "resume", "clear", "report", "help"] as const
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
  ["show", "status"],
  ["ls", "list"],
  ["h", "help"],
  ["?", "help"],
  ["edit", "--edit"],
  ["queue", "--queue"],
])

export const toSubcommand = (text: string): Subcommand | undefined =>
  text === "" ? "status" : SUBCOMMANDS.find((name) => name === text.toLowerCase())

/** The subcommand that a lone word was probably meant to be. */
export const nearestSubcommand = (text: string): string | undefined => {
  if (!/^\S{1,10}$/.test(text)) return undefined
  const word = text.toLowerCase().replace(/^-+/, "")
  const isNear = (name: string): boolean =>
    isOneSlipApart(word, name) || (word.length >= 4 && name.startsWith(word))
  return MISTAKEN_FOR.get(word) ?? SUBCOMMANDS.find(isNear)
}

/** Equal but for one letter added, dropped, changed, or swapped with its neighbour. */
const isOneSlipApart = (word: string, name: string): boolean => {
  let at = 0
  while (at < word.length && word[at] === name[at]) at++
  const agree = (inWord: number, inName: number): boolean =>
    word.slice(at + inWord) === name.slice(at + inName)
  const swapped = word[at] === name[at + 1] && word[at + 1] === name[at] && agree(2, 2)
  return agree(1, 1) || agree(1, 0) || agree(0, 1) || swapped
}
