import { Schema } from "effect"
import { Budget } from "../budget.ts"
import { Job, JobID } from "../job/Job.ts"
import { ModelRef } from "../model.ts"
import { Attachment } from "../session.ts"

const Text = Schema.NullOr(Schema.String)
const Texts = Schema.Array(Schema.String)

const Trial = Schema.Struct({
  value: Schema.Finite,
  isGain: Schema.Boolean,
  heldOut: Schema.NullOr(Schema.Finite),
})

/** Files of the person's checkout that changed while a worker's command ran. */
const Stray = Schema.Struct({ command: Schema.String, paths: Texts })
export type Stray = typeof Stray.Type

export const JobStep = Schema.Struct({
  /** Unique in the job. A plan's step has the key that its text gives. */
  key: Schema.String,
  /** `draft` writes the plan. `review` and `landing` mend what those found. */
  source: Schema.Literals(["objective", "plan", "draft", "review", "landing", "try"]),
  title: Schema.String,
  /** What its goal is held to. */
  text: Schema.String,
  links: Texts,
  status: Schema.Literals(["pending", "active", "done", "skipped", "parked", "reverted"]),
  /** Its newest session. */
  sessionID: Text,
  /** Null also for a step that is done and changed nothing. */
  commit: Text,
  isLanded: Schema.Boolean,
  /** Work that was set aside, as a commit whose change is applied when the step starts. */
  shelved: Text,
  /** The key of the step whose commit this one makes again, on a branch that has moved. */
  redoes: Text,
  /** What went wrong in its first session, once it has been given a second. */
  setback: Text,
  /** Why it was parked, each with the person's answer once that has come. */
  questions: Schema.Array(Schema.Struct({ text: Schema.String, answer: Text })),
  /** What its worker left for later steps. */
  notes: Texts,
  strays: Schema.optionalKey(Schema.Array(Stray)),
  /** For a try: what Steward measured, and why it was kept or not. */
  trial: Schema.NullOr(Trial),
  result: Text,
})
export type JobStep = typeof JobStep.Type

export const newStep = (
  given: Pick<JobStep, "key" | "source" | "title" | "text"> & Partial<JobStep>,
): JobStep => ({
  links: [],
  status: "pending",
  sessionID: null,
  commit: null,
  isLanded: false,
  shelved: null,
  redoes: null,
  setback: null,
  questions: [],
  notes: [],
  trial: null,
  result: null,
  ...given,
})

/** The words with which the job was resumed when no step was there to take them. */
const Advice = Schema.optionalKey(Texts)

const JobPlan = Schema.Struct({
  /** The copy that counts, in the person's checkout. */
  file: Schema.String,
  /** From the top of the repository. Null for a file outside it. */
  path: Text,
  keepGoing: Schema.Boolean,
  prose: Schema.String,
  criteria: Texts,
  links: Texts,
  /** How many closing reviews have added steps since the job began or was resumed. */
  rejections: Schema.Int,
  isAccepted: Schema.Boolean,
  advice: Advice,
})
export type JobPlan = typeof JobPlan.Type

const Sample = { value: Schema.Finite, spread: Schema.Finite }

export const Measure = Schema.Struct({
  direction: Schema.Literals(["minimize", "maximize"]),
  command: Schema.String,
  /** A second command, which must not get worse and which no worker is shown. */
  holdout: Text,
  target: Schema.NullOr(Schema.Finite),
  /** How many tries a start or a resume grants, and how many that makes in all. */
  tries: Schema.Int,
  limit: Schema.Int,
  /** What the two commands run: files from the top, and scripts of package.json. */
  scripts: Texts,
  packageScripts: Texts,
  start: Schema.NullOr(Schema.Finite),
  /** The value to beat. It is measured again if the head is no longer this commit. */
  best: Schema.NullOr(
    Schema.Struct({
      ...Sample,
      commit: Schema.String,
      holdout: Schema.NullOr(Schema.Struct(Sample)),
    }),
  ),
  /** The commit that the worktree's twin was last set up for. */
  twinAt: Text,
  advice: Advice,
})
export type Measure = typeof Measure.Type

/** How a job or its goal stands, in the words that clients see. */
export const State = Schema.Struct({ status: Schema.String, reason: Text, detail: Text })
export type State = typeof State.Type

export const JOB_ACTIONS = ["pause", "resume", "land", "discard"] as const

export const Wish = Schema.Union([
  Schema.Struct({ action: Schema.Literals(JOB_ACTIONS) }),
  /** `step` counts from 1, and 0 is the job's start. */
  Schema.Struct({ action: Schema.Literal("back"), step: Schema.Int }),
])
export type Wish = typeof Wish.Type

/** The budgets that a flag named. They cover the whole job. */
const JobBudget = Schema.Struct({
  turns: Schema.optionalKey(Budget.fields.turns),
  tokens: Schema.optionalKey(Budget.fields.tokens),
  minutes: Schema.optionalKey(Budget.fields.minutes),
  cost: Schema.optionalKey(Budget.fields.cost),
})

