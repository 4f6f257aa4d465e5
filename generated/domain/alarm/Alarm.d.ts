// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
export declare const PROBE_INTERVAL: number;
export declare const PROBE_TIMEOUT: number;
export declare const ProbeOutcome: Schema.Struct<{
    readonly succeeded: Schema.Boolean;
    readonly output: Schema.String;
}>;
export type ProbeOutcome = typeof ProbeOutcome.Type;
export declare const Trigger: Schema.Union<readonly [Schema.Struct<{
    readonly kind: Schema.Literal<"once">;
}>, Schema.Struct<{
    readonly kind: Schema.Literal<"cron">;
    readonly expression: Schema.String;
}>, Schema.Struct<{
    readonly kind: Schema.Literal<"until">;
    readonly command: Schema.String;
    readonly deadline: Schema.Finite;
    /** Null while the command is still being tried. */
    readonly outcome: Schema.NullOr<Schema.Struct<{
        readonly succeeded: Schema.Boolean;
        readonly output: Schema.String;
    }>>;
}>]>;
export type Trigger = typeof Trigger.Type;
export declare const Alarm: Schema.Struct<{
    readonly id: Schema.Int;
    readonly uuid: Schema.String;
    readonly revision: Schema.Int;
    readonly sessionID: Schema.String;
    readonly directory: Schema.String;
    readonly host: Schema.String;
    readonly owner: Schema.String;
    /** A `held` alarm is due, and waits for its session to be ready for it. */
    readonly status: Schema.Literals<readonly ["pending", "held", "fired", "cancelled", "failed"]>;
    readonly trigger: Schema.Union<readonly [Schema.Struct<{
        readonly kind: Schema.Literal<"once">;
    }>, Schema.Struct<{
        readonly kind: Schema.Literal<"cron">;
        readonly expression: Schema.String;
    }>, Schema.Struct<{
        readonly kind: Schema.Literal<"until">;
        readonly command: Schema.String;
        readonly deadline: Schema.Finite;
        /** Null while the command is still being tried. */
        readonly outcome: Schema.NullOr<Schema.Struct<{
            readonly succeeded: Schema.Boolean;
            readonly output: Schema.String;
        }>>;
    }>]>;
    readonly note: Schema.NullOr<Schema.String>;
    readonly createdAt: Schema.Finite;
    /** When it next needs attention: for `until`, the next try. */
    readonly dueAt: Schema.Finite;
    readonly firings: Schema.Int;
    readonly maxWakes: Schema.Int;
    readonly goalID: Schema.NullOr<Schema.brand<Schema.String, "GoalID">>;
    /** The goal's turn in which it was set or last recurred. */
    readonly goalTurn: Schema.NullOr<Schema.Int>;
}>;
export type Alarm = typeof Alarm.Type;
/** A fired alarm's message, stored until a model has answered it. */
export declare const Wake: Schema.Struct<{
    readonly messageID: Schema.String;
    readonly alarmID: Schema.Int;
    readonly sessionID: Schema.String;
    readonly host: Schema.String;
    readonly owner: Schema.String;
    readonly text: Schema.String;
    readonly label: Schema.String;
    /** A goal's wake is its next turn; any other waits for the session's turn to end. */
    readonly startsGoalTurn: Schema.Boolean;
}>;
export type Wake = typeof Wake.Type;
export declare const isOpen: ({ status }: Alarm) => boolean;
export declare const isProbing: ({ trigger }: Alarm) => boolean;
/** The latest time at which it will fire. */
export declare const firesBy: ({ trigger, dueAt }: Alarm) => number;
export declare const wakeHeadline: (alarm: Alarm, now: number) => string;
export declare const secondsBetween: (earlier: number, later: number) => number;
export declare const describeAlarm: (alarm: Alarm) => string;
export declare const describeAlarms: (alarms: ReadonlyArray<Alarm>) => string;
