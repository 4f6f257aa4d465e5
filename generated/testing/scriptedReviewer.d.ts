// Made from src/ by `npm run generate`. Do not edit.
import { Effect, Layer } from "effect";
import { Reviewer, type ReviewerError } from "../services/Reviewer.ts";
/** A reviewer that answers each request with whatever `answer` gives, and needs no model. */
export declare const scriptedReviewer: (answer: (request: string) => string | Effect.Effect<string, ReviewerError>) => Layer.Layer<Reviewer>;
