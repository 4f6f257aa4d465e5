import { count, preview } from "../text.ts"
import type { Checks, PullReview, PullStatus } from "./forge.ts"
import { codeSpan } from "./posts.ts"

// The forge says only that a pull request is blocked. This works out by what.

const MAX_NAMED = 10

const named = (name: string): string => codeSpan(preview(name, 200))

/** Each person's last word. */
export const standingReviews = (reviews: ReadonlyArray<PullReview>): ReadonlyArray<PullReview> => {
  const decisive = reviews.filter(({ state, author }) => state !== "commented" && !author.isBot)
  return [...new Map(decisive.map((review) => [review.author.login, review])).values()]
}

export const describeStalled = ({ stalled = [] }: Checks): ReadonlyArray<string> =>
  stalled.slice(0, MAX_NAMED).map(({ name, result }) => `${named(name)} is ${named(result)}.`)

/** The rules that are plainly not met. */
export const unmetRules = (status: PullStatus): ReadonlyArray<string> => {
  const { rules, reviews, checks, canWrite } = status
  if (rules === undefined) return []
  const { length: approvals } = standingReviews(reviews).filter(
    ({ state, author }) => state === "approved" && canWrite(author.login),
  )
  // The runs of Actions have other names than the checks that a rule asks for.
  const unpassed = checks.isOnlyActions
    ? []
    : rules.checks.filter((name) => !checks.passed?.includes(name))
  return [
    ...(approvals < rules.approvals
      ? [`It needs ${count(rules.approvals, "approving review")}, and has ${approvals}.`]
      : []),
    ...unpassed
      .slice(0, MAX_NAMED)
      .map((name) => `The required check ${named(name)} has not passed.`),
  ]
}

/** What is missing, or else the rules that the bot cannot judge. */
export const describeMissing = (status: PullStatus): ReadonlyArray<string> => {
  const { rules } = status
  const unmet = unmetRules(status)
  const unjudged = [
    rules?.needsCodeOwner && "a code owner's approval",
    rules?.needsResolvedThreads && "every conversation to be resolved",
    rules?.needsSignatures && "a verified signature on every commit",
  ].filter(Boolean)
  if (unjudged.length > 0) return [...unmet, `The rules ask for ${unjudged.join(", and ")}.`]
  return unmet.length > 0 ? unmet : ["The pull request's page shows which rule it is."]
}
