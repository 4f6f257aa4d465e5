import { Array as Arr } from "effect"
import {
  type Box,
  isIn,
  type Node,
  type Outline,
  type Section,
  type Span,
  spanOf,
  textOf,
  wordsOf,
} from "./outline.ts"

/** Where a step stands in the plan. */
export interface StepSpan extends Span {
  readonly title: string
}

const WORD = "task|phase|step|milestone|stage|iteration"
const STEP_WORD = new RegExp(String.raw`\b(?:${WORD})\b`, "i")
const NAMED_NUMBER = String.raw`(${WORD})[ -]#?[a-z]?\d+(?:\.\d+)*[a-z]?\b[.:)]?`
const BARE_NUMBER = String.raw`\d{1,4}(?:(?:\.\d+)+[a-z]?\.?|[a-z]?[.)])(?=\s)`

/** `Task 3:`, `Phase 2`, `3.` or `3.1`, perhaps after an emoji. Captures the word, if there is one. */
export const NUMBER = new RegExp(
  String.raw`^[^\p{L}\p{N}]{0,8}(?:${NAMED_NUMBER}|${BARE_NUMBER})`,
  "iu",
)

/** `task` for `Task 3`, and an empty text for `3.` */
const numberWord = ({ title }: Section): string | undefined => {
  const found = NUMBER.exec(title)
  return found === null ? undefined : (found[1]?.toLowerCase() ?? "")
}

/** Matches a title that is one of these names and no more, but for a number, an emoji or a remark. */
const named = (names: string): RegExp =>
  new RegExp(String.raw`^\P{L}{0,12}(?:${names})(?: \([^)]*\))?\P{L}{0,8}$`, "iu")

const CRITERIA = named(
  "(?:overall |final )?(?:(?:success|acceptance|exit|completion) criteria|acceptance|definition of done|done when)(?: checklist)?",
)
/** With a number, such a section is one of the steps. */
const VERIFICATION = /^[^\p{L}\p{N}]{0,8}(?:verification|validation|test plan):?$/iu
const NOT_WORK = named(
  "out of scope|non-goals|future (?:work|enhancements|improvements)|post-completion|open questions|" +
    "someday(?: ?/ ?maybe)?|icebox|won['’]?t (?:do|fix)|cancell?ed",
)
/** A list in such a section is no list of steps. */
const BACKGROUND = named(
  "background|context|motivation|overview|goals|(?:open |known )?risks|references|files to (?:modify|change)",
)
/** Some plans have such lines in bold, in place of headings. */
export const BOLD_STEP = new RegExp(String.raw`^\*\*${NAMED_NUMBER}`, "i")

/** A section with such a name, or a line of just that name with the list below it. */
const partsNamed = ({ text, blocks, sections }: Outline, name: RegExp): ReadonlyArray<Span> => [
  ...sections
    .filter(({ title }) => name.test(title))
    .map((part) => {
      // Some plans go on to "### Task 1" with no new heading above it.
      const task = sections.find((section) => isIn(part, section) && numberWord(section))
      return { start: part.start, end: task?.start ?? part.end }
    }),
  ...blocks.flatMap((block, at) => {
    const list = blocks[at + 1]
    const isLabel = block.type === "paragraph" && name.test(wordsOf(text, block))
    return isLabel && list?.type === "list" ? [spanOf(list)] : []
  }),
]

/** A heading of the first level is the plan's title. */
const verificationParts = ({ sections }: Outline): ReadonlyArray<Span> =>
  sections.filter(({ depth, title }) => depth > 1 && VERIFICATION.test(title))

export const criteriaParts = (outline: Outline): ReadonlyArray<Span> => [
  ...partsNamed(outline, CRITERIA),
  ...verificationParts(outline),
]

const outside =
  (parts: ReadonlyArray<Span>) =>
  (span: Span): boolean =>
    !parts.some((part) => isIn(part, span))

const holds = (section: Section, boxes: ReadonlyArray<Box>): boolean =>
  boxes.some((box) => isIn(section, box))

/** Headings of one level that are numbered the same way, the shallowest level first. */
const numberedSeries = (sections: ReadonlyArray<Section>) =>
  Object.values(
    Arr.groupBy(
      sections.filter((section) => numberWord(section) !== undefined),
      (section) => `${section.depth} ${numberWord(section)}`,
    ),
  )
    .filter((series) => series.length > 1 || numberWord(series[0]) === "task")
    .toSorted(([one], [other]) => one.depth - other.depth)

/** Such as "1. Background", "2. Plan" and "3. Risks". */
const isOutlineOfDesign = (series: ReadonlyArray<Section>, boxes: ReadonlyArray<Box>): boolean =>
  series.filter((it) => BACKGROUND.test(it.title) && !holds(it, boxes)).length > series.length / 2

