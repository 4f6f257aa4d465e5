import { Effect } from "effect"
import type { Checks, PullRequest } from "../../domain/bot/forge.ts"
import type { Sighting } from "../../domain/bot/pulls.ts"
import type { Pull, Task } from "../../domain/bot/Task.ts"
import { audienceOf, writersAmong } from "./audience.ts"
import { Bot } from "./Bot.ts"

const UNREAD_CHECKS: Checks = { state: "unknown", failures: [] }

/** Reads an open pull request's reviews and, between rounds, its checks. */
export const sight = Effect.fnUntraced(function* (task: Task, known: Pull, pull: PullRequest) {
  const { forge } = yield* Bot
  const isBetweenRounds = task.phase === "idle" || task.phase === "merging"
  const reviews = yield* forge.reviews(pull.number)
  const hasNewReview = reviews.some(({ id }) => !known.seenReviews.includes(id))
  const inline = hasNewReview ? yield* forge.inlineComments(pull.number) : []
  const checks = isBetweenRounds ? yield* forge.checks(pull.head) : UNREAD_CHECKS

  const approvers = known.approvals.map(({ login }) => ({ login, isBot: false }))
  const accounts = [...reviews.map(({ author }) => author), ...approvers]
  // Access is asked about again only when something is to be decided, so an idle scan asks nothing.
  const asOf = hasNewReview || (isBetweenRounds && known.holdup === null) ? "now" : "last"
  const audience = yield* audienceOf([{ login: forge.login, isBot: false }, ...accounts], asOf)
  const writers = yield* writersAmong(accounts, asOf)
  const canWrite = (login: string): boolean => writers.has(login)
  const sighting: Sighting = { pull, reviews, inline, checks, canWrite }
  return { sighting, audience }
})
