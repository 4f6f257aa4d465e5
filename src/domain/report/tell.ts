// Makes a story of what is stored about a goal or a job.
import { describeUsage, type Usage } from "../budget.ts"
import { explain, stateOf, whyStopped } from "../goal/describe.ts"
import { type Goal, isEnded } from "../goal/Goal.ts"
import { explainJob, strayWarning } from "../localJob/describe.ts"
import { type JobStep, type LocalJob, shortID, PARKED } from "../localJob/LocalJob.ts"
import { modelName } from "../model.ts"
import type { Question } from "../question/Question.ts"
import { describeChange, type Review } from "../review/Review.ts"
import { awaitsPerson, goalNeedsPerson, hasStopped, isJobOver, UNATTENDED } from "../standing.ts"
import { count, money } from "../text.ts"
import type { JobView } from "../views.ts"
import { describeLines, linesByFile, linesIn } from "./lines.ts"
import type { Chapter, Story } from "./Story.ts"
import { costsOf, type Moment, periodsOf, withGaps } from "./timeline.ts"

/** A goal with its journal. */
export interface Run {
  readonly goal: Goal
  readonly reviews: ReadonlyArray<Review>
  readonly moments: ReadonlyArray<Moment>
}

/** What a goal changed. Undefined if its snapshots cannot tell. */
export type Work = { readonly files: Review["files"]; readonly patch: string | null } | undefined

interface Facts {
  readonly questions: ReadonlyArray<Question>
  readonly now: number
}

/** A pause's cause follows the outcome, and its failing checks have a section of their own. */
const STAYS_PAUSED = "It stays paused until you resume it, or say what to do."

const questionsOf = (questions: ReadonlyArray<Question>): Pick<Story, "needs" | "asked"> => {
  const open = questions.filter(({ status }) => status === "open")
  return {
    needs: open.map(({ id, kind, text, options }) => ({
      code: id,
      text: kind === "paused" ? STAYS_PAUSED : text,
      options,
    })),
    // A parked step keeps its own. Parking also closes the request that it asked with.
    asked: questions
      .filter(
        ({ status, kind, target }) =>
          status !== "open" && kind !== "paused" && target._tag !== "ParkedStep",
      )
      .filter(
        ({ text, answer }) =>
          answer !== null ||
          !questions.some((it) => it.target._tag === "ParkedStep" && it.text === text),
      )
      .map(({ text, answer }) => ({ text, answer })),
  }
}

/** Without the words of a question, where `needs` has them. */
const withoutQuestion = <State extends Goal | JobView>(
  state: State,
  needs: Story["needs"],
): State =>
  needs.length > 0 && (awaitsPerson(state) || state.reason === PARKED)
    ? { ...state, detail: null }
    : state

const chapterOf = (title: string, run: Run | undefined): Chapter => ({
  title,
  status: run?.goal.status === "complete" ? "done" : "active",
  commit: null,
  isLanded: false,
  sessionID: run?.goal.sessionID ?? null,
  cost: run?.goal.usage.cost ?? 0,
  checks: run?.goal.checks ?? [],
  // A list of files for every claim would be most of the story's size.
  reviews: run?.reviews.map((review) => ({ ...review, files: [] })) ?? [],
  asked: [],
  warnings: [],
  trial: null,
  files: run?.reviews.at(-1)?.files.map(describeChange) ?? [],
  filesNote: null,
  lines: null,
  patch: null,
})

const changesOf = ({ goal, reviews }: Run, work: Work): Partial<Chapter> => {
  const files = work?.files ?? reviews.findLast(({ tree }) => tree !== null)?.files
  if (files === undefined) {
    const why = goal.baseline === null ? "this is not a git repository" : "nothing was reviewed"
    return { files: [], filesNote: `Unknown: ${why}.` }
  }
  const patch = work?.patch ?? null
  const counts = linesByFile(patch ?? "")
  const suffixes =
    counts.length === files.length ? counts.map((it) => ` (${describeLines(it)})`) : []
  // Once the snapshots are gone, only an approval vouches for the files at the goal's end.
  const isDated = work === undefined && goal.status !== "complete"
  const none = files.length === 0 ? "None." : null
  return {
    files: files.map((file, at) => describeChange(file) + (suffixes[at] ?? "")),
    filesNote: isDated ? "As of the last claim. Later changes were not recorded." : none,
    lines: linesIn(patch ?? ""),
    patch,
  }
}

