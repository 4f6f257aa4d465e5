import { Effect } from "effect"
import { parse, type ParseError, printParseErrorCode } from "jsonc-parser"
import { decodeConfig } from "../../domain/bot/config.ts"
import { CONFIG_PATH } from "../../domain/bot/paths.ts"
import { refusal } from "../../domain/Refusal.ts"

export const parseConfig = Effect.fnUntraced(function* (raw: string) {
  const text = raw.replace(/^\uFEFF/, "")
  if (text.includes("\0")) return yield* refusal(`${CONFIG_PATH} must be saved as UTF-8.`)
  const mistakes: Array<ParseError> = []
  const value: unknown = parse(text, mistakes, { allowTrailingComma: true })
  const [first] = mistakes
  if (first === undefined) return yield* Effect.fromResult(decodeConfig(value))
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/)
  const place = `line ${lines.length}, column ${(lines.at(-1) ?? "").length + 1}`
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&")
  return yield* refusal(`${CONFIG_PATH} is not valid JSON at ${place}: ${cause.toLowerCase()}.`)
})
