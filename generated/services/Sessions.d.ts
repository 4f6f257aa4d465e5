// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema } from "effect";
import type { BackgroundJob, Fate, Message, SessionInfo } from "../domain/session.ts";
declare const SessionError_base: Schema.Class<SessionError, Schema.TaggedStruct<"SessionError", {
    /** `gone` is final; `failed` may pass. */
    readonly reason: Schema.Literals<readonly ["gone", "denied", "failed"]>;
    readonly message: Schema.String;
    readonly cause: Schema.optional<Schema.Defect>;
}>, import("effect/Cause").YieldableError>;
export declare class SessionError extends SessionError_base {
}
export type Hosted<A = void> = Effect.Effect<A, SessionError>;
declare const Sessions_base: Context.ServiceClass<Sessions, "opencode-steward/Sessions", {
    /** The family of hosts that share these sessions. */
    readonly host: string;
    /** The project that this instance serves. */
    readonly directory: string;
    readonly get: (sessionID: string) => Hosted<SessionInfo>;
    readonly isBusy: (sessionID: string) => Hosted<boolean>;
    readonly awaitIdle: (sessionID: string) => Hosted;
    readonly backgroundJobs: (sessionID: string) => Hosted<ReadonlyArray<BackgroundJob>>;
    /** Gives the model a message at its next step, under the session's own agent and model. */
    readonly send: (sessionID: string, message: Message) => Hosted;
    readonly fateOf: (sessionID: string, messageID: string) => Hosted<Fate>;
    /** Shows the person a line that no model reads, as soon as that costs no request. */
    readonly showStatus: (sessionID: string, text: string) => Effect.Effect<void>;
    readonly setTitle: (sessionID: string, title: string) => Hosted;
    /** Interrupts the session and its subagents. */
    readonly stop: (sessionID: string) => Hosted;
    /** Puts shell commands to the host's permission rules, which may ask the person. */
    readonly permitShell: (sessionID: string, commands: ReadonlyArray<string>) => Hosted;
    /** Allows, this once, what a session of this project has asked the person for. */
    readonly grant?: (sessionID: string, requestID: string) => Hosted;
    /** Keeps the host from unloading this instance as idle, for a while. */
    readonly keepLoaded: Hosted;
}>;
/** The host's conversations, as one plugin instance sees them. */
export declare class Sessions extends Sessions_base {
}
export {};
