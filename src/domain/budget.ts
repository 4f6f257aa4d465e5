import { Record, Schema } from "effect"
import { count, grouped } from "./text.ts"
import { MINUTE } from "./time.ts"

export const Budget = Schema.Struct({
  turns: Schema.Finite,
  tokens: Schema.Finite,
  minutes: Schema.Finite,
  cost: Schema.NullOr(Schema.Finite),
})
export type Budget = typeof Budget.Type

export const Usage = Schema.Struct({
  turns: Schema.Finite,
  /** Uncached input, cache writes, output and reasoning. */
  tokens: Schema.Finite,
  /** Cache reads, which no token budget counts. */
  cachedTokens: Schema.Finite,
  cost: Schema.Finite,
  activeMillis: Schema.Finite,
})
export type Usage = typeof Usage.Type

/** What one model request cost. */
export type Spend = Pick<Usage, "tokens" | "cachedTokens" | "cost">

export type BudgetReason = "budget-turns" | "budget-tokens" | "budget-time" | "budget-cost"

export const NO_USAGE: Usage = { turns: 0, tokens: 0, cachedTokens: 0, cost: 0, activeMillis: 0 }

export const totalUsage = (usages: ReadonlyArray<Usage>): Usage =>
  Record.map(NO_USAGE, (_, key) => usages.reduce((sum, usage) => sum + usage[key], 0))

export const addSpend = (usage: Usage, spend: Spend): Usage => ({
  ...usage,
  tokens: usage.tokens + spend.tokens,
  cachedTokens: usage.cachedTokens + spend.cachedTokens,
  cost: usage.cost + spend.cost,
})

/** The budget that forbids another model request, if one does. */
export const blocksRequest = (usage: Usage, limits: Budget): BudgetReason | undefined => {
  if (usage.tokens >= limits.tokens) return "budget-tokens"
  if (limits.cost !== null && usage.cost >= limits.cost) return "budget-cost"
  return millisLeft(usage, limits) <= 0 ? "budget-time" : undefined
}

/** The budget that forbids another turn, if one does. */
export const blocksTurn = (usage: Usage, limits: Budget): BudgetReason | undefined =>
  blocksRequest(usage, limits) ?? (usage.turns >= limits.turns ? "budget-turns" : undefined)

export const millisLeft = (usage: Usage, limits: Budget): number =>
  Math.round(limits.minutes * MINUTE) - usage.activeMillis

/** Grants the allowance again, for each budget that has run out. */
export const renew = (usage: Usage, limits: Budget, allowance: Budget): Budget => {
  const renewed = (used: number, limit: number, grant: number): number =>
    used >= limit ? used + grant : limit
  return {
    turns: renewed(usage.turns, limits.turns, allowance.turns),
    tokens: renewed(usage.tokens, limits.tokens, allowance.tokens),
    minutes:
      millisLeft(usage, limits) <= 0
        ? usage.activeMillis / MINUTE + allowance.minutes
        : limits.minutes,
    cost: limits.cost === null ? null : renewed(usage.cost, limits.cost, allowance.cost ?? 0),
  }
}

/** What a resume adds. It names only the budgets that have run out, and a job's tries. */
export const Grant = Schema.Struct({
  turns: Schema.optionalKey(Schema.Finite),
  tokens: Schema.optionalKey(Schema.Finite),
  minutes: Schema.optionalKey(Schema.Finite),
  cost: Schema.optionalKey(Schema.Finite),
  tries: Schema.optionalKey(Schema.Finite),
})
export type Grant = typeof Grant.Type

export const grantOf = (usage: Usage, limits: Budget, allowance: Budget): Grant => {
  const renewed = renew(usage, limits, allowance)
  return Record.filter(
    Record.map(allowance, (amount) => amount ?? 0),
    (_, key) => renewed[key] !== limits[key],
  )
}

const BUDGET_OF_REASON: Readonly<Record<string, keyof Budget>> = {
  "budget-turns": "turns",
  "budget-tokens": "tokens",
  "budget-time": "minutes",
  "budget-cost": "cost",
} satisfies Record<BudgetReason, keyof Budget>

/** The budget that a pause's reason names, if it names one. */
export const budgetBehind = (reason: string | null): keyof Budget | undefined =>
  BUDGET_OF_REASON[reason ?? ""]

/** Limits that grant at most `wanted` beyond `usage`, and never exceed `ceiling`. */
export const within = (ceiling: Budget, usage: Usage, wanted: Partial<Budget>): Budget => ({
  turns: Math.min(ceiling.turns, usage.turns + (wanted.turns ?? Infinity)),
  tokens: Math.min(ceiling.tokens, usage.tokens + (wanted.tokens ?? Infinity)),
  minutes: Math.min(ceiling.minutes, usage.activeMillis / MINUTE + (wanted.minutes ?? Infinity)),
  cost: ceiling.cost,
})

const minutes = (amount: number): string => grouped(Number(amount.toFixed(2)))
const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`

export const describeUsage = (usage: Usage, limits: Budget): string =>
  [
    `${usage.turns}/${limits.turns} turns`,
    `${grouped(usage.tokens)}/${grouped(limits.tokens)} tokens (+${grouped(usage.cachedTokens)} cached)`,
    `${minutes(usage.activeMillis / MINUTE)}/${minutes(limits.minutes)} min`,
    dollars(usage.cost) + (limits.cost === null ? "" : `/${dollars(limits.cost)}`),
  ].join(", ")

export const describeBudget = (limits: Budget): string =>
  [
    count(limits.turns, "turn"),
    count(limits.tokens, "token"),
    `${minutes(limits.minutes)} min`,
    limits.cost === null ? "no cost limit" : dollars(limits.cost),
  ].join(", ")

/** Such as `50 more turns and $5.00 more`. Empty if it grants nothing. */
export const describeGrant = (grant: Grant): string =>
  new Intl.ListFormat("en").format(
    [
      grant.tries && count(grant.tries, "more try", "more tries"),
      grant.turns && count(grant.turns, "more turn"),
      grant.tokens && count(grant.tokens, "more token"),
      grant.minutes && `${minutes(grant.minutes)} more min`,
      grant.cost && `${dollars(grant.cost)} more`,
    ].filter((part) => typeof part === "string"),
  )
