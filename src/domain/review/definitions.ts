// Finds definitions by their shape and their indentation, which serves most languages with no parser.

export interface Definition {
  /** Undefined for a test, or a function that has none. */
  readonly name: string | undefined
  readonly kind: "function" | "type" | "value"
}

/** Longer lines are generated, and would make the patterns slow. */
const MAX_LINE_LENGTH = 300

const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\([^)]*\))?|public|private|protected|internal|static|async|abstract|final|override|readonly|unsafe|const|let|var|extern|open|suspend|inline|data|sealed|local) +)*`
const NAME = String.raw`([\p{L}_$][\p{L}\p{N}_$]*)`
const STATEMENT = String.raw`(?:if|else|elif|for|foreach|while|do|switch|match|case|when|catch|with|using|return|yield|await|new|throw|raise|assert|go|defer|not|and|or|in|from|import|function|func)\b`

const shape = (kind: Definition["kind"], source: string) => ({
  kind,
  pattern: new RegExp(source, "u"),
})

const SHAPES = [
  shape(
    "function",
    String.raw`^\s*${MODIFIERS}(?:function|def|defp|fn|func|fun|sub)[ *]+(?:\([^)]*\) +)?(?:\w+\.)?${NAME}`,
  ),
  shape(
    "type",
    String.raw`^\s*${MODIFIERS}(?:class|struct|enum|trait|interface|type|module) +${NAME}(?! +[a-z]+ +[a-z]+ )`,
  ),
  // name = function, name: (a) => and so on
  shape(
    "function",
    String.raw`^\s*${MODIFIERS}(?:[\w$]+\.)*["'#]?${NAME}["']?(?:: [^=]+)? *[:=] *(?:async *)?(?:function\b|(?:<.*>)?\(.*\)(?:: [^=]+)? *=>|[\w$]+ *=>|(?:<.*>)?\($)`,
  ),
  shape("function", String.raw`^\s*(?:it|test)(?:\.\w+)*[( ]["'\x60]`),
  // A method, or a function of C's kind: name(a) {
  shape(
    "function",
    String.raw`^\s*(?!${STATEMENT})(?:[\w<][\w<>[\],.*&?]* +)*[*&#]*(?:\w+::)*${NAME}(?:<.*>)?\??\s?\((?:[^()"'\x60]|\([^()]*\)|(?<== )["'][^"']*["'])*\)(?:[^;()=]*\{|: [^=]+)\s*$`,
  ),
  // The same with its brace or its parameters on the next line, which only a type tells from a call.
  shape(
    "function",
    String.raw`^\s*(?!${STATEMENT})(?:\w[\w<>[\],*&?]* +){1,4}[*&#]*(?:\w+::)*${NAME}\((?:[^;()]*[,)])?\s*$`,
  ),
  shape(
    "value",
    String.raw`^(?:(?:export|declare|pub(?:\([^)]*\))?) +)?(?:(?:const|let|var|val|static|#define) +${NAME}|(?:module\.)?(?:exports\.)?${NAME}(?:: [^=]+)? *=(?!=))`,
  ),
  shape("value", String.raw`^\s*(?:pub|public|static|export) +${MODIFIERS}${NAME}\??\s*[:=]`),
]

export const definitionIn = (line: string): Definition | undefined => {
  if (line.length > MAX_LINE_LENGTH) return undefined
  for (const { kind, pattern } of SHAPES) {
    const found = pattern.exec(line)
    if (found !== null) return { kind, name: found[1] ?? found[2] }
  }
  return undefined
}

/** Infinite for a line that says nothing of the nesting: a blank one, or a comment at the margin. */
const indentOf = (line: string): number =>
  /^(?:\s*$|#|\/\/)/.test(line) ? Infinity : line.search(/\S/)

/** Goes on with a signature of several lines, or opens its body. */
const CONTINUES = /^\s*(?:[)\]}>].*(?:[{:(]|=>)|\{|where\b.*|\)(?: ->|:) .*[^;,])\s*$/
const CLOSES = /^\s*(?:[)\]}]|end\b)/

/** The index after the last line that belongs under `lines[start]`, not counting a closing one. */
export const endOfBody = (lines: ReadonlyArray<string>, start: number): number => {
  const depth = indentOf(lines[start] ?? "")
  let end = start + 1
  for (let at = end; at < lines.length; at++) {
    const line = lines[at] ?? ""
    const indent = indentOf(line)
    if (indent < depth || (indent === depth && !CONTINUES.test(line))) break
    if (indent !== Infinity) end = at + 1
  }
  return end
}

export interface Block {
  readonly start: number
  /** The index after its last line. */
  readonly end: number
  readonly isFunction: boolean
}

/** The blocks that hold the line at `index`, or that it opens, outermost first. */
export const blocksAround = (lines: ReadonlyArray<string>, index: number): ReadonlyArray<Block> => {
  const blocks: Array<Block> = []
  let depth = Infinity
  for (let start = index; start >= 0 && depth > 0; start--) {
    const line = lines[start] ?? ""
    if (indentOf(line) >= depth || CONTINUES.test(line) || CLOSES.test(line)) continue
    depth = indentOf(line)
    const body = endOfBody(lines, start)
    const next = lines[body] ?? ""
    const end = CLOSES.test(next) && indentOf(next) === depth ? body + 1 : body
    if (end <= index) continue
    blocks.unshift({ start, end, isFunction: definitionIn(line)?.kind === "function" })
  }
  return blocks
}
