// Made from src/ by `npm run generate`. Do not edit.
import { Context } from "effect";
import type { BotState } from "../../domain/bot/BotState.ts";
import type { Heartbeat, Machine } from "../../domain/bot/fleet.ts";
import type { ForgeKey, Holder, Holding, Task } from "../../domain/bot/Task.ts";
import type { Stored, Transaction } from "./Database.ts";
type Tasks = Stored<ReadonlyArray<Task>>;
declare const TaskStore_base: Context.ServiceClass<TaskStore, "opencode-steward/TaskStore", {
    /** Names this machine in the tasks that it holds. */
    readonly machine: string;
    /**
     * May run `body` again. In a fleet a goal that `body` writes is committed first, and the task's
     * change can then be lost.
     */
    readonly transaction: Transaction;
    readonly insert: (task: Task) => Stored;
    /** Writes its job too, so it belongs in a transaction. Fails unless the row still has the revision of `before`. */
    readonly update: (before: Task, after: Task) => Stored;
    readonly get: (id: Task["id"]) => Stored<Task | undefined>;
    /** Also keeps other writers off the row until the transaction ends. */
    readonly lock: (id: Task["id"]) => Stored<Task | undefined>;
    /** The task whose issue or pull request has that number. */
    readonly about: (forgeKey: ForgeKey, number: number) => Stored<Task | undefined>;
    /** A project's tasks, whichever machine holds them. */
    readonly all: (host: string, directory: string) => Tasks;
    /** Those that a scan has to look after: not closed, or with an open pull request. */
    readonly live: (forgeKey: ForgeKey) => Tasks;
    /** Those in a round, or with something to post. */
    readonly underWay: (holder: Holder) => Tasks;
}>;
/** In a fleet these are in the shared database, and each call waits for as long as that is away. */
export declare class TaskStore extends TaskStore_base {
}
export interface FleetStore {
    /** For how long a machine may be silent before it loses its tasks. */
    readonly takeover: number;
    /** Records a heartbeat, and gives the repository's machines in the order in which they joined. */
    readonly beat: (heartbeat: Heartbeat) => Stored<ReadonlyArray<Machine>>;
    /** Takes a machine off the list, so that nobody waits for it. */
    readonly forget?: (holder: Holder) => Stored;
    readonly machinesOf: (forgeKey: ForgeKey) => Stored<ReadonlyArray<Machine>>;
    /** The machines that share a project's repository. */
    readonly machines: (host: string, directory: string) => Stored<ReadonlyArray<Machine>>;
    /** Who holds each task that still needs a machine, oldest first. */
    readonly holdings: (forgeKey: ForgeKey) => Stored<ReadonlyArray<Holding>>;
    /** Fails, saying why, as soon as the shared database is known to be away. */
    readonly outage: Stored<never>;
    /** How many of a project's tasks are in SQLite only. */
    readonly unmoved: (host: string, directory: string) => Stored<number>;
    /** Moves this machine's tasks over from SQLite. Gives the keys of those moved and those left. */
    readonly moveIn: Stored<Readonly<Record<"moved" | "left", ReadonlyArray<string>>>>;
}
/** Undefined on a machine that works alone. Only `Fleet` asks for it. */
export declare const SharedStore: Context.Reference<FleetStore | undefined>;
declare const BotStore_base: Context.ServiceClass<BotStore, "opencode-steward/BotStore", {
    readonly insert: (bot: BotState) => Stored;
    readonly update: (before: BotState, after: BotState) => Stored;
    readonly get: (directory: string) => Stored<BotState | undefined>;
    readonly all: Stored<ReadonlyArray<BotState>>;
}>;
export declare class BotStore extends BotStore_base {
}
export {};
