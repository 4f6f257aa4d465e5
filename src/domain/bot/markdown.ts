/** A zero-width space. It ends any syntax that it stands in, and shows neither in prose nor in code. */
const GAP = "\u200B"

const OPENING_FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,})[ \t]*([\w+#.-]*)/
/** GitHub draws these instead of showing them, and some can fetch images. */
const DRAWN = /^(mermaid|geojson|topojson|stl|math)$/i
/** An escape, a code span within one line, or backticks that open none. */
const INLINE = /\\[^\n]|(`{1,32})(?!`)[^\n]*?[^`\n]\1(?!`)|`+/g
export const CLOSING_KEYWORD =
  /(?<![a-z])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[^a-z\d]{1,20}?(?:[\w.-]{1,100}\/[\w.-]{1,100})?(?:#|gh-\d|https?:))/gi

export interface Fence {
  readonly indent: string
  readonly run: string
  readonly language: string
}

const opens = (line: string): Fence | undefined => {
  const [, indent = "", run, language = ""] = OPENING_FENCE.exec(line) ?? []
  return run === undefined ? undefined : { indent, run, language }
}

const closes = (line: string, { indent, run }: Fence): boolean => {
  const [, spaces = "", found = ""] = /^( *)(`+|~+)[ \t]*$/.exec(line) ?? []
  return found.startsWith(run) && spaces.length < indent.length + 4
}

export const linesOf = (text: string): ReadonlyArray<string> => text.split(/\r\n?|\n/)

/** The fence that `text` leaves open. */
export const openFence = (text: string): Fence | undefined =>
  linesOf(text).reduce<Fence | undefined>((open, line) => {
    if (open !== undefined) return closes(line, open) ? undefined : open
    return line.startsWith("    ") ? undefined : opens(line)
  }, undefined)

/** A line that was cut, up to the code span that the cut broke. */
export const withoutOpenSpan = (line: string): string =>
  line.slice(0, [...line.matchAll(INLINE)].find(([token]) => /^`+$/.test(token))?.index)

/** Markers are looked for in the raw text, code included. */
const unmarked = (text: string): string => text.replace(/<(?=!--\s*opencode2:)/g, `$&${GAP}`)

/** GitHub's parser miscounts long runs of backticks. */
const asCode = (text: string): string => unmarked(text).replace(/`{31}(?=`)/g, `$&${GAP}`)

const backticksAround = (code: string, least: number): string =>
  "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))

const fenced = (text: string, language: string): string => {
  const code = asCode(text)
  const fence = backticksAround(code, 3)
  return `${fence}${DRAWN.test(language) ? "" : language}\n${code}\n${fence}`
}

/** Must start a line. */
export const codeBlock = (text: string): string => fenced(linesOf(text).join("\n"), "")

export const codeSpan = (text: string): string => {
  const code = asCode(linesOf(text).join(" ")) || " "
  const fence = backticksAround(code, 1)
  const padding = /^[` ]|[` ]$/.test(code) && /[^ ]/.test(code) ? " " : ""
  return `${fence}${padding}${code}${padding}${fence}`
}

/** In turn: HTML, mentions, entities, images, link definitions, which do not show, and fences. */
const LIVE =
  /<(?![\s\u200B])|(?<![a-zA-Z\d])@(?![\s\u200B])|&(?!amp;|lt;|gt;|quot;)(?=#?\w{1,32};)|!(?=\[)|\](?=:)|~(?=~~)/g

const defuse = (text: string): string => text.replace(LIVE, `$&${GAP}`)

/** Keeps addresses working where a gap would break them. */
const defuseProse = (text: string): string =>
  defuse(
    text
      .replace(/<(https?:\/\/[^\s<>]+)>/g, "$1")
      .replace(/https?:\/\/\S+/g, (url) => url.replaceAll("/@", "/%40")),
  )

/** Whether a table's cell, a link or its definition, or a bare address could take a span apart. */
const mayBreakSpans = (
  paragraph: string,
  prose: ReadonlyArray<string>,
  spans: ReadonlyArray<string>,
): boolean =>
  (/^(?=.*-)[ \t>|:-]+$/m.test(paragraph) && spans.some((span) => span.includes("|"))) ||
  (prose.some((part) => part.includes("[")) && spans.some((span) => span.includes("]:"))) ||
  prose.some((part) => /\]\((?![\w:/.#?=&%+-]*\))|\[\^/.test(part)) ||
  prose.slice(0, -1).some((part) => /:\/\/|www\./i.test(part.split(/[ \n]/).at(-1) ?? ""))

const inertParagraph = (paragraph: string): string => {
  const prose: Array<string> = []
  const spans: Array<string> = []
  let pending = ""
  let done = 0
  for (const { 0: token, 1: fence, index } of paragraph.matchAll(INLINE)) {
    pending += paragraph.slice(done, index)
    done = index + token.length
    if (fence === undefined) {
      pending += token.startsWith("`") ? "\\`".repeat(token.length) : token
    } else {
      prose.push(pending)
      spans.push(token)
      pending = ""
    }
  }
  prose.push(pending + paragraph.slice(done))
  const inSpan = mayBreakSpans(paragraph, prose, spans) ? defuse : unmarked
  return prose.map((part, index) => defuseProse(part) + inSpan(spans[index] ?? "")).join("")
}

const inertProse = (lines: ReadonlyArray<string>): string =>
  lines.join("\n").split("\n\n").map(inertParagraph).join("\n\n")

/**
 * Text that can do nothing on GitHub but be read. Fences are written again at the margin and stray
 * backticks escaped, so that what is left alone as code is code for GitHub too.
 */
export const inert = (text: string): string => {
  const blocks: Array<string> = []
  let lines: Array<string> = []
  let open: Fence | undefined
  const flush = (): void => {
    if (open !== undefined) {
      // The text may be placed in the middle of a line.
      if (blocks.length === 0) blocks.push("")
      blocks.push(fenced(lines.join("\n"), open.language))
    } else if (lines.length > 0) blocks.push(inertProse(lines))
    lines = []
  }
  for (const line of linesOf(text)) {
    const opened = open === undefined ? opens(line) : undefined
    if (opened !== undefined || (open !== undefined && closes(line, open))) {
      flush()
      open = opened
    } else {
      lines.push(
        open !== undefined && line.startsWith(open.indent) ? line.slice(open.indent.length) : line,
      )
    }
  }
  flush()
  // Code too, since a squashed commit's message is the raw body.
  return blocks.join("\n").replace(CLOSING_KEYWORD, (word) => `${word[0]}${GAP}${word.slice(1)}`)
}
