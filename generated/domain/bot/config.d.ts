// Made from src/ by `npm run generate`. Do not edit.
import { Result, Schema } from "effect";
import type { Refusal } from "../Refusal.ts";
declare const Capability: Schema.Literals<readonly ["text", "vision", "audio"]>;
export type Capability = typeof Capability.Type;
/** Decoding fills in the defaults that need no outside knowledge. */
declare const Config: Schema.Struct<{
    readonly $schema: Schema.optionalKey<Schema.String>;
    readonly model: Schema.String;
    readonly trigger: Schema.withDecodingDefaultKey<Schema.String, never>;
    readonly label: Schema.optionalKey<Schema.String>;
    readonly readFrom: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
    readonly authors: Schema.optionalKey<Schema.$Array<Schema.String>>;
    readonly everySeconds: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly check: Schema.optionalKey<Schema.Union<readonly [Schema.TupleWithRest<Schema.Tuple<readonly [Schema.String]>, readonly [Schema.NonEmptyString]>, Schema.Literal<false>]>>;
    readonly baseBranch: Schema.optionalKey<Schema.String>;
    readonly branchPrefix: Schema.withDecodingDefaultKey<Schema.String, never>;
    readonly pullRequest: Schema.withDecodingDefaultKey<Schema.Struct<{
        readonly draft: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
        readonly labels: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
        readonly reviewers: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
        readonly signOff: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    }>, never>;
    readonly holdLabels: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
    readonly capabilities: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Literals<readonly ["text", "vision", "audio"]>>, never>;
    readonly mediaModel: Schema.optionalKey<Schema.Struct<{
        readonly model: Schema.String;
        readonly capabilities: Schema.$Array<Schema.Literals<readonly ["text", "vision", "audio"]>>;
    }>>;
    readonly systemPromptFile: Schema.optionalKey<Schema.NonEmptyString>;
    readonly signature: Schema.optionalKey<Schema.String>;
    readonly autoMerge: Schema.withDecodingDefaultKey<Schema.Struct<{
        readonly enabled: Schema.optionalKey<Schema.Boolean>;
        readonly method: Schema.withDecodingDefaultKey<Schema.Literals<readonly ["merge", "squash", "rebase"]>, never>;
        readonly comments: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
    }>, never>;
    readonly autoApproveRepositoryFiles: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    readonly repository: Schema.optionalKey<Schema.String>;
    readonly setup: Schema.optionalKey<Schema.TupleWithRest<Schema.Tuple<readonly [Schema.String]>, readonly [Schema.NonEmptyString]>>;
    readonly concurrency: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly maxRounds: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly maxAttempts: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly dailyBudget: Schema.withDecodingDefaultKey<Schema.Struct<{
        readonly tokens: Schema.withDecodingDefaultKey<Schema.Int, never>;
        readonly cost: Schema.optionalKey<Schema.Finite>;
    }>, never>;
}>;
export type BotConfig = typeof Config.Type;
/** The file as it is written. */
export declare const ConfigFile: Schema.toEncoded<Schema.Struct<{
    readonly $schema: Schema.optionalKey<Schema.String>;
    readonly model: Schema.String;
    readonly trigger: Schema.withDecodingDefaultKey<Schema.String, never>;
    readonly label: Schema.optionalKey<Schema.String>;
    readonly readFrom: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
    readonly authors: Schema.optionalKey<Schema.$Array<Schema.String>>;
    readonly everySeconds: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly check: Schema.optionalKey<Schema.Union<readonly [Schema.TupleWithRest<Schema.Tuple<readonly [Schema.String]>, readonly [Schema.NonEmptyString]>, Schema.Literal<false>]>>;
    readonly baseBranch: Schema.optionalKey<Schema.String>;
    readonly branchPrefix: Schema.withDecodingDefaultKey<Schema.String, never>;
    readonly pullRequest: Schema.withDecodingDefaultKey<Schema.Struct<{
        readonly draft: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
        readonly labels: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
        readonly reviewers: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
        readonly signOff: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    }>, never>;
    readonly holdLabels: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
    readonly capabilities: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Literals<readonly ["text", "vision", "audio"]>>, never>;
    readonly mediaModel: Schema.optionalKey<Schema.Struct<{
        readonly model: Schema.String;
        readonly capabilities: Schema.$Array<Schema.Literals<readonly ["text", "vision", "audio"]>>;
    }>>;
    readonly systemPromptFile: Schema.optionalKey<Schema.NonEmptyString>;
    readonly signature: Schema.optionalKey<Schema.String>;
    readonly autoMerge: Schema.withDecodingDefaultKey<Schema.Struct<{
        readonly enabled: Schema.optionalKey<Schema.Boolean>;
        readonly method: Schema.withDecodingDefaultKey<Schema.Literals<readonly ["merge", "squash", "rebase"]>, never>;
        readonly comments: Schema.withDecodingDefaultKey<Schema.$Array<Schema.String>, never>;
    }>, never>;
    readonly autoApproveRepositoryFiles: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    readonly repository: Schema.optionalKey<Schema.String>;
    readonly setup: Schema.optionalKey<Schema.TupleWithRest<Schema.Tuple<readonly [Schema.String]>, readonly [Schema.NonEmptyString]>>;
    readonly concurrency: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly maxRounds: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly maxAttempts: Schema.withDecodingDefaultKey<Schema.Int, never>;
    readonly dailyBudget: Schema.withDecodingDefaultKey<Schema.Struct<{
        readonly tokens: Schema.withDecodingDefaultKey<Schema.Int, never>;
        readonly cost: Schema.optionalKey<Schema.Finite>;
    }>, never>;
}>>;
/** Logins come in lower case, and the signature and the phrases trimmed. */
export declare const decodeConfig: (input: unknown) => Result.Result<BotConfig, Refusal>;
export {};
