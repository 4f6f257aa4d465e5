import { stripVTControlCharacters } from "node:util"
import { Effect } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { ACTIONS_APP } from "../../domain/bot/forge.ts"
import { clip, withGap } from "../../domain/text.ts"
import { type Called, type Client, isUnreadable, listPath, readPage } from "./client.ts"
import { withoutInvisible } from "../../domain/invisible.ts"
import * as Wire from "./wire.ts"

// What a worker is shown of a check that failed.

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

const MAX_ANNOTATIONS = 20
const PART_CHARACTERS = 2000
const LOG_CHARACTERS = 6000

export const checkName = (name: string): string => clip(plain(name), 200)

export const failedCheck = (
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

export const describeRun = Effect.fnUntraced(function* (client: Client, run: Run) {
  const { title, summary, text, annotations_count } = run.output ?? {}
  const annotations = annotations_count ? yield* readAnnotations(client, run) : ""
  const log = yield* readLog(client, run)
  return failedCheck(run.name, [title || run.conclusion, summary, text, annotations], log)
})
