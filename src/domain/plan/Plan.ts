import { Schema } from "effect"
import { count, grouped, preview } from "../text.ts"

export const MAX_PLAN_BYTES = 500_000
export const MAX_PLAN_STEPS = 1000

export interface PlanStep {
  /**
   * Made from the step's text, without its ticks, numbers and spacing. So it stays the same while
   * the plan around the step is edited. Steps of the same text are told apart by their order.
   */
  readonly key: string
  readonly title: string
  /** The step's own Markdown. */
  readonly text: string
  /** `skipped` is ticked already, or optional. */
  readonly status: "pending" | "skipped"
  /** Files that the step links to or names, as paths from the plan's folder. */
  readonly links: ReadonlyArray<string>
}

export interface Plan {
  /** The whole file, as it was read. */
  readonly source: string
  readonly steps: ReadonlyArray<PlanStep>
  /** What the finished work must meet as a whole. */
  readonly criteria: ReadonlyArray<string>
  /** The text that belongs to no step. */
  readonly prose: string
  /** Files that the prose links to or names, as paths from the plan's folder. */
  readonly links: ReadonlyArray<string>
  /** How many open boxes are in neither a step nor the criteria, so that nobody will do them. */
  readonly strayBoxes: number
}

export const noStepsIn = (path: string): string =>
  [
    `${path} has no steps. A plan is Markdown with numbered headings, boxes or one numbered list, like this:`,
    "",
    "## Task 1: Parse the file",
    "- [ ] Read quoted fields",
    "",
    "## Task 2: Add the command",
    "- [ ] Print the totals",
  ].join("\n")

/** One line, such as `5 steps, 2 of them ticked or optional. First to do: Task 3: Add the command` */
export const describePlan = ({ steps, strayBoxes }: Plan): string => {
  const pending = steps.filter(({ status }) => status === "pending")
  const skipped = steps.length - pending.length
  const [first] = pending
  const ofThem = first === undefined ? "all" : `${grouped(skipped)} of them`
  const boxes = strayBoxes === 1 ? "1 open box is" : `${grouped(strayBoxes)} open boxes are`
  return [
    `${count(steps.length, "step")}${skipped === 0 ? "" : `, ${ofThem} ticked or optional`}.`,
    ...(strayBoxes === 0 ? [] : [`${boxes} in no step.`]),
    ...(first === undefined ? [] : [`First to do: ${preview(first.title, 80)}`]),
  ].join(" ")
}

const MOST_NAMED = 7

/** The open steps after the first, so that a plan that was misread shows at its start. */
export const nameLaterSteps = ({ steps }: Plan): ReadonlyArray<string> => {
  const later = steps.filter(({ status }) => status === "pending").slice(1)
  const titles = later.slice(0, MOST_NAMED).map(({ title }) => preview(title, 50))
  const more = later.length > MOST_NAMED ? [`and ${grouped(later.length - MOST_NAMED)} more`] : []
  return later.length === 0 ? [] : [`Then: ${[...titles, ...more].join("; ")}`]
}

/** What the RPC and `--json` show of a plan. */
export const PlanView = Schema.Struct({
  steps: Schema.Array(Schema.Struct({ title: Schema.String, status: Schema.String })),
  criteria: Schema.Array(Schema.String),
})

export const viewPlan = ({ steps, criteria }: Plan): typeof PlanView.Type => ({
  steps: steps.map(({ title, status }) => ({ title, status })),
  criteria,
})
