import { stripVTControlCharacters } from "node:util"
import { clip, withGap } from "../../domain/text.ts"
import { withoutInvisible } from "./invisible.ts"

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
export const usefulPart = (text: string, limit: number): string => {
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
export const failedStep = (log: string): string => {
  const text = plain(log).replace(TIMESTAMP, "")
  const error = text.indexOf("##[error]")
  if (error < 0) return text
  const step = text.slice(Math.max(text.lastIndexOf(STEP, error), 0))
  const next = step.slice(1).search(/^(?:##\[group\]Run |Post job cleanup\.)/m)
  return (next < 0 ? step : step.slice(0, next + 1)).replace(STEP_HEADER, "$1\n").trim()
}
