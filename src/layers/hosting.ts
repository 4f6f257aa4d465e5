import type { Spend } from "../domain/budget.ts"
import { cutPrompt, type ModelRef } from "../domain/model.ts"
import type { ProviderFailure } from "../domain/session.ts"
import { ReviewerError } from "../services/Reviewer.ts"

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

export const toReviewerError = (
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

export const ONE_SHOT_TITLE = "Steward is thinking"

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

/** A model's last step, and all that it was asked in its conversation. */
interface Exchange extends Usage {
  readonly model: ModelRef
  readonly asked: string
  readonly finish: string | undefined
}

/** Why a step that did not fail is still no answer, if it is not. */
export const flawIn = ({ model, asked, finish, tokens }: Exchange): string | undefined => {
  const read = tokens ? tokens.input + tokens.cache.read + tokens.cache.write : 0
  return cutPrompt(model, asked, read) ?? (finish === "length" ? NO_ANSWER.cutOff : undefined)
}
