// Steward takes every number itself. A try is measured in the job's worktree, after its checks, and
// the best so far in a twin of that worktree.
import { Effect, Option, Schedule, Schema } from "effect"
import type { MeasureRequest } from "../../domain/goal/flags.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import {
  currentStep,
  headOf,
  type LocalJob,
  type Measure,
  shortID,
  workFolderOf,
} from "../../domain/localJob/LocalJob.ts"
import { signOf } from "../../domain/localJob/measureRules.ts"
import { readMetric, showValue } from "../../domain/localJob/metric.ts"
import { scriptsOf } from "../../domain/localJob/scripts.ts"
import {
  compare,
  CRITICAL_T,
  type Sample,
  START_RUNS,
  summarize,
} from "../../domain/localJob/statistics.ts"
import { pathsOf, plainPath } from "../../domain/review/Review.ts"
import { SECOND } from "../../domain/time.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Settings } from "../../services/Settings.ts"
import { Database } from "../../services/store/Database.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"
import { type Span, Workspace } from "../../services/Workspace.ts"
import { runChecks } from "../goal/inspect.ts"
import type { TrialResult } from "../goal/trial.ts"
import { JobError } from "../job/owner.ts"
import { worktreeOf, worktreeWithOutput } from "../job/step.ts"
import { dispatch, reread, tellPerson } from "./ledger.ts"
import { checkTermsOf, prepare, twinOf } from "./worktree.ts"

const DEFAULT_TRIES = 20
const MAX_PACKAGE_BYTES = 1_000_000

const decodeManifest = Schema.decodeOption(
  Schema.fromJsonString(Schema.Struct({ scripts: Schema.Record(Schema.String, Schema.String) })),
)

const packageScriptsIn = (text: string): Readonly<Record<string, string>> =>
  Option.getOrUndefined(decodeManifest(text))?.scripts ?? {}

/** Makes a new job one with a number, and protects the scripts that measure it. */
export const withMeasure = Effect.fnUntraced(function* (row: LocalJob, request: MeasureRequest) {
  const git = yield* JobGit
  const [manifest] = yield* git.readFiles(row.directory, ["package.json"], MAX_PACKAGE_BYTES)
  const find = Effect.fnUntraced(function* (command: string) {
    const { candidates, names } = scriptsOf(command, packageScriptsIn(manifest?.text ?? ""))
    const found = yield* Effect.forEach(candidates, (paths) =>
      git.readFiles(
        row.directory,
        paths.filter((path) => !path.startsWith("/")),
        1,
      ),
    )
    return { paths: found.flatMap((files) => files.slice(0, 1).map(({ path }) => path)), names }
  })
  const { direction, command, holdout = null, target = null, tries = DEFAULT_TRIES } = request
  const own = yield* find(command)
  const hidden = yield* find(holdout ?? "")
  const shown = own.paths.filter((path) => !path.startsWith("..")).map(plainPath)
  return {
    ...row,
    steps: [],
    protect: [...new Set([...row.protect, ...shown])],
    measure: {
      direction,
      command,
      holdout,
      target,
      tries,
      limit: tries,
      scripts: [...own.paths, ...hidden.paths].map((path) => plainPath(row.origin.folder + path)),
      packageScripts: [...new Set([...own.names, ...hidden.names])],
      start: null,
      best: null,
      twinAt: null,
    },
  } satisfies LocalJob
})

/** Two measures at once would each be the other's noise, so they take turns across all processes. */
export const alone = Effect.fnUntraced(function* <A, E, R>(measuring: Effect.Effect<A, E, R>) {
  const { owner, isAlive, exclusively } = yield* Scheduler
  const { transaction } = yield* Database
  const jobs = yield* LocalJobStore
  const take = transaction(
    Effect.gen(function* () {
      const holder = (yield* jobs.measurer) ?? owner
      if (holder !== owner && (yield* isAlive(holder))) return false
      return yield* Effect.as(jobs.setMeasurer(owner), true)
    }),
  )
  const turn = Effect.repeat(take, { until: (isOurs) => isOurs, schedule: Schedule.spaced(SECOND) })
  // An interruption can come between the write and its answer, so this also follows a wait.
  const release = transaction(
    Effect.flatMap(jobs.measurer, (holder) =>
      holder === owner ? jobs.setMeasurer(null) : Effect.void,
    ),
  )
  return yield* exclusively(
    "measuring",
    Effect.ensuring(Effect.andThen(turn, measuring), Effect.ignore(release, { log: true })),
  )
})

/** One run of a command in a worktree. What it leaves behind is output, and nobody's work. */
const runIn = Effect.fnUntraced(function* (row: LocalJob, command: string) {
  const workspace = yield* Workspace
  const timeout = (yield* Settings).timing.checkTimeoutSeconds * SECOND
  const result = yield* workspace.run(workFolderOf(row), command, timeout, row.sessionID)
  return yield* Effect.fromResult(readMetric(result)).pipe(
    Effect.mapError((message) => new JobError({ reason: "no-measure", message })),
  )
})

const watchOutputIn = (row: LocalJob) =>
  Workspace.use((workspace) => workspace.recordOutput(workFolderOf(row)))

const describeSample = ({ value, spread }: Sample): string =>
  spread === 0
    ? `${showValue(value)}, the same in ${START_RUNS} runs`
    : `${showValue(value)} ± ${showValue(spread)} over ${START_RUNS} runs`

