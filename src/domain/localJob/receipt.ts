import type { Usage } from "../budget.ts"
import type { Goal } from "../goal/Goal.ts"
import { describeOutcome } from "../review/checks.ts"
import { requirementsTable } from "../review/requirements.ts"
import { describeChange, type Review } from "../review/Review.ts"
import { count, grouped, money, preview } from "../text.ts"
import { MINUTE } from "../time.ts"
import { jobLine, strayWarning } from "./describe.ts"
import type { JobStep, LocalJob } from "./LocalJob.ts"
import { triesOf } from "./measureRules.ts"
import { showValue } from "./metric.ts"

const MAX_LISTED_FILES = 20

/** One of a job's goals, with every pass that it made through the gate. */
export interface Judged {
  readonly goal: Goal
  readonly reviews: ReadonlyArray<Review>
}

const describeReviews = ({ goal, reviews }: Judged): ReadonlyArray<string> => {
  const last = reviews.at(-1)
  if (last === undefined) return []
  const files = last.files.slice(0, MAX_LISTED_FILES).map(describeChange)
  const more = last.files.length - files.length
  return [
    `- ${last.outcome}, after ${count(reviews.length, "claim")}: ${preview(last.reason, 500)}`,
    ...last.checks.map((check) => `- ${preview(check.command, 200)}: ${describeOutcome(check)}`),
    `- Files: ${files.join(", ") || "none"}${more > 0 ? ` and ${more} more` : ""}`,
    `- ${money(goal.usage.cost)} in session ${goal.sessionID}`,
    ...requirementsTable(last, (text) => preview(text, 500)),
  ]
}

/** Each try's idea and value, and why it was kept or not. */
const triesTable = (row: LocalJob): string => {
  const cell = (text: string): string => preview(text, 300).replace(/[\\|]/g, "\\$&")
  const start = row.measure?.start ?? null
  const rows = triesOf(row).map(({ title, trial, result, commit, shelved }, at) => [
    String(at + 1),
    cell(title),
    trial ? showValue(trial.value) : "",
    cell(result ?? "Under way"),
    (commit ?? shelved)?.slice(0, 12) ?? "",
  ])
  return [
    ["Try", "Idea", "Value", "Result", "Commit"],
    ["---", "---", "---", "---", "---"],
    ["0", "The start", start === null ? "" : showValue(start), "", row.origin.commit.slice(0, 12)],
    ...rows,
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n")
}

const describeStep = (step: JobStep, number: number, judged: Judged | undefined): string => {
  const commit = step.commit === null ? "" : ` as ${step.commit.slice(0, 12)}`
  const state = `${step.status}${commit}${step.isLanded ? ", landed" : ""}`
  return [
    `### ${number}. ${preview(step.title, 200)}: ${state}`,
    ...step.questions.map(
      ({ text, answer }) =>
        `- Asked: ${preview(text, 500)}${answer ? ` Answer: ${preview(answer, 500)}` : ""}`,
    ),
    ...(step.strays ?? []).map((stray) => `- ${strayWarning(stray)}`),
    ...(judged === undefined ? [] : describeReviews(judged)),
  ].join("\n")
}

/** A job's receipt, as Markdown that also reads well unrendered. */
export const describeJobReceipt = (
  row: LocalJob,
  goals: ReadonlyArray<Judged>,
  usage: Usage,
): string => {
  const bySession = new Map(goals.map((judged) => [judged.goal.sessionID, judged]))
  const closing = goals.findLast(({ goal }) => goal.parent?.isReviewOnly)
  const minutes = grouped(Math.round(usage.activeMillis / MINUTE))
  return [
    `# ${jobLine(row)}`,
    `## Objective\n${row.objective}`,
    ...(row.measure === null ? [] : [`## Tries\n${triesTable(row)}`]),
    `## Steps\nOn the branch ${row.job.branch}.`,
    ...row.steps.map((step, at) => describeStep(step, at + 1, bySession.get(step.sessionID ?? ""))),
    ...(closing ? [["## Closing review", ...describeReviews(closing)].join("\n")] : []),
    `## Usage\n${count(usage.turns, "turn")}, ${count(usage.tokens, "token")}, ${minutes} min, ${money(usage.cost)}`,
  ].join("\n\n")
}
