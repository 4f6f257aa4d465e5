// Made from src/ by `npm run generate`. Do not edit.
import { Result, Schema } from "effect";
export declare const TriageAnswer: Schema.Struct<{
    readonly decision: Schema.Literals<readonly ["proceed", "ask", "propose"]>;
    readonly comment: Schema.String;
}>;
export type TriageAnswer = typeof TriageAnswer.Type;
export declare const BaseAnswer: Schema.Struct<{
    readonly branch: Schema.NullOr<Schema.String>;
    readonly ambiguous: Schema.Boolean;
}>;
export declare const IntentAnswer: Schema.Struct<{
    readonly intent: Schema.withDecodingDefaultKey<Schema.Literals<readonly ["work", "stop", "none"]>, never>;
    /** True if the work is, or begins with, merging the base branch in. */
    readonly update: Schema.optionalKey<Schema.NullOr<Schema.Boolean>>;
}>;
export type IntentAnswer = typeof IntentAnswer.Type;
export declare const TitleAnswer: Schema.Struct<{
    readonly title: Schema.String;
    readonly description: Schema.optionalKey<Schema.NullOr<Schema.String>>;
    /** True if an author has asked for another title. */
    readonly retitle: Schema.optionalKey<Schema.NullOr<Schema.Boolean>>;
}>;
/** Reads the one JSON object in a model's answer, fenced or not, and none from its reasoning. */
export declare const readAnswer: <A>(schema: Schema.Decoder<A>, text: string) => Result.Result<A, string>;
