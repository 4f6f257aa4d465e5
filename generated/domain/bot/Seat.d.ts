// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import type { Task } from "./Task.ts";
/** One machine's bot for one repository. */
export declare const Seat: Schema.Struct<{
    readonly machine: Schema.String;
    readonly host: Schema.String;
    readonly directory: Schema.String;
    readonly forgeKey: Schema.String;
}>;
export type Seat = typeof Seat.Type;
export type Holding = Pick<Task, "id" | "revision" | "tenure" | keyof Seat>;
export declare const holds: (seat: Seat, task: Pick<Task, keyof Seat>) => boolean;
