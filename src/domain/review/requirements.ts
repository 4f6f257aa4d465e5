import type { ClaimKind } from "../goal/Goal.ts"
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
