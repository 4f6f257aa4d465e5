import { stripVTControlCharacters } from "node:util"
import { Effect } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { ACTIONS_APP } from "../../domain/bot/forge.ts"
import { OWN_WORKFLOW } from "../../domain/bot/paths.ts"
import { withoutInvisible } from "../../domain/invisible.ts"
import { clip, withGap } from "../../domain/text.ts"
import { type Called, type Client, isUnreadable, listPath, readAll, readPage } from "./client.ts"
import * as Wire from "./wire.ts"

type Run = typeof Wire.CheckRun.Type
type WorkflowRun = typeof Wire.WorkflowRun.Type
type Outcome = "passed" | "failed" | "pending" | "stalled"

const MAX_FAILURES = 10
const PASSED = new Set(["success", "neutral", "skipped"])
/** These say nothing about the code, so only a person can get them going. */
const STALLED = new Set(["cancelled", "action_required", "stale", "startup_failure", "waiting"])

const outcomeOf = ({ status, conclusion }: Pick<Run, "status" | "conclusion">): Outcome => {
  const result = status === "completed" ? (conclusion ?? "") : status
  if (STALLED.has(result)) return "stalled"
  if (status !== "completed") return "pending"
  return PASSED.has(result) ? "passed" : "failed"
}

/** Ids rise with time, and a run that is still queued has no time of its own. */
const newestBy = <A extends { readonly id: number }>(
  all: ReadonlyArray<A>,
  keyOf: (item: A) => unknown,
): ReadonlyArray<A> => [
  ...new Map(all.toSorted((a, b) => a.id - b.id).map((item) => [keyOf(item), item])).values(),
]

/** A review starts the bot's own workflow on the pull request's head. It must not wait for itself. */
const isOwnJob = ({ app, name }: Run): boolean => app?.slug === ACTIONS_APP && name === OWN_WORKFLOW

const readWorkflowRuns = (client: Client, commit: string) =>
  readAll(
    client,
    listPath("/actions/runs", { head_sha: commit }),
    Wire.WorkflowRuns,
    Wire.WorkflowRun,
  ).pipe(Effect.map(({ items }) => items.filter(({ name }) => name !== OWN_WORKFLOW)))

const newestWorkflowRuns = (all: ReadonlyArray<WorkflowRun>): ReadonlyArray<WorkflowRun> =>
  newestBy(all, (run) => run.workflow_id)

/** Two workflows can each have a job of one name, and then neither replaces the other. */
const newestRuns = (runs: ReadonlyArray<Run>, workflows: ReadonlyArray<WorkflowRun>) => {
  const newest = newestWorkflowRuns(workflows)
  const workflowOf = ({ check_suite }: Run): WorkflowRun | undefined =>
    workflows.find(({ check_suite_id }) => check_suite_id === check_suite?.id)
  // A job that sums up the others fails when its run is cancelled.
  const wasReplaced = (run: Run): boolean => {
    const workflow = workflowOf(run)
    return workflow?.conclusion === "cancelled" && !newest.includes(workflow)
  }
  return newestBy(
    runs.filter((run) => !wasReplaced(run)),
    (run) => JSON.stringify([run.app?.slug, workflowOf(run)?.workflow_id, run.name]),
  )
}

const asRun = ({ id, name, status, conclusion }: WorkflowRun): Run => ({
  id,
  name: name ?? "A workflow",
  status: status ?? "queued",
  conclusion,
})

/** A failed workflow tells what went wrong only in its jobs. */
const asRuns = Effect.fnUntraced(function* (client: Client, workflow: WorkflowRun) {
  const whole = asRun(workflow)
  if (outcomeOf(whole) !== "failed") return [whole]
  const path = listPath(`/actions/runs/${workflow.id}/jobs`)
  const jobs = yield* readAll(client, path, Wire.Jobs, Wire.CheckRun)
  const failed = jobs.items.filter((job) => outcomeOf(job) === "failed")
  return failed.length > 0
    ? failed.map((job): Run => ({ ...job, app: { slug: ACTIONS_APP } }))
    : [whole]
})

