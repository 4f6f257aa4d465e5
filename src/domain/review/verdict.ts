import { Result } from "effect"
import { clip } from "../text.ts"

export interface Judgement {
  readonly verdict: "approved" | "rejected"
  readonly reason: string
  readonly unmet: ReadonlyArray<string>
}

export type Verdict =
  | Judgement
  | { readonly verdict: "need-files"; readonly files: ReadonlyArray<string> }

const MAX_LINE = 1000
const MAX_ITEMS = 50

const KEYED = /^[\s>#*_`+-]*(?:\d+[.)]\s[\s*_`]*)?([a-z]+)[\s*_`]*:(.*)$/i
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s+(.*)$/
const NOTHING = /^[([]?(?:none|nothing|n\/a|-)?[)\]]?\.?$/i
const KEYS: ReadonlySet<string> = new Set(["verdict", "reason", "unmet", "file"])

/** Reads a reviewer's answer leniently and approves strictly. The failure says what is wrong. */
export const parseVerdict = (answer: string): Result.Result<Verdict, string> => {
  const fields = readFields(answer)
  const valuesOf = (key: string): ReadonlyArray<string> =>
    fields.filter((field) => field.key === key).map((field) => field.value)
  const itemsOf = (key: string): ReadonlyArray<string> =>
    valuesOf(key)
      .filter((value) => !NOTHING.test(unemphasized(value)))
      .slice(0, MAX_ITEMS)

  const verdicts = valuesOf("verdict")
  if (verdicts.length !== 1) return Result.fail(`it has ${verdicts.length} verdict lines, not 1`)
  const verdict = unemphasized(verdicts[0] ?? "").toLowerCase()
  const reason = itemsOf("reason")[0] ?? "No reason was given."
  const unmet = itemsOf("unmet")
  const files = itemsOf("file").map((path) => path.replace(/^(`|\*\*|")(.*)\1$/, "$2"))

  if (verdict === "rejected") return Result.succeed({ verdict, reason, unmet })
  if (verdict === "approved") {
    return unmet.length === 0
      ? Result.succeed({ verdict, reason, unmet })
      : Result.fail("it approves and also lists unmet items")
  }
  if (verdict === "need-files") {
    return files.length > 0
      ? Result.succeed({ verdict, files })
      : Result.fail("it asks for files and names none")
  }
  return Result.fail(`"${clip(verdict, 40)}" is not a verdict`)
}

const unemphasized = (value: string): string =>
  value.replace(/[*_`]/g, "").trim().replace(/\.$/, "")

/** Without the bold or code marks around all of it. */
const unwrapped = (text: string): string => text.replace(/^(\*\*|`)((?:(?!\1).)+)\1$/, "$2")

/** A list under `unmet:` or `file:` belongs to it, so that no item goes unread. */
const readFields = (answer: string): ReadonlyArray<{ key: string; value: string }> => {
  const fields: Array<{ key: string; value: string }> = []
  let list: string | undefined
  let awaitsItem = false
  for (const whole of answer.split(/\r\n|[\r\n\u2028\u2029]/)) {
    const line = clip(whole, MAX_LINE)
    if (/^\s*(?:(?:```|~~~)\w*\s*)?$/.test(line)) continue
    const [, name = "", rest = ""] = KEYED.exec(unwrapped(line.trim())) ?? []
    const key = name.toLowerCase()
    if (KEYS.has(key)) {
      const value = unwrapped(rest.replace(/^[*_`]+(?=\s|$)/, "").trim())
      fields.push({ key, value })
      list = key === "unmet" || key === "file" ? key : undefined
      awaitsItem = value === ""
      continue
    }
    const item = BULLET.exec(line)?.[1] ?? (awaitsItem ? line : undefined)
    if (list !== undefined && item !== undefined) fields.push({ key: list, value: item.trim() })
    else list = undefined
    awaitsItem = false
  }
  return fields
}
