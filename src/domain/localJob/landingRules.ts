import { transition as moveJob } from "../job/transition.ts"
import { headOf, type LocalJob, newStep, type State } from "./LocalJob.ts"
import type { Fields } from "./LocalJobEvent.ts"
import { setAside, withHead, withStaleFiles } from "./stepRules.ts"

export const begun = (row: LocalJob): LocalJob => ({
  ...row,
  hold: null,
  landing: row.landing ?? { hold: row.hold },
})

export const failed = (row: LocalJob, { message }: Fields<"LandingFailed">): LocalJob => ({
  ...row,
  landing: null,
  hold: row.landing?.hold ?? null,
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
  const key = `landing ${row.job.step.run}`
  return {
    ...withStaleFiles(row),
    steps: [...row.steps, newStep({ key, source: "landing", title, text, shelved, redoes })],
    toReplay,
  }
}

export const landed = (row: LocalJob): LocalJob => ({
  ...row,
  steps: row.steps.map((step) => (step.status === "done" ? { ...step, isLanded: true } : step)),
  base: headOf(row),
  landing: null,
  hold: row.landing?.hold ?? null,
  outcome: row.outcome === "complete" ? "landed" : row.outcome,
})
