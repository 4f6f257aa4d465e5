import { explain, isStateLine, stateOf, verdictInWords } from "../domain/goal/describe.ts"
import { explainJob, isJobStateLine, progressOf, STAYS_FREE } from "../domain/localJob/describe.ts"
import { shortID, PARKED } from "../domain/localJob/LocalJob.ts"
import { RESUME } from "../domain/question/Question.ts"
import { goalNeedsPerson, isJobOver } from "../domain/standing.ts"
import { capitalized, count, money, preview, sentence } from "../domain/text.ts"
import type { GoalView, JobView, QuestionView } from "../rpc.ts"
import { EXIT } from "./output.ts"

type State = Pick<GoalView, "status" | "reason">

/** How `run` ends for a goal or a job in this state, or undefined while that goes on by itself. */
export const exitCodeOf = (goal: State): number | undefined => {
  const { status, reason } = goal
  if (status === "complete" || status === "landed") return EXIT.ok
  if (status === "blocked") return EXIT.blocked
  if (reason?.startsWith("budget-")) return EXIT.budget
  if (reason?.endsWith("-error")) return EXIT.error
  if (goalNeedsPerson(goal)) return EXIT.person
  return ["preparing", "active", "waiting"].includes(status) ? undefined : EXIT.error
}

export const verdictsBetween = (
  before: GoalView | undefined,
  { lastReview: review }: GoalView,
): Array<string> =>
  review === null || review.at === before?.lastReview?.at
    ? []
    : [
        `Claim "${review.claim}" ${verdictInWords(review.verdict)}: ${sentence(preview(review.reason, 500))}`,
        ...review.unmet.map((item) => `  unmet: ${preview(item, 500)}`),
      ]

/** What `run` says about a goal's move. How it ended is for the result to say. */
export const progressBetween = (before: GoalView | undefined, goal: GoalView): Array<string> => {
  const { usage, limits } = goal
  const lines = verdictsBetween(before, goal)
  if (exitCodeOf(goal) !== undefined) return lines
  if (usage.turns !== before?.usage.turns) {
    const spent = `${money(usage.cost)} and ${count(usage.tokens, "token")} so far`
    lines.push(`Turn ${usage.turns} of ${limits.turns}, ${spent}.`)
  }
  if (goal.status === "waiting" && stateOf(goal) !== (before && stateOf(before))) {
    lines.push(`Goal ${stateOf(goal)}. ${explain(goal)}`.trimEnd())
  }
  return lines
}

/** The plugin's words about a job, with its `/jobs` commands as they are typed in a shell. */
export const forShell = (text: string, job: Pick<JobView, "id">): string =>
  text.replace(new RegExp(`/jobs (?=\\w+ ${shortID(job)})`, "g"), "opencode-steward job ")

/**
 * What `run` prints of a line in one of its sessions, which nobody types in. It tells the state of
 * the work itself, and that of a step's goal would name commands that do not apply to a job.
 */
export const linesForShell = (text: string): ReadonlyArray<string> =>
  isStateLine(text) || isJobStateLine(text)
    ? []
    : [
        text
          .replace(`\n${STAYS_FREE}`, "")
          .replace(/\/jobs (?=\w+ [\da-f]{8}\b)/g, "opencode-steward job "),
      ]

/** The options are a model's words, so they stay out of a command that someone may paste. */
export const howToAnswer = ({ code, kind, options }: QuestionView): ReadonlyArray<string> => {
  if (kind === "paused") return [`opencode-steward answer ${code} ${RESUME}`]
  const choices = options.map((option) => preview(option, 100)).join(", ")
  return [
    ...(choices === "" ? [] : [`Options: ${choices}`]),
    `opencode-steward answer ${code} TEXT`,
  ]
}

/** A blocked goal's detail is the reviewer's, and its question has the worker's own words. */
export const workersWords = (asked: ReadonlyArray<QuestionView>): ReadonlyArray<string> =>
  asked.filter(({ kind }) => kind === "blocked").map(({ text }) => text)

export const jobProgress = (job: JobView): string => capitalized(sentence(progressOf(job)))

/** Why a job is as it is, and what to do about it, with each question that a step has left open. */
export const jobNotes = (job: JobView): ReadonlyArray<string> =>
  [
    job.reason === PARKED ? "" : forShell(explainJob(job), job),
    ...(isJobOver(job) ? [] : job.steps)
      .filter(({ status }) => status === "parked")
      .flatMap(({ title, question, sessionID }) => [
        `Parked: ${sentence(preview(title, 60))} ${preview(question ?? "", 500)}`,
        `Answer in its session: opencode -s ${sessionID}`,
      ]),
  ].filter((note) => note !== "")

const progressLine = (job: JobView): string => {
  const { cost, tokens, turns } = job.usage
  const spent = `${money(cost)} and ${count(tokens, "token")} so far.`
  return `${jobProgress(job) || `Turn ${Math.max(turns, 1)}.`} ${spent}`
}

/** What `run` says about a job's move. How it ended is for the result to say. */
export const jobProgressBetween = (before: JobView | undefined, job: JobView): Array<string> => {
  if (exitCodeOf(job) !== undefined) return []
  const lines: Array<string> = []
  const isNews =
    before === undefined ||
    before.status === "preparing" ||
    progressOf(job) !== progressOf(before) ||
    (job.usage.turns !== before.usage.turns && progressLine(job) !== progressLine(before))
  if (job.status !== "preparing" && isNews) lines.push(progressLine(job))
  if (job.status !== "active" && stateOf(job) !== (before && stateOf(before))) {
    lines.push(`Job ${stateOf(job)}. ${explain(job)}`.trimEnd())
  }
  return lines
}
