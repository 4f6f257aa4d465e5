import { Effect, Random, Result } from "effect"
import { describe, expect, it } from "vitest"
import { readMetric, sparkline } from "../../../src/domain/localJob/metric.ts"
import { scriptsOf } from "../../../src/domain/localJob/scripts.ts"
import { compare, CRITICAL_T } from "../../../src/domain/localJob/statistics.ts"
import { keptShare, NOISES } from "../../../bench/noise.ts"

const read = (output: string, exitCode = 0) =>
  Result.merge(readMetric({ command: "bench", exitCode, timedOut: false, output }))

describe("a measure's output", () => {
  it.each([
    ["12.5\n", 12.5],
    ["warming up 3 times\nMETRIC a=1\nMETRIC millis=-2e3\ndone in 4 s\n", -2000],
    ["METRIC p95=7ms\r\n", 7],
    ["  48213 dist/bundle2.js\n\n", 48_213],
    ["p95: 1,234.5 ms", 1234.5],
    ["\u001B[32m87.5%\u001B[0m", 87.5],
    ["10%\r50%\r.5", 0.5],
  ])("%j is %d", (output, value) => expect(read(output)).toBe(value))

  it.each([
    ["", "no number"],
    ["12\ndone", "no number"],
    ["12 ms for 3 runs", "several numbers"],
    ["12,5", "several numbers"],
    ["METRIC ms=NaN\n4", "not a number"],
    ["Infinity", "not a number"],
    ["1e999", "not a number"],
  ])("%j is refused with an example", (output, why) => {
    expect(read(output)).toContain(why)
    expect(read(output)).toContain("METRIC millis=12.5")
  })

  it("does not count if the command failed", () => expect(read("12", 1)).toContain("exit 1"))
})

it.each([
  ["node bench.js src/slow.js", [["bench.js", "src/slow.js"]]],
  ["NODE_ENV=x npx tsx 'my bench.ts' | tail -1", [["my bench.ts"]]],
  ["./bench.sh src/slow.js", [["./bench.sh"]]],
  ["cd perf && uv run python3 run.py", [["perf/run.py"]]],
  ["python -m tools.bench", [["tools/bench.py", "tools/bench/__main__.py", "-m", "tools.bench"]]],
  ["npm run --silent bench", [["build.js"], ["bench.js"]]],
  ["wc -c dist/bundle.js", []],
  ["node -e 'time(1)' src/slow.js", []],
])("%s runs one of %j", (command, candidates) => {
  const scripts = { prebench: "node build.js", bench: "node bench.js && npm run bench" }
  expect(scriptsOf(command, scripts).candidates).toEqual(candidates)
})

describe.each(Object.keys(NOISES))("with noise that is %s", (noise) => {
  const share = (gain: number) => Effect.runSync(Random.withSeed(keptShare(noise, gain, 3000), 1))
  it("keeps at most 1 in 100 tries with no effect", () =>
    expect(share(0)).toBeLessThanOrEqual(0.01))
  it("keeps at least 9 in 10 that gain three deviations", () =>
    expect(share(3)).toBeGreaterThanOrEqual(0.9))
})

it("takes no gain from a machine that only grows quieter, and gives up on it early", () => {
  let runs = 0
  const run = Effect.sync(() => 100 - runs++)
  expect(Effect.runSync(compare(run, run, -1, CRITICAL_T["1 in 200"])).isAhead).toBe(false)
  expect(runs).toBe(6)
})

it("draws values from the lowest to the highest", () => {
  expect(sparkline([8, 1, 4.5])).toBe("█▁▅")
  expect(sparkline(Array.from({ length: 100 }, (_, at) => at))).toMatch(/^▁.{22}█$/)
})