export const goalStory = (run: Run, work: Work, isUnattended: boolean, facts: Facts): Story => {
  const { goal, reviews, moments } = run
  const chapter = { ...chapterOf("The goal", run), ...changesOf(run, work) }
  const { needs, asked } = questionsOf(facts.questions)
  const periods = periodsOf(goal, moments, facts.now)
  // A goal that an earlier release left stopped may have no code yet.
  const isUnlisted = needs.length === 0 && goalNeedsPerson(goal)
  return {
    kind: "goal",
    id: goal.id,
    status: goal.status,
    outcome: `Goal ${isUnattended ? "not running" : stateOf(goal)}.`,
    explanation: isUnattended ? UNATTENDED : explain(withoutQuestion(goal, needs)),
    objective: goal.objective,
    branch: goal.branch?.name || null,
    reviewer: goal.reviewer && modelName(goal.reviewer),
    needs: isUnlisted
      ? [{ code: null, text: whyStopped(goal, reviews.at(-1)), options: [] }]
      : needs,
    asked,
    chapters: [chapter],
    lines: chapter.lines,
    measure: null,
    usage: describeUsage(goal.usage, goal.limits),
    cost: goal.usage.cost,
    startedAt: goal.startedAt,
    endedAt: isEnded(goal) ? (periods.at(-1)?.to ?? goal.updatedAt) : null,
    periods,
    costs: costsOf([moments]),
  }
}

/** A try that was reverted, and a step that was parked, can still be looked at. */
export const commitOfStep = ({ commit, shelved }: JobStep): string | null => commit ?? shelved

interface JobFacts extends Facts {
  readonly view: JobView
  readonly usage: Usage
  readonly runs: ReadonlyArray<Run>
  /** By the steps' keys. */
  readonly patches: ReadonlyMap<string, string>
  /** Of the whole job. */
  readonly patch: string | null
}

export const jobStory = (row: LocalJob, facts: JobFacts): Story => {
  const { view, usage, runs, patches, questions, now } = facts
  const bySession = new Map(runs.map((run) => [run.goal.sessionID, run]))
  const steps = row.steps.map((step): Chapter => {
    const patch = patches.get(step.key) ?? null
    return {
      ...chapterOf(step.title, bySession.get(step.sessionID ?? "")),
      status: step.status === "active" && hasStopped(view) ? view.status : step.status,
      commit: commitOfStep(step),
      isLanded: step.isLanded,
      asked: step.questions,
      warnings: (step.strays ?? []).map(strayWarning),
      trial:
        step.source === "try" ? { value: step.trial?.value ?? null, result: step.result } : null,
      lines: linesIn(patch ?? ""),
      patch,
    }
  })
  const closing = runs.findLast(({ goal }) => goal.parent?.isReviewOnly)
  const periods = runs.flatMap(({ goal, moments }) => periodsOf(goal, moments, now))
  const isOver = isJobOver(view) || view.status === "complete"
  const endedAt = isOver ? (periods.at(-1)?.to ?? row.updatedAt) : null
  const stops = questions.filter(({ kind }) => kind !== "permission").map(({ since }) => since)
  const reviewer = runs.at(-1)?.goal.reviewer
  const { needs, asked } = questionsOf(questions)
  const where = view.status === "landed" ? ` on ${row.origin.branch}` : ""
  return {
    kind: "job",
    id: row.id,
    status: view.status,
    outcome: `Job ${shortID(row)} ${view.isUnattended ? "not running" : stateOf(view)}${where}.`,
    explanation: view.isUnattended ? UNATTENDED : explainJob(withoutQuestion(view, needs)),
    objective: row.objective,
    branch: row.job.branch,
    reviewer: reviewer ? modelName(reviewer) : null,
    needs,
    asked,
    chapters: closing ? [...steps, chapterOf("Closing review", closing)] : steps,
    lines: linesIn(facts.patch ?? ""),
    measure: row.measure && {
      command: row.measure.command,
      start: row.measure.start,
      best: row.measure.best?.value ?? null,
      target: row.measure.target,
    },
    usage: `${count(usage.turns, "turn")}, ${count(usage.tokens, "token")}, ${money(usage.cost)}`,
    cost: usage.cost,
    startedAt: row.createdAt,
    endedAt,
    periods: withGaps(
      periods,
      { from: row.createdAt, to: endedAt ?? (goalNeedsPerson(view) ? now : row.updatedAt) },
      stops,
    ),
    costs: costsOf(runs.map(({ moments }) => moments)),
  }
}
