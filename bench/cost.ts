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

const ROUNDS = 41

type Name = "Steward" | "Built-in" | "Floor"
type Round = Record<Name, Run>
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
    for (const [name, { run }] of order) runs[name] = await run()
    rounds.push(runs as Round)
    order.push(...order.splice(0, 1))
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
  const rounds = await runRounds()
  const of = (name: Name, measure: Measure) => median(rounds.map((round) => measure(round[name])))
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
      result: median(rounds.map((round) => measure(round.Steward) / measure(round[other]))),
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
