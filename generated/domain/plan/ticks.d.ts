// Made from src/ by `npm run generate`. Do not edit.
import { type PlanTools } from "./read.ts";
export interface Ticks {
    /** The plan's text before anybody whose ticks do not count could edit it. */
    readonly before: string;
    /** The keys of the steps, in `before`, that are done. */
    readonly done: ReadonlyArray<string>;
}
/**
 * `source` with the required boxes of the steps that are done ticked, and every other box as it
 * was before. A box that is new is left open. Nothing changes but what is between brackets.
 */
export declare const withTicks: (source: string, { before, done }: Ticks, tools: PlanTools) => string;
