import { parentPort, workerData } from "node:worker_threads"
import { makeSimulator, type Outcome } from "./run.ts"
import type { Schedule } from "./World.ts"

const simulate = await makeSimulator()
const outcomes: Array<Outcome> = []
for (const schedule of workerData as ReadonlyArray<Schedule>) {
  const outcome = await simulate(schedule)
  outcomes.push(outcome.violation ? outcome : { ...outcome, trace: [] })
}
parentPort!.postMessage(outcomes, [])
