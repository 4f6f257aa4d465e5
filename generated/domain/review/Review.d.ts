// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
export declare const ChangedFile: Schema.Struct<{
    readonly path: Schema.String;
    readonly change: Schema.Literals<readonly ["added", "modified", "deleted", "renamed"]>;
    readonly from: Schema.optionalKey<Schema.String>;
}>;
export type ChangedFile = typeof ChangedFile.Type;
export interface FileDiff extends ChangedFile {
    /** A lock file's is condensed, and undefined if that leaves nothing. */
    readonly patch: string | undefined;
    /** The whole of a text file that was there before and still is, unless it is large. */
    readonly texts?: {
        readonly before: string;
        readonly after: string;
    };
}
/** A tool call as the reviewer will see it. */
export declare const RecordedCall: Schema.Struct<{
    readonly tool: Schema.String;
    readonly input: Schema.String;
    readonly output: Schema.String;
    readonly failed: Schema.Boolean;
}>;
export type RecordedCall = typeof RecordedCall.Type;
export declare const MetRequirement: Schema.Struct<{
    readonly requirement: Schema.String;
    /** The place, check or call that shows it, in the reviewer's words. */
    readonly proof: Schema.String;
    /** The places that the proof cites and that do not exist. */
    readonly missing: Schema.$Array<Schema.String>;
}>;
export type MetRequirement = typeof MetRequirement.Type;
/** One pass through the gate, kept for the receipt. */
export declare const Review: Schema.Struct<{
    readonly at: Schema.Finite;
    readonly claim: Schema.Literals<readonly ["complete", "blocked", "active"]>;
    /** The worker's own account. */
    readonly claimText: Schema.NullOr<Schema.String>;
    /** `refused` is the plugin's own no, given without asking the reviewer. */
    readonly outcome: Schema.Literals<readonly ["approved", "rejected", "refused", "void", "error"]>;
    readonly reason: Schema.String;
    readonly met: Schema.$Array<Schema.Struct<{
        readonly requirement: Schema.String;
        /** The place, check or call that shows it, in the reviewer's words. */
        readonly proof: Schema.String;
        /** The places that the proof cites and that do not exist. */
        readonly missing: Schema.$Array<Schema.String>;
    }>>;
    readonly unmet: Schema.$Array<Schema.String>;
    readonly checks: Schema.$Array<Schema.Struct<{
        readonly command: Schema.String;
        readonly exitCode: Schema.NullOr<Schema.Int>;
        readonly timedOut: Schema.Boolean;
        readonly output: Schema.String;
        readonly run: Schema.optionalKey<Schema.Struct<{
            readonly number: Schema.Int;
            readonly of: Schema.Int;
        }>>;
        readonly atStart: Schema.optionalKey<Schema.Struct<{
            readonly command: Schema.String;
            readonly exitCode: Schema.NullOr<Schema.Int>;
            readonly timedOut: Schema.Boolean;
            readonly output: Schema.String;
        }>>;
        readonly flaked: Schema.optionalKey<Schema.Struct<{
            readonly times: Schema.Int;
            readonly output: Schema.String;
        }>>;
    }>>;
    readonly files: Schema.$Array<Schema.Struct<{
        readonly path: Schema.String;
        readonly change: Schema.Literals<readonly ["added", "modified", "deleted", "renamed"]>;
        readonly from: Schema.optionalKey<Schema.String>;
    }>>;
    readonly tree: Schema.NullOr<Schema.String>;
    readonly model: Schema.NullOr<Schema.String>;
    readonly reviewerSessions: Schema.$Array<Schema.String>;
}>;
export type Review = typeof Review.Type;
/** Quoted where a name could pass for something else, such as a line of its own. */
export declare const quotePath: (path: string) => string;
export declare const describeChange: ({ change, path, from }: ChangedFile) => string;
export declare const pathsOf: ({ path, from }: ChangedFile) => ReadonlyArray<string>;
/** A relative path as git writes it, with no `.`, `..` or doubled slash. */
export declare const plainPath: (path: string) => string;
/** How many requests a large diff may be read in. */
export declare const MAX_PARTS = 8;
