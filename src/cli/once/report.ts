import { codeBlock, codeSpan } from "../../domain/bot/markdown.ts"
import { redact } from "../../domain/bot/posts.ts"
import { count, grouped, money, preview } from "../../domain/text.ts"
import type { OnceView } from "../../domain/views.ts"

// What `once` says at its end. A job's log and page are public where the repository is.

type Task = OnceView["tasks"][number]
type Outcome = "ok" | "error" | "blocked" | "budget" | "time"

export interface Run extends OnceView {
  readonly outcome: Outcome
}

export const outcomeOf = ({ problem, tasks }: OnceView, isTimeUp: boolean): Outcome => {
  if (problem !== null) return "error"
  if (isTimeUp && tasks.some(({ awaits }) => awaits !== "someone")) return "time"
  if (tasks.some(({ awaits }) => awaits === "budget")) return "budget"
  return tasks.some(({ hasFailed }) => hasFailed) ? "blocked" : "ok"
}

const HEADLINES: Readonly<Record<Outcome, string>> = {
  ok: "Nothing is left that does not wait for someone.",
  error: "The run had a problem.",
  blocked: "A task has failed, and waits for /retry.",
  budget: "Today's budget is spent, with work left.",
  time: "The time is up, with work left.",
}

/** Actions obeys a line that starts with `::` or has `##[` in it. */
export const forLog = (text: string): string =>
  redact(text, [])
    .replace(/^(\s*:):/gm, "$1 :")
    .replaceAll("##[", "## [")

const stateOf = ({ phase, pullRequestState }: Task): string =>
  pullRequestState === "merged" ? "merged" : phase

const detailOf = ({ question, problem }: Task): string =>
  preview(redact(question ?? problem ?? "", []), 200)

const totalOf = ({ tasks }: Run): string => {
  const sum = (key: "tokens" | "cost"): number => tasks.reduce((all, it) => all + it.usage[key], 0)
  return `${count(tasks.length, "task")}, ${grouped(sum("tokens"))} tokens, ${money(sum("cost"))}.`
}

export const describeRun = (run: Run): string => {
  const lines = run.tasks.map((task) =>
    [
      `#${task.issue} ${stateOf(task)}: ${preview(task.title, 60)}`,
      task.pullRequestUrl,
      detailOf(task),
    ]
      .filter(Boolean)
      .join("  "),
  )
  return forLog([`${HEADLINES[run.outcome]} ${totalOf(run)}`, ...lines].join("\n"))
}

/** In a table a bar ends the cell, even inside code. */
const asCell = (text: string): string => text && codeSpan(text.replaceAll("|", "¦"))

const row = (cells: ReadonlyArray<string | number>): string => `| ${cells.join(" | ")} |`

const HEADINGS = ["Issue", "Title", "State", "Round", "Pull request", "Waits for"]

const rowOf = (task: Task): string =>
  row([
    `#${task.issue}`,
    asCell(preview(task.title, 100)),
    stateOf(task),
    task.round,
    task.pullRequest === null
      ? ""
      : `[#${task.pullRequest}](${encodeURI(task.pullRequestUrl ?? "")})`,
    asCell(detailOf(task)),
  ])

export const summarizeRun = (run: Run): string => {
  const table = [row(HEADINGS), row(HEADINGS.map(() => "---")), ...run.tasks.map(rowOf)]
  return [
    "## Steward",
    `${HEADLINES[run.outcome]} ${totalOf(run)}`,
    ...(run.problem === null ? [] : [codeBlock(redact(run.problem, []))]),
    ...(run.tasks.length === 0 ? [] : [table.join("\n")]),
  ].join("\n\n")
}
