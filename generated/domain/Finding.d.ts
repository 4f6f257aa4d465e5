// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
/** One line of `doctor`. */
export declare const Finding: Schema.Struct<{
    readonly name: Schema.String;
    /** `ok`, `warning`, `failed` or `skipped`. */
    readonly status: Schema.String;
    readonly detail: Schema.String;
    readonly fix: Schema.NullOr<Schema.String>;
}>;
export type Finding = typeof Finding.Type;
export declare const ok: (name: string, detail: string) => Finding;
export declare const skipped: (name: string, detail: string) => Finding;
export declare const warning: (name: string, detail: string, fix: string) => Finding;
export declare const failed: (name: string, detail: string, fix: string) => Finding;
