import { Effect, RcMap, Scope, Semaphore } from "effect"
import { type Scheduler } from "../services/Scheduler.ts"

export type Exclusively = Scheduler["Service"]["exclusively"]

export const makeLocks = (): Exclusively => {
  // A semaphore holds nothing that needs releasing, so the map's own scope never has to close.
  const locks = RcMap.make({ lookup: (_name: string) => Semaphore.make(1) }).pipe(
    Scope.provide(Scope.makeUnsafe()),
    Effect.runSync,
  )
  return (name, job) =>
    Effect.scopedWith((scope) =>
      Effect.flatMap(Scope.provide(RcMap.get(locks, name), scope), (lock) => lock.withPermit(job)),
    )
}
