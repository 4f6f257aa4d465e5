// Made from src/ by `npm run generate`. Do not edit.
import { Effect, type FileSystem, Layer } from "effect";
import type { Spend } from "../domain/budget.ts";
import { type ModelRef, type ReviewerCandidates } from "../domain/model.ts";
import { type Message, type ProviderFailure } from "../domain/session.ts";
import { Agents } from "../services/Agents.ts";
import { Reviewer } from "../services/Reviewer.ts";
import { type Hosted } from "../services/Sessions.ts";
/** Why a session with no tools gave no answer that counts. */
export declare const NO_ANSWER: {
    readonly overflow: "the evidence overflowed the model's context window";
    readonly silent: "the model did not answer";
    readonly cutOff: "the answer was cut off at the model's output limit";
};
/** Shell patterns that a worker's session denies. The guards have the last word, if they are there. */
export declare const NEVER_PUBLISH: readonly ["git push", "git push *", "gh", "gh *"];
export declare const inputTokensOf: (limit: {
    readonly context: number;
    readonly input?: number | undefined;
    readonly output: number;
}) => number;
/** The hosts write "default" where no variant was chosen. */
export declare const chosenVariant: (variant: string | undefined) => string | undefined;
/** What both hosts report of a model request. */
interface Usage {
    readonly cost?: number | undefined;
    readonly tokens?: {
        readonly input: number;
        readonly output: number;
        readonly reasoning: number;
        readonly cache: {
            readonly read: number;
            readonly write: number;
        };
    } | undefined;
}
export declare const spendOf: ({ tokens, cost }: Usage) => Spend;
/** How a conversation stands once the model has stopped. */
interface Exchange {
    readonly isCompacted: boolean;
    readonly failure: ProviderFailure | undefined;
    /** All that the model was asked. */
    readonly asked: string;
    readonly lastStep: (Usage & {
        model: ModelRef;
        finish?: string;
        text: string;
    }) | undefined;
}
interface Terms {
    readonly parentID?: string;
    readonly model: ModelRef;
    readonly agent: string;
    readonly title: string;
}
/** What each host does in its own way for `Reviewer` and `Agents`. */
interface Models extends Pick<Agents["Service"], "openWorker" | "isGuarded"> {
    readonly candidates: (sessionID: string) => Hosted<ReviewerCandidates>;
    /** Makes a session with no tools, and gives its id. */
    readonly create: (terms: Terms) => Hosted<string>;
    /** Sends a message, and waits until the model has stopped. */
    readonly send: (id: string, terms: Terms, message: Pick<Message, "text" | "files">) => Hosted<Exchange>;
    readonly stop: (id: string) => Hosted<unknown>;
    readonly usages: (id: string) => Hosted<ReadonlyArray<Usage>>;
    readonly remove: (id: string) => Hosted;
    readonly equip: (home: string) => Effect.Effect<void, {
        readonly message: string;
    }, FileSystem.FileSystem>;
}
export interface ModelLayers {
    readonly reviewer: Layer.Layer<Reviewer>;
    readonly agents: Layer.Layer<Agents>;
}
export declare const modelLayers: (host: Models) => ModelLayers;
export {};
