import { Clock, Effect, type FileSystem, Layer } from "effect"
import type { Spend } from "../domain/budget.ts"
import { cutPrompt, type ModelRef, type ReviewerCandidates } from "../domain/model.ts"
import {
  type Message,
  ONE_SHOT_AGENT,
  type ProviderFailure,
  REVIEWER_AGENT,
  VIEWER_AGENT,
} from "../domain/session.ts"
import { Agents } from "../services/Agents.ts"
import { type Conversation, Reviewer, ReviewerError } from "../services/Reviewer.ts"
import { type Hosted, SessionError } from "../services/Sessions.ts"
import * as Files from "./files.ts"
import { makeLocks } from "./locks.ts"

/** Why a session with no tools gave no answer that counts. */
export const NO_ANSWER = {
  overflow: "the evidence overflowed the model's context window",
  silent: "the model did not answer",
  cutOff: "the answer was cut off at the model's output limit",
} as const

/** Shell patterns that a worker's session denies. The guards have the last word, if they are there. */
export const NEVER_PUBLISH = ["git push", "git push *", "gh", "gh *"] as const

/** For a model whose limits the catalog does not know. */
const ASSUMED_INPUT_TOKENS = 128_000

export const inputTokensOf = (limit: {
  readonly context: number
  readonly input?: number | undefined
  readonly output: number
}): number =>
  limit.input || Math.max(limit.context - limit.output, limit.context / 2) || ASSUMED_INPUT_TOKENS

/** The hosts write "default" where no variant was chosen. */
export const chosenVariant = (variant: string | undefined): string | undefined =>
  variant === "default" ? undefined : variant

const toReviewerError = (
  { message, passing, isLimit, status, resetsAt }: ProviderFailure,
  now: number,
): ReviewerError =>
  new ReviewerError({
    message,
    // A bare 500 may be about this very request, which would fail for ever.
    passing: passing && (status !== 500 || isLimit === true),
    isLimit,
    retryAfterMillis: resetsAt === undefined ? undefined : Math.max(resetsAt - now, 0),
  })

/** What both hosts report of a model request. */
interface Usage {
  readonly cost?: number | undefined
  readonly tokens?:
    | {
        readonly input: number
        readonly output: number
        readonly reasoning: number
        readonly cache: { readonly read: number; readonly write: number }
      }
    | undefined
}

export const spendOf = ({ tokens, cost }: Usage): Spend => ({
  tokens: tokens ? tokens.input + tokens.cache.write + tokens.output + tokens.reasoning : 0,
  cachedTokens: tokens?.cache.read ?? 0,
  cost: cost ?? 0,
})

/** How a conversation stands once the model has stopped. */
interface Exchange {
  readonly isCompacted: boolean
  readonly failure: ProviderFailure | undefined
  /** All that the model was asked. */
  readonly asked: string
  readonly lastStep: (Usage & { model: ModelRef; finish?: string; text: string }) | undefined
}

/** The model's answer, unless something keeps it from counting. */
const answerIn = (
  { isCompacted, failure, asked, lastStep }: Exchange,
  now: number,
): Effect.Effect<string, ReviewerError> => {
  // After a compaction the model would be judging a summary of the evidence.
  if (isCompacted) return new ReviewerError({ message: NO_ANSWER.overflow })
  if (failure !== undefined) return toReviewerError(failure, now)
  if (lastStep === undefined) return new ReviewerError({ message: NO_ANSWER.silent })
  const { model, tokens, finish, text } = lastStep
  const read = tokens ? tokens.input + tokens.cache.read + tokens.cache.write : 0
  const flaw = cutPrompt(model, asked, read) ?? (finish === "length" ? NO_ANSWER.cutOff : undefined)
  return flaw === undefined ? Effect.succeed(text) : new ReviewerError({ message: flaw })
}

const asReviewerError = (cause: SessionError): ReviewerError =>
  new ReviewerError({ message: cause.message, cause })

interface Terms {
  readonly parentID?: string
  readonly model: ModelRef
  readonly agent: string
  readonly title: string
}

/** What each host does in its own way for `Reviewer` and `Agents`. */
interface Models extends Pick<Agents["Service"], "openWorker" | "isGuarded"> {
  readonly candidates: (sessionID: string) => Hosted<ReviewerCandidates>
  /** Makes a session with no tools, and gives its id. */
  readonly create: (terms: Terms) => Hosted<string>
  /** Sends a message, and waits until the model has stopped. */
  readonly send: (
    id: string,
    terms: Terms,
    message: Pick<Message, "text" | "files">,
  ) => Hosted<Exchange>
  readonly stop: (id: string) => Hosted<unknown>
  readonly usages: (id: string) => Hosted<ReadonlyArray<Usage>>
  readonly remove: (id: string) => Hosted
  readonly equip: (
    home: string,
  ) => Effect.Effect<void, { readonly message: string }, FileSystem.FileSystem>
}

const converse = Effect.fn("openConversation")(function* (host: Models, terms: Terms) {
  const sessionID = yield* Effect.acquireRelease(host.create(terms), (id) =>
    Effect.ignore(host.stop(id)),
  )
  const ask: Conversation["ask"] = Effect.fn("Conversation.ask")(function* (text, files) {
    const sent = host.send(sessionID, terms, { text, files })
    return yield* answerIn(
      yield* Effect.mapError(sent, asReviewerError),
      yield* Clock.currentTimeMillis,
    )
  })
  return { sessionID, ask }
}, Effect.mapError(asReviewerError))

export interface ModelLayers {
  readonly reviewer: Layer.Layer<Reviewer>
  readonly agents: Layer.Layer<Agents>
}

export const modelLayers = (host: Models): ModelLayers => {
  const { candidates, usages, remove, equip, openWorker, isGuarded } = host
  const exclusively = makeLocks()
  const reviewer = Layer.succeed(Reviewer, {
    candidates: (sessionID) => Effect.mapError(candidates(sessionID), asReviewerError),
    open: (parentID, model) =>
      converse(host, { parentID, model, agent: REVIEWER_AGENT, title: "Goal review" }),
  })
  const agents = Layer.succeed(Agents, {
    openWorker,
    isGuarded,
    // A host's own way to generate text runs no session hook, and providers add credentials in those.
    generate: Effect.fnUntraced(function* (model, prompt, onSpent) {
      const title = "Steward is thinking"
      const { sessionID, ask } = yield* converse(host, { model, agent: ONE_SHOT_AGENT, title })
      yield* Effect.addFinalizer(() =>
        usages(sessionID).pipe(
          Effect.map((all) => all.forEach((usage) => onSpent(spendOf(usage)))),
          Effect.ensuring(Effect.ignore(remove(sessionID), { log: true })),
          Effect.ignore({ log: true }),
        ),
      )
      return yield* ask(prompt, [])
    }, Effect.scoped),
    equip: (home) =>
      exclusively(home, equip(home)).pipe(
        Effect.provide(Files.layer),
        Effect.mapError(
          (cause) => new SessionError({ reason: "failed", message: cause.message, cause }),
        ),
      ),
    openViewer: (parentID, model) =>
      converse(host, { parentID, model, agent: VIEWER_AGENT, title: "Attachments" }),
  })
  return { reviewer, agents }
}
