import { describeUsage, totalUsage } from "../budget.ts"
import type { Goal } from "../goal/Goal.ts"
import { type CheckResult, describeCheck, describeOutcome, passed } from "../review/checks.ts"
import { requirementsTable } from "../review/requirements.ts"
import type { Review } from "../review/Review.ts"
import { count, grouped, money, preview, previewCommand } from "../text.ts"
import { codeBlock, codeSpan, inert } from "./posts.ts"
import type { Task } from "./Task.ts"
import { asCell } from "./words.ts"

// What shows that the work is done and what it cost: for one round, and for a whole pull request.

const MAX_NAMED = 20
export const WHOLE_RECEIPT = "Requirements and cost"

/** No line for no paths. */
const naming = (label: string, paths: ReadonlyArray<string>): ReadonlyArray<string> => {
  const named = paths.slice(0, MAX_NAMED).map((path) => codeSpan(preview(path, 200)))
  const rest = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : ""
  return paths.length === 0 ? [] : [`- ${label}: ${named.join(", ")}${rest}`]
}

export type LeftOut = Readonly<Record<"output" | "inSubmodules", ReadonlyArray<string>>>

const folded = (title: string, lines: ReadonlyArray<string>): string =>
  `<details><summary>${title}</summary>\n\n${lines.join("\n").trim()}\n\n</details>`

export const proofOf = (review: Review): string => {
  const checks = review.checks.map(
    (check) => `${codeSpan(previewCommand(check.command, 300))} (${describeOutcome(check)})`,
  )
  return [
    `- Checks: ${checks.join(", ") || "none ran"}`,
    `- Verdict: approved by ${codeSpan(review.model ?? "")}: ${inert(preview(review.reason, 1000))}`,
  ].join("\n")
}

export const receipt = (goal: Goal, review: Review, leftOut: LeftOut): string =>
  folded("Receipt", [
    proofOf(review),
    `- Usage: ${describeUsage(goal.usage, goal.limits)}`,
    ...naming("Not committed, as the output of setup or a check", leftOut.output),
    ...naming("Not committed, as they are inside a submodule", leftOut.inSubmodules),
    ...requirementsTable(review, asCell),
  ])

/** The last commit's proof, the requirements of all of them, and what the task has cost in all. */
export const wholeReceipt = ({ summaries, usage, round }: Task): string => {
  const all = summaries.flatMap(({ met }) => met)
  const met = [...new Map(all.map((item) => [item.requirement, item])).values()]
  const { tokens, cachedTokens, cost } = totalUsage(usage.map((it) => it.usage))
  return folded(WHOLE_RECEIPT, [
    summaries.at(-1)?.proof ?? "",
    `- Whole cost: ${grouped(tokens)} tokens (+${grouped(cachedTokens)} cached) and ${money(cost)}, in ${count(round.number, "round")}`,
    ...requirementsTable({ met, unmet: [] }, asCell),
  ])
}

/** For a draft: the checks that fail on it, and what the last review found unmet. */
export const whatFails = (
  checks: ReadonlyArray<CheckResult>,
  unmet: ReadonlyArray<string>,
): string =>
  [
    ...checks.filter((check) => !passed(check)).map((check) => codeBlock(describeCheck(check))),
    unmet.map((item) => `- Unmet at the last review: ${asCell(item)}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n") || "No check fails on it."
