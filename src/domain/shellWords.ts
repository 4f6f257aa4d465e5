export interface Word {
  readonly value: string
  /** Where the next word starts. */
  readonly next: number
  readonly unclosed: boolean
}

/** A backslash before a line's end joins the lines. */
const PIECE = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\\r?\n|\\([^])|([^\s'"\\]+)/y
const SPACE = /(?:\s|\\\r?\n)*/y

/** Where the next word starts, from `start` on. */
export const skipSpace = (text: string, start: number): number => {
  SPACE.lastIndex = start
  SPACE.test(text)
  return SPACE.lastIndex
}

/** Reads the word at `start` with a shell's quoting, and none of its expansions. */
export const readWord = (text: string, start: number): Word => {
  let value = ""
  let end = start
  PIECE.lastIndex = start
  for (let piece = PIECE.exec(text); piece !== null; piece = PIECE.exec(text)) {
    const [, single, double, escaped, bare] = piece
    value += single ?? double?.replace(/\\(?:(["\\$`])|\r?\n)/g, "$1") ?? escaped ?? bare ?? ""
    end = PIECE.lastIndex
  }
  const next = skipSpace(text, end)
  return { value, next, unclosed: end < text.length && next === end }
}

const SEPARATOR_OR_TEXT =
  /'[^']*'|"(?:[^"\\`$]|\\[^]|\$(?!\())*"|\\[^]|\d?[<>]&[\d-]|&>|(?<separator>\$\(|[;&|\n`()])/g
const KEYWORDS = /^(?:(?:if|then|elif|else|fi|while|until|do|done|time|[!{}])(?:\s+|$))+/
/** Where quotes nest or may not be quotes at all, which a pattern cannot follow. */
const TANGLED = /\$\(|`|#|<<|\$'/

/**
 * The commands that a shell line runs, for permission rules to judge one by one: a rule that allows
 * `echo *` must not let `echo a && rm b` through. When in doubt it splits too much, never too little.
 */
export const simpleCommands = (line: string): ReadonlyArray<string> => {
  const pieces = TANGLED.test(line)
    ? line.split(/\$\(|(?<!(?<!\\)[<>])&|[;|\n`()]/)
    : line
        .replace(SEPARATOR_OR_TEXT, (text: string, separator?: string) => (separator ? "\0" : text))
        .split("\0")
  const commands = pieces
    .map((piece) => piece.trim().replace(KEYWORDS, ""))
    .filter((piece) => /[^\s"']/.test(piece))
  return commands.length > 0 ? [...new Set(commands)] : [line]
}

/** An argv array as one shell command, in which every argument stays text. */
export const shellCommand = (argv: ReadonlyArray<string>): string =>
  argv
    .map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(" ")

/** One word in the quotes that are easiest to read. `readWord` and a shell both give it back. */
export const quoted = (word: string): string =>
  /["\\$`!“”]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`
