import { sessionIDOf } from "../job/Job.ts"
import { transition as moveJob } from "../job/transition.ts"
import { clip } from "../text.ts"
import { currentStep, hasEnded, headOf, type JobStep, type LocalJob } from "./LocalJob.ts"
import type { Fields } from "./LocalJobEvent.ts"

export const withStep = (
  row: LocalJob,
  key: string | null,
  change: (step: JobStep) => Partial<JobStep>,
): LocalJob => ({
  ...row,
  steps: row.steps.map((step) => (step.key === key ? { ...step, ...change(step) } : step)),
})

/** Whatever is started next gets a goal and a session of its own. */
export const betweenSteps = (row: LocalJob): LocalJob =>
  row.current === null
    ? row
    : { ...row, current: null, goalState: null, job: moveJob(row.job, { _tag: "NextStep" }) }

/** Moves the head. The files that stood on the old one have to be set aside first. */
export const withHead = (row: LocalJob, commit: string): LocalJob => ({
  ...withStaleFiles(row),
  job: moveJob(row.job, { _tag: "Settled", commit }),
})

export const withStaleFiles = (row: LocalJob): LocalJob => ({
  ...row,
  staleFiles: row.staleFiles ?? { standOn: headOf(row), ofStep: row.current, isKept: false },
})

export const chosen = (row: LocalJob, { key }: Fields<"Chosen">): LocalJob => ({
  ...withStep(row, key, () => ({ status: "active" })),
  current: key,
})

export const goalSeen = (row: LocalJob, { state }: Fields<"GoalSeen">): LocalJob => {
  const sessionID = sessionIDOf(row.job)
  const isNamed = currentStep(row)?.sessionID === sessionID
  return {
    ...(isNamed ? row : withStep(row, row.current, () => ({ sessionID }))),
    goalState: state,
  }
}

export const done = (row: LocalJob, { commit, notes, terms }: Fields<"StepDone">): LocalJob => {
  const step = currentStep(row)
  if (step === undefined) return row
  const sessionID = sessionIDOf(row.job)
  // A commit that conflicts a second time belongs to the step that resolved it before, too.
  const old = row.steps.find(({ key }) => key === step.redoes)?.commit
  const steps = row.steps.map((it) => (old && it.commit === old ? { ...it, commit } : it))
  const finished = withStep({ ...row, steps }, step.key, () => ({
    status: "done",
    sessionID,
    commit,
    notes,
    shelved: null,
  }))
  const job = commit === null ? row.job : moveJob(row.job, { _tag: "Settled", commit })
  return betweenSteps({
    ...finished,
    ...terms,
    job,
    // A discard that left the step uncommitted has put the older files back.
    ...(hasEnded(row) &&
      row.remains === "worktree" && {
        staleFiles: { standOn: headOf(row), ofStep: null, isKept: false },
      }),
    isChecked: true,
    // It was about the job without this step, and would be shown as why the job is not landed.
    refusal: null,
    plan: row.plan && { ...row.plan, isAccepted: row.plan.isAccepted && step.source === "landing" },
  })
}

/** The step stays the current one, since its goal holds the approval. */
export const leftUncommitted = (row: LocalJob): LocalJob => ({
  ...withStep(withStaleFiles(row), row.current, () => ({ status: "pending" })),
  goalState: null,
})

export const restarted = (row: LocalJob, { setback, hold }: Fields<"Restarted">): LocalJob => ({
  ...withStep(row, row.current, (step) => ({ setback: setback ?? step.setback })),
  job: moveJob(row.job, { _tag: "Restarted" }),
  goalState: null,
  hold: hold ?? row.hold,
})

export const setAside = (row: LocalJob, question: string | null): LocalJob => {
  const change = (step: JobStep): Partial<JobStep> =>
    question === null
      ? { status: "pending" }
      : {
          status: "parked",
          sessionID: sessionIDOf(row.job),
          questions: [...step.questions, { text: question, answer: null }],
        }
  return betweenSteps(withStep(withStaleFiles(row), row.current, change))
}

export const filesKept = (row: LocalJob, { commit }: Fields<"FilesKept">): LocalJob => {
  if (row.staleFiles === null) return row
  const kept = withStep(row, row.staleFiles.ofStep, (step) => ({ shelved: commit ?? step.shelved }))
  return { ...kept, staleFiles: { ...row.staleFiles, isKept: true } }
}

/** Files that were kept may be edited before their reset is tried again, so they are kept anew. */
export const leftStanding = (row: LocalJob): LocalJob =>
  row.staleFiles?.isKept
    ? {
        ...row,
        staleFiles: { ...row.staleFiles, standOn: headOf(row), ofStep: null, isKept: false },
      }
    : row

const MAX_STRAYS = 10
const MAX_STRAY_PATHS = 50

/** A person can also talk to the session of a step that is over. */
export const checkoutChanged = (row: LocalJob, event: Fields<"CheckoutChanged">): LocalJob => {
  const step = currentStep(row) ?? row.steps.findLast(({ sessionID }) => sessionID !== null)
  const stray = { command: clip(event.command, 200), paths: event.paths.slice(0, MAX_STRAY_PATHS) }
  return withStep(row, step?.key ?? null, ({ strays = [] }) => ({
    strays: [...strays, stray].slice(0, MAX_STRAYS),
  }))
}
