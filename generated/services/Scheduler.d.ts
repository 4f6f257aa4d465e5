// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect } from "effect";
declare const Scheduler_base: Context.ServiceClass<Scheduler, "opencode-steward/Scheduler", {
    /** Names this process in the rows that it drives. */
    readonly owner: string;
    /** When this process loaded the plugin. */
    readonly since: number;
    /** Whether a process still runs with the plugin loaded. */
    readonly isAlive: (owner: string) => Effect.Effect<boolean>;
    /** Runs `job` once no other job of that name runs in this process. */
    readonly exclusively: <A, E, R>(name: string, job: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>;
    /**
     * Repeats `pass` at the time that it returns, when poked, and at least every 5 s. One instance
     * in the process runs it, and another takes over when that one unloads.
     */
    readonly loop: <E, R>(name: string, pass: Effect.Effect<number | undefined, E, R>) => Effect.Effect<never, never, R>;
    /** Makes a loop look again now. */
    readonly poke: (name: string) => Effect.Effect<void>;
}>;
/** Decides which process and which plugin instance does a job, and when. */
export declare class Scheduler extends Scheduler_base {
}
export {};
