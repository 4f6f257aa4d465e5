// The receipt, as Markdown that also reads well unrendered.
import { codeBlock } from "../bot/markdown.ts"
import { describeVerdict, verdictInWords } from "../goal/describe.ts"
import { showValue } from "../localJob/metric.ts"
import { requirementsTable } from "../review/requirements.ts"
import type { Review } from "../review/Review.ts"
import { clipMiddle, count, money, preview, printable, sentence } from "../text.ts"
import { dateAndTime } from "../time.ts"
import { describeLines } from "./lines.ts"
import type { Chapter, Story } from "./Story.ts"
import {
  accountsOf,
  ACTIVITIES,
  describeAsked,
  describeResult,
  describeTimes,
  howToAnswer,
  NOTHING_VERIFIED,
  ONLY_ITS_WORD,
  type Summary,
  summaryOf,
  timeSpent,
} from "./summary.ts"

const WORDS_LENGTH = 4000
const OUTPUT_LENGTH = 2000
const MAX_FILES_OF_GOAL = 200
const MAX_FILES_OF_STEP = 20

type Lines = ReadonlyArray<string>

const section = (title: string, lines: Lines): Lines =>
  lines.length === 0 ? [] : [[`## ${title}`, ...lines].join("\n")]

const bullets = (items: Lines): Array<string> => items.map((item) => `- ${item}`)

/** Marks every line, so that no words of a model's can pass for a section of the receipt. */
const quoted = (text: string): string =>
  printable(clipMiddle(text.trim(), WORDS_LENGTH)).replace(/^/gm, "> ")

/** A try's title is its worker's sentence, and here a colon follows it. */
const labelOf = ({ title }: Chapter): string => preview(title, 200).replace(/\.$/, "")

const table = (review: Pick<Review, "met" | "unmet">): Lines =>
  requirementsTable(review, (text) => preview(text, 500))

const firstOf = (files: Lines, limit: number): Lines =>
  files.length > limit
    ? [...files.slice(0, limit), `and ${count(files.length - limit, "more file")}`]
    : files

const describeSummary = (story: Story, summary: Summary): Lines => {
  const { verified, met, accounts, unmet, failing } = summary
  const words = accounts.map(
    ({ of, text }) => `\n${story.chapters.length > 1 ? `${labelOf(of)}:\n` : ""}${quoted(text)}`,
  )
  const needs = story.needs.map((need) => {
    const how = howToAnswer(need)
    return `${quoted(need.text)}${how ? `\n\nTo answer: ${how}` : ""}`
  })
  const outputs = failing.map((check) => {
    const output = printable(clipMiddle(check.output.trim(), OUTPUT_LENGTH))
    const block = output && `\n${codeBlock(output).replace(/^/gm, "  ")}`
    return describeResult(check) + block
  })
  return [
    ...section(
      "Verified",
      verified.length === 0
        ? [NOTHING_VERIFIED]
        : [...bullets(verified), ...table({ met, unmet: [] })],
    ),
    ...section(
      "Only the worker's word",
      words.length === 0 ? ["It has given no summary."] : [ONLY_ITS_WORD, ...words],
    ),
    ...section("Needs you", [needs.join("\n\n") || "Nothing waits for an answer."]),
    ...section("Not met", bullets([...unmet, ...outputs])),
  ]
}

const describeGoal = ({ files, filesNote, lines, reviews }: Chapter): Lines => [
  ...section("Files changed", [
    ...(filesNote === null ? [] : [filesNote]),
    ...bullets(firstOf(files, MAX_FILES_OF_GOAL)),
    ...(lines === null ? [] : [`\n${count(files.length, "file")}, ${describeLines(lines)} lines.`]),
  ]),
  ...section(
    "Verdicts",
    reviews.flatMap((review) => [
      `- ${dateAndTime(review.at)}: ${describeVerdict(review)}`,
      ...review.reviewerSessions.map((id) => `  - by ${review.model} in session ${id}`),
    ]),
  ),
]

/** Each try's idea and value, and why it was kept or not. */
const triesTable = ({ measure, chapters }: Story): Lines => {
  if (measure === null) return []
  const cell = (text: string): string => preview(text, 300).replace(/[\\|]/g, "\\$&")
  const value = (amount: number | null = null): string => (amount === null ? "" : showValue(amount))
  const rows = chapters
    .filter(({ trial }) => trial !== null)
    .map(({ title, trial, commit }, at) => [
      String(at + 1),
      cell(title),
      value(trial?.value),
      cell(trial?.result ?? "Under way"),
      commit?.slice(0, 12) ?? "",
    ])
  return [
    ["Try", "Idea", "Value", "Result", "Commit"],
    ["---", "---", "---", "---", "---"],
    ["0", "The start", value(measure.start), "", ""],
    ...rows,
  ].map((cells) => `| ${cells.join(" | ")} |`)
}

const describeStep = (step: Chapter, number: number, { accounts }: Summary): string => {
  const { reviews, lines } = step
  const last = reviews.at(-1)
  const commit = step.commit === null ? "" : ` as ${step.commit.slice(0, 12)}`
  const files = firstOf(step.files, MAX_FILES_OF_STEP).join(", ") || "none"
  const claimed = last === undefined || last.claim === "complete" ? "" : ` ("${last.claim}")`
  const isQuotedAbove = accounts.some(({ of }) => of === step)
  return [
    `### ${number}. ${labelOf(step)}: ${step.status}${commit}${step.isLanded ? ", landed" : ""}`,
    ...bullets([...step.asked.map(describeAsked), ...step.warnings]),
    ...(step.status === "reverted" && step.trial?.value === null ? ["- It was not measured."] : []),
    ...(last === undefined
      ? []
      : [
          ...bullets([
            `Claim ${reviews.length}${claimed} ${verdictInWords(last.outcome)}: ${sentence(preview(last.reason, 500))}`,
            ...last.checks.map(describeResult),
            `Files: ${files}${lines ? ` (${describeLines(lines)} lines)` : ""}`,
            `${money(step.cost)} in session ${step.sessionID}, last claim ${dateAndTime(last.at)}`,
            ...(isQuotedAbove ? [] : accountsOf(step)).map(
              (text) => `The worker's word: ${preview(text, 1000)}`,
            ),
          ]),
          ...table(last),
        ]),
  ].join("\n")
}

const describeJob = (story: Story, summary: Summary): Lines => [
  ...section("Tries", triesTable(story)),
  ...section("Steps", [
    `Made on the branch ${story.branch}${story.lines ? `, with ${describeLines(story.lines)} lines in all` : ""}.`,
  ]),
  ...story.chapters.map((step, at) => describeStep(step, at + 1, summary)),
]

export const describeReceipt = (story: Story): string => {
  const summary = summaryOf(story)
  return [
    `# ${story.outcome}${story.explanation && `\n${story.explanation}`}`,
    ...describeSummary(story, summary),
    ...section("Objective", [story.objective]),
    ...section("Earlier questions", bullets(story.asked.map(describeAsked))),
    ...(story.kind === "goal" ? story.chapters.flatMap(describeGoal) : describeJob(story, summary)),
    ...section("Reviewer", [story.reviewer ?? "None found."]),
    ...section("Time", [
      describeTimes(story),
      ...bullets(
        timeSpent(story).map(([activity, length]) => `${ACTIVITIES[activity]}: ${length}`),
      ),
    ]),
    ...section("Usage", [story.usage]),
  ].join("\n\n")
}
