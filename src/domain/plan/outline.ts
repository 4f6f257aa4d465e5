/** The part of a Markdown tree (mdast) that a plan is read from. */
export interface Node {
  readonly type: string
  readonly position?:
    | {
        readonly start: { readonly offset?: number | undefined }
        readonly end: { readonly offset?: number | undefined }
      }
    | undefined
  readonly children?: ReadonlyArray<Node>
  readonly depth?: number
  readonly ordered?: boolean | null | undefined
  readonly start?: number | null | undefined
  readonly url?: string
  readonly value?: string
}

export type ParseMarkdown = (text: string) => Node

/** A stretch of the plan's text. */
export interface Span {
  readonly start: number
  readonly end: number
}

/** A heading, and all that follows it up to the next one of its level or above. */
export interface Section extends Span {
  readonly title: string
  readonly depth: number
}

/** A box, with all that is nested under it. */
export interface Box extends Span {
  readonly title: string
  /** What stands between the brackets, and where. */
  readonly mark: string
  readonly markAt: number
  readonly isOptional: boolean
  readonly parent: Box | undefined
}

export interface Outline {
  readonly text: string
  readonly blocks: ReadonlyArray<Node>
  readonly sections: ReadonlyArray<Section>
  /** In the order of the text. */
  readonly boxes: ReadonlyArray<Box>
}

export const spanOf = ({ position }: Node): Span => ({
  start: position?.start.offset ?? 0,
  end: position?.end.offset ?? 0,
})

export const isIn = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.start < outer.end

export const textOf = (text: string, { start, end }: Span): string => text.slice(start, end)

/** Kiro writes `[-]` or `[~]` for work under way, and a star after a box that is optional. */
export const BOX = /^\[([ \u00A0xX~/-]?)\](?![([:])(\\?\*(?=\s))?/
const SAYS_OPTIONAL = /^(?:[\w.]+:? )?(?:[([]optional[)\]]|optional:)|[([]optional[)\]]\.?$/i

export const saysOptional = (title: string): boolean => SAYS_OPTIONAL.test(title)

export const isTicked = ({ mark }: Box): boolean => mark.toLowerCase() === "x"

/** The words of a heading or a paragraph on one line, without their box or bold type. */
export const wordsOf = (text: string, node: Node | undefined): string => {
  const [first, last] = [node?.children?.[0], node?.children?.at(-1)]
  if (first === undefined || last === undefined) return ""
  const written = text.slice(spanOf(first).start, spanOf(last).end)
  return written.replace(BOX, "").replaceAll("**", "").replace(/\s+/g, " ").trim()
}

const sectionsOf = (text: string, blocks: ReadonlyArray<Node>): ReadonlyArray<Section> => {
  const sections: Array<{ title: string; depth: number; start: number; end: number }> = []
  let open: typeof sections = []
  for (const heading of blocks.filter(({ type }) => type === "heading")) {
    const { start } = spanOf(heading)
    const depth = heading.depth ?? 1
    for (const section of open) if (section.depth >= depth) section.end = start
    const section = { title: wordsOf(text, heading), depth, start, end: text.length }
    open = [...open.filter((outer) => outer.depth < depth), section]
    sections.push(section)
  }
  return sections
}

/** Kiro also writes `2.1` below `2.` without indenting it. */
const isNumberedUnder = (title: string, earlier: Box): boolean => {
  const number = /^(\d+)\.\s/.exec(earlier.title)?.[1]
  return number !== undefined && /^(\d+)\.\d/.exec(title)?.[1] === number
}

/** The box that opens `line`, which is a heading or the first paragraph of a list's item. */
const boxAt = (text: string, line: Node | undefined, span: Span, parent?: Box) => {
  const first = line?.children?.[0]
  if (line === undefined || first === undefined) return undefined
  const { start } = spanOf(first)
  const [found, mark = "", star] = BOX.exec(text.slice(start, spanOf(line).end)) ?? []
  if (found === undefined) return undefined
  const title = wordsOf(text, line)
  const isOptional = star !== undefined || saysOptional(title) || parent?.isOptional === true
  return { ...span, title, mark, markAt: start + 1, isOptional, parent }
}

const boxesOf = (text: string, blocks: ReadonlyArray<Node>): ReadonlyArray<Box> => {
  const boxes: Array<Box> = []
  let latest: ReturnType<typeof boxAt>

  const visit = (node: Node, outer: Box | undefined): void => {
    if (node.type === "heading") {
      latest = undefined
      const box = boxAt(text, node, spanOf(node))
      if (box !== undefined) boxes.push(box)
    }
    // Code, quotes and HTML hold no boxes, whatever they say.
    if (node.type !== "list") return
    for (const item of node.children ?? []) {
      const line = item.children?.find(({ type }, at) => at === 0 && type === "paragraph")
      const isUnderLatest = !outer && latest && isNumberedUnder(wordsOf(text, line), latest)
      const box = boxAt(text, line, spanOf(item), isUnderLatest ? latest : outer)
      if (box !== undefined) {
        boxes.push(box)
        if (box.parent === undefined) latest = box
        else if (latest !== undefined && isUnderLatest) latest.end = box.end
      }
      for (const child of item.children ?? []) visit(child, box ?? outer)
    }
  }

  for (const block of blocks) visit(block, undefined)
  return boxes
}

const FRONT_MATTER = /^---[ \t]*(?:\r\n?|\n)[\w-]+:[^]*?[\r\n](?:---|\.\.\.)[ \t]*(?=[\r\n]|$)/

/** `text` has no byte order mark, which the parser would leave out of its offsets. */
export const outlineOf = (text: string, parse: ParseMarkdown): Outline => {
  // The parser would take front matter for a heading, and its lists for the plan's.
  const body = text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, " "))
  // Pasted text has no-break spaces, after which a heading or an item would be plain words.
  const blocks = parse(body.replaceAll("\u00A0", " ")).children ?? []
  return { text, blocks, sections: sectionsOf(text, blocks), boxes: boxesOf(text, blocks) }
}
