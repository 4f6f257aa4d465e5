import { Context, Effect, Redacted, Schema } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import type {
  Account,
  BranchRules,
  Checks,
  PullRequest,
  PullStatus,
} from "../../domain/bot/forge.ts"
import { isApp } from "../../domain/bot/forge.ts"
import { redact } from "../../domain/bot/posts.ts"
import type { Pull } from "../../domain/bot/Pull.ts"
import type { Holder, Task } from "../../domain/bot/Task.ts"
import type { Audience } from "../../domain/bot/TaskEvent.ts"
import type { Connection, GitHubError } from "../../services/GitHub.ts"
import type { Remote } from "../../services/Worktrees.ts"

/** Whether the forge is asked again, or its last answer will do. */
export type AsOf = "now" | "last"

/** A project's running bot: its config as it stood at the start, and its repository. */
export class Bot extends Context.Service<
  Bot,
  {
    readonly directory: string
    readonly holder: Holder
    readonly config: BotConfig
    readonly origin: string
    readonly forge: Connection
    readonly canWrite: (login: string, asOf: AsOf) => Effect.Effect<boolean, GitHubError>
    readonly rulesOf: (branch: string, asOf: AsOf) => Effect.Effect<BranchRules, GitHubError>
    /** The checks of every round: the configured command, or none. */
    readonly checks: ReadonlyArray<string>
  }
>()("opencode-steward/Bot") {}

/** Trouble that the bot ran into by itself, rather than in one of its services. */
export class BotError extends Schema.TaggedError<BotError>()("BotError", {
  reason: Schema.Literals(["misconfigured", "base-gone", "no-answer", "unusable-answer"]),
  message: Schema.String,
}) {}

export const misconfigured = (message: string): BotError =>
  new BotError({ reason: "misconfigured", message })

/** Why nobody could call the bot, if that is so. */
export const whyUncallable = (
  { authors }: Pick<BotConfig, "authors">,
  login: string,
): string | undefined =>
  authors === undefined && isApp(login)
    ? `The bot posts as ${login}, which is no person. Set "authors" to the logins that may call it.`
    : undefined

export const signatureOf = ({ config, forge }: Bot["Service"]): string =>
  config.signature ?? `${forge.login.replace("[bot]", "")}[Steward]`

export const withoutSecrets = ({ forge }: Bot["Service"], text: string): string =>
  redact(text, [forge.token, ...(forge.secrets ?? [])].map(Redacted.value))

/** Where a task fetches and pushes: the address that its job recorded, or origin's until it has. */
export const remoteOf = Effect.fnUntraced(function* ({ directory, job }: Task) {
  const { forge, origin } = yield* Bot
  const token = forge.currentToken ? yield* forge.currentToken : forge.token
  return { directory, url: job.remoteUrl ?? origin, forgeHost: forge.host, token } satisfies Remote
})

/** Gives undefined for an issue that was deleted or transferred. */
export const issueUnlessGone = Effect.fnUntraced(function* (number: number) {
  const { forge } = yield* Bot
  return yield* forge.issue(number).pipe(
    Effect.catchIf(
      (error) => error.reason === "gone",
      // A token that has lost the whole repository gets the same answer, and fails here instead.
      () => Effect.as(forge.repository, undefined),
    ),
  )
})

/** Whether a person's branch is one that the bot never pushes to. If the forge cannot tell, it is. */
export const isOffLimits = Effect.fnUntraced(function* (branch: string) {
  const { forge } = yield* Bot
  if (branch === (yield* forge.repository).defaultBranch || !forge.isProtected) return true
  return yield* forge.isProtected(branch)
})

const WRITERS = "@writers"

/** Which of these people have write access. */
const writersAmong = Effect.fnUntraced(function* (accounts: ReadonlyArray<Account>, asOf: AsOf) {
  const { canWrite } = yield* Bot
  const people = accounts.filter(({ login, isBot }) => login !== "" && !isBot)
  const logins = new Set(people.map(({ login }) => login))
  return new Set(yield* Effect.filter(logins, (login) => canWrite(login, asOf)))
})

/** Who is who among these accounts. The forge is asked only for `@writers`. */
export const audienceOf = Effect.fnUntraced(function* (
  accounts: ReadonlyArray<Account>,
  asOf: AsOf = "now",
) {
  const { config, forge } = yield* Bot
  const self = forge.login
  const authors = config.authors ?? [self]
  const others = accounts.filter(({ login }) => !authors.includes(login))
  const needsWriters = [...authors, ...config.readFrom].includes(WRITERS)
  const writers = yield* writersAmong(needsWriters ? others : [], asOf)
  const isIn = (list: ReadonlyArray<string>) => (login: string) =>
    list.includes(login) || (list.includes(WRITERS) && writers.has(login))
  // An account that can push is one of the writers, unless it is an App's.
  const name = self.replace(/\[bot\]$/, "")
  const isShared = authors.includes(self) || (authors.includes(WRITERS) && name === self)
  return {
    config,
    self,
    mentions: isShared ? [config.trigger] : [config.trigger, `@${name}`],
    isAuthor: isIn(authors),
    isReadFrom: isIn(config.readFrom),
  } satisfies Audience
})

export const UNREAD_CHECKS: Checks = { state: "unknown", failures: [] }

/** Reads an open pull request's reviews and, between rounds, its checks. */
export const readPullStatus = Effect.fnUntraced(function* (
  task: Task,
  known: Pull,
  pull: PullRequest,
) {
  const { forge, rulesOf } = yield* Bot
  const isBetweenRounds = task.phase === "idle" || task.phase === "merging"
  const reviews = yield* forge.reviews(pull.number)
  const hasNewReview = reviews.some(({ id }) => !known.seenReviews.includes(id))
  const inline = hasNewReview ? yield* forge.inlineComments(pull.number) : []
  const checks = isBetweenRounds ? yield* forge.checks(pull.head) : UNREAD_CHECKS

  const approvers = known.approvals.map(({ login }) => ({ login, isBot: false }))
  const accounts = [...reviews.map(({ author }) => author), ...approvers]
  // Access is asked about again only when something is to be decided, so an idle scan asks nothing.
  const asOf = hasNewReview || (isBetweenRounds && known.mergeBlocker === null) ? "now" : "last"
  const audience = yield* audienceOf(
    [{ login: forge.login, isBot: isApp(forge.login) }, ...accounts],
    asOf,
  )
  const writers = yield* writersAmong(accounts, asOf)
  const canWrite = (login: string): boolean => writers.has(login)
  const isBlocked = isBetweenRounds && pull.mergeState === "blocked"
  const rules = isBlocked ? yield* rulesOf(pull.base, asOf) : undefined
  const queue = known.queuedHead === pull.head ? forge.mergeQueue : undefined
  const whyDropped = queue && (yield* queue.whyDropped(pull.number))
  const status: PullStatus = { pull, reviews, inline, checks, canWrite, rules, whyDropped }
  return { status, audience }
})
