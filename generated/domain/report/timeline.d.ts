// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { type Goal } from "../goal/Goal.ts";
import type { GoalChange, GoalEvent } from "../goal/GoalEvent.ts";
/** `between` is a job's time with no goal, as in its setup. */
export declare const Activity: Schema.Literals<readonly ["work", "between", "sleep", "provider", "person", "down"]>;
export type Activity = typeof Activity.Type;
export declare const Moment: Schema.Struct<{
    readonly at: Schema.Finite;
    /** What the goal did from then on. Null once it has ended. */
    readonly activity: Schema.NullOr<Schema.Literals<readonly ["work", "between", "sleep", "provider", "person", "down"]>>;
    /** What it had cost by then. */
    readonly cost: Schema.Finite;
    /** True if a model had just answered. */
    readonly isRequest: Schema.Boolean;
}>;
export type Moment = typeof Moment.Type;
export declare const Period: Schema.Struct<{
    readonly from: Schema.Finite;
    readonly to: Schema.Finite;
    readonly activity: Schema.Literals<readonly ["work", "between", "sleep", "provider", "person", "down"]>;
}>;
export type Period = typeof Period.Type;
export declare const CostPoint: Schema.Struct<{
    readonly at: Schema.Finite;
    readonly cost: Schema.Finite;
}>;
export type CostPoint = typeof CostPoint.Type;
/** What a change adds to the goal's history. Most changes add nothing. */
export declare const momentsOf: ({ before, after }: GoalChange, event: GoalEvent) => ReadonlyArray<Moment>;
/** One goal's periods, oldest first. Work counts only as far as its row was written. */
export declare const periodsOf: (goal: Goal, moments: ReadonlyArray<Moment>, now: number) => ReadonlyArray<Period>;
/** Fills the gaps that a job's goals leave. One in which the job `stoppedAt` was the person's. */
export declare const withGaps: (periods: ReadonlyArray<Period>, whole: Pick<Period, "from" | "to">, stoppedAt: ReadonlyArray<number>) => ReadonlyArray<Period>;
/** The running total over several goals' moments, thinned to what a chart can show. */
export declare const costsOf: (goals: ReadonlyArray<ReadonlyArray<Moment>>) => ReadonlyArray<CostPoint>;
