// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
export declare const MAX_REPEAT = 100;
export declare const CommandResult: Schema.Struct<{
    readonly command: Schema.String;
    /** Null when the command timed out, was killed or could not start. */
    readonly exitCode: Schema.NullOr<Schema.Int>;
    readonly timedOut: Schema.Boolean;
    readonly output: Schema.String;
}>;
export type CommandResult = typeof CommandResult.Type;
/** A check's last run at a claim, with what is known of its other runs. */
export declare const CheckResult: Schema.Struct<{
    readonly command: Schema.String;
    /** Null when the command timed out, was killed or could not start. */
    readonly exitCode: Schema.NullOr<Schema.Int>;
    readonly timedOut: Schema.Boolean;
    readonly output: Schema.String;
    /** With `--repeat`: which run this was. Those before it passed. */
    readonly run: Schema.optionalKey<Schema.Struct<{
        readonly number: Schema.Int;
        readonly of: Schema.Int;
    }>>;
    /** With `--rehearse`: its result before the work. */
    readonly atStart: Schema.optionalKey<Schema.Struct<{
        readonly command: Schema.String;
        /** Null when the command timed out, was killed or could not start. */
        readonly exitCode: Schema.NullOr<Schema.Int>;
        readonly timedOut: Schema.Boolean;
        readonly output: Schema.String;
    }>>;
    /** Its failures at earlier claims of the same files, and the last one's output. */
    readonly flaked: Schema.optionalKey<Schema.Struct<{
        readonly times: Schema.Int;
        readonly output: Schema.String;
    }>>;
}>;
export type CheckResult = typeof CheckResult.Type;
export declare const passed: ({ exitCode }: CommandResult) => boolean;
/** A shell's codes for a program that it cannot execute, or cannot find. */
export declare const couldNotRun: ({ exitCode }: CommandResult) => boolean;
export declare const shortened: (result: CommandResult) => CommandResult;
/** `earlier` are the results of past claims of the same files, oldest first. */
export declare const withHistory: (check: CheckResult, rehearsal: ReadonlyArray<CommandResult>, earlier: ReadonlyArray<CommandResult>) => CheckResult;
/** What a result alone does not say, for the reviewer and the person alike. */
export declare const notesOn: (check: CheckResult) => ReadonlyArray<string>;
export declare const describeOutcome: (check: CheckResult) => string;
export declare const describeCheck: (check: CheckResult) => string;
export declare const describeRehearsal: (result: CommandResult) => string;
/** The programs that a check surely needs. It stops at the first thing that it cannot follow. */
export declare const programsOf: (check: string) => ReadonlyArray<string>;
