import { type Budget, describeBudget, type Grant } from "../budget.ts"
import { explain, stateOf } from "../goal/describe.ts"
import type { Notice } from "../notice.ts"
import { namePaths } from "../review/objections.ts"
import { awaitsPerson, goalNeedsPerson } from "../standing.ts"
import { quoted } from "../shellWords.ts"
import { clipMiddle, count, iso, money, preview, printable, previewCommand } from "../text.ts"
import type { JobView } from "../views.ts"
import {
  currentStep,
  hasEnded,
  headOf,
  type JobStep,
  kindOf,
  type LocalJob,
  type Measure,
  shortID,
  type State,
  stateOfJob,
  type Stray,
  type Wish,
  PARKED,
} from "./LocalJob.ts"
import { showValue, sparkline } from "./metric.ts"

const OUTPUT_LENGTH = 3000
const MAX_LISTED = 5

export const sessionTitle = (row: LocalJob, step: JobStep | undefined): string => {
  if (step === undefined) return `Closing review: ${preview(row.objective, 50)}`
  const number = row.plan === null ? "" : `${row.steps.indexOf(step) + 1}/${row.steps.length} `
  return `${number}${preview(step.title, 60)}`
}

export interface StartFacts {
  /** What was found in the plan. */
  readonly steps: string | undefined
  readonly uncommitted: ReadonlyArray<string>
  /** The project's test command, if the job has no check. */
  readonly tests: string | undefined
  /** Set if the setup was taken from one. */
  readonly lockFile: string | undefined
  readonly defaults: Budget
}

const describeMeasure = ({ direction, command, target, tries, ...measure }: Measure): string =>
  [
    `To ${direction}: ${previewCommand(command, 200)}${target === null ? "" : `, to ${showValue(target)}`}, in up to ${count(tries, "try", "tries")}.`,
    ...(measure.holdout === null ? [] : [`Held back: ${preview(measure.holdout, 200)}`]),
    ...(measure.scripts.length === 0 ? [] : [`No try may change: ${namePaths(measure.scripts)}`]),
    ...(measure.packageScripts.length === 0
      ? []
      : ["Nor the scripts of package.json that it runs."]),
  ].join("\n")

export const STAYS_FREE = "This session stays free. /jobs shows how it stands."

export const jobAnnouncement = (row: LocalJob, facts: StartFacts): string => {
  const { checks, setup, origin, allowance } = row
  // The measure's own lines name its scripts.
  const protect = row.protect.filter((glob) => !row.measure?.scripts.includes(glob))
  const flagged = Object.keys(allowance)
  const scope =
    flagged.length === 0
      ? "each step"
      : `${flagged.join(" and ")} for the whole job, the rest for each step`
  const source = facts.lockFile
    ? `, as ${facts.lockFile} implies. The option job.setup replaces it.`
    : ""
  return [
    `Job ${shortID(row)} started: ${preview(row.objective, 200)}`,
    facts.steps,
    row.measure && describeMeasure(row.measure),
    `It works on ${row.job.branch}, from ${origin.branch ?? "no branch"} at ${origin.commit.slice(0, 8)}.`,
    facts.uncommitted.length > 0 &&
      `Your uncommitted edits stay behind: ${namePaths(facts.uncommitted)}`,
    setup !== null && `Setup: ${preview(setup, 200)}${source}`,
    checks.length === 0
      ? "No checks: only the reviewer will judge it."
      : `Checks: ${checks.map((check) => previewCommand(check, 200)).join("; ")}`,
    facts.tests !== undefined &&
      `This project's tests run with ${facts.tests}. To make that a check, discard the job and start it with --check ${quoted(facts.tests)}.`,
    protect.length > 0 && `Protected: ${protect.join(", ")}`,
    row.measure?.scripts.length === 0 &&
      "The measure runs no script of this project's, so none is protected. --protect names one.",
    `Budget: ${describeBudget({ ...facts.defaults, ...allowance })}${kindOf(row) === "goal" ? "" : ` (${scope})`}`,
    STAYS_FREE,
  ]
    .filter((line) => typeof line === "string")
    .join("\n")
}

type Standing = State & Pick<JobView, "id" | "sessionID" | "resumeGrants">

const START_AGAIN =
  "The job has only committed files. If one is missing, or the command is wrong, discard the job and start again. Otherwise "

/** For the stops whose detail is a command's output. */
const REMEDIES: ReadonlyMap<string | null, string> = new Map([
  ["setup-error", "Mend that, or set the option job.setup to another command.\n"],
  ["check-error", START_AGAIN],
  ["measure-error", START_AGAIN],
  ["job-error", ""],
])

