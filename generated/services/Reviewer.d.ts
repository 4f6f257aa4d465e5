// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema, type Scope } from "effect";
import type { ReviewerCandidates, ReviewerModel } from "../domain/model.ts";
import type { Attachment } from "../domain/session.ts";
declare const ReviewerError_base: Schema.Class<ReviewerError, Schema.TaggedStruct<"ReviewerError", {
    readonly message: Schema.String;
    readonly cause: Schema.optional<Schema.Defect>;
    /** True for a spent plan, a rate limit or an outage: the same request can work later. */
    readonly passing: Schema.optional<Schema.Boolean>;
    /** True for a spent plan or a rate limit, and not for an outage. */
    readonly isLimit: Schema.optional<Schema.Boolean>;
    /** How long the provider asked to be left alone. */
    readonly retryAfterMillis: Schema.optional<Schema.Finite>;
}>, import("effect/Cause").YieldableError>;
export declare class ReviewerError extends ReviewerError_base {
}
export declare const willPass: ({ passing, retryAfterMillis }: ReviewerError) => boolean;
export interface Conversation {
    readonly sessionID: string;
    /** Sends one message and gives the answer's text. */
    readonly ask: (text: string, files: ReadonlyArray<Attachment>) => Effect.Effect<string, ReviewerError>;
}
declare const Reviewer_base: Context.ServiceClass<Reviewer, "opencode-steward/Reviewer", {
    /** The models that could review a session's goal. */
    readonly candidates: (sessionID: string) => Effect.Effect<ReviewerCandidates, ReviewerError>;
    /** Starts a fresh conversation, which stops when the scope closes. */
    readonly open: (sessionID: string, model: ReviewerModel) => Effect.Effect<Conversation, ReviewerError, Scope.Scope>;
}>;
/** A model with no tools that knows nothing of the worker's conversation. */
export declare class Reviewer extends Reviewer_base {
}
export {};