const byNumberedHeadings = (sections: ReadonlyArray<Section>, boxes: ReadonlyArray<Box>) => {
  const all = numberedSeries(sections).filter((series) => !isOutlineOfDesign(series, boxes))
  const withAllBoxes = all.filter((series) => !boxes.some(outside(series)))
  // Numbered headings with no boxes are often a design, with the real steps further down.
  const chosen =
    all.find((series) => series.length > 1 && series.some((section) => holds(section, boxes))) ??
    all.find(([first]) => numberWord(first) === "task") ??
    withAllBoxes.find(([first]) => numberWord(first) !== "") ??
    withAllBoxes[0]
  if (chosen === undefined) return []
  const [first] = chosen
  const stretch = { start: first.start, end: Arr.lastNonEmpty(chosen).end }
  // Such as "Final phase: Polish", or a section that was slipped in without a number.
  const belongs = (section: Section): boolean =>
    section.depth === first.depth &&
    holds(section, boxes) &&
    (isIn(stretch, section) || NUMBER.test(section.title) || STEP_WORD.test(section.title))
  return sections.filter((section) => chosen.includes(section) || belongs(section))
}

const bySectionsWithBoxes = (sections: ReadonlyArray<Section>, boxes: ReadonlyArray<Box>) => {
  const withBoxes = sections.filter((section) => holds(section, boxes))
  const levels = [1, 2, 3, 4, 5, 6].map((level) => withBoxes.filter(({ depth }) => depth === level))
  return levels.find((level) => level.length > 1) ?? []
}

const byBoldLines = ({ text, blocks }: Outline, isWork: (span: Span) => boolean) => {
  const firstLine = (block: Node): string =>
    (/^.*/.exec(textOf(text, spanOf(block)))?.[0] ?? "").replace(/\s+/g, " ")
  const bounds = blocks.filter(
    (block) => block.type === "heading" || BOLD_STEP.test(firstLine(block)),
  )
  const steps = bounds.flatMap((block, at) => {
    const { start } = spanOf(block)
    const next = bounds[at + 1]
    const step = { start, end: next ? spanOf(next).start : text.length }
    const isStep = block.type !== "heading" && isWork(step)
    return isStep ? [{ ...step, title: firstLine(block).replaceAll("**", "").trim() }] : []
  })
  // Otherwise they are remarks on some steps of a list.
  const isFromTheStart = /^\D*[01]\b/.test(steps[0]?.title ?? "")
  return isFromTheStart && steps.length > 1 ? steps : []
}

const byNumberedList = ({ text, blocks }: Outline, isWork: (span: Span) => boolean) => {
  const lists = blocks.filter((block) => block.ordered === true && isWork(spanOf(block)))
  // Code that is not indented cuts a list in two, but the numbers go on.
  const isOneList = lists.slice(1).every(({ start }) => (start ?? 1) > 1)
  return (isOneList ? lists : [])
    .flatMap(({ children = [] }) => children)
    .map((item) => ({ ...spanOf(item), title: wordsOf(text, item.children?.[0]) }))
}

/** The steps by the first rule that finds any. docs/plans.md has the rules in words. */
export const findSteps = (outline: Outline): ReadonlyArray<StepSpan> => {
  const isWork = outside([...partsNamed(outline, CRITERIA), ...partsNamed(outline, NOT_WORK)])
  const sections = outline.sections.filter(isWork)
  const boxes = outline.boxes.filter(isWork)
  const verification = verificationParts(outline)
  const background = sections.filter(({ depth, title }) => depth > 1 && BACKGROUND.test(title))
  const isBeside = outside([...verification, ...background])
  const isListed = (span: Span): boolean => isWork(span) && isBeside(span)
  const boxesToDo = boxes.filter(outside(verification))

  const byBoxes = [
    () => bySectionsWithBoxes(sections, boxes),
    () => boxes.filter(({ parent }) => parent === undefined),
  ]
  const byText = [() => byBoldLines(outline, isWork), () => byNumberedList(outline, isListed)]
  const rules: ReadonlyArray<() => ReadonlyArray<StepSpan>> = [
    () => byNumberedHeadings(sections, boxesToDo),
    // Boxes that only verify are steps if nothing else is.
    ...(boxesToDo.length > 0 ? [...byBoxes, ...byText] : [...byText, ...byBoxes]),
  ]
  return rules.reduce<ReadonlyArray<StepSpan>>(
    (found, rule) => (found.length > 0 ? found : rule()),
    [],
  )
}
