// Made from src/ by `npm run generate`. Do not edit.
// @ts-nocheck
import type { Plugin } from "@opencode/plugin/effect";
import { Effect } from "effect";
import type { ModelRef } from "../../domain/model.ts";
import type { ProviderFailure } from "../../domain/session.ts";
import { SessionError } from "../../services/Sessions.ts";
import { type Exclusively } from "../locks.ts";
export type HostContext = Plugin.Context;
type SessionApi = HostContext["session"];
type CreateInput = NonNullable<Parameters<SessionApi["create"]>[0]>;
export type HostSessionID = NonNullable<CreateInput["id"]>;
export type HostAgentID = NonNullable<CreateInput["agent"]>;
export type HostModel = NonNullable<CreateInput["model"]>;
export type HostMessageID = NonNullable<Parameters<SessionApi["prompt"]>[0]["id"]>;
export type HostRequestID = Parameters<HostContext["permission"]["reply"]>[0]["requestID"];
export type HostMessage = Effect.Success<ReturnType<SessionApi["context"]>>[number];
export declare const ref: (id: string) => {
    readonly sessionID: HostSessionID;
};
export declare const toHostModel: ({ providerID, modelID, variant }: ModelRef) => HostModel;
export declare const DENY_ALL: {
    readonly action: "*";
    readonly resource: "*";
    readonly effect: "deny";
};
export declare const HOST_FAMILY = "opencode2";
/** OpenCode 2's plugin API, as the layers use it. */
export interface Host {
    readonly ctx: HostContext;
    /** Runs one of the host's effects with the host's own loggers, and types its failure. */
    readonly call: <A>(effect: Effect.Effect<A, unknown>) => Effect.Effect<A, SessionError>;
    /** The sessions that were seen to start running, and not yet to stop. */
    readonly running: Set<string>;
    /** The sessions that were stopped or failed, until that has been acted on. */
    readonly cutShort: Set<string>;
    /** The sessions that Steward itself is interrupting, which the host reports as it does Esc. */
    readonly stopping: Set<string>;
    /** Held while a session and its subagents are stopped. Its model requests wait for that. */
    readonly stopLock: Exclusively;
    /** When each running shell started, and for which session. */
    readonly shells: Map<string, {
        readonly sessionID: unknown;
        readonly startedAt: number;
    }>;
}
export declare const makeHost: (ctx: Plugin.Context) => Effect.Effect<Host, never, never>;
/** Ends a session's execution in a way that does not count as Esc. */
export declare const interrupt: (args_0: Host, sessionID: string) => Effect.Effect<void, SessionError, never>;
export type HostFailure = NonNullable<Extract<HostMessage, {
    readonly type: "idle";
}>["error"]>;
export declare const failureOf: ({ type, status, message, retryAfterMs, response }: HostFailure, at: number) => ProviderFailure;
export {};
