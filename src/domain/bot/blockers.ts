// Why a pull request is not merged, for GitHub, notices and views alike.
import type { MergeBlocker, Pull } from "./Pull.ts"
import type { Task } from "./Task.ts"

export const NOT_MERGED: Readonly<Record<MergeBlocker, string>> = {
  "checks-failing": "Its checks are failing.",
  "auto-merge-off": "Auto-merge is off.",
  "merge-held": "The last merge was refused or stopped.",
  unverified: "It holds work that is not verified.",
  draft: "It is a draft. Mark it as ready for review.",
  "hold-label": "It has a label that holds the merge (`holdLabels`).",
  "changes-requested": "A request for changes stands.",
  "not-approved": "It needs an approval of its current head, from an author with write access.",
  "not-mergeable": "It is not known to be mergeable.",
  "checks-none": "No checks have appeared yet.",
  "checks-pending": "Its checks are pending.",
  "checks-unknown": "Its checks are unknown.",
  "checks-stalled": "A person has to approve a check, or run it again.",
  behind: "It has to be up to date with its base branch.",
  protected: "The rules of its base branch block it, and I never bypass those.",
  queued: "It is in the merge queue.",
}

export const whyNotMerged = ({ mergeBlocker, missing }: Pull): string =>
  mergeBlocker === null ? "" : [NOT_MERGED[mergeBlocker], ...missing].join(" ")

/** What is wrong with a pull request that the bot will do no more about by itself. */
export const leftToPerson = ({ phase, pull }: Task): string | null =>
  phase === "idle" && pull !== null && LEFT_TO_PERSON.has(pull.mergeBlocker)
    ? whyNotMerged(pull)
    : null

const LEFT_TO_PERSON: ReadonlySet<Pull["mergeBlocker"]> = new Set([
  "checks-failing",
  "checks-stalled",
  "merge-held",
  "protected",
])
