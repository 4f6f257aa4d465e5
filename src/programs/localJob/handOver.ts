// What a step's new session is told. Each part has a limit, so that a late step costs what an early
// one does. What all steps share comes first, where a provider can keep it cached.
import { Effect } from "effect"
import type { JobPlan, JobStep, LocalJob, Measure } from "../../domain/localJob/LocalJob.ts"
import { triesOf } from "../../domain/localJob/measureRules.ts"
import { showValue } from "../../domain/localJob/metric.ts"
import { section } from "../../domain/review/evidence.ts"
import { clip, clipMiddle, count } from "../../domain/text.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Prompts } from "../../services/Prompts.ts"

const PROSE_LENGTH = 16_000
const LINKED_LENGTH = 24_000
const MAX_LINKS = 8
const FINISHED_LENGTH = 3000
const NOTES_LENGTH = 4000
const TRIES_LENGTH = 6000
const ADVICE_LENGTH = 8000
const STEP_LIST_LENGTH = 20_000

/** As many of the last lines as fit, under a count of the others. */
const newest = (lines: ReadonlyArray<string>, room: number): string => {
  let used = 0
  const cut = lines.findLastIndex((line) => (used += line.length + 1) > room)
  const earlier = cut < 0 ? [] : [`(${count(cut + 1, "earlier line")} left out)`]
  return [...earlier, ...lines.slice(cut + 1)].join("\n")
}

const sections = (row: LocalJob, parts: ReadonlyArray<readonly [string, string]>): string =>
  parts
    .filter(([, text]) => text.trim() !== "")
    .map(([name, text]) => section(row.id.slice(8), name, text))
    .join("\n")

const linkedFiles = Effect.fnUntraced(function* (plan: JobPlan, own: ReadonlyArray<string>) {
  const git = yield* JobGit
  const links = [...new Set([...plan.links, ...own])].slice(-MAX_LINKS)
  const share = Math.floor(LINKED_LENGTH / links.length)
  const files = yield* git.readFiles(`${plan.file}/..`, links, 4 * share + 1)
  return files
    .filter(({ text }) => !text.includes("\0"))
    .map(({ path, text }) => {
      const rest = text.length > share ? "\n(Cut here. Read the rest from the file.)" : ""
      return ["linked-file", `${path}\n${clip(text, share)}${rest}`] as const
    })
})

/** What a plan says beyond the step, for its worker and its reviewer alike. */
const backgroundOf = Effect.fnUntraced(function* (
  row: LocalJob,
  plan: JobPlan,
  links: ReadonlyArray<string>,
) {
  return sections(row, [
    ["plan-objective", `${row.objective}\nThe plan's file is ${plan.path ?? plan.file}.`],
    ["plan", clipMiddle(plan.prose, PROSE_LENGTH)],
    ...(yield* linkedFiles(plan, links)),
  ])
})

/** What the person said between steps is part of the objective, so the reviewer has it too. */
const amendedObjective = Effect.fnUntraced(function* ({ objective, measure, plan }: LocalJob) {
  const { render } = yield* Prompts
  const { advice = [] } = measure ?? plan ?? {}
  const words = clipMiddle(advice.join("\n\n"), ADVICE_LENGTH)
  return advice.length === 0 ? objective : `${objective}\n\n${render("job/advice", { words })}`
})

const finished = ({ steps }: LocalJob): ReadonlyArray<JobStep> =>
  steps.filter(({ status }) => status === "done")

export interface HandOver {
  readonly objective: string
  /** For the worker. */
  readonly context: string
  /** For the reviewer. */
  readonly background: string
}

export const handOver = Effect.fnUntraced(function* (row: LocalJob, step: JobStep) {
  const { render } = yield* Prompts
  const { plan } = row
  const { text, source, setback, questions } = step
  if (source === "try" && row.measure !== null) return yield* forTry(row, row.measure)
  const answers = questions.flatMap(({ answer }) =>
    answer ? [render("job/answered", { answer })] : [],
  )
  const asked = source === "review" ? render("job/unmet", { text }) : text
  const objective = [source === "plan" ? render("job/step", { text }) : asked, ...answers]
  const history = [
    ...questions.slice(-1).map(({ text: question }) => render("job/asked", { question })),
    ...(setback === null ? [] : [render("job/setback", { setback })]),
  ]

  const isOfPlan = plan !== null && (source === "plan" || source === "review")
  const background = isOfPlan ? yield* backgroundOf(row, plan, step.links) : ""
  const progress = sections(row, [
    [
      "finished-steps",
      newest(
        finished(row).map(({ title }) => clip(title, 100)),
        FINISHED_LENGTH,
      ),
    ],
    [
      "notes-from-earlier-steps",
      newest(
        finished(row).flatMap(({ notes }) => notes),
        NOTES_LENGTH,
      ),
    ],
  ])
  const context = [
    render("job/worktree", {}),
    ...(isOfPlan ? [render("job/plan", { material: `${background}\n${progress}`.trim() })] : []),
    ...history,
  ]
  return { objective: objective.join("\n\n"), context: context.join("\n\n"), background }
})

/** The holdout is no part of it. */
const forTry = Effect.fnUntraced(function* (row: LocalJob, measure: Measure) {
  const { render } = yield* Prompts
  const { command, direction, best, target } = measure
  const earlier = triesOf(row).flatMap(({ title, trial, result }) =>
    result === null
      ? []
      : [`${title} | ${trial ? showValue(trial.value) : "not measured"} | ${result}`],
  )
  const tries = render("job/tries", {
    best: showValue(best?.value ?? 0),
    target: target === null ? "" : ` The target is ${showValue(target)}.`,
    tries: sections(row, [["earlier-tries", newest(earlier, TRIES_LENGTH)]]),
  })
  const verb = direction === "minimize" ? "lowers" : "raises"
  return {
    objective: render("job/try", { objective: yield* amendedObjective(row), verb, command }),
    context: `${render("job/worktree", {})}\n\n${tries}`.trim(),
    background: "",
  } satisfies HandOver
})

export const closingReview = Effect.fnUntraced(function* (row: LocalJob, plan: JobPlan) {
  const { render } = yield* Prompts
  const steps = row.steps
    .filter(({ source }) => source === "plan" || source === "review")
    .map(
      ({ title, status }) => `${clip(title, 100)}${status === "done" ? "" : " (not this job's)"}`,
    )
  const material = sections(row, [
    ["criteria", clipMiddle(plan.criteria.map((it) => `- ${it}`).join("\n"), PROSE_LENGTH)],
    ["steps", newest(steps, STEP_LIST_LENGTH)],
  ])
  return {
    objective: render("job/closing", { objective: yield* amendedObjective(row), material }),
    context: "",
    background: yield* backgroundOf(row, plan, []),
  } satisfies HandOver
})
