import type { fromMarkdown } from "mdast-util-from-markdown"
import { type Range, readMarkup } from "./html.ts"

export type Root = ReturnType<typeof fromMarkdown>
export type Node = Root | Root["children"][number]

/** The page drops any other tag, so its name could spell out anything. */
const KNOWN_TAGS = new Set(
  `a abbr b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li ol
  p picture pre q s samp script source span strong style sub summary sup table tbody td textarea
  tfoot th thead tr tt ul var video`.split(/\s+/),
)

export const startOf = (node: Node): number => node.position?.start.offset ?? 0
export const endOf = (node: Node): number => node.position?.end.offset ?? 0

const blank = (text: string): string => " ".repeat(text.length)

/** All of a range but the stretches that are kept, which come in order. */
const except = ([start, end]: Range, kept: ReadonlyArray<Range>): ReadonlyArray<Range> =>
  [...kept, [end, end] as const].map(([next], at) => [kept[at - 1]?.[1] ?? start, next])

/** What is left open goes on hiding things after its block has ended. */
const through = (text: string, start: number, closer: string, from: number): Range => {
  const close = text.indexOf(closer, from)
  return [start, close < 0 ? text.length : close + closer.length]
}

const inHtml = (text: string, node: Node & { readonly value: string }): ReadonlyArray<Range> => {
  const offset = startOf(node)
  const written = text.slice(offset, endOf(node))
  // In a quote, the mark that opens each line is no part of the HTML.
  const source = written === node.value ? written : written.replace(/^[ \t>]+/gm, blank)
  const { comments, tags, closer } = readMarkup(source)
  const inText = ([start, end]: Range): Range => [
    offset + start,
    offset + Math.min(end, source.length),
  ]
  const inComments = comments.map(inText).map(([start, end]): Range => {
    const isOpen = text.startsWith("<!--", start) && !text.endsWith("->", end)
    return isOpen ? through(text, start, "-->", start) : [start, end]
  })
  const inTags = tags.flatMap(({ name, isClosing, range, addresses }): ReadonlyArray<Range> => {
    const nameStart = range[0] + (isClosing ? "</" : "<").length
    const hidden = inText([nameStart + (KNOWN_TAGS.has(name) ? name.length : 0), range[1] - 1])
    if (range[1] > source.length && closer.length > 1) {
      return [through(text, hidden[0], closer.charAt(0), hidden[1])]
    }
    const kept = addresses.filter(({ url }) => !/\s/.test(url))
    return except(
      hidden,
      kept.map(({ range: [start, end] }) => inText([start - 1, end])),
    )
  })
  return [...inComments, ...inTags]
}

/** Where an address stands in a range. One with spaces is a sentence, and counts as absent. */
const findAddress = (text: string, [start, end]: Range, url: string): ReadonlyArray<Range> =>
  (/^\S+$/.test(url) ? [url, url.replaceAll("&", "&amp;")] : [])
    .map((spelling) => [text.slice(start, end).lastIndexOf(spelling), spelling.length] as const)
    .filter(([at]) => at >= 0)
    .slice(0, 1)
    .map(([at, length]) => [start + at, start + at + length])

/** Of `alt](address "title")`, keeps the brackets and the address. */
const inTarget = (text: string, [start, end]: Range, url: string): ReadonlyArray<Range> => {
  const bracket = text.lastIndexOf("](", findAddress(text, [start, end], url)[0]?.[0] ?? end - 2)
  if (bracket < start) return [[start, end]]
  const address = findAddress(text, [bracket + 2, end - 1], url)
  return except([start, end - 1], [[bracket, bracket + 2], ...address])
}

/** A label of one word stays, since it says which definition holds the address. */
const inLabel = (text: string, [start, end]: Range): ReadonlyArray<Range> =>
  /\s/.test(text.slice(start, end)) ? [[start, end]] : []

/** The text in a node that a reader of the page does not see. Addresses are left in. */
export const unshownIn = (text: string, node: Node): ReadonlyArray<Range> => {
  const [start, end] = [startOf(node), endOf(node)]
  switch (node.type) {
    case "html":
      return inHtml(text, node)
    case "image":
      return inTarget(text, [start + 2, end], node.url)
    case "link": {
      const last = node.children.at(-1)
      if (text[start] === "<") return []
      return inTarget(text, [last ? endOf(last) : start + 1, end], node.url)
    }
    case "imageReference":
    case "linkReference": {
      const isImage = node.type === "imageReference"
      if (node.referenceType !== "full") return isImage ? inLabel(text, [start + 2, end - 1]) : []
      const bracket = text.lastIndexOf("][", end - 2)
      const label = inLabel(text, [bracket + 2, end - 1])
      return isImage ? [[start + 2, bracket], ...label] : label
    }
    case "definition": {
      const colon = text.indexOf("]:", start)
      const target: Range = [colon + (text[colon + 2] === " " ? 3 : 2), end]
      const address = findAddress(text, target, node.url)
      return [...inLabel(text, [start + 1, colon]), ...except(target, address)]
    }
    case "code": {
      // Of the words after an opening fence, only the language has any effect.
      const [line, shown] = /^([`~]+\s*\S+).*/.exec(text.slice(start, end)) ?? []
      return node.meta && line && shown ? [[start + shown.length, start + line.length]] : []
    }
    case "paragraph": {
      // The parser knows no footnotes, and the page drops one that nothing refers to.
      const notes = [...text.slice(start, end).matchAll(/^[ >]*(\[\^[^\]\s]+\]):/gm)]
      const unused = notes.find(([, label = ""]) => text.indexOf(label) === text.lastIndexOf(label))
      return unused ? [[start + unused.index, end]] : []
    }
    default:
      return []
  }
}
