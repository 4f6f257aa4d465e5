import { Effect } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { ACTIONS_APP } from "../../domain/bot/forge.ts"
import { OWN_WORKFLOW } from "../../domain/bot/paths.ts"
import { type Client, listPath, readAll } from "./client.ts"
import { checkName, describeRun, failedCheck } from "./failedChecks.ts"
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
    (page) => page.workflow_runs,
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
  const jobs = yield* readAll(client, path, Wire.Jobs, (page) => page.jobs, Wire.CheckRun)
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
    const { items, isWhole } = yield* readAll(
      client,
      listPath(path),
      Wire.CheckRuns,
      (page) => page.check_runs,
      Wire.CheckRun,
    )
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
    const statuses = yield* readAll(
      client,
      listPath(`${root}/status`),
      Wire.Statuses,
      (page) => page.statuses ?? [],
      Wire.Status,
    )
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
