import { Context, type Effect, Schema, type Scope } from "effect"
import type { ReviewerCandidates, ReviewerModel } from "../domain/model.ts"
import type { Attachment } from "../domain/session.ts"

export class ReviewerError extends Schema.TaggedError<ReviewerError>()("ReviewerError", {
  message: Schema.String,
  cause: Schema.optional(Schema.Defect()),
  /** True for a spent plan, a rate limit or an outage: the same request can work later. */
  passing: Schema.optional(Schema.Boolean),
  /** True for a spent plan or a rate limit, and not for an outage. */
  isLimit: Schema.optional(Schema.Boolean),
  /** How long the provider asked to be left alone. */
  retryAfterMillis: Schema.optional(Schema.Finite),
}) {}

export const willPass = ({ passing, retryAfterMillis }: ReviewerError): boolean =>
  passing ?? retryAfterMillis !== undefined

export interface Conversation {
  readonly sessionID: string
  /** Sends one message and gives the answer's text. */
  readonly ask: (
    text: string,
    files: ReadonlyArray<Attachment>,
  ) => Effect.Effect<string, ReviewerError>
}

/** A model with no tools that knows nothing of the worker's conversation. */
export class Reviewer extends Context.Service<
  Reviewer,
  {
    /** The models that could review a session's goal. */
    readonly candidates: (sessionID: string) => Effect.Effect<ReviewerCandidates, ReviewerError>
    /** Starts a fresh conversation, which stops when the scope closes. */
    readonly open: (
      sessionID: string,
      model: ReviewerModel,
    ) => Effect.Effect<Conversation, ReviewerError, Scope.Scope>
  }
>()("opencode-steward/Reviewer") {}
