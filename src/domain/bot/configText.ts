import { Result } from "effect"
import { type Refusal, refusal } from "../Refusal.ts"
import { type BotConfig, CONFIG_PATH, decodeConfig } from "./config.ts"

interface Mistake {
  readonly error: number
  readonly offset: number
  readonly length: number
}

/** The part of jsonc-parser that is used here. Callers pass the module. */
export interface Jsonc {
  parse(text: string, errors: Array<Mistake>, options: { allowTrailingComma: boolean }): unknown
  printParseErrorCode(code: number): string
}

export const parseConfig = (jsonc: Jsonc, raw: string): Result.Result<BotConfig, Refusal> => {
  const text = raw.replace(/^\uFEFF/, "")
  if (text.includes("\0")) return Result.fail(refusal(`${CONFIG_PATH} must be saved as UTF-8.`))
  const mistakes: Array<Mistake> = []
  const value = jsonc.parse(text, mistakes, { allowTrailingComma: true })
  const [first] = mistakes
  if (first === undefined) return decodeConfig(value)

  const lines = text.slice(0, first.offset).split(/\r\n?|\n/)
  const place = `line ${lines.length}, column ${(lines.at(-1) ?? "").length + 1}`
  const cause = jsonc
    .printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase()
  return Result.fail(refusal(`${CONFIG_PATH} is not valid JSON at ${place}: ${cause}.`))
}
