// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
export declare const Budget: Schema.Struct<{
    readonly turns: Schema.Finite;
    readonly tokens: Schema.Finite;
    readonly minutes: Schema.Finite;
    readonly cost: Schema.NullOr<Schema.Finite>;
}>;
export type Budget = typeof Budget.Type;
export declare const Usage: Schema.Struct<{
    readonly turns: Schema.Finite;
    /** Uncached input, cache writes, output and reasoning. */
    readonly tokens: Schema.Finite;
    /** Cache reads, which no token budget counts. */
    readonly cachedTokens: Schema.Finite;
    readonly cost: Schema.Finite;
    readonly activeMillis: Schema.Finite;
}>;
export type Usage = typeof Usage.Type;
/** What one model request cost. */
export type Spend = Pick<Usage, "tokens" | "cachedTokens" | "cost">;
export type BudgetReason = "budget-turns" | "budget-tokens" | "budget-time" | "budget-cost";
export declare const NO_USAGE: Usage;
export declare const totalUsage: (usages: ReadonlyArray<Usage>) => Usage;
export declare const addSpend: (usage: Usage, spend: Spend) => Usage;
/** The budget that forbids another model request, if one does. */
export declare const blocksRequest: (usage: Usage, limits: Budget) => BudgetReason | undefined;
/** The budget that forbids another turn, if one does. */
export declare const blocksTurn: (usage: Usage, limits: Budget) => BudgetReason | undefined;
export declare const millisLeft: (usage: Usage, limits: Budget) => number;
/** Grants the allowance again, for each budget that has run out. */
export declare const renew: (usage: Usage, limits: Budget, allowance: Budget) => Budget;
/** What a resume adds. It names only the budgets that have run out, and a job's tries. */
export declare const Grant: Schema.Struct<{
    readonly turns: Schema.optionalKey<Schema.Finite>;
    readonly tokens: Schema.optionalKey<Schema.Finite>;
    readonly minutes: Schema.optionalKey<Schema.Finite>;
    readonly cost: Schema.optionalKey<Schema.Finite>;
    readonly tries: Schema.optionalKey<Schema.Finite>;
}>;
export type Grant = typeof Grant.Type;
export declare const grantOf: (usage: Usage, limits: Budget, allowance: Budget) => Grant;
/** The budget that a pause's reason names, if it names one. */
export declare const budgetBehind: (reason: string | null) => keyof Budget | undefined;
/** Limits that grant at most `wanted` beyond `usage`, and never exceed `ceiling`. */
export declare const within: (ceiling: Budget, usage: Usage, wanted: Partial<Budget>) => Budget;
export declare const describeUsage: (usage: Usage, limits: Budget) => string;
export declare const describeBudget: (limits: Budget) => string;
/** Such as `50 more turns and $5.00 more`. Empty if it grants nothing. */
export declare const describeGrant: (grant: Grant) => string;
