import type { PlanStep } from "../plan/Plan.ts"
import { preview } from "../text.ts"
import { isPending, type JobStep, type LocalJob, newStep, type State, PARKED } from "./LocalJob.ts"
import type { Fields } from "./LocalJobEvent.ts"
import { betweenSteps, setAside, withHead, withStaleFiles, withStep } from "./stepRules.ts"

/** How many closing reviews may add steps before a person is asked. */
export const MAX_CLOSING_REJECTIONS = 2
const MAX_STEPS_FROM_A_REVIEW = 10

const isOpen = ({ status }: JobStep): boolean => status !== "done" && status !== "active"

/** Takes the open steps from the plan as it now stands. Those done or under way stay as they are. */
export const read = (row: LocalJob, { plan, landed }: Fields<"PlanRead">): LocalJob => {
  if (row.plan === null) return row
  const known = new Map(row.steps.map((step) => [step.key, step]))
  const keys = new Set(plan.steps.map(({ key }) => key))
  const gone = row.steps.filter(({ source, key }) => source === "plan" && !keys.has(key))

  const takeUp = ({ status: stated, ...written }: PlanStep): JobStep => {
    const step = known.get(written.key)
    const status = landed.includes(written.key) ? "skipped" : stated
    if (step === undefined) {
      // A step that was only reworded keeps the work that was set aside for it.
      const shelved = gone.find((it) => isOpen(it) && it.title === written.title)?.shelved ?? null
      return newStep({ ...written, source: "plan", status, shelved })
    }
    const staysParked = step.status === "parked" && status === "pending"
    return isOpen(step) && !staysParked ? { ...step, ...written, status } : step
  }

  const steps = plan.steps.map(takeUp)
  for (const [at, step] of row.steps.entries()) {
    if (step.source === "review" || step.source === "landing") steps.push(step)
    else if (step.source !== "plan" || (gone.includes(step) && !isOpen(step))) {
      steps.splice(at, 0, step)
    }
  }
  const { prose, criteria, links } = plan
  // A landing's own step has the plan read again, and the job must not end with new steps undone.
  const isReopened =
    row.outcome === "complete" && steps.some((step) => step.source === "plan" && isPending(step))
  const outcome = isReopened ? null : row.outcome
  return { ...row, steps, outcome, plan: { ...row.plan, prose, criteria, links } }
}

const withAnswer = (step: JobStep, text: string | null): Partial<JobStep> => ({
  status: "pending",
  questions: step.questions.map((question, at) =>
    at < step.questions.length - 1
      ? question
      : { ...question, answer: [question.answer, text].filter(Boolean).join("\n\n") },
  ),
})

/**
 * A second message, before the step is taken up again, adds to the answer. A step that has asked
 * nothing gets the words with which its job was resumed.
 */
export const answered = (row: LocalJob, { key, text }: Fields<"Answered">): LocalJob => {
  const hear = (step: JobStep): Partial<JobStep> => {
    if (!["pending", "active", "parked"].includes(step.status)) return {}
    if (isOpen(step) && step.questions.length > 0) return withAnswer(step, text)
    return { questions: [...step.questions, { text: row.hold?.detail ?? "", answer: text }] }
  }
  return { ...withStep(row, key, hear), hold: row.hold?.reason === PARKED ? null : row.hold }
}

/** A resume tries parked steps again only if they are all that is left. Else they wait for their answers. */
export const unparked = (row: LocalJob): LocalJob =>
  row.hold?.reason === PARKED
    ? {
        ...row,
        steps: row.steps.map((step) =>
          step.status === "parked" ? { ...step, ...withAnswer(step, null) } : step,
        ),
      }
    : row

/** What the checks of a closing review wrote belongs to no step. */
const afterClosingReview = (row: LocalJob): LocalJob => betweenSteps(withStaleFiles(row))

export const accepted = (row: LocalJob): LocalJob => ({
  ...afterClosingReview(row),
  plan: row.plan && { ...row.plan, isAccepted: true },
})

export const foundUnmet = (row: LocalJob, { items }: Fields<"FoundUnmet">): LocalJob => {
  if (row.plan === null) return row
  const texts = [
    ...items.slice(0, MAX_STEPS_FROM_A_REVIEW - 1),
    items.slice(MAX_STEPS_FROM_A_REVIEW - 1).join("\n"),
  ].filter((text) => text !== "")
  const added = texts.map((text, at) =>
    newStep({
      key: `review ${row.job.step.run}.${at}`,
      source: "review",
      title: preview(text, 100),
      text,
    }),
  )
  const isSpent = row.plan.rejections >= MAX_CLOSING_REJECTIONS
  const hold: State = {
    status: "paused",
    reason: "rejected",
    detail: `The closing review still finds this unmet: ${items.join("; ")}`,
  }
  return {
    ...afterClosingReview(row),
    steps: [...row.steps, ...added],
    plan: { ...row.plan, rejections: isSpent ? 0 : row.plan.rejections + 1 },
    hold: isSpent ? hold : row.hold,
  }
}

/** The job pauses, since the person may want to change the plan before its steps are done again. */
export const wentBack = (row: LocalJob, { head, undone }: Fields<"WentBack">): LocalJob => {
  const stopped = withHead(setAside(row, null), head)
  const undo = (step: JobStep): JobStep => {
    const wasDone = step.commit !== null && undone.includes(step.commit)
    if (!wasDone && step.status !== "pending" && step.status !== "parked") return step
    if (step.source === "try") {
      const shelved = step.commit ?? step.shelved
      return { ...step, status: "reverted", commit: null, shelved, result: "Taken back" }
    }
    const { key, source, title, text, links } = step
    const fresh = newStep({ key, source, title, text, links })
    // What a review or a landing found was about files that are now gone.
    const isMoot = source === "review" || source === "landing"
    return isMoot ? { ...fresh, status: "reverted" } : fresh
  }
  return {
    ...stopped,
    steps: stopped.steps.map(undo),
    staleFiles: stopped.staleFiles && { ...stopped.staleFiles, ofStep: null },
    plan: row.plan && { ...row.plan, rejections: 0, isAccepted: false },
    hold: { status: "paused", reason: "user", detail: "It was taken back to an earlier step." },
    outcome: null,
    isChecked: false,
  }
}