/** Reads a commit's checks, of which only the newest run of each counts. */
export const makeChecksReader = (client: Client) => {
  /** A refusal uses quota, so it is not asked for again at every scan. */
  const hiddenOn = new Set<string>()
  // What the token of Actions pushes starts no workflow until a person approves, and so no check run.
  const mayAwaitApproval = client.identity.login === `${ACTIONS_APP}[bot]`

  const fromActions = Effect.fnUntraced(function* (commit: string) {
    const workflows = newestWorkflowRuns(yield* readWorkflowRuns(client, commit))
    if (workflows.length > 0) hiddenOn.add(commit)
    const runs = (yield* Effect.forEach(workflows, (it) => asRuns(client, it))).flat()
    return { runs, isWhole: runs.length > 0, isOnlyActions: true }
  })

  const readRuns = Effect.fnUntraced(function* (commit: string, path: string) {
    if (hiddenOn.has(commit)) return yield* fromActions(commit)
    const { items, isWhole } = yield* readAll(client, listPath(path), Wire.CheckRuns, Wire.CheckRun)
    if (!isWhole && items.length === 0) return yield* fromActions(commit)
    const all = items.filter((run) => !isOwnJob(run))
    const mayBeReplaced = (run: Run): boolean =>
      run.app?.slug === ACTIONS_APP &&
      outcomeOf(run) !== "passed" &&
      (run.conclusion === "cancelled" || all.some((it) => it !== run && it.name === run.name))
    const workflows =
      mayAwaitApproval || all.some(mayBeReplaced) ? yield* readWorkflowRuns(client, commit) : []
    const unstarted = newestWorkflowRuns(workflows)
      .filter((it) => !all.some((run) => run.check_suite?.id === it.check_suite_id))
      .map(asRun)
      .filter((run) => outcomeOf(run) === "stalled" || outcomeOf(run) === "pending")
    return { runs: [...newestRuns(all, workflows), ...unstarted], isWhole, isOnlyActions: false }
  })

  return Effect.fnUntraced(function* (commit: string) {
    const root = `/commits/${encodeURIComponent(commit)}`
    const { runs, isWhole, isOnlyActions } = yield* readRuns(commit, `${root}/check-runs`)
    const statuses = yield* readAll(client, listPath(`${root}/status`), Wire.Statuses, Wire.Status)
    const runsThat = (outcome: Outcome) => runs.filter((run) => outcomeOf(run) === outcome)
    const failedRuns = runsThat("failed").slice(0, MAX_FAILURES)
    const failures = [
      ...(yield* Effect.forEach(failedRuns, (run) => describeRun(client, run))),
      ...statuses.items
        .filter(({ state }) => state === "failure" || state === "error")
        .map((status) => failedCheck(status.context, [status.description, status.target_url])),
    ].slice(0, MAX_FAILURES)
    const stalled = runsThat("stalled").map(({ name, status, conclusion }) => ({
      name: checkName(name),
      result: conclusion ?? status,
    }))
    const passed = [
      ...runsThat("passed").map(({ name }) => name),
      ...statuses.items.filter(({ state }) => state === "success").map(({ context }) => context),
    ]

    const stateOf = (): Forge.Checks["state"] => {
      if (failures.length > 0) return "failing"
      if (runsThat("pending").length + stalled.length > 0) return "pending"
      // The combined state is of no use: it is "pending" when there are no statuses at all.
      if (statuses.items.some(({ state }) => state !== "success")) return "pending"
      if (!isWhole || !statuses.isWhole) return "unknown"
      return passed.length > 0 ? "green" : "none"
    }
    return { state: stateOf(), failures, stalled, passed, isOnlyActions } satisfies Forge.Checks
  })
}

// What a worker is shown of a check that failed.

const FAILURE =
  /\b(?:errors?|fail(?:s|ed|ure|ing)?|fatal|panic(?:ked)?|not ok|traceback)\b|(?:Error|Exception)\b|[✗✖×]/i
const LINES_AFTER_A_FAILURE = 3
const LINE_CHARACTERS = 300
const TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z ?/gm
const STEP = "##[group]Run "
const STEP_HEADER = /^##\[group\](Run .*)\n[^]*?^##\[endgroup\]\n/m

const plain = (text: string | null | undefined): string =>
  withoutInvisible(stripVTControlCharacters(text ?? "")).trim()

/** About `limit` characters of an output: the first lines that tell of failure, and its end. */
const usefulPart = (text: string, limit: number): string => {
  if (text.length <= limit) return text
  const lines = text.slice(0, -limit / 2).split("\n")
  const fails = lines.map((line) => FAILURE.test(line))
  const telling = lines
    .filter((_, at) => fails.slice(Math.max(at - LINES_AFTER_A_FAILURE, 0), at + 1).includes(true))
    .map((line) => clip(line, LINE_CHARACTERS))
  const head = clip(telling.join("\n"), limit / 2)
  return withGap(head, text.length - head.length - limit / 2, text.slice(-limit / 2))
}

/** The step of an Actions job's log that failed first, without its settings and times. */
const failedStep = (log: string): string => {
  const text = plain(log).replace(TIMESTAMP, "")
  const error = text.indexOf("##[error]")
  if (error < 0) return text
  const step = text.slice(Math.max(text.lastIndexOf(STEP, error), 0))
  const next = step.slice(1).search(/^(?:##\[group\]Run |Post job cleanup\.)/m)
  return (next < 0 ? step : step.slice(0, next + 1)).replace(STEP_HEADER, "$1\n").trim()
}

const MAX_ANNOTATIONS = 20
const PART_CHARACTERS = 2000
const LOG_CHARACTERS = 6000

const checkName = (name: string): string => clip(plain(name), 200)

const failedCheck = (
  name: string,
  parts: ReadonlyArray<string | null | undefined>,
  log = "",
): Forge.FailedCheck => ({
  name: checkName(name),
  output: [...parts.map((part) => usefulPart(plain(part), PART_CHARACTERS)), log]
    .filter((part) => part !== "")
    .join("\n\n"),
})

/** Annotations are a list of their own, asked for once for each failed run that has some. */
const readAnnotations = (client: Client, run: Run): Called<string> =>
  readPage(client, listPath(`/check-runs/${run.id}/annotations`), Wire.Annotation, {
    settled: true,
  }).pipe(
    Effect.map(({ items }) => {
      const failures = items.filter((note) => note.annotation_level === "failure")
      return (failures.length > 0 ? failures : items)
        .slice(0, MAX_ANNOTATIONS)
        .map((note) => `${note.path}:${note.start_line}: ${note.message ?? ""}`)
        .join("\n")
    }),
    Effect.catchIf(isUnreadable, () => Effect.succeed("")),
  )

/** A job of GitHub Actions has its check run's id, and tells what went wrong only in its log. */
const readLog = (client: Client, run: Run): Called<string> =>
  run.app?.slug === ACTIONS_APP
    ? client.log(`/actions/jobs/${run.id}/logs`, (log) =>
        usefulPart(failedStep(log), LOG_CHARACTERS),
      )
    : Effect.succeed("")

const describeRun = Effect.fnUntraced(function* (client: Client, run: Run) {
  const { title, summary, text, annotations_count } = run.output ?? {}
  const annotations = annotations_count ? yield* readAnnotations(client, run) : ""
  const log = yield* readLog(client, run)
  return failedCheck(run.name, [title || run.conclusion, summary, text, annotations], log)
})
