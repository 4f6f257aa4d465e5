// What a job does next, as pure functions of its row. The programs only carry it out.
import type { Usage } from "../budget.ts"
import { explain, whyStopped } from "../goal/describe.ts"
import { awaitsPerson, type Goal, isEnded, PROTECTED_FILES_QUESTION } from "../goal/Goal.ts"
import type { Review } from "../review/Review.ts"
import { spentJobBudget } from "./budget.ts"
import {
  CLOSING_REVIEW,
  currentStep,
  hasEnded,
  isPending,
  type JobStep,
  landingStep,
  type LocalJob,
  PARKED,
} from "./LocalJob.ts"
import type { Fields } from "./LocalJobEvent.ts"
import { afterTry, endOfTry, SETBACKS } from "./measureRules.ts"

export type Action = "wish" | "tidy" | "remove" | "replay" | "land" | "choose" | "work"

export const nextAction = (row: LocalJob): Action | undefined => {
  if (row.wish !== null) return "wish"
  if (row.hold?.reason === JOB_ERROR) return undefined
  const isRebasing = row.toReplay.length > 0 && landingStep(row) === undefined && !hasEnded(row)
  if (isRebasing && row.hold === null) return "replay"
  if (row.staleFiles !== null) return "tidy"
  if (hasEnded(row)) return row.remains === "worktree" ? "remove" : undefined
  if (row.hold !== null) return undefined
  if (row.landing !== null && landingStep(row) === undefined) return "land"
  if (row.current !== null) return "work"
  return row.outcome === null || row.landing !== null ? "choose" : undefined
}

/** The reason of a job that stopped because git or the host failed. */
export const JOB_ERROR = "job-error"

/** What follows when no step is under way. */
export const choose = (
  row: LocalJob,
  usage: Usage,
): Fields<"Chosen" | "TryBegun" | "Held" | "Finished"> => {
  const step = landingStep(row) ?? row.steps.find(isPending)
  const parked = row.steps.filter(({ status }) => status === "parked")
  if (step === undefined && parked.length > 0) {
    const detail = parked.map((it) => `${it.title}: ${it.questions.at(-1)?.text}`).join("\n")
    return { _tag: "Held", hold: { status: "blocked", reason: PARKED, detail } }
  }
  const next = step === undefined && row.measure ? afterTry(row, row.measure) : "finish"
  if (next === "try") return withinBudget(row, usage, { _tag: "TryBegun" })
  if (next !== "finish") return { _tag: "Held", hold: next }
  const key = step?.key ?? (row.plan?.isAccepted === false ? CLOSING_REVIEW : undefined)
  if (key === undefined) return { _tag: "Finished" }
  // A review takes no turn.
  return withinBudget(row, step ? usage : { ...usage, turns: 0 }, { _tag: "Chosen", key })
}

const withinBudget = <Start>(row: LocalJob, usage: Usage, start: Start): Start | Fields<"Held"> => {
  const reason = spentJobBudget(row, usage)
  return reason ? { _tag: "Held", hold: { status: "paused", reason, detail: null } } : start
}

type Reaction = Fields<"GoalSeen" | "Restarted" | "SetAside" | "FoundUnmet" | "TryReverted">

/** What the job makes of its goal, unless that is approved. `last` is the goal's newest review. */
export const reactTo = (row: LocalJob, goal: Goal, last: Review | undefined): Reaction => {
  const { status, reason, detail } = goal
  if (isEnded(goal)) {
    const why = `The step's goal was ${status}. Its files are kept for the next session.`
    return { _tag: "Restarted", hold: { status: "paused", reason: "user", detail: why } }
  }
  const step = currentStep(row)
  if (step === undefined) return reactToClosingReview(goal, last)
  const reverted = step.source === "try" ? endOfTry(row, goal, last) : undefined
  if (reverted !== undefined) return reverted
  if (row.plan !== null && SETBACKS.has(reason) && step.setback === null) {
    return { _tag: "Restarted", setback: describeSetback(goal, last) }
  }
  if (shouldPark(row, step, goal)) return { _tag: "SetAside", question: questionOf(goal, last) }
  return { _tag: "GoalSeen", state: { status, reason, detail } }
}

const reactToClosingReview = (goal: Goal, last: Review | undefined): Reaction => {
  const { status, reason, detail } = goal
  if (reason === "rejected" && (last?.outcome === "rejected" || last?.outcome === "refused")) {
    return { _tag: "FoundUnmet", items: last.unmet.length > 0 ? last.unmet : [last.reason] }
  }
  const isBeingJudged = status === "waiting" && goal.deadline === null
  const state = isBeingJudged
    ? { status: "active", reason: null, detail: "The closing review is under way." }
    : { status, reason, detail }
  return { _tag: "GoalSeen", state }
}

const questionOf = (goal: Goal, last: Review | undefined): string =>
  (goal.reason === "question" && goal.detail) || whyStopped(goal, last)

const describeSetback = (goal: Goal, last: Review | undefined): string =>
  [explain(goal, ""), ...(last?.unmet ?? []).map((item) => `- unmet: ${item}`)].join("\n")

const shouldPark = (row: LocalJob, step: JobStep, goal: Goal): boolean => {
  if (!row.plan?.keepGoing || step.source === "landing" || !row.steps.some(isPending)) return false
  // A permission can only be given to a session that is waiting for it.
  if (goal.reason === "permission") return step.questions.length === 0
  return (
    goal.status === "blocked" ||
    awaitsPerson(goal) ||
    SETBACKS.has(goal.reason) ||
    goal.openRequests.includes(PROTECTED_FILES_QUESTION)
  )
}
