// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { type Task } from "./Task.ts";
/** What a machine says of itself with every heartbeat. */
export declare const Heartbeat: Schema.Struct<{
    readonly machine: Schema.String;
    readonly host: Schema.String;
    readonly directory: Schema.String;
    readonly forgeKey: Schema.brand<Schema.String, "ForgeKey">;
    readonly login: Schema.String;
    readonly paused: Schema.Boolean;
    readonly problem: Schema.NullOr<Schema.String>;
    /** Whether its last scan failed outright, for a reason that another machine may not have. */
    readonly cannotScan: Schema.Boolean;
}>;
export type Heartbeat = typeof Heartbeat.Type;
/** One machine's bot for one repository. Durations are by the database's clock. */
export declare const Machine: Schema.Struct<{
    readonly machine: Schema.String;
    readonly host: Schema.String;
    readonly directory: Schema.String;
    readonly forgeKey: Schema.brand<Schema.String, "ForgeKey">;
    readonly login: Schema.String;
    readonly paused: Schema.Boolean;
    readonly problem: Schema.NullOr<Schema.String>;
    /** Whether its last scan failed outright, for a reason that another machine may not have. */
    readonly cannotScan: Schema.Boolean;
    /** Its host name. */
    readonly name: Schema.String;
    readonly silentFor: Schema.Finite;
    /** For how long it has reached the database without a break. */
    readonly presentFor: Schema.Finite;
}>;
export type Machine = typeof Machine.Type;
export declare const beatInterval: (takeover: number) => number;
/** The one that scans for all: the first to have joined, preferring those that can. */
export declare const scannerAmong: (machines: ReadonlyArray<Machine>, takeover: number) => Machine | undefined;
export declare const machineState: (machine: Machine, machines: ReadonlyArray<Machine>, takeover: number) => "scanning" | "working" | "paused" | "silent";
/** Silence counts only while the listener was there, which gives everyone the full time after an outage. */
export declare const isGone: (holder: Machine | undefined, listener: Machine, takeover: number) => boolean;
export declare const hasRoom: (held: ReadonlyArray<Task>, concurrency: number) => boolean;
