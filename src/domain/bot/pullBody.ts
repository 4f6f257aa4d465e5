import { composePullBody, inert, markerFor, type PostParts, pullPartIn } from "./posts.ts"
import { WHOLE_RECEIPT, wholeReceipt } from "./receipt.ts"
import type { Task } from "./Task.ts"
import { UNVERIFIED } from "./words.ts"

// The bot's part of a pull request's body lists a digest of each paragraph that the bot wrote. So the
// body alone tells what people have added, changed or deleted there, and that is kept.

const DIGESTS = /<!-- opencode2:wrote ([\w ]*)-->/
const MARKERS = /<!-- opencode2:.*?-->/g
const RELEASED_RECEIPT = /^(?:\*\*Receipt\*\*\n|---$)/

export interface BodyTerms {
  readonly template: string | undefined
  readonly isUnverified: boolean
  readonly signature: string
  readonly redact: (text: string) => string
  /** A few letters and digits. */
  readonly digest: (text: string) => string
}

const linkTo = ({ issue }: Task): string => `Closes #${issue}`

/** False once a person has changed that line, say to "Part of #1". */
export const closesIssue = (body: string, { issue }: Task): boolean =>
  new RegExp(`\\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #${issue}\\b`, "i").test(body)

/** With no description from a model, the summaries go under the template's first heading. */
const descriptionOf = ({ description, summaries }: Task, template = ""): string => {
  if (description?.text) return description.text
  const text = summaries.map((it) => it.text).join("\n\n")
  const form = inert(template.replace(/<!--[^]*?-->/g, "").trim())
  const [heading = ""] = /^#{1,6} .*/.exec(form) ?? []
  return [heading, text, form.slice(heading.length).trim()].filter(Boolean).join("\n\n")
}

const warningsOf = ({ plan, round, summaries }: Task, isUnverified: boolean) => {
  if (isUnverified) return [UNVERIFIED, summaries.findLast((it) => it.failing)?.failing ?? ""]
  const done = (plan?.done ?? 0) + 1
  return plan !== null && round.kind === "step" && done < plan.steps.length
    ? [`**In progress.** This has ${done} of ${plan.steps.length} steps.`]
    : []
}

const partsOf = (task: Task, terms: BodyTerms): PostParts => ({
  marker: markerFor(task.key, "pr"),
  text: terms.redact(
    [...warningsOf(task, terms.isUnverified), descriptionOf(task, terms.template)].join("\n\n"),
  ),
  closing: terms.redact(`${wholeReceipt(task)}\n\n${linkTo(task)}`),
  signature: terms.signature,
})

const paragraphsIn = (part: string): ReadonlyArray<string> =>
  part
    .replaceAll("\r\n", "\n")
    .replace(MARKERS, "")
    .split(/\n\n/)
    .map((paragraph) => paragraph.replace(/^\n+/, "").trimEnd())
    .filter(Boolean)

const boxesIn = (paragraph: string): ReadonlyArray<string> =>
  paragraph.match(/(?<=^[ \t]*[-*+] \[[ x]\] ).*\S/gim) ?? []

/** An earlier release listed no digests, so what it wrote is worked out from the task. */
const writtenIn = (part: string, task: Task, terms: BodyTerms): ReadonlySet<string> => {
  const listed = DIGESTS.exec(part)?.[1]?.split(" ")
  const known = [...task.summaries.map(({ text }) => text), linkTo(task), terms.signature]
  const receipts = paragraphsIn(part).filter((paragraph) => RELEASED_RECEIPT.test(paragraph))
  return new Set(listed ?? [...known.flatMap(paragraphsIn), ...receipts].map(terms.digest))
}

/** What the bot last wrote and people have left standing. */
export const ownTextIn = (body: string, task: Task, terms: BodyTerms): string => {
  const part = pullPartIn(body, partsOf(task, terms)) ?? ""
  const written = writtenIn(part, task, terms)
  return paragraphsIn(part)
    .filter((paragraph) => written.has(terms.digest(paragraph)))
    .join("\n\n")
}

const MET_ROW = /^\| met \| (.*?) \| (.*) \|$/gm
const IN_PROGRESS = /^\*\*In progress\./

/** For a task that is picked up: its earlier rounds, as far as the body tells of them. */
export const resultsIn = (
  body: string,
  task: Task,
  terms: BodyTerms,
): Pick<Task, "summaries" | "description"> => {
  const [before = "", receipt = ""] = ownTextIn(body, task, terms).split(
    `<details><summary>${WHOLE_RECEIPT}`,
  )
  const text = paragraphsIn(before)
    .filter((paragraph) => paragraph !== UNVERIFIED && !IN_PROGRESS.test(paragraph))
    .join("\n\n")
  const met = [...receipt.matchAll(MET_ROW)].map(([, requirement = "", proof = ""]) => ({
    requirement,
    proof,
    missing: [],
  }))
  const proof = receipt.match(/^- (?:Checks|Verdict): .*$/gm)?.join("\n") ?? ""
  return {
    summaries: [{ commit: task.pushed ?? "", text, met, proof, failing: "" }],
    description: { run: 0, text, setsTitle: false },
  }
}

/** `before` is the task as it was when the body was last written, and `task` as it is to be shown. */
export const pullBodyOf = (before: Task, task: Task, terms: BodyTerms, existing = ""): string => {
  const { digest } = terms
  const parts = partsOf(task, terms)
  const part = pullPartIn(existing, parts)
  // Somebody has replaced all of it.
  if (part === undefined && before.summaries.length > 0 && before.pull !== null) return existing
  const current = paragraphsIn(part ?? "")
  const written = part === undefined ? new Set() : writtenIn(part, before, terms)

  return composePullBody(parts, existing, (composed) => {
    // A checklist in which a person has ticked a box is theirs, and gets no second copy.
    const taken = current.filter((it) => !written.has(digest(it))).flatMap(boxesIn)
    const own = paragraphsIn(composed).filter(
      (it) => !boxesIn(it).some((box) => taken.includes(box)),
    )
    const kept = own.filter((it) => !written.has(digest(it)) || current.includes(it))
    const theirs = current.filter((it) => !written.has(digest(it)) && !own.includes(it))
    const digests = `<!-- opencode2:wrote ${[...new Set(own.map(digest))].join(" ")} -->`
    return [parts.marker, digests, ...woven(kept, theirs, current)].join("\n\n")
  })
}

/** Each of people's paragraphs goes before the next one of the bot's that is still there. */
const woven = (
  own: ReadonlyArray<string>,
  theirs: ReadonlyArray<string>,
  current: ReadonlyArray<string>,
): ReadonlyArray<string> => {
  const placed = current.flatMap((text, at) => {
    if (!theirs.includes(text)) return []
    const anchor = current.slice(at).find((it) => own.includes(it))
    return [{ text, place: anchor === undefined ? own.length : own.indexOf(anchor) }]
  })
  return [...placed, ...own.map((text, place) => ({ text, place }))]
    .toSorted((a, b) => a.place - b.place)
    .map(({ text }) => text)
}
