import { once } from "node:events"
import { availableParallelism } from "node:os"
import { Worker } from "node:worker_threads"
import type { Outcome } from "./run.ts"
import type { Schedule } from "./World.ts"

const THREADS = Math.min(availableParallelism(), 8)

const playInThread = async (workerData: ReadonlyArray<Schedule>): Promise<Array<Outcome>> => {
  const worker = new Worker(new URL("player.ts", import.meta.url), { workerData })
  const [outcomes] = await once(worker, "message")
  await worker.terminate()
  return outcomes
}

/** Deals the schedules out to a thread a core. Only an outcome with a violation keeps its trace. */
export const playAll = async (schedules: ReadonlyArray<Schedule>): Promise<Array<Outcome>> => {
  const hands = Map.groupBy(schedules, (_, index) => index % THREADS)
  const played = await Promise.all([...hands.values()].map(playInThread))
  return schedules.map((_, index) => played[index % THREADS]![Math.floor(index / THREADS)]!)
}
