// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import type { Spend } from "../budget.ts";
import type { BotConfig } from "./config.ts";
/**
 * Since when, by the server's clock, assignments and mentions of the bot's login or on people's pull
 * requests count, and since when the label does. What people did earlier was not meant for the bot.
 */
declare const Listening: Schema.Struct<{
    readonly since: Schema.Finite;
    readonly label: Schema.NullOr<Schema.String>;
    readonly labelSince: Schema.Finite;
}>;
export type Listening = typeof Listening.Type;
export declare const listeningAt: (known: Listening | null, { label }: Pick<BotConfig, "label">, serverTime: number) => Listening;
export declare const listeningSince: (known: Listening, time: number) => Listening;
/** One project's bot on this machine. */
export declare const BotState: Schema.Struct<{
    /** The project's main checkout. */
    readonly id: Schema.String;
    readonly revision: Schema.Int;
    readonly owner: Schema.String;
    readonly paused: Schema.Boolean;
    /** The config's text at the last `/bot resume`. */
    readonly trusted: Schema.NullOr<Schema.String>;
    /** The address of origin when the bot first ran or at the last `/bot resume`. A worker can edit git's. */
    readonly origin: Schema.NullOr<Schema.String>;
    /** The config's text that was last in force. */
    readonly config: Schema.NullOr<Schema.String>;
    readonly running: Schema.Boolean;
    /** What is wrong with the config, and what stopped the last scan. */
    readonly configProblem: Schema.NullOr<Schema.String>;
    readonly scanProblem: Schema.NullOr<Schema.String>;
    readonly cursor: Schema.NullOr<Schema.String>;
    /** Null until the first scan. */
    readonly listening: Schema.NullOr<Schema.Struct<{
        readonly since: Schema.Finite;
        readonly label: Schema.NullOr<Schema.String>;
        readonly labelSince: Schema.Finite;
    }>>;
    /** Null until `once` has run here. `due` has the next scan read every open issue for earlier tasks. */
    readonly pickUp: Schema.NullOr<Schema.Literals<readonly ["due", "done"]>>;
    /** Issues that a scan could not read, for the next one to try again. */
    readonly unread: Schema.$Array<Schema.Int>;
    readonly scansWanted: Schema.Int;
    readonly scansDone: Schema.Int;
    readonly scannedAt: Schema.NullOr<Schema.Finite>;
    readonly spent: Schema.Struct<{
        readonly day: Schema.String;
        readonly tokens: Schema.Finite;
        readonly cost: Schema.Finite;
    }>;
}>;
export type BotState = typeof BotState.Type;
export declare const newBotState: (directory: string, owner: string) => BotState;
export declare const charged: (state: BotState, spend: Spend, now: number) => BotState;
export declare const isOverBudget: (state: BotState, { dailyBudget }: BotConfig, now: number) => boolean;
export {};
