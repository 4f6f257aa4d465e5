import { Effect, Semaphore } from "effect"
import { type Scheduler } from "../services/Scheduler.ts"

export type Exclusively = Scheduler["Service"]["exclusively"]

interface Lock {
  readonly semaphore: Semaphore.Semaphore
  /** Its holder, and all that wait for it. */
  users: number
}

/** Each turn takes three locks, and an `RcMap` would start a fiber and two scopes for each. */
export const makeLocks = (): Exclusively => {
  const locks = new Map<string, Lock>()
  const join = (name: string): Lock => {
    const lock = locks.get(name) ?? { semaphore: Semaphore.makeUnsafe(1), users: 0 }
    locks.set(name, lock)
    lock.users++
    return lock
  }
  return (name, job) =>
    Effect.acquireUseRelease(
      Effect.sync(() => join(name)),
      (lock) => lock.semaphore.withPermit(job),
      (lock) => Effect.sync(() => --lock.users === 0 && locks.delete(name)),
    )
}
