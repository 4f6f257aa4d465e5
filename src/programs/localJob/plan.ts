import { Effect } from "effect"
import { STEP_TRAILER, stepMark } from "../../domain/localJob/commitMessage.ts"
import { planChanges } from "../../domain/localJob/describe.ts"
import type { JobPlan, JobStep, LocalJob } from "../../domain/localJob/LocalJob.ts"
import type { Fields } from "../../domain/localJob/LocalJobEvent.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Project } from "../../services/Project.ts"
import { logged } from "../logged.ts"
import { dispatch, tellPerson } from "./ledger.ts"

/** The plan in `file`, with the steps that were landed before the job began. */
export const readPlan = Effect.fnUntraced(function* (row: LocalJob, plan: JobPlan, file: string) {
  const git = yield* JobGit
  const found = yield* Project.use((project) => project.readPlan(file))
  const known = new Map(row.steps.map((step) => [step.key, step.status]))
  // History is only read for a step that is new, or that might have been unticked.
  const inDoubt = found.steps.filter(
    ({ key, status }) => status === "pending" && (known.get(key) ?? "skipped") === "skipped",
  )
  const marks =
    inDoubt.length === 0
      ? []
      : yield* git.trailers(row.job.checkout, row.origin.commit, STEP_TRAILER)
  const landed = inDoubt
    .map(({ key }) => key)
    .filter((key) => marks.includes(stepMark(plan.path ?? plan.file, key)))
  return { _tag: "PlanRead", plan: found, landed } satisfies Fields<"PlanRead">
})

/** Takes up the person's edits. A plan that is gone or half saved leaves the steps as they were. */
export const followPlan = Effect.fnUntraced(function* (row: LocalJob) {
  if (row.plan === null) return row
  const read = yield* Effect.catchTag(
    readPlan(row, row.plan, row.plan.file),
    "ProjectError",
    (error) =>
      Effect.as(error.reason === "missing" ? Effect.void : warn(row, error.message), undefined),
  )
  if (read === undefined) return row
  const after = yield* dispatch(row, read)
  const line = planChanges(row, after)
  if (line !== undefined) yield* tellPerson(row, line)
  return after
})

const warn = (row: LocalJob, problem: string) =>
  tellPerson(row, `Warning: the job keeps to the plan as it last read it. ${problem}`)

/** The tree with the step's boxes ticked, and every other box as `parent` has it. */
export const withTicks = Effect.fnUntraced(function* (
  row: LocalJob,
  step: JobStep | undefined,
  where: { readonly tree: string; readonly parent: string },
) {
  const git = yield* JobGit
  const project = yield* Project
  const path = row.plan?.path
  if (!path) return where.tree
  const done = step?.source === "plan" ? [step.key] : []
  return yield* git.editFile(row.job.checkout, { ...where, path }, (copy, before) =>
    // Progress is in the job's row, so a plan that cannot be ticked holds nothing up.
    Effect.asVoid(logged("Ticking the plan")(project.tickPlan(copy, { before, done }))),
  )
})
