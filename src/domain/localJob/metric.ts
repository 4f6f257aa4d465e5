// How a measure's number is read from its command's output, and shown.
import { Result } from "effect"
import { type CommandResult, describeCheck, passed } from "../review/checks.ts"

const DIGITS = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+`
const NUMBER = String.raw`[-+]?(?:${DIGITS})(?:e[-+]?\d+)?`
/** Not the digits of a name such as p95 or bundle2.js. A unit may follow. */
const NUMBERS = new RegExp(String.raw`(?<![\p{L}\p{N}_.])${NUMBER}`, "giu")
const METRIC = /^\s*METRIC\s+[^=\n]+=(.*)$/gm
const NOT_A_NUMBER = /\b(?:nan|inf|infinity)\b/i
const COLOUR = new RegExp(String.raw`${"\u001B"}\[[\d;]*[A-Za-z]`, "g")

const EXAMPLE =
  "It has to print a line like `METRIC millis=12.5`, or end with a line that holds one number, like `12.5 ms`."

const toNumber = (text: string): number => Number(text.replaceAll(",", ""))

export const readNumber = (text: string): number | undefined => {
  const value = new RegExp(`^${NUMBER}$`, "i").test(text) ? toNumber(text) : NaN
  return Number.isFinite(value) ? value : undefined
}

/** The value of the last `METRIC name=value` line, else the only number on the last line. */
export const readMetric = (result: CommandResult): Result.Result<number, string> => {
  const fail = (problem: string) => Result.fail(`${problem}\n${describeCheck(result)}`)
  if (!passed(result)) return fail("The measure's command failed.")
  const output = result.output.replace(COLOUR, "")
  const line =
    [...output.matchAll(METRIC)].at(-1)?.[1] ??
    output
      .trim()
      .split(/[\r\n]/)
      .at(-1) ??
    ""
  const [value, another] = (line.match(NUMBERS) ?? []).map(toNumber)
  if (NOT_A_NUMBER.test(line) || value === Infinity || value === -Infinity) {
    return fail(`The measure gave something that is not a number. ${EXAMPLE}`)
  }
  if (value === undefined) return fail(`The measure gave no number. ${EXAMPLE}`)
  return another === undefined
    ? Result.succeed(value)
    : fail(`The measure gave several numbers. ${EXAMPLE}`)
}

/** Whole from a thousand up, and else to four digits. */
export const showValue = (value: number): string =>
  value.toLocaleString(
    "en-US",
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  )

const BARS = "▁▂▃▄▅▆▇█"
const MAX_BARS = 24

export const sparkline = (values: ReadonlyArray<number>): string => {
  const shown =
    values.length > MAX_BARS ? [...values.slice(0, 1), ...values.slice(1 - MAX_BARS)] : values
  const [low, high] = [Math.min(...shown), Math.max(...shown)]
  const height = (value: number): number => (high === low ? 0.5 : (value - low) / (high - low))
  return shown.map((value) => BARS[Math.round(height(value) * (BARS.length - 1))]).join("")
}
