// The driver of a job with a number. Each try is a step, which is kept or reverted.
import { explain } from "../goal/describe.ts"
import { type Goal, PROTECTED_FILES_QUESTION } from "../goal/Goal.ts"
import type { Review } from "../review/Review.ts"
import { count, preview } from "../text.ts"
import { ideaIn } from "./commitMessage.ts"
import { type JobStep, type LocalJob, type Measure, newStep, type State } from "./LocalJob.ts"
import type { Fields } from "./LocalJobEvent.ts"
import { showValue } from "./metric.ts"
import { betweenSteps, chosen, withStaleFiles, withStep } from "./stepRules.ts"

export const signOf = ({ direction }: Measure): 1 | -1 => (direction === "maximize" ? 1 : -1)

export const triesOf = ({ steps }: LocalJob): ReadonlyArray<JobStep> =>
  steps.filter(({ source }) => source === "try")

/** What follows a try: another, the end, or a pause that says how far it came. */
export const afterTry = (row: LocalJob, measure: Measure): "try" | "finish" | State => {
  const { target, start, best } = measure
  const tries = triesOf(row)
  if (start === null || best === null) return "try"
  if (target !== null && signOf(measure) * (best.value - target) >= 0) return "finish"
  if (tries.length < measure.limit) return "try"
  const hasGained = tries.some(({ status }) => status === "done")
  if (target === null && hasGained) return "finish"
  const came = hasGained
    ? `It came from ${showValue(start)} to ${showValue(best.value)}, which can be landed`
    : `Nothing beat the start, ${showValue(start)}`
  const wanted = target === null ? "" : ` The target is ${showValue(target)}.`
  const detail = `${count(tries.length, "try", "tries")} made. ${came}.${wanted}`
  return { status: "paused", reason: target === null ? "no-gain" : "target-missed", detail }
}

export const SETBACKS: ReadonlySet<Goal["reason"]> = new Set(["no-progress", "rejected", "gave-up"])

/** Gives nothing while the try goes on, or waits for something that is not its fault. */
export const endOfTry = (
  row: LocalJob,
  goal: Goal,
  last: Review | undefined,
): Fields<"TryReverted"> | undefined => {
  const budget = goal.reason?.match(/^budget-(.*)/)?.[1]?.replace("time", "minutes")
  const isOver =
    goal.status === "blocked" ||
    SETBACKS.has(goal.reason) ||
    goal.openRequests.includes(PROTECTED_FILES_QUESTION) ||
    (budget !== undefined && !(budget in row.limits))
  if (!isOver) return undefined
  const why = goal.reason === "rejected" && last ? last.reason : explain(goal, "")
  return {
    _tag: "TryReverted",
    idea: last && ideaIn(last),
    result: preview(last?.outcome === "rejected" ? `Rejected: ${last.reason}` : why, 300),
  }
}

const withMeasure = (row: LocalJob, change: Partial<Measure>): LocalJob => ({
  ...row,
  measure: row.measure && { ...row.measure, ...change },
})

export const measured = (row: LocalJob, { best }: Fields<"Measured">): LocalJob =>
  withMeasure(row, { best, start: row.measure?.start ?? best.value })

export const twinReady = (row: LocalJob, { commit }: Fields<"TwinReady">): LocalJob =>
  withMeasure(row, { twinAt: commit })

export const tryBegun = (row: LocalJob): LocalJob => {
  const title = `Try ${triesOf(row).length + 1}`
  const step = newStep({ key: title, source: "try", title, text: row.objective })
  return chosen({ ...row, steps: [...row.steps, step] }, { _tag: "Chosen", key: step.key })
}

export const tryMeasured = (row: LocalJob, { trial }: Fields<"TryMeasured">): LocalJob =>
  withStep(row, row.current, () => ({ trial }))

/** Follows `StepDone`: a try that is kept becomes the one to beat. */
export const tryKept = (
  row: LocalJob,
  step: JobStep | undefined,
  idea: string | undefined,
): LocalJob => {
  const best = row.measure?.best
  if (!best || !step?.trial || row.job.head === null) return row
  const { value, heldOut } = step.trial
  const holdout = best.holdout && { ...best.holdout, value: heldOut ?? best.holdout.value }
  return withMeasure(
    withStep(row, step.key, () => ({ title: idea ?? step.title, result: "Kept" })),
    { best: { ...best, commit: row.job.head, value, holdout } },
  )
}

export const tryReverted = (row: LocalJob, { idea, result }: Fields<"TryReverted">): LocalJob => {
  const { staleFiles } = withStaleFiles(row)
  const trial = row.steps.find(({ key }) => key === row.current)?.trial
  const reverted = withStep(row, row.current, ({ title }) => ({
    status: "reverted",
    title: idea ?? title,
    result,
    sessionID: row.job.sessions.at(-1) ?? null,
  }))
  // An ignored file, such as a cache of answers, could pass for the next try's gain.
  const withIgnored = trial?.isGain !== false
  return betweenSteps({ ...reverted, staleFiles: staleFiles && { ...staleFiles, withIgnored } })
}

/** A resume after the last try grants as many again. */
export const withMoreTries = (row: LocalJob): LocalJob =>
  row.measure &&
  row.outcome === null &&
  row.current === null &&
  triesOf(row).length >= row.measure.limit
    ? withMeasure(row, { limit: row.measure.limit + row.measure.tries })
    : row
