import { OWN_TOOLS } from "../src/domain/goal/progress.ts"
import { type Figure, median } from "./figures.ts"
import {
  BUILT_IN,
  FLOOR,
  NEW_FILES,
  prepare,
  REWRITTEN_FILES,
  type Run,
  STEWARD,
} from "./scriptedGoal.ts"
import { bytesSent, bytesUncached, toolCharacters } from "./traffic.ts"

/** A host is a little faster or slower for as long as it lives, so one set of them is not enough. */
const SETS_OF_HOSTS = 4
const ROUNDS = 30
/** The targets against the built-in are counts and bytes, which need few rounds. */
const BUILT_IN_EVERY = 10

type Name = "Steward" | "Built-in" | "Floor"
type Round = Record<Exclude<Name, "Built-in">, Run> & { "Built-in"?: Run }
type Measure = (run: Run) => number

const handovers = ({ turns }: Run) =>
  turns.slice(1).map(({ first }, index) => ({ from: turns[index].last, to: first }))

const millisBetweenTurns: Measure = (run) =>
  median(handovers(run).map(({ from, to }) => to.receivedAt - (from.answeredAt ?? NaN)))

const requestsPerContinuation: Measure = (run) =>
  median(
    handovers(run).map(({ from, to }) => run.requests.indexOf(to) - run.requests.indexOf(from)),
  )

const longestContinuation: Measure = (run) =>
  Math.max(...handovers(run).map(({ to }) => to.last.length))

async function runRounds(): Promise<Round[]> {
  await using steward = await prepare(STEWARD)
  await using builtIn = await prepare(BUILT_IN)
  await using floor = await prepare(FLOOR)
  const order = Object.entries({ Steward: steward, "Built-in": builtIn, Floor: floor })
  const rounds: Round[] = []
  for (let round = 0; round <= ROUNDS; round++) {
    const runs: Record<string, Run> = {}
    for (const [name, { run }] of order) {
      if (name !== "Built-in" || round % BUILT_IN_EVERY === 0) runs[name] = await run()
    }
    rounds.push(runs as Round)
    order.reverse()
  }
  // The first round only warms the hosts up.
  return rounds.slice(1)
}

/** Bytes do not vary, so one run of each is enough. */
export async function largerFiles(): Promise<Figure[]> {
  await using steward = await prepare(STEWARD)
  await using builtIn = await prepare(BUILT_IN)
  const measure = async (workload: typeof NEW_FILES) => ({
    Steward: bytesUncached((await steward.run(workload)).requests),
    "Built-in": bytesUncached((await builtIn.run(workload)).requests),
  })
  const rewritten = await measure(REWRITTEN_FILES)
  const result = rewritten.Steward / rewritten["Built-in"]
  return [
    {
      name: "Two files, rewritten by turns",
      values: rewritten,
      target: { text: "Steward / Built-in", result, limit: 0.8 },
    },
    { name: "A new file each turn", values: await measure(NEW_FILES) },
  ]
}

export async function cost(): Promise<Figure[]> {
  const rounds: Round[] = []
  for (let set = 0; set < SETS_OF_HOSTS; set++) rounds.push(...(await runRounds()))
  const pairs = (name: Name) =>
    rounds.flatMap(({ [name]: other }, at) => (other ? [{ other, own: rounds[at].Steward }] : []))
  const of = (name: Name, measure: Measure) =>
    median(pairs(name).map(({ other }) => measure(other)))
  const valuesOf = (measure: Measure) => ({
    Steward: of("Steward", measure),
    "Built-in": of("Built-in", measure),
    Floor: of("Floor", measure),
  })
  const capped = (name: string, measure: Measure, limit: number): Figure => ({
    name,
    values: valuesOf(measure),
    target: { text: "Steward", result: of("Steward", measure), limit },
  })
  // Ratios are taken within a round, whose runs meet much the same load.
  const compared = (name: string, measure: Measure, other: Name, limit: number): Figure => ({
    name,
    values: valuesOf(measure),
    target: {
      text: `Steward / ${other}`,
      result: median(pairs(other).map((pair) => measure(pair.own) / measure(pair.other))),
      limit,
    },
  })
  const tools = toolCharacters(rounds[0].Steward.requests[0], OWN_TOOLS)

  return [
    capped("Requests per continuation", requestsPerContinuation, 1),
    compared("Requests in all", ({ requests }) => requests.length, "Built-in", 0.7),
    compared("Bytes sent", ({ requests }) => bytesSent(requests), "Built-in", 0.7),
    compared("Bytes outside a cached prefix", (run) => bytesUncached(run.requests), "Built-in", 1),
    compared("Time between turns, ms", millisBetweenTurns, "Floor", 1.05),
    capped("Continuation, characters", longestContinuation, 399),
    {
      name: "Six tools, characters",
      values: { Steward: tools },
      target: { text: "Steward", result: tools, limit: 2500 },
    },
  ]
}
