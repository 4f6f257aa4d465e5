// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import type { Spend } from "./budget.ts";
export declare const Attachment: Schema.Struct<{
    readonly uri: Schema.String;
    readonly name: Schema.optionalKey<Schema.String>;
}>;
export type Attachment = typeof Attachment.Type;
export interface SessionInfo {
    readonly id: string;
    readonly parentID: string | undefined;
    readonly title: string | undefined;
    readonly agent: string | undefined;
    /** Where it works now, on a host that can move a session. */
    readonly directory?: string;
    /** The person has undone messages and may yet redo them. Only a message with no label ends that. */
    readonly hasStagedUndo?: boolean;
}
export interface Message {
    /** Made from the record that asks for the message, so that sending it again does nothing. */
    readonly id: string;
    readonly text: string;
    /** With a label, the person sees that line in place of the text. */
    readonly label?: string;
    readonly files?: ReadonlyArray<Attachment>;
    /** Waits for the next turn instead of starting one. */
    readonly quiet?: boolean;
}
/** Work that goes on after the model has stopped. */
export type BackgroundJob = {
    readonly kind: "subagent";
} | {
    readonly kind: "shell";
    readonly startedAt: number;
};
export interface ProviderFailure {
    readonly message: string;
    /** A rate limit or an outage, as opposed to a request that can never succeed. */
    readonly passing: boolean;
    /** True for a spent plan or a rate limit, and not for an outage. */
    readonly isLimit?: boolean;
    readonly status?: number | undefined;
    readonly resetsAt: number | undefined;
}
/** What became of a message. */
export interface Fate {
    /** False if it never arrived, and also once a compaction has folded it away. */
    readonly isPresent: boolean;
    /** Whether a step of the model has followed it, or its compaction, and did not fail. */
    readonly isAnswered: boolean;
    /** Why the last try at an answer failed, if it did. */
    readonly failure?: ProviderFailure | undefined;
}
export interface ToolCall {
    readonly tool: string;
    readonly input: unknown;
    readonly output: string;
    readonly failed: boolean;
}
export type Spent = Extract<SessionEvent, {
    readonly _tag: "Spent";
}>;
/** What a host saw happen. `sessionID` is always the root session. */
export type SessionEvent = {
    readonly sessionID: string;
} & ({
    readonly _tag: "Spent";
    /** Unique to the model request, so that a repeated event counts once. */
    readonly key: string;
    readonly spend: Spend;
    /** Whether this was a finished step of the root session's own model. */
    readonly workerStep: boolean;
    readonly changedFiles: boolean;
} | {
    readonly _tag: "Asked";
    readonly id: string;
    readonly kind: "permission" | "question";
    readonly text?: string;
    readonly options?: ReadonlyArray<string>;
    /** The session that asks, which may be a subagent's. */
    readonly askedIn?: string;
} | {
    readonly _tag: "Answered";
    readonly id: string;
    readonly refused: boolean;
} | {
    readonly _tag: "Started";
} | {
    readonly _tag: "Finished";
} | {
    readonly _tag: "Interrupted";
    readonly at: number;
} | {
    readonly _tag: "Failed";
    readonly failure: ProviderFailure;
} | {
    readonly _tag: "Renamed";
} | {
    readonly _tag: "Deleted";
});
export declare const PLAN_AGENT = "plan";
export declare const REVIEWER_AGENT = "steward-reviewer";
export declare const VIEWER_AGENT = "steward-viewer";
/** Answers one of the bot's questions, in a session that is then removed. */
export declare const ONE_SHOT_AGENT = "steward-one-shot";
export declare const AGENT_DESCRIPTIONS: {
    readonly "steward-reviewer": "Judges a goal's evidence. Steward starts it; do not.";
    readonly "steward-viewer": "Looks at attachments. inspect_media starts it; do not.";
    readonly "steward-one-shot": "Answers the issue bot's questions. Steward starts it; do not.";
};
export declare const isToolless: (agent: string | undefined) => boolean;
export declare const messageID: (recordID: string, slot: number | string) => string;
export declare const statusLineID: (unique: string) => string;
export declare const isOwnMessage: (id: string | undefined) => boolean;
export declare const isStatusLine: (id: string | undefined) => boolean;
/**
 * A header for every request to a host. After a stall its server drops the connections that it has
 * kept open, and with them a request that has just been sent on one.
 */
export declare const OWN_CONNECTION: {
    connection: string;
};
