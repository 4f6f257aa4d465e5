// Made from src/ by `npm run generate`. Do not edit.
import { type Outline, type Span } from "./outline.ts";
/** Where a step stands in the plan. */
export interface StepSpan extends Span {
    readonly title: string;
}
/** `Task 3:`, `Phase 2`, `3.` or `3.1`, perhaps after an emoji. Captures the word, if there is one. */
export declare const NUMBER: RegExp;
/** Some plans have such lines in bold, in place of headings. */
export declare const BOLD_STEP: RegExp;
export declare const criteriaParts: (outline: Outline) => ReadonlyArray<Span>;
/** The steps by the first rule that finds any. docs/plans.md has the rules in words. */
export declare const findSteps: (outline: Outline) => ReadonlyArray<StepSpan>;
