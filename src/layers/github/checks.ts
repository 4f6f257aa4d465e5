import { Effect, type Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { clip } from "../../domain/text.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import type { Called, Client } from "./client.ts"
import { failedStep, plain, usefulPart } from "./excerpt.ts"
import { decodeEach, linkedPath, listPath, readPage } from "./paging.ts"
import * as Wire from "./wire.ts"

type Run = typeof Wire.CheckRun.Type

const PASSED = new Set(["success", "neutral", "skipped"])
const MAX_FAILURES = 10
const MAX_ANNOTATIONS = 20
const PART_CHARACTERS = 2000
const LOG_CHARACTERS = 6000

const isUnreadable = ({ reason }: GitHubError): boolean => reason === "refused" || reason === "gone"

const failedCheck = (
  name: string,
  parts: ReadonlyArray<string | null | undefined>,
  log = "",
): Forge.FailedCheck => ({
  name: clip(plain(name), 200),
  output: [...parts.map((part) => usefulPart(plain(part), PART_CHARACTERS)), log]
    .filter((part) => part !== "")
    .join("\n\n"),
})

/** `isWhole` is false if the list may not be read, or an item of it could not be. */
const readAll = Effect.fnUntraced(
  function* <P, A>(
    client: Client,
    first: string,
    as: Schema.Decoder<P>,
    itemsOf: (page: P) => ReadonlyArray<unknown>,
    item: Schema.Decoder<A>,
  ) {
    const found: Array<unknown> = []
    const visited = new Set<string>()
    for (let path: string | undefined = first; path && !visited.has(path);) {
      visited.add(path)
      const { value, link }: { value: P; link: string } = yield* client.get(path, as)
      found.push(...itemsOf(value))
      path = linkedPath(path, link)
    }
    const items = decodeEach(found, item)
    return { items, isWhole: items.length === found.length }
  },
  Effect.catchIf(isUnreadable, () => Effect.succeed({ items: [], isWhole: false })),
)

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
  run.app?.slug === "github-actions"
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

export const readChecks = Effect.fnUntraced(function* (client: Client, commit: string) {
  const root = `/commits/${encodeURIComponent(commit)}`
  const runs = yield* readAll(
    client,
    listPath(`${root}/check-runs`),
    Wire.CheckRuns,
    (page) => page.check_runs,
    Wire.CheckRun,
  )
  const statuses = yield* readAll(
    client,
    listPath(`${root}/status`),
    Wire.Statuses,
    (page) => page.statuses ?? [],
    Wire.Status,
  )

  const failedRuns = runs.items
    .filter((run) => run.status === "completed" && !PASSED.has(run.conclusion ?? ""))
    .slice(0, MAX_FAILURES)
  const failures = [
    ...(yield* Effect.forEach(failedRuns, (run) => describeRun(client, run))),
    ...statuses.items
      .filter(({ state }) => state === "failure" || state === "error")
      .map((status) => failedCheck(status.context, [status.description, status.target_url])),
  ].slice(0, MAX_FAILURES)

  const stateOf = (): Forge.Checks["state"] => {
    if (failures.length > 0) return "failing"
    if (runs.items.some(({ status }) => status !== "completed")) return "pending"
    // The combined state is of no use: it is "pending" when there are no statuses at all.
    if (statuses.items.some(({ state }) => state !== "success")) return "pending"
    if (!runs.isWhole || !statuses.isWhole) return "unknown"
    return runs.items.length + statuses.items.length > 0 ? "green" : "none"
  }
  const checks: Forge.Checks = { state: stateOf(), failures }
  return checks
})
