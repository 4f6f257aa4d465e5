// Made from src/ by `npm run generate`. Do not edit.
import { Result, Schema } from "effect";
import type { Budget } from "./budget.ts";
import type { Refusal } from "./Refusal.ts";
/** The defaults of settings that came after the first release, for a layer that lacks them. */
export declare const ADDED_SETTINGS: {
    readonly rehearse: false;
    readonly keepDays: 30;
};
export declare const Timing: Schema.Struct<{
    readonly checkTimeoutSeconds: Schema.Finite;
    readonly reviewTimeoutSeconds: Schema.Finite;
    readonly resumeWithinMinutes: Schema.Finite;
}>;
/** The plugin's options with every default filled in. */
export interface Configuration {
    readonly reviewer: {
        readonly model?: string;
        readonly variant?: string;
    };
    readonly budget: Budget;
    readonly checks: ReadonlyArray<string>;
    readonly rehearse: boolean;
    readonly timing: typeof Timing.Type;
    readonly maxWakes: number;
    /** The shell command that makes a job's new worktree ready. */
    readonly setup?: string | undefined;
    /** How long what was replaced or dropped can be had back. */
    readonly keepDays: number;
    readonly notify: ReadonlyArray<string> | undefined;
}
export declare const parseOptions: (input: unknown) => Result.Result<Configuration, Refusal>;
