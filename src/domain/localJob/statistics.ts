// Tells a gain from noise with a one-sided paired t-test. The two runs of a pair are made one right
// after the other, and each pair swaps their order, so that a machine's drift favours neither.
import { Effect, Number as Num } from "effect"

export const START_RUNS = 5
const PAIRS = 8
/** A try that is no better on average after this many pairs is not worth the rest. */
const PAIRS_BEFORE_GIVING_UP = 3

/** Student's t for seven degrees of freedom, by how often chance alone exceeds it. */
export const CRITICAL_T = { "1 in 200": 3.499, "1 in 20": 1.895 } as const

export interface Sample {
  readonly value: number
  /** The standard deviation. Exactly 0 if every run gave the same. */
  readonly spread: number
}

export const summarize = (values: ReadonlyArray<number>): Sample => {
  const [first = 0] = values
  if (values.every((value) => value === first)) return { value: first, spread: 0 }
  const value = Num.sumAll(values) / values.length
  const squares = Num.sumAll(values.map((each) => (each - value) ** 2))
  return { value, spread: Math.sqrt(squares / (values.length - 1)) }
}

export interface Comparison {
  /** The means of the two sides' runs. */
  readonly value: number
  readonly other: number
  readonly isAhead: boolean
}

/** Whether `one` is ahead of `other` by more than chance. `sign` is 1 if higher is ahead, else -1. */
export const compare = Effect.fnUntraced(function* <E, R>(
  one: Effect.Effect<number, E, R>,
  other: Effect.Effect<number, E, R>,
  sign: 1 | -1,
  criticalT: number,
) {
  const pairs: Array<Record<"one" | "other", number>> = []
  const lead = (): Sample => summarize(pairs.map((pair) => sign * (pair.one - pair.other)))
  while (pairs.length < PAIRS && (pairs.length < PAIRS_BEFORE_GIVING_UP || lead().value > 0)) {
    pairs.push(yield* Effect.all(pairs.length % 2 === 0 ? { one, other } : { other, one }))
  }
  const { value, spread } = lead()
  return {
    value: summarize(pairs.map((pair) => pair.one)).value,
    other: summarize(pairs.map((pair) => pair.other)).value,
    isAhead: value > (criticalT * spread) / Math.sqrt(pairs.length),
  } satisfies Comparison
})
