import { Effect, Random } from "effect"
import { compare, CRITICAL_T } from "../src/domain/localJob/statistics.ts"
import type { Figure } from "./figures.ts"

const TRIES = 100_000

/** Box and Muller's transform. */
const normal = Effect.zipWith(
  Random.next,
  Random.next,
  (one, other) => Math.sqrt(-2 * Math.log(1 - one)) * Math.cos(2 * Math.PI * other),
)

/** How far the machine's own level moves from one run to the next, in standard deviations. */
export const NOISES: Record<string, Effect.Effect<number>> = {
  steady: Effect.succeed(0),
  "falling by 0.5 a run": Effect.succeed(-0.5),
  "wandering by 0.5 a run": Effect.map(normal, (step) => step / 2),
}

/** The share of tries that are kept, if each lowers the measure by `gain` standard deviations. */
export const keptShare = Effect.fnUntraced(function* (kind: string, gain: number, tries: number) {
  let level = 0
  const run = (effect: number) =>
    Effect.zipWith(NOISES[kind], normal, (drift, error) => (level += drift) + error - effect)
  const trial = compare(run(gain), run(0), -1, CRITICAL_T["1 in 200"])
  const results = yield* Effect.replicateEffect(trial, tries)
  return results.filter(({ isAhead }) => isAhead).length / tries
})

export async function noise(): Promise<Figure[]> {
  const percentKept = (name: string, gain: number) =>
    100 * Effect.runSync(Random.withSeed(keptShare(name, gain, TRIES), "steward"))
  const capped = (name: string, result: number, limit: number): Figure => ({
    name,
    values: { Steward: result },
    target: { text: "Steward", result, limit },
  })
  return Object.keys(NOISES).flatMap((kind) => [
    capped(`Noise that is ${kind}: no effect, kept, %`, percentKept(kind, 0), 1),
    capped(`Noise that is ${kind}: a gain of 3, missed, %`, 100 - percentKept(kind, 3), 10),
  ])
}