/** Why a job is as it is, and what to do about it. A command's output keeps its lines. */
export const explainJob = (job: Standing): string => {
  const id = shortID(job)
  const resume = `/jobs resume ${id} continues it.`
  if (job.status === "complete") {
    const next = `/jobs diff ${id} shows it, and /jobs land ${id} takes it.`
    return job.detail === null ? next : `It is not landed. ${preview(job.detail, 1000)}`
  }
  if (job.status === "discarded") return `/jobs resume ${id} brings it back.`
  if (job.reason === PARKED) {
    return `${printable(job.detail ?? "Only steps that wait for you are left.")}\nAnswer with /answer, or in the step's session, which /jobs names.`
  }
  const remedy = REMEDIES.get(job.reason)
  if (remedy !== undefined) {
    return `${printable(clipMiddle(job.detail ?? "", OUTPUT_LENGTH))}\n${remedy}${resume}`
  }
  // The last try is over, and its session can do no more.
  const isBetweenTries = job.reason === "target-missed" || job.reason === "no-gain"
  const session =
    job.sessionID === null || isBetweenTries ? "" : ` Its session: opencode -s ${job.sessionID}`
  return `${explain(job, resume)}${goalNeedsPerson(job) ? session : ""}`.trim()
}

const standingOf = (row: LocalJob, resumeGrants?: Grant): Standing => ({
  ...stateOfJob(row),
  ...(resumeGrants && { resumeGrants }),
  id: row.id,
  sessionID: row.job.sessions.at(-1) ?? null,
})

const newlyParked = (before: LocalJob, row: LocalJob): JobStep | undefined =>
  row.steps.find(({ key, status }) => key === before.current && status === "parked")

export const strayWarning = ({ command, paths }: Stray): string =>
  `Warning: your checkout changed while the worker ran \`${previewCommand(command, 200)}\`: ${namePaths(paths)}. Unless that was you, look at it, since no review or discard covers it.`

/** The line for the session that started the job. */
export const jobLine = (row: LocalJob, before: LocalJob = row, grant?: Grant): string => {
  const parked = newlyParked(before, row)
  if (parked !== undefined) {
    const question = preview(parked.questions.at(-1)?.text ?? "", 500)
    return `Job ${shortID(row)} goes on without "${preview(parked.title, 60)}". ${question}\nAnswer in its session: opencode -s ${parked.sessionID}`
  }
  const job = standingOf(row, grant)
  const where = job.status === "landed" ? ` on ${row.origin.branch}` : ""
  const step = row.plan && currentStep(row)
  const about = preview(step ? step.title : row.objective, 60)
  const strays = row.steps.flatMap((it) => it.strays ?? []).flatMap(({ paths }) => paths)
  return [
    `Job ${shortID(row)} ${stateOf(job)}${where}: ${about}`,
    explainJob(job),
    job.status === "complete" &&
      strays.length > 0 &&
      `Warning: its worker may have written to your checkout: ${namePaths([...new Set(strays)])}`,
  ]
    .filter(Boolean)
    .join("\n")
}

/** True of what `jobLine` gives for a job that has stopped, waits or has ended. */
export const isJobStateLine = (text: string): boolean =>
  /^Job [\da-f]{8} (?:waiting|paused|blocked|complete|landed|discarded)\b/.test(text)

/** What a complete job came to, for someone who reads only its notice. */
const resultOf = ({ measure, plan, steps }: LocalJob): string => {
  if (measure?.best && measure.start !== null) {
    return `It came from ${showValue(measure.start)} to ${showValue(measure.best.value)}. `
  }
  const done = steps.filter(({ status }) => status === "done")
  return plan === null ? "" : `${count(done.length, "step")} done. `
}

/** The notice, if any, for a job that has ended or has come to need someone. */
export const jobNotice = (before: LocalJob, row: LocalJob, grant?: Grant): Notice | undefined => {
  const job = standingOf(row, grant)
  const parked = newlyParked(before, row)
  const isNews = stateOf(job) !== stateOf(stateOfJob(before))
  const hasStopped = ["complete", "landed", "paused", "blocked"].includes(job.status)
  if (!parked && !(isNews && (hasStopped || awaitsPerson(job)))) return undefined
  const result = job.status === "complete" ? resultOf(row) : ""
  return {
    kind: hasStopped && !parked ? `job-${job.status}` : "job-question",
    title: `Job ${parked ? "asks" : stateOf(job)}: ${preview(row.objective, 60)}`,
    message: preview(parked?.questions.at(-1)?.text ?? result + explainJob(job), 500),
    directory: row.directory,
    sessionID: parked?.sessionID ?? job.sessionID ?? row.sessionID,
    goalID: null,
    jobID: row.id,
    issue: null,
    at: iso(row.updatedAt),
  }
}

