import { readMarkup } from "./html.ts"
import { withoutInvisible } from "./invisible.ts"
import { endOf, type Node, type Root, startOf, unshownIn } from "./unshown.ts"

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
