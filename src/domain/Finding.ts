import { Schema } from "effect"

/** One line of `doctor`. */
export const Finding = Schema.Struct({
  name: Schema.String,
  /** `ok`, `warning`, `failed` or `skipped`. */
  status: Schema.String,
  detail: Schema.String,
  fix: Schema.NullOr(Schema.String),
})
export type Finding = typeof Finding.Type

const plain =
  (status: string) =>
  (name: string, detail: string): Finding => ({ name, status, detail, fix: null })

const withFix =
  (status: string) =>
  (name: string, detail: string, fix: string): Finding => ({ name, status, detail, fix })

export const ok = plain("ok")
export const skipped = plain("skipped")
export const warning = withFix("warning")
export const failed = withFix("failed")
