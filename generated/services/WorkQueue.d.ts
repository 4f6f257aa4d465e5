// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema, type Scope } from "effect";
import type { StoreError } from "./store/Database.ts";
/** A ticket carries no state: the task's row says what is to be done. */
export declare const Ticket: Schema.Struct<{
    readonly taskID: Schema.brand<Schema.String, "JobID">;
    readonly revision: Schema.Int;
}>;
export type Ticket = typeof Ticket.Type;
export interface Tickets {
    /** Offering the same ticket again does nothing. */
    readonly offer: (ticket: Ticket) => Effect.Effect<void, StoreError>;
    /** Waits for a ticket, and holds the claim on it while `handle` runs. If that fails, it comes again. */
    readonly take: <R>(handle: (ticket: Ticket) => Effect.Effect<void, StoreError, R>) => Effect.Effect<void, StoreError, R>;
}
declare const WorkQueue_base: Context.ServiceClass<WorkQueue, "opencode-steward/WorkQueue", {
    /** Nothing is loaded or polled before this is called. */
    readonly open: (name: string) => Effect.Effect<Tickets, StoreError, Scope.Scope>;
}>;
/** Durable queues through which the bot's tasks are claimed. Its methods are not public. */
export declare class WorkQueue extends WorkQueue_base {
}
export {};
