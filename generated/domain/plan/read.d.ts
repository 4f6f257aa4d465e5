// Made from src/ by `npm run generate`. Do not edit.
import { type Box, type Outline, type ParseMarkdown } from "./outline.ts";
import type { Plan } from "./Plan.ts";
import { type StepSpan } from "./steps.ts";
/** What reading needs from outside the domain. */
export interface PlanTools {
    readonly parse: ParseMarkdown;
    readonly digest: (text: string) => string;
}
export interface FoundStep extends StepSpan {
    readonly key: string;
    readonly boxes: ReadonlyArray<Box>;
}
export declare const withoutBom: (source: string) => string;
export declare const locateSteps: (outline: Outline, { digest }: PlanTools) => ReadonlyArray<FoundStep>;
/** The plan in a file's text. It may have no steps, and its links may lead to no file. */
export declare const readPlanText: (source: string, tools: PlanTools) => Plan;