/** Measures the head: at the start, and after a rebase or a step back. Its checks have just run. */
export const measureHead = Effect.fn("measureHead")(function* (row: LocalJob, measure: Measure) {
  const sample = (command: string) =>
    Effect.map(Effect.replicateEffect(runIn(row, command), START_RUNS), summarize)
  yield* watchOutputIn(row)
  const { own, holdout } = yield* alone(
    Effect.all({
      own: sample(measure.command),
      holdout: measure.holdout === null ? Effect.succeed(null) : sample(measure.holdout),
    }),
  )
  const verb = measure.start === null ? "starts at" : "now stands at"
  const held = holdout === null ? "" : ` The holdout is ${describeSample(holdout)}.`
  yield* tellPerson(row, `Job ${shortID(row)} ${verb} ${describeSample(own)}.${held}`)
  return yield* dispatch(row, { _tag: "Measured", best: { ...own, commit: headOf(row), holdout } })
}, Effect.scoped)

/** Gives the twin the best files so far, set up and checked as a try's are. */
const readyTwin = Effect.fnUntraced(function* (row: LocalJob, measure: Measure) {
  const git = yield* JobGit
  const twin = twinOf(row)
  const head = headOf(row)
  const isThere = yield* git.isThere(worktreeOf(twin.job))
  if (isThere) {
    yield* git.worktrees.ensure(worktreeOf(twin.job), head)
    yield* git.reset(yield* worktreeWithOutput(twin.job), head, false)
  }
  if (!isThere || measure.twinAt !== head) {
    const { job } = twin
    yield* prepare(twin, { job, current: Effect.succeed(job), record: () => Effect.void })
    yield* runChecks(yield* checkTermsOf(twin), 1)
    yield* dispatch(row, { _tag: "TwinReady", commit: head })
  }
  yield* watchOutputIn(twin)
  return twin
})

const refused = (reason: string, detail?: string): TrialResult => ({
  objection: { reason, unmet: [], ...(detail !== undefined && { detail }) },
})

/** The holdout's script is protected too, and the worker must not learn which file that is. */
const touchesMeasure = Effect.fnUntraced(function* (
  row: LocalJob,
  measure: Measure,
  goal: Goal,
  work: Span,
  changed: ReadonlyArray<string>,
) {
  const workspace = yield* Workspace
  const manifest = `${row.origin.folder}package.json`
  if (changed.some((path) => measure.scripts.includes(path))) return true
  if (measure.packageScripts.length === 0 || !changed.includes(manifest)) return false
  const [before, after] = yield* Effect.forEach([work.from, work.to], (tree) =>
    workspace.readFile(goal, tree, manifest, MAX_PACKAGE_BYTES).pipe(
      Effect.orElseSucceed(() => ""),
      Effect.map(packageScriptsIn),
    ),
  )
  return measure.packageScripts.some((name) => before?.[name] !== after?.[name])
})

/** Decides whether a try whose checks have passed is worth a review. */
export const runTrial = Effect.fn("runTrial")(
  function* (goal: Goal, work: Span) {
    const { render } = yield* Prompts
    const row = goal.parent && (yield* reread(goal.parent))
    const { measure = null } = row ?? {}
    const best = measure?.best
    if (!row || !measure || !best || currentStep(row)?.source !== "try") return undefined
    const changed = (yield* Workspace.use(({ changes }) => changes(goal, work))).flatMap(pathsOf)
    if (changed.length === 0) return refused("No file changed.")
    if (yield* touchesMeasure(row, measure, goal, work, changed)) {
      return refused("It changed a script that measures the work.")
    }

    const isSteady = best.spread === 0 && (best.holdout?.spread ?? 0) === 0
    const twin = isSteady ? row : yield* readyTwin(row, measure)
    yield* watchOutputIn(row)
    /** One run settles it for a measure that never varies. */
    const against = (known: Sample, command: string, sign: 1 | -1, criticalT: number) =>
      known.spread === 0
        ? Effect.map(runIn(row, command), (value) => ({
            value,
            other: known.value,
            isAhead: sign * (value - known.value) > 0,
          }))
        : compare(runIn(row, command), runIn(twin, command), sign, criticalT)

    const sign = signOf(measure)
    const own = yield* alone(against(best, measure.command, sign, CRITICAL_T["1 in 200"]))
    const trial = { value: own.value, isGain: own.isAhead, heldOut: null }
    const values = { value: showValue(own.value), best: showValue(own.other) }
    yield* dispatch(row, { _tag: "TryMeasured", trial })
    if (!own.isAhead)
      return refused(`No gain: ${values.value}, against ${values.best} for the best.`)

    if (measure.holdout !== null && best.holdout !== null) {
      const worse = against(
        best.holdout,
        measure.holdout,
        sign === 1 ? -1 : 1,
        CRITICAL_T["1 in 20"],
      )
      const held = yield* Effect.catchTag(alone(worse), "JobError", () => Effect.undefined)
      if (held?.isAhead !== false)
        return refused("A second measure, which is held back, got worse.")
      yield* dispatch(row, { _tag: "TryMeasured", trial: { ...trial, heldOut: held.value } })
    }
    return { evidence: render("job/gain", values) } satisfies TrialResult
  },
  Effect.scoped,
  Effect.catchIf(
    (error) => error._tag === "JobError" && error.reason === "no-measure",
    ({ message }) => Effect.succeed(refused("The measure gave no value.", message)),
  ),
)