/** A job that a person started in their own checkout, and that lands there. */
export const LocalJob = Schema.Struct({
  id: JobID,
  revision: Schema.Int,
  host: Schema.String,
  /** The process that drives it. */
  owner: Schema.String,
  /** The project and the session that it was started in. */
  directory: Schema.String,
  sessionID: Schema.String,
  createdAt: Schema.Finite,
  updatedAt: Schema.Finite,

  objective: Schema.String,
  checks: Texts,
  protect: Texts,
  repeat: Schema.Int,
  files: Schema.Array(Attachment),
  /** What a resume grants again. */
  allowance: JobBudget,
  limits: JobBudget,
  /** Those of the session that it was started in. */
  worker: Schema.Struct({ model: Schema.NullOr(ModelRef), agent: Text }),
  port: Schema.Int,
  setup: Text,
  plan: Schema.NullOr(JobPlan),
  measure: Schema.NullOr(Measure),
  origin: Schema.Struct({
    /** Where it lands. Null if it was started on no branch. */
    branch: Text,
    commit: Schema.String,
    /** The project's folder from the top of the repository: "" or a path that ends in a slash. */
    folder: Schema.String,
    author: Schema.Struct({ name: Schema.String, email: Schema.String }),
  }),

  job: Job,
  steps: Schema.Array(JobStep),
  /** The key of the step that is under way, or `CLOSING_REVIEW`. */
  current: Text,
  /** How the goal of that step stood when it was last looked at. Null until it has started. */
  goalState: Schema.NullOr(State),
  /** Why the job starts nothing by itself. */
  hold: Schema.NullOr(State),
  outcome: Schema.NullOr(Schema.Literals(["complete", "landed", "discarded"])),
  /** What is left of it on the disk. `commits` can be had back for `keepDays`. */
  remains: Schema.Literals(["worktree", "commits", "nothing"]),
  /** Set while the worktree holds files that have to be set aside, and replaced by the job's head. */
  staleFiles: Schema.NullOr(
    Schema.Struct({
      standOn: Schema.String,
      ofStep: Text,
      isKept: Schema.Boolean,
      withIgnored: Schema.optionalKey(Schema.Boolean),
    }),
  ),

  /** What a person has asked for, until the process that drives the job has done it. */
  wish: Schema.NullOr(Wish),
  /** Why the last wish could not be met. */
  refusal: Text,

  /** Where the job's own commits begin: the commit that it started from, or was last rebased on. */
  start: Schema.String,
  /** The newest commit that the branch has too. Those after it are not landed. */
  base: Schema.String,
  /** Set from `land` until the branch has moved. `hold` is what the job returns to. */
  landing: Schema.NullOr(Schema.Struct({ hold: Schema.NullOr(State) })),
  /** The commits that a rebase has yet to put on the head, oldest first. */
  toReplay: Texts,
  /** True if every check has passed on exactly the head's files. */
  isChecked: Schema.Boolean,
})
export type LocalJob = typeof LocalJob.Type

export const CLOSING_REVIEW = "closing review"

/** The reason of a job that has only parked steps left. */
export const PARKED = "parked"

export type Terms = Omit<
  LocalJob,
  keyof typeof UNSTARTED | "createdAt" | "updatedAt" | "limits" | "start" | "base"
>

const UNSTARTED = {
  revision: 0,
  current: null,
  goalState: null,
  hold: null,
  outcome: null,
  remains: "worktree",
  staleFiles: null,
  wish: null,
  refusal: null,
  landing: null,
  toReplay: [],
  isChecked: true,
} as const

export const newLocalJob = (terms: Terms, now: number): LocalJob => ({
  ...terms,
  ...UNSTARTED,
  createdAt: now,
  updatedAt: now,
  limits: terms.allowance,
  start: terms.origin.commit,
  base: terms.origin.commit,
})

export const kindOf = ({ plan, measure }: LocalJob): "goal" | "plan" | "measure" =>
  plan ? "plan" : measure ? "measure" : "goal"

export const shortID = ({ id }: { readonly id: string }): string => id.slice(0, 8)

export const headOf = ({ job, base }: LocalJob): string => job.head ?? base

/** Where its sessions, setup and checks run. */
export const workFolderOf = ({ job, origin }: LocalJob): string =>
  `${job.worktree}/${origin.folder}`.slice(0, -1)

export const currentStep = ({ steps, current }: LocalJob): JobStep | undefined =>
  steps.find(({ key }) => key === current)

export const isPending = ({ status }: JobStep): boolean => status === "pending"

export const hasEnded = ({ outcome }: LocalJob): boolean =>
  outcome === "landed" || outcome === "discarded"

/** The step that has to be done before a landing can go on. */
export const landingStep = ({ steps }: LocalJob): JobStep | undefined =>
  steps.find(({ source, status }) => source === "landing" && ["pending", "active"].includes(status))

/** Also true of a job that was discarded in the middle of a rebase, which it has yet to finish. */
export const isBeingLanded = (row: LocalJob): boolean =>
  row.landing !== null || row.toReplay.length > 0 || landingStep(row) !== undefined

export const stateOfJob = (row: LocalJob): State => {
  const plain = (status: string): State => ({ status, reason: null, detail: row.refusal })
  if (row.outcome !== null && (hasEnded(row) || row.landing === null)) return plain(row.outcome)
  return row.hold ?? row.goalState ?? plain(row.job.sessions.length === 0 ? "preparing" : "active")
}

/** True if it goes on without a person. */
export const isUnderWay = (row: LocalJob): boolean =>
  ["preparing", "active", "waiting"].includes(stateOfJob(row).status)
