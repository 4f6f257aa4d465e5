// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
export declare const MAX_PLAN_BYTES = 500000;
export declare const MAX_PLAN_STEPS = 1000;
export interface PlanStep {
    /**
     * Made from the step's text, without its ticks, numbers and spacing. So it stays the same while
     * the plan around the step is edited. Steps of the same text are told apart by their order.
     */
    readonly key: string;
    readonly title: string;
    /** The step's own Markdown. */
    readonly text: string;
    /** `skipped` is ticked already, or optional. */
    readonly status: "pending" | "skipped";
    /** Files that the step links to or names, as paths from the plan's folder. */
    readonly links: ReadonlyArray<string>;
}
export interface Plan {
    /** The whole file, as it was read. */
    readonly source: string;
    readonly steps: ReadonlyArray<PlanStep>;
    /** What the finished work must meet as a whole. */
    readonly criteria: ReadonlyArray<string>;
    /** The text that belongs to no step. */
    readonly prose: string;
    /** Files that the prose links to or names, as paths from the plan's folder. */
    readonly links: ReadonlyArray<string>;
    /** How many open boxes are in neither a step nor the criteria, so that nobody will do them. */
    readonly strayBoxes: number;
}
export declare const noStepsIn: (path: string) => string;
/** One line, such as `5 steps, 2 of them ticked or optional. First to do: Task 3: Add the command` */
export declare const describePlan: ({ steps, strayBoxes }: Plan) => string;
/** The open steps after the first, so that a plan that was misread shows at its start. */
export declare const nameLaterSteps: ({ steps }: Plan) => ReadonlyArray<string>;
/** What the RPC and `--json` show of a plan. */
export declare const PlanView: Schema.Struct<{
    readonly steps: Schema.$Array<Schema.Struct<{
        readonly title: Schema.String;
        readonly status: Schema.String;
    }>>;
    readonly criteria: Schema.$Array<Schema.String>;
}>;
export declare const viewPlan: ({ steps, criteria }: Plan) => typeof PlanView.Type;
