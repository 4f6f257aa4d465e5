import * as fc from "fast-check"

/** Checks a property with a fixed seed, so that a failure is the same on every run. */
export function forAll<A>(arbitrary: fc.Arbitrary<A>, holds: (value: A) => void, numRuns = 300) {
  // fast-check would take whatever an assertion returns for a promise.
  const property = fc.property(arbitrary, (value) => {
    holds(value)
  })
  return fc.assert(property, { seed: 20_260_101, numRuns })
}

/** Text made of `pieces` and of any characters, so that a parser meets its own syntax often. */
export const textWith = (...pieces: string[]) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...pieces), weight: 4 },
        { arbitrary: fc.string({ unit: "binary", maxLength: 4 }), weight: 1 },
      ),
      { maxLength: 20, size: "max" },
    )
    .map((parts) => parts.join(""))

export const shellQuote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`
