// Made from src/ by `npm run generate`. Do not edit.
import { Context, Effect, Layer, Ref, type Scope } from "effect";
import { type Holder, type Task } from "../../domain/bot/Task.ts";
import { type Finding } from "../../domain/Finding.ts";
import { type Refusal } from "../../domain/Refusal.ts";
import { type MachineView } from "../../domain/views.ts";
import { type StoreError } from "../../services/store/Database.ts";
import { BotStore, type FleetStore, TaskStore } from "../../services/store/tasks.ts";
import { WorkQueue } from "../../services/WorkQueue.ts";
import type { BotError } from "./Bot.ts";
import type * as Sharing from "./sharing.ts";
type Stored<A, E = never, R = never> = Effect.Effect<A, E | StoreError, R>;
type Holding = Effect.Services<typeof Sharing.joinAlone>;
type Running = Holding | BotStore | WorkQueue | Scope.Scope;
/** What a machine's scans and its heartbeat tell each other. */
export interface Scanning {
    readonly isScanner: Ref.Ref<boolean>;
    readonly cannotScan: Ref.Ref<boolean>;
}
declare const Fleet_base: Context.ServiceClass<Fleet, "opencode-steward/Fleet", {
    /** The machine that a new task goes to. With null, the first with a free slot takes it. */
    readonly firstHolder: (scanner: Holder) => string | null;
    readonly scansFor: (scanner: Holder, task: Task) => boolean;
    /** Fails at once where `use` would wait for a shared database. */
    readonly withoutWaiting: <A, E, R>(use: Effect.Effect<A, E, R>) => Stored<A, E, R>;
    readonly list: (host: string, directory: string, hasBot: boolean) => Stored<{
        tasks: ReadonlyArray<Task>;
        machines: ReadonlyArray<MachineView>;
    }>;
    readonly examine: (host: string, directory: string) => Effect.Effect<ReadonlyArray<Finding>>;
    readonly moveIn: Stored<Effect.Success<FleetStore["moveIn"]>, Refusal>;
    /** Fails, saying what to do, if this machine would get in the others' way. */
    readonly requireFit: (holder: Holder, login: string) => Stored<void, BotError>;
    /** Takes up this machine's share of the tasks, for as long as the scope is open. */
    readonly join: Stored<Scanning, never, Running>;
    /** Gives this machine's tasks back for good, since its process is about to end. */
    readonly leave: Stored<void, never, Holding>;
    /** Ends the goals of tasks that were taken from this machine while it was silent. */
    readonly dropLostGoals: Stored<void, never, Running>;
}>;
/** All that differs between a machine that works alone and several that share their tasks. */
export declare class Fleet extends Fleet_base {
    static readonly layer: Layer.Layer<Fleet, never, TaskStore>;
}
export {};
