import { Array as Arr } from "effect"
import { clip } from "../text.ts"
import {
  BOX,
  type Box,
  isIn,
  isTicked,
  type Node,
  type Outline,
  outlineOf,
  type ParseMarkdown,
  saysOptional,
  type Span,
  spanOf,
  textOf,
} from "./outline.ts"
import type { Plan, PlanStep } from "./Plan.ts"
import { BOLD_STEP, criteriaParts, findSteps, NUMBER, type StepSpan } from "./steps.ts"

/** What reading needs from outside the domain. */
export interface PlanTools {
  readonly parse: ParseMarkdown
  readonly digest: (text: string) => string
}

export interface FoundStep extends StepSpan {
  readonly key: string
  readonly boxes: ReadonlyArray<Box>
}

const TITLE_CHARACTERS = 200

const tidy = (text: string): string => text.replace(/\r\n?/g, "\n").trim()

/** A rule between two steps is part of neither. */
const ownText = (text: string, step: Span): string => {
  const lines = tidy(textOf(text, step)).split("\n")
  const last = lines.findLastIndex((line) => !/^(?:[-*_]{3,})?$/.test(line.trim()))
  return lines.slice(0, last + 1).join("\n")
}

const OPENER = /^(?:#{1,6}|[-*+]|\d{1,9}[.)])\s+/
/** Spec Kit numbers its boxes through the whole file. */
const TASK_ID = /^T\d{3,4}[a-z]?\b/

/** A line without what changes when a box is ticked, or a step is added above it. */
const essence = (line: string): string => {
  if (!OPENER.test(line)) return line
  const words = line.replace(OPENER, "").replace(BOX, "").trim()
  // Of "Task 2", the number is all that there is to know it by.
  return words.replace(NUMBER, "").replace(TASK_ID, "").trim() || words
}

const fingerprint = (text: string): string =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "))
    // A bold line that opens a step is its heading.
    .map((line, at) => essence(at === 0 && BOLD_STEP.test(line) ? `# ${line}` : line))
    .filter((line) => line !== "")
    .join("\n")

export const withoutBom = (source: string): string => source.replace(/^\uFEFF+/, "")

export const locateSteps = (outline: Outline, { digest }: PlanTools): ReadonlyArray<FoundStep> => {
  const seen = new Map<string, number>()
  return findSteps(outline).map((step) => {
    const name = digest(fingerprint(ownText(outline.text, step)))
    const nth = (seen.get(name) ?? 0) + 1
    seen.set(name, nth)
    const boxes = outline.boxes.filter((box) => isIn(step, box))
    const { start, end, title } = step
    return { start, end, title, boxes, key: nth === 1 ? name : `${name}-${nth}` }
  })
}

/** A box with required boxes under it is as done as they are, whatever its own mark. */
const openBoxes = (boxes: ReadonlyArray<Box>): ReadonlyArray<Box> => {
  const required = boxes.filter(({ isOptional }) => !isOptional)
  const parents = new Set(required.map(({ parent }) => parent))
  return required.filter((box) => !parents.has(box) && !isTicked(box))
}

/** Struck through, or marked at its end. */
const SAYS_OVER = /^~~[^~]+~~$|[([](?:done|completed?|cancell?ed)[)\]]$/i

const statusOf = ({ title, boxes }: FoundStep): PlanStep["status"] => {
  const isOver = boxes.length > 0 ? openBoxes(boxes).length === 0 : SAYS_OVER.test(title)
  return isOver || saysOptional(title) ? "skipped" : "pending"
}

const criteriaIn = ({ text, blocks }: Outline, parts: ReadonlyArray<Span>): ReadonlyArray<string> =>
  blocks
    .filter((block) => parts.some((part) => isIn(part, spanOf(block))))
    .filter(({ type }) => type === "list" || type === "paragraph" || type === "code")
    .flatMap((block) => (block.type === "list" ? (block.children ?? []) : [block]))
    .map((node) =>
      tidy(
        tidy(textOf(text, spanOf(node)))
          .replace(OPENER, "")
          .replace(BOX, ""),
      ),
    )
    // A line that only leads in to a list asks for nothing.
    .filter((criterion) => criterion !== "" && !/^.*:\**$/.test(criterion))

interface Mention extends Span {
  readonly path: string
}

const MARKDOWN_NAME = /^[\w./-]+\.md$/i

const linkedPath = (url: string): ReadonlyArray<string> => {
  const [path = ""] = url.split(/[#?]/)
  if (/^(?:$|\/|[a-z][a-z\d+.-]*:)/i.test(path)) return []
  try {
    return [decodeURIComponent(path)]
  } catch {
    return [path]
  }
}

const namedPaths = (words: string): ReadonlyArray<string> =>
  words
    .split(/[\s()[\]"'*,;:@]+/)
    .map((word) => word.replace(/\.$/, ""))
    .filter((word) => MARKDOWN_NAME.test(word) && !word.startsWith("/"))

const mentionsIn = (node: Node): ReadonlyArray<Mention> => {
  const at = (path: string): Mention => ({ ...spanOf(node), path: path.replace(/^\.\//, "") })
  if (node.type === "link" || node.type === "definition") return linkedPath(node.url ?? "").map(at)
  if (node.type === "text" || node.type === "inlineCode")
    return namedPaths(node.value ?? "").map(at)
  return (node.children ?? []).flatMap(mentionsIn)
}

const pathsOf = (mentions: ReadonlyArray<Mention>): ReadonlyArray<string> => [
  ...new Set(mentions.map(({ path }) => path)),
]

const proseAround = (text: string, steps: ReadonlyArray<Span>): string =>
  Arr.zip([0, ...steps.map(({ end }) => end)], [...steps.map(({ start }) => start), text.length])
    .map(([start, end]) => tidy(text.slice(start, end)))
    .filter((part) => part !== "")
    .join("\n\n")

/** The plan in a file's text. It may have no steps, and its links may lead to no file. */
export const readPlanText = (source: string, tools: PlanTools): Plan => {
  const outline = outlineOf(withoutBom(source), tools.parse)
  const steps = locateSteps(outline, tools)
  const isInNoStep = (span: Span): boolean => !steps.some((step) => isIn(step, span))
  // Criteria inside a step are that step's own.
  const criteria = criteriaParts(outline).filter(
    (part) => isInNoStep(part) && !steps.some((step) => isIn(part, step)),
  )
  const mentions = outline.blocks.flatMap(mentionsIn)
  return {
    source,
    steps: steps.map((step, at) => ({
      key: step.key,
      title: clip(step.title, TITLE_CHARACTERS) || `Step ${at + 1}`,
      text: ownText(outline.text, step),
      status: statusOf(step),
      links: pathsOf(mentions.filter((mention) => isIn(step, mention))),
    })),
    criteria: criteriaIn(outline, criteria),
    prose: proseAround(outline.text, steps),
    links: pathsOf(mentions.filter(isInNoStep)),
    strayBoxes: openBoxes(outline.boxes).filter(
      (box) => isInNoStep(box) && !criteria.some((part) => isIn(part, box)),
    ).length,
  }
}
