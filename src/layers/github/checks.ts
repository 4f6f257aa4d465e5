import { stripVTControlCharacters } from "node:util"
import { Effect, type Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { clip, withGap } from "../../domain/text.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import { type Called, type Client, decodeEach, linkedPath, listPath, readPage } from "./client.ts"
import { withoutInvisible } from "./invisible.ts"
import * as Wire from "./wire.ts"

const FAILURE =
  /\b(?:errors?|fail(?:s|ed|ure|ing)?|fatal|panic(?:ked)?|not ok|traceback)\b|(?:Error|Exception)\b|[✗✖×]/i
const LINES_AFTER_A_FAILURE = 3
const LINE_CHARACTERS = 300
const TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z ?/gm
const STEP = "##[group]Run "
const STEP_HEADER = /^##\[group\](Run .*)\n[^]*?^##\[endgroup\]\n/m

export const plain = (text: string | null | undefined): string =>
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
  return { state: stateOf(), failures } satisfies Forge.Checks
})