/** The answer to a wish that was met. */
export const describeOutcome = (before: LocalJob, row: LocalJob, { action }: Wish): string => {
  const name = `Job ${shortID(row)}`
  if (action === "back") {
    const later =
      headOf(before) === headOf(row)
        ? "No commit came after it."
        : `What came after it is kept as commit ${headOf(before).slice(0, 12)}.`
    return `${name} is back at ${headOf(row).slice(0, 8)}. ${later} /jobs resume ${shortID(row)} continues it.`
  }
  if (hasEnded(before) && hasEnded(row) && row.hold !== null) {
    return `${name} still has its worktree. ${preview(row.hold.detail ?? "", 1000)}`
  }
  if (action !== "land" || row.outcome === "landed") return jobLine(row, before)
  const needed = row.steps.findLast(({ source }) => source === "landing")
  return row.landing === null
    ? `${name} has landed its finished steps on ${row.origin.branch}, and is ${stateOf(stateOfJob(row))}.`
    : `${name} needs one more step, and lands after it: ${preview(needed?.title ?? "", 100)}`
}

/** What the job took up from an edit of its plan, if anything. */
export const planChanges = (before: LocalJob, after: LocalJob): string | undefined => {
  const openIn = ({ steps }: LocalJob): ReadonlyArray<JobStep> =>
    steps.filter(
      ({ source, status }) => source === "plan" && ["pending", "parked"].includes(status),
    )
  const [was, now] = [openIn(before), openIn(after)]
  const added = now.filter(({ key }) => !was.some((it) => it.key === key))
  const dropped = was.filter(({ key }) => !now.some((it) => it.key === key))
  const isIn = (steps: ReadonlyArray<JobStep>) => (step: JobStep) =>
    steps.some(({ title }) => title === step.title)
  const listed = (verb: string, steps: ReadonlyArray<JobStep>): ReadonlyArray<string> => {
    const titles = steps.slice(0, MAX_LISTED).map(({ title }) => preview(title, 60))
    const more = steps.length > MAX_LISTED ? ` and ${steps.length - MAX_LISTED} more` : ""
    return steps.length === 0 ? [] : [`${verb}: ${titles.join("; ")}${more}`]
  }
  const changes = [
    ...listed("Changed", added.filter(isIn(dropped))),
    ...listed(
      "Added",
      added.filter((step) => !isIn(dropped)(step)),
    ),
    ...listed(
      "Dropped",
      dropped.filter((step) => !isIn(added)(step)),
    ),
  ]
  if (changes.length === 0 && now.some(({ key }, at) => key !== was[at]?.key)) {
    changes.push("The open steps are in a new order.")
  }
  if (changes.length === 0) return undefined
  return [`Job ${shortID(after)} took up your edits of the plan.`, ...changes].join("\n")
}

/** Such as `3 of 12 steps done, now: Task 4: Print the totals`. Empty for a job of one step. */
export const progressOf = ({
  steps,
  kind,
  measure,
}: Pick<JobView, "steps" | "kind" | "measure">): string => {
  if (measure !== null) return progressOfMeasure(measure, steps)
  const counted = steps.filter(({ status }) => status !== "skipped" && status !== "reverted")
  if (kind === "goal" && counted.length === 1) return ""
  const done = counted.filter(({ status }) => status === "done").length
  const now = steps.find(({ status }) => status === "active")
  return `${done} of ${count(counted.length, "step")} done${now ? `, now: ${preview(now.title, 60)}` : ""}`
}

/** Such as `120 → 84.5 █▇▄▅▁, 4 of 20 tries`. */
const progressOfMeasure = (
  { start, best, tries }: NonNullable<JobView["measure"]>,
  steps: JobView["steps"],
): string => {
  if (start === null || best === null) return "not measured yet"
  const values = [start, ...steps.flatMap(({ value }) => value ?? [])]
  const made = steps.filter(({ result }) => result !== null).length
  return `${showValue(start)} → ${showValue(best)} ${sparkline(values)}, ${made} of ${count(tries, "try", "tries")}`
}

const describeJob = (job: JobView): string => {
  const isUnderWay = job.status === "active" || job.status === "waiting"
  const notes = [
    [progressOf(job), money(job.usage.cost)].filter(Boolean).join(", "),
    explainJob(job),
    isUnderWay && !goalNeedsPerson(job) && job.sessionID ? `opencode -s ${job.sessionID}` : "",
    ...job.steps
      .filter(({ status }) => status === "parked")
      .map((step) => `Parked: ${preview(step.title, 60)} (opencode -s ${step.sessionID})`),
  ]
  const lines = notes.filter(Boolean).flatMap((note) => note.split("\n"))
  return [`${shortID(job)}  ${stateOf(job)}: ${preview(job.objective, 80)}`, ...lines].join("\n  ")
}

/** Every job that is unfinished, and the last few that have ended. */
export const describeJobs = (jobs: ReadonlyArray<JobView>): string => {
  const ended = jobs.filter(({ status }) => status === "landed" || status === "discarded")
  const shown = jobs.filter((job) => !ended.slice(0, -MAX_LISTED).includes(job))
  return (
    shown.map(describeJob).join("\n") ||
    "This repository has no job. Start one with /goal --worktree <objective>, or /goal --plan FILE."
  )
}
