// Made from src/ by `npm run generate`. Do not edit.
import { Context } from "effect";
import type { Alarm, Wake } from "../../domain/alarm/Alarm.ts";
import { type GoalID } from "../../domain/goal/Goal.ts";
import type { Stored } from "./Database.ts";
declare const AlarmStore_base: Context.ServiceClass<AlarmStore, "opencode-steward/AlarmStore", {
    readonly insert: (alarm: Omit<Alarm, "id">) => Stored<Alarm>;
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: Alarm, after: Alarm) => Stored;
    readonly get: (id: number) => Stored<Alarm | undefined>;
    /** A session's pending and held alarms, soonest first. */
    readonly open: (sessionID: string) => Stored<ReadonlyArray<Alarm>>;
    readonly openOnHost: (host: string) => Stored<ReadonlyArray<Alarm>>;
    readonly due: (owner: string, now: number) => Stored<ReadonlyArray<Alarm>>;
    readonly nextDueAt: (owner: string, after: number) => Stored<number | undefined>;
    /** Makes a session's held alarms pending again, and tells whether there were any. */
    readonly release: (sessionID: string) => Stored<boolean>;
    /** The processes that have pending alarms or unanswered wakes. */
    readonly owners: (host: string) => Stored<ReadonlyArray<string>>;
    readonly adopt: (host: string, from: string, to: string) => Stored;
    readonly adoptSession: (sessionID: string, to: string) => Stored;
}>;
export declare class AlarmStore extends AlarmStore_base {
}
declare const WakeStore_base: Context.ServiceClass<WakeStore, "opencode-steward/WakeStore", {
    /** Stores the wake and counts it against its session. */
    readonly add: (wake: Wake) => Stored;
    readonly unanswered: (owner: string) => Stored<ReadonlyArray<Wake>>;
    readonly has: (messageID: string) => Stored<boolean>;
    readonly remove: (messageID: string) => Stored;
    /** Drops the wakes of a goal's alarms. */
    readonly removeOfGoal: (goalID: GoalID) => Stored;
    /** Wakes since the person last wrote. */
    readonly count: (sessionID: string) => Stored<number>;
    readonly resetCount: (sessionID: string) => Stored;
}>;
/** The messages of alarms that have fired, until their sessions answer them. */
export declare class WakeStore extends WakeStore_base {
}
export {};
