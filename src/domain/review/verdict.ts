import { Result } from "effect"
import { joinPassages, splitReasoning, withoutReasoning } from "../reasoning.ts"
import { clip } from "../text.ts"
import { readMet } from "./requirements.ts"
import { type LookUp, readLookUp } from "./lookUps.ts"
import type { MetRequirement } from "./Review.ts"

export interface Judgement {
  readonly verdict: "approved" | "rejected"
  readonly reason: string
  readonly met: ReadonlyArray<Omit<MetRequirement, "missing">>
  readonly unmet: ReadonlyArray<string>
}

export type Verdict =
  | Judgement
  | { readonly verdict: "need-files"; readonly lookUps: ReadonlyArray<LookUp> }

interface Field {
  readonly key: string
  readonly value: string
}

const MAX_LINE = 1000
const MAX_ITEMS = 50
const ALSO_UNMET = "it approves and also lists unmet items"

/** A label of a few words and what follows its colon, or the label alone as a heading. */
const LABELLED = /^[\s>#*_`+-]*(?:\d+[.)]\s)?([^:]{1,40})(?::(.*))?$/
const UNMET_LABEL = /^(?!.*\b(?:no|none|nothing|zero)\b)(?:\w+ ){0,2}unmet(?: \w+){0,2}$/
const LINE_END = /\r\n|[\r\n\u2028\u2029]/
const QUOTED = /^\s*>/
const REFUSAL = "(?:reject(?:ed|s|ion)?|not approved?|denied|needs?[- ]?files?)"
/** Another verdict in the prose: after a label, or as a line of its own. */
const DISSENT = new RegExp(
  String.raw`\b(?:verdict|decision|conclusion)(?:\W|\(\w+\)|\b(?:is|now|to|should|must|be)\b){1,20}${REFUSAL}\b|^[\s>#]*${REFUSAL}[.!]?\s*$`,
  "i",
)
const UNMET_IN_PASSING =
  /(?<!\b(?:no|nothing|zero) (?:is )?)\bunmet(?: \w+)?:(?! ?(?:none|nothing|n\/a|$))/i
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s+(.*)$/
const NOTHING = /^[([]?(?:none|nothing|n\/a|-)?[)\]]?\.?$/i
const NOT_MET_LABEL = /^(?:not(?: yet| fully)?|partly|partially) met$/
const LOOK_UPS = ["file", "search", "list"] as const
const LISTS: ReadonlySet<string> = new Set(["met", "unmet", ...LOOK_UPS])
const KEYS: ReadonlySet<string> = new Set(["verdict", "reason", ...LISTS])

/** Reads a reviewer's answer leniently and approves strictly. The failure says what is wrong. */
export const parseVerdict = (text: string): Result.Result<Verdict, string> => {
  const read = readVerdict(withoutReasoning(text))
  if (Result.isFailure(read) || read.success.verdict !== "approved") return read
  // The real verdict replaces a draft before it, but second thoughts after an approval count.
  const passages = splitReasoning(text)
  const stated = passages.findIndex((it) => !it.isThought && statesVerdict(it.text))
  return readVerdict(joinPassages(passages.filter((it, index) => !it.isThought || index > stated)))
}

const statesVerdict = (text: string): boolean =>
  text.split(LINE_END).some((line) => fieldOn(line)?.key === "verdict")

const WORD_FORMS = [
  ["approved", /^(?:✅ ?)?approv(?:ed?|es|al)(?: ?✅)?$/],
  ["rejected", /^(?:❌ ?)?reject(?:ed|s|ion)?(?: ?❌)?$/],
  ["need-files", /^needs?[- ]?files?$/],
] as const

const verdictIn = (value: string): string => {
  const word = unemphasized(value)
    .toLowerCase()
    .replace(/^"(.*)"$|!$/, "$1")
  return WORD_FORMS.find(([, forms]) => forms.test(word))?.[0] ?? word
}

const readVerdict = (answer: string): Result.Result<Verdict, string> => {
  const lines = answer.split(LINE_END)
  const fields = readFields(lines)
  const valuesOf = (key: string): ReadonlyArray<string> =>
    fields.filter((field) => field.key === key).map((field) => field.value)
  const itemsOf = (key: string): ReadonlyArray<string> =>
    valuesOf(key)
      .filter((value) => !NOTHING.test(unemphasized(value)))
      .slice(0, MAX_ITEMS)

  const verdicts = valuesOf("verdict")
  if (verdicts.length !== 1) return Result.fail(`it has ${verdicts.length} verdict lines, not 1`)
  const verdict = verdictIn(verdicts[0] ?? "")
  const reason = itemsOf("reason")[0] ?? "No reason was given."
  const unmet = itemsOf("unmet")
  const met = itemsOf("met").map(readMet)
  const lookUps = LOOK_UPS.flatMap((kind) =>
    valuesOf(kind)
      .filter((value) => !NOTHING.test(value) || value === ".")
      .map((value) => readLookUp(kind, value)),
  )

  if (verdict === "rejected") return Result.succeed({ verdict, reason, met, unmet })
  if (verdict === "approved") {
    const doubt = unmet.length > 0 ? ALSO_UNMET : lines.map(doubtIn).find(Boolean)
    return doubt === undefined
      ? Result.succeed({ verdict, reason, met, unmet })
      : Result.fail(doubt)
  }
  if (verdict === "need-files") {
    return lookUps.length > 0
      ? Result.succeed({ verdict, lookUps })
      : Result.fail("it asks for files and names none")
  }
  return Result.fail(`"${clip(verdict, 40)}" is not a verdict`)
}

/** Why a line keeps an approval from counting, if it does. */
const doubtIn = (line: string): string | undefined => {
  const key = fieldOn(line)?.key
  if (key === "verdict") return QUOTED.test(line) ? "it only quotes an approval" : undefined
  const words = line.replace(/[*_`]/g, "")
  if (DISSENT.test(words)) return "it approves and also gives another verdict"
  return key !== "unmet" && UNMET_IN_PASSING.test(words) ? ALSO_UNMET : undefined
}

const unemphasized = (value: string): string =>
  value.replace(/[*_`]/g, "").trim().replace(/\.$/, "")

/** Without the bold or code marks around all of it. */
const unwrapped = (text: string): string => text.replace(/^(\*\*|`)((?:(?!\1).)+)\1$/, "$2")

const fieldOn = (line: string): Field | undefined => {
  const [, label = "", rest] = LABELLED.exec(unwrapped(clip(line, MAX_LINE).trim())) ?? []
  const name = label
    .toLowerCase()
    .replace(/[\s*_`()]+/g, " ")
    .trim()
  const written = (rest ?? "").replace(/^[*_`]+(?=\s|$)/, "").trim()
  // The stars of a glob such as `**/tests/**` are not bold.
  const value = name === "list" && /^\*\*\/.*\/\*\*$/.test(written) ? written : unwrapped(written)
  if (UNMET_LABEL.test(name) || NOT_MET_LABEL.test(name)) return { key: "unmet", value }
  return KEYS.has(name) && rest !== undefined ? { key: name, value } : undefined
}

/** A list under a label such as `unmet:` belongs to it, so that no item goes unread. */
const readFields = (lines: ReadonlyArray<string>): ReadonlyArray<Field> => {
  const fields: Array<Field> = []
  let list: string | undefined
  let awaitsItem = false
  for (const whole of lines) {
    const line = clip(whole, MAX_LINE)
    if (/^\s*(?:(?:```|~~~)\w*\s*)?$/.test(line)) continue
    const field = fieldOn(line)
    if (field !== undefined) {
      fields.push(field)
      list = LISTS.has(field.key) ? field.key : undefined
      awaitsItem = field.value === ""
      continue
    }
    const item = BULLET.exec(line)?.[1] ?? (awaitsItem ? line : undefined)
    if (list !== undefined && item !== undefined) fields.push({ key: list, value: item.trim() })
    else list = undefined
    awaitsItem = false
  }
  return fields
}
