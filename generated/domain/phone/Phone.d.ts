// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
/** Something to tell the phone. With a `code`, its words are read from that question when it goes. */
export declare const Outgoing: Schema.Struct<{
    readonly id: Schema.Int;
    readonly host: Schema.String;
    readonly at: Schema.Finite;
    readonly code: Schema.NullOr<Schema.String>;
    readonly title: Schema.String;
    readonly text: Schema.String;
}>;
export type Outgoing = typeof Outgoing.Type;
/** Which process talks to the phone for a host, and how far it has read. */
export declare const Line: Schema.Struct<{
    readonly host: Schema.String;
    readonly owner: Schema.String;
    /** A digest of the topic's address, which may itself be the secret. */
    readonly topic: Schema.String;
    /** The server's time of the newest reply, in seconds, and the ids of the replies of that second. */
    readonly heardAt: Schema.Int;
    readonly heard: Schema.$Array<Schema.String>;
}>;
export type Line = typeof Line.Type;
/** What someone may do on the topic. */
export interface Access {
    readonly mayRead: boolean;
    readonly mayWrite: boolean;
}
export interface PhoneMessage {
    readonly title: string;
    readonly text: string;
    readonly needsAnswer: boolean;
    /** Each posts its `reply` to the topic, with no credential. */
    readonly buttons: ReadonlyArray<{
        readonly label: string;
        readonly reply: string;
    }>;
}
/** A message on the topic that is not Steward's own. */
export interface PhoneReply {
    readonly id: string;
    readonly at: number;
    readonly text: string;
}
