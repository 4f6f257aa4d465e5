import type { fromMarkdown } from "mdast-util-from-markdown"
import { type Range, readMarkup } from "./html.ts"
import { withoutInvisible } from "../../domain/invisible.ts"

type Root = ReturnType<typeof fromMarkdown>
type Node = Root | Root["children"][number]

/** The page drops any other tag, so its name could spell out anything. */
const KNOWN_TAGS = new Set(
  `a abbr b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li ol
  p picture pre q s samp script source span strong style sub summary sup table tbody td textarea
  tfoot th thead tr tt ul var video`.split(/\s+/),
)

/** The page drops these too, but a pasted stack trace means them as text, and they spell nothing. */
const IN_STACK_TRACES = new Set(
  "anonymous clinit computed genexpr init lambda listcomp locals module stdin".split(" "),
)

const startOf = (node: Node): number => node.position?.start.offset ?? 0
const endOf = (node: Node): number => node.position?.end.offset ?? 0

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
    const isKnown = KNOWN_TAGS.has(name) || IN_STACK_TRACES.has(name)
    const hidden = inText([nameStart + (isKnown ? name.length : 0), range[1] - 1])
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
const unshownIn = (text: string, node: Node): ReadonlyArray<Range> => {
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

/** A stretch of Markdown that is not the writer's own words. */
export interface Span {
  /** `syntax` is punctuation that the page does not show; `other` is code, HTML or an address. */
  readonly kind: "hidden" | "syntax" | "quote" | "other"
  readonly start: number
  readonly end: number
}

const QUOTING_TAG = /^(?:blockquote|code|pre|kbd|samp|tt|q|script|style|template)$/
const ESCAPE_OR_NUMBERED = /\\[!-/:-@[-`{-~]|&#(x[\da-f]{1,6}|\d{1,7});/gi

const whole = (node: Node, kind: Span["kind"]): Span => ({
  kind,
  start: startOf(node),
  end: endOf(node),
})

const withoutComments = (html: string): string =>
  readMarkup(html).comments.reduceRight(
    (rest, [start, end]) => rest.slice(0, start) + rest.slice(end),
    html,
  )

const flatten = (node: Node): ReadonlyArray<Node> =>
  "children" in node ? [node, ...node.children.flatMap(flatten)] : [node]

const inText = (text: string, node: Node): ReadonlyArray<Span> =>
  [...text.slice(startOf(node), endOf(node)).matchAll(ESCAPE_OR_NUMBERED)].flatMap(
    ({ 0: found, 1: number, index }): ReadonlyArray<Span> => {
      const start = startOf(node) + index
      if (number === undefined)
        return /[_*]/.test(found) ? [{ kind: "syntax", start, end: start + 1 }] : []
      const character = String.fromCodePoint(Math.min(Number(`0${number}`), 0x10ffff))
      const isHidden = withoutInvisible(character) === ""
      return isHidden ? [{ kind: "hidden", start, end: start + found.length }] : []
    },
  )

const aroundLabel = (node: Node, label: ReadonlyArray<Node>): ReadonlyArray<Span> => {
  const [first, last] = [label[0], label.at(-1)]
  if (first === undefined || last === undefined) return [whole(node, "other")]
  return [
    { kind: "other", start: startOf(node), end: startOf(first) },
    { kind: "other", start: endOf(last), end: endOf(node) },
  ]
}

/** Markdown between tags such as `<code>` and `</code>` is parsed as ordinary text. */
const betweenTags = (text: string, nodes: ReadonlyArray<Node>): ReadonlyArray<Span> => {
  const spans: Array<Span> = []
  let open: { readonly name: string; readonly start: number; depth: number } | undefined
  for (const node of nodes) {
    if (node.type !== "html") continue
    for (const { name, isClosing } of readMarkup(node.value).tags) {
      if (!isClosing && QUOTING_TAG.test(name)) open ??= { name, start: startOf(node), depth: 0 }
      if (open?.name !== name) continue
      open.depth += isClosing ? -1 : 1
      if (open.depth > 0) continue
      spans.push({ kind: "other", start: open.start, end: endOf(node) })
      open = undefined
    }
  }
  return open ? [...spans, { kind: "other", start: open.start, end: text.length }] : spans
}

/** Quotes come last, since they cover whatever is in them. */
export const findSpans = (text: string, tree: Root): ReadonlyArray<Span> => {
  const nodes = flatten(tree)
  const undefinedYet = new Set(
    nodes.flatMap((node) => ("referenceType" in node ? [node.identifier] : [])),
  )
  const spansOf = (node: Node): ReadonlyArray<Span> => {
    switch (node.type) {
      case "code":
      case "inlineCode":
      case "image":
      case "imageReference":
        return [whole(node, "other")]
      case "link":
        return aroundLabel(node, text[startOf(node)] === "<" ? [] : node.children)
      case "linkReference":
        return aroundLabel(node, node.children)
      case "definition":
        return [whole(node, undefinedYet.delete(node.identifier) ? "other" : "hidden")]
      case "html":
        return /[<>`]/.test(withoutComments(node.value)) ? [whole(node, "other")] : []
      case "text":
        return inText(text, node)
      default:
        return []
    }
  }
  const quotes = nodes.filter((node) => node.type === "blockquote")
  return [
    ...nodes
      .flatMap((node) => unshownIn(text, node))
      .map(([start, end]): Span => ({ kind: "hidden", start, end })),
    ...nodes.flatMap(spansOf),
    ...betweenTags(text, nodes),
    ...quotes.map((node) => whole(node, "quote")),
  ]
}
