// Made from src/ by `npm run generate`. Do not edit.
import { Result, Schema } from "effect";
import { type Refusal } from "../Refusal.ts";
import type { MergeMethod } from "./forge.ts";
export type Capability = "text" | "vision" | "audio";
/** `.opencode/automation.json`, with the defaults that need no outside knowledge filled in. */
export interface BotConfig {
    readonly model: string;
    readonly trigger: string;
    /** In lower case, and may hold "@writers". Undefined means the token's login. */
    readonly authors: ReadonlyArray<string> | undefined;
    readonly everySeconds: number;
    readonly check: ReadonlyArray<string> | false | undefined;
    readonly baseBranch: string | undefined;
    readonly capabilities: ReadonlyArray<Capability>;
    readonly mediaModel: {
        readonly model: string;
        readonly capabilities: ReadonlyArray<Capability>;
    } | undefined;
    readonly systemPromptFile: string | undefined;
    readonly signature: string | undefined;
    readonly autoMerge: {
        /** Undefined means on, unless the bot shares an author's account. */
        readonly enabled: boolean | undefined;
        readonly method: MergeMethod;
        readonly comments: ReadonlyArray<string>;
    };
    readonly autoApproveRepositoryFiles: boolean;
    readonly repository: string | undefined;
    readonly setup: ReadonlyArray<string> | undefined;
    readonly concurrency: number;
    readonly maxRounds: number;
    readonly maxAttempts: number;
    readonly dailyBudget: {
        readonly tokens: number;
        readonly cost: number | undefined;
    };
}
export declare const CONFIG_PATH = ".opencode/automation.json";
export declare const ModelName: Schema.String;
/** The file as it is written. */
export declare const ConfigFile: Schema.Struct<{
    readonly $schema: Schema.optionalKey<Schema.String>;
    readonly model: Schema.String;
    readonly trigger: Schema.optionalKey<Schema.String>;
    readonly authors: Schema.optionalKey<Schema.$Array<Schema.String>>;
    readonly everySeconds: Schema.optionalKey<Schema.Int>;
    readonly check: Schema.optionalKey<Schema.Union<readonly [Schema.TupleWithRest<Schema.Tuple<readonly [Schema.String]>, readonly [Schema.NonEmptyString]>, Schema.Literal<false>]>>;
    readonly baseBranch: Schema.optionalKey<Schema.String>;
    readonly capabilities: Schema.optionalKey<Schema.$Array<Schema.Literals<readonly ["text", "vision", "audio"]>>>;
    readonly mediaModel: Schema.optionalKey<Schema.Struct<{
        readonly model: Schema.String;
        readonly capabilities: Schema.$Array<Schema.Literals<readonly ["text", "vision", "audio"]>>;
    }>>;
    readonly systemPromptFile: Schema.optionalKey<Schema.NonEmptyString>;
    readonly signature: Schema.optionalKey<Schema.String>;
    readonly autoMerge: Schema.optionalKey<Schema.Struct<{
        readonly enabled: Schema.optionalKey<Schema.Boolean>;
        readonly method: Schema.optionalKey<Schema.Literals<readonly ["merge", "squash", "rebase"]>>;
        readonly comments: Schema.optionalKey<Schema.$Array<Schema.String>>;
    }>>;
    readonly autoApproveRepositoryFiles: Schema.optionalKey<Schema.Boolean>;
    readonly repository: Schema.optionalKey<Schema.String>;
    readonly setup: Schema.optionalKey<Schema.TupleWithRest<Schema.Tuple<readonly [Schema.String]>, readonly [Schema.NonEmptyString]>>;
    readonly concurrency: Schema.optionalKey<Schema.Int>;
    readonly maxRounds: Schema.optionalKey<Schema.Int>;
    readonly maxAttempts: Schema.optionalKey<Schema.Int>;
    readonly dailyBudget: Schema.optionalKey<Schema.Struct<{
        readonly tokens: Schema.optionalKey<Schema.Int>;
        readonly cost: Schema.optionalKey<Schema.Finite>;
    }>>;
}>;
export declare const decodeConfig: (input: unknown) => Result.Result<BotConfig, Refusal>;
