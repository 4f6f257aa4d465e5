import type { ClaimKind } from "../goal/Goal.ts"
import { CODE_EXTENSIONS } from "./paths.ts"
import type { MetRequirement, Review } from "./Review.ts"

type Table = Pick<Review, "met" | "unmet">

const MAX_ROWS = 50
/** Two wordings of one item share at least this much of the shorter one. */
const SHARED_WORDS = 0.8

export const describeProof = ({ proof, missing }: MetRequirement): string =>
  missing.length === 0 ? proof : `(not found: ${missing.join(", ")}) ${proof}`

/** The lines of a Markdown table, after a blank one. `asText` puts a model's words on one safe line. */
export const requirementsTable = (
  { met, unmet }: Table,
  asText: (words: string) => string,
): ReadonlyArray<string> => {
  const cell = (words: string): string => asText(words).replace(/\\*\|/g, "\\|")
  const rows = [
    ...unmet.map((item) => `| unmet | ${cell(item)} | |`),
    ...met.map((item) => `| met | ${cell(item.requirement)} | ${cell(describeProof(item))} |`),
  ]
  const head = ["", "| Status | Requirement | Shown by |", "| --- | --- | --- |"]
  const rest = rows.length > MAX_ROWS ? [`| | and ${rows.length - MAX_ROWS} more | |`] : []
  return rows.length === 0 ? [] : [...head, ...rows.slice(0, MAX_ROWS), ...rest]
}

/** The reviewer's last word on such a claim, if that was a rejection. */
export const lastRejection = (
  reviews: ReadonlyArray<Review>,
  claim: ClaimKind,
): Review | undefined => {
  const last = reviews.findLast(
    (review) => review.claim === claim && ["approved", "rejected"].includes(review.outcome),
  )
  return last?.outcome === "rejected" ? last : undefined
}

const wordsOf = (item: string): ReadonlySet<string> =>
  new Set(
    item
      .split(" -- ", 1)[0]
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  )

const isSameItem = (one: string, other: string): boolean => {
  const [left, right] = [wordsOf(one), wordsOf(other)]
  const shared = [...left].filter((word) => right.has(word)).length
  return shared > 0 && shared >= SHARED_WORDS * Math.min(left.size, right.size)
}

/**
 * The earlier unmet items that a new verdict clears. One that is merely gone may have been reworded,
 * so it counts only if it is now called met, or the list got shorter.
 */
export const clearedItems = (
  earlier: ReadonlyArray<string>,
  { met, unmet }: Table,
): ReadonlyArray<string> => {
  const isShorter = unmet.length > 0 && unmet.length < earlier.length
  return earlier.filter(
    (item) =>
      !unmet.includes(item) &&
      (isShorter || met.some(({ requirement }) => isSameItem(item, requirement))),
  )
}

/** A place that a proof points to. */
export interface Citation {
  /** The ways to read its path, since a name can have spaces and brackets. The likeliest is first. */
  readonly paths: ReadonlyArray<string>
  /** The last line that it names. */
  readonly line: number | undefined
}

const MAX_CITATIONS = 5
const MAX_WORDS_IN_A_PATH = 4

const SEPARATOR = /\s(?:--|[–—])\s|—/g
/** More lines of the same file may follow: `a.js:3, :9 and :12`, or `a.js:3,9`. */
const WITH_LINE =
  /([^,;:]+)(?::|#L)(\d+(?:[-–]L?\d+)?)(?::\d+)?((?:(?:,|(?:,? and|,) ?:)\d+(?:[-–]\d+)?\b)*)/g
/** An address, a time of day or a line by itself, which also ends in a colon and a number. */
const NO_PATH = /(?:^|\s)(?:\/\/\S*|localhost|[\d.]*|\()$/
const FILE_NAME = new RegExp(String.raw`^\S+\.(?:${CODE_EXTENSIONS.join("|")}|txt)$`)

/** Reads the value of a `met:` line. */
export const readMet = (value: string): Omit<MetRequirement, "missing"> => {
  // A proof may be a command that has ` -- ` in it, so the first one divides.
  const [found] = value.matchAll(SEPARATOR)
  if (found === undefined) return { requirement: value, proof: "" }
  return {
    requirement: value.slice(0, found.index).trim(),
    proof: value.slice(found.index + found[0].length).trim(),
  }
}

const readings = (words: string): ReadonlyArray<string> => {
  const all = words.trim().split(/\s+/).slice(-MAX_WORDS_IN_A_PATH)
  const endings = all.map((_, index) => all.slice(-index - 1).join(" "))
  return [...new Set(endings.flatMap((path) => [path.replace(/^[([]/, ""), path]))]
}

/** Each `path:line` in a proof, and each file name that stands alone. Checks and calls are neither. */
export const citationsIn = (proof: string): ReadonlyArray<Citation> => {
  const text = proof.replace(/[`"]|\*\*/g, "")
  const withLines = [...text.matchAll(WITH_LINE)]
    .filter(([, words = ""]) => !NO_PATH.test(words))
    .map(([, words = "", first, more]) => ({
      paths: readings(words),
      line: Math.max(...(`${first}${more}`.match(/\d+/g) ?? []).map(Number)),
    }))
  const alone = text
    .split(/[,;]| and /)
    .map((piece) => piece.trim().replace(/\.$/, ""))
    .filter((piece) => FILE_NAME.test(piece) && !/[*:]/.test(piece))
    .map((path) => ({ paths: [path], line: undefined }))
  return [...withLines, ...alone].slice(0, MAX_CITATIONS)
}
