import { transition as moveJob } from "../job/transition.ts"
import { headOf, isPending, type LocalJob, newStep, type State, PARKED } from "./LocalJob.ts"
import type { Fields } from "./LocalJobEvent.ts"
import { setAside, withHead, withStaleFiles } from "./stepRules.ts"

export const begun = (row: LocalJob): LocalJob => ({
  ...row,
  hold: null,
  landing: row.landing ?? { hold: row.hold },
})

/** The job stands as it did before, unless the answer that it waited for has come meanwhile. */
const afterLanding = (row: LocalJob): LocalJob => {
  const hold = row.landing?.hold ?? null
  const isAnswered = hold?.reason === PARKED && row.steps.some(isPending)
  return { ...row, landing: null, hold: isAnswered ? null : hold }
}

export const failed = (row: LocalJob, { message }: Fields<"LandingFailed">): LocalJob => ({
  ...afterLanding(row),
  refusal: message,
})

/** Frees the worktree. A step that stood still for a person does so again after the landing. */
const makeRoom = (row: LocalJob): LocalJob => {
  const { goalState, landing } = row
  const isStopped = goalState?.status === "paused" || goalState?.status === "blocked"
  const hold: State | null = landing?.hold ?? (isStopped ? goalState : null)
  return { ...setAside(row, null), landing: landing && { hold } }
}

export const rebaseBegun = (row: LocalJob, { onto, commits }: Fields<"RebaseBegun">): LocalJob => {
  const moved = withHead(makeRoom(row), onto)
  // The branch may need other dependencies by now, so the setup runs again.
  const job = moveJob(moved.job, { _tag: "WorktreeMade" })
  return { ...moved, job, start: onto, base: onto, toReplay: commits, isChecked: false }
}

export const replayed = (row: LocalJob, { commit }: Fields<"Replayed">): LocalJob => {
  const [old, ...toReplay] = row.toReplay
  return {
    ...withHead(row, commit),
    steps: row.steps.map((step) => (step.commit === old ? { ...step, commit } : step)),
    toReplay,
    isChecked: false,
  }
}

export const stepNeeded = (row: LocalJob, event: Fields<"StepNeeded">): LocalJob => {
  const { title, text, shelved } = event
  const [old, ...toReplay] = row.toReplay
  const redoes = row.steps.find(({ commit }) => commit === old)?.key ?? null
  const key = `landing ${row.steps.filter(({ source }) => source === "landing").length + 1}`
  return {
    ...withStaleFiles(row),
    steps: [...row.steps, newStep({ key, source: "landing", title, text, shelved, redoes })],
    toReplay,
  }
}

export const landed = (row: LocalJob): LocalJob => ({
  // The worktree is about to go, and someone may have worked on in it since the approval.
  ...afterLanding(row.outcome === "complete" ? withStaleFiles(row) : row),
  steps: row.steps.map((step) => (step.status === "done" ? { ...step, isLanded: true } : step)),
  base: headOf(row),
  outcome: row.outcome === "complete" ? "landed" : row.outcome,
})
