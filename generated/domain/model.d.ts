// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { type Finding } from "./Finding.ts";
export declare const ModelRef: Schema.Struct<{
    readonly providerID: Schema.String;
    readonly modelID: Schema.String;
    readonly variant: Schema.optional<Schema.String>;
}>;
export type ModelRef = typeof ModelRef.Type;
export interface CatalogModel {
    readonly providerID: string;
    readonly modelID: string;
    readonly variants: ReadonlyArray<string>;
    /** How many tokens of input a request may hold. */
    readonly inputTokens: number;
    /** True if the catalog gives it no price. */
    readonly isFree?: boolean;
}
export declare const ReviewerModel: Schema.Struct<{
    readonly providerID: Schema.String;
    readonly modelID: Schema.String;
    readonly variant: Schema.optionalKey<Schema.String>;
    readonly inputTokens: Schema.Finite;
}>;
export type ReviewerModel = typeof ReviewerModel.Type;
export interface ReviewerCandidates {
    readonly catalog: ReadonlyArray<CatalogModel>;
    /** The model pinned on the reviewer agent. */
    readonly pinned: ModelRef | undefined;
    /** The model of the session under review. */
    readonly parent: ModelRef | undefined;
}
export interface ReviewerChoice {
    readonly model: ReviewerModel | null;
    /** What the person should be told about the choice. */
    readonly notices: ReadonlyArray<string>;
    /** A sentence for each model that was asked for and is not in the catalog. */
    readonly missing: ReadonlyArray<string>;
    /** Why this model cannot review at all, and the fix. */
    readonly problem: string | undefined;
}
export declare const modelName: ({ providerID, modelID, variant }: ModelRef) => string;
/** Model ids may hold slashes, so only the first one separates. */
export declare const parseModel: (name: string) => ModelRef;
/** The reviewer and the bot's questions have no tools, and not every provider serves that. */
export declare const problemWithoutTools: (model: ModelRef, catalog: ReadonlyArray<CatalogModel>) => string | undefined;
export declare const CHOOSE_ANOTHER_REVIEWER = "The reviewer has none, so set the plugin's option reviewer.model to a paid model or another provider's.";
export declare const FIT_THE_CONTEXT = "Give the server a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH), and set the model's limit.context in opencode.json to the same number.";
/** What may go wrong with a model, though nothing shows it before a request. */
export declare const cautionAbout: (model: ReviewerModel) => string | undefined;
/** Some servers drop what does not fit, with no error. Only the count of tokens read shows it. */
export declare const cutPrompt: (model: ModelRef, prompt: string, read: number) => string | undefined;
export declare const chooseReviewer: (wanted: {
    readonly model?: string;
    readonly variant?: string;
}, { catalog, pinned, parent }: ReviewerCandidates) => ReviewerChoice;
/** What `doctor` says of the choice. */
export declare const examineChoice: ({ model, notices, missing }: ReviewerChoice, catalog: ReadonlyArray<CatalogModel>) => Finding;
