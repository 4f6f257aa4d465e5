// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema } from "effect";
declare const StoreError_base: Schema.Class<StoreError, Schema.TaggedStruct<"StoreError", {
    readonly message: Schema.String;
    readonly cause: Schema.optional<Schema.Defect>;
}>, import("effect/Cause").YieldableError>;
export declare class StoreError extends StoreError_base {
}
export type Stored<A = void> = Effect.Effect<A, StoreError>;
export type Transaction = <A, E, R>(body: Effect.Effect<A, E, R>) => Effect.Effect<A, E | StoreError, R>;
declare const Database_base: Context.ServiceClass<Database, "opencode-steward/Database", {
    /** Runs `body` atomically. It blocks every other writer, so it must touch only the store. */
    readonly transaction: Transaction;
    /** Why nothing can be saved just now, if that is so. */
    readonly problem: Effect.Effect<string | undefined>;
    /** True the first time for each key. It is for what must be said once while nothing can be saved. */
    readonly isUntold: (key: string) => Effect.Effect<boolean>;
    /** False for a store in memory. */
    readonly isDurable: boolean;
}>;
/** This machine's database as a whole. */
export declare class Database extends Database_base {
}
export declare const atomically: <A, E, R>(body: Effect.Effect<A, E, R>) => Effect.Effect<A, E | StoreError, R | Database>;
export {};
