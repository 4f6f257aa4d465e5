// Made from src/ by `npm run generate`. Do not edit.
import { Context } from "effect";
import type { Stored } from "./Database.ts";
export interface Expiry {
    readonly host: string;
    /** One project, or all. */
    readonly directory: string | undefined;
    /** What ended before this time is old. */
    readonly before: number;
}
declare const Archive_base: Context.ServiceClass<Archive, "opencode-steward/Archive", {
    /** The ids of the tasks that have old goals. */
    readonly tasks: (expiry: Expiry) => Stored<ReadonlyArray<string>>;
    /** Removes old rows, but for the goals whose own id or parent's is `kept`. Gives their number. */
    readonly remove: (expiry: Expiry, kept: ReadonlyArray<string>) => Stored<number>;
    /** From now on, an earlier release's rows grow old as any others do. */
    readonly releaseInherited: Stored;
    /** Gives the space of removed rows back to the disk. It holds up every writer meanwhile. */
    readonly compact: Stored;
}>;
/** The rows of what has ended. Those that an earlier release stored never count as old. */
export declare class Archive extends Archive_base {
}
export {};
