import { Effect, Semaphore } from "effect"

/** Runs `job` once no other job of that name runs. */
export type Exclusively = <A, E, R>(
  name: string,
  job: Effect.Effect<A, E, R>,
) => Effect.Effect<A, E, R>

export const makeLocks = (): Exclusively => {
  const locks = new Map<string, { readonly semaphore: Semaphore.Semaphore; users: number }>()
  return (name, job) =>
    Effect.acquireUseRelease(
      Effect.sync(() => {
        const lock = locks.get(name) ?? { semaphore: Semaphore.makeUnsafe(1), users: 0 }
        locks.set(name, lock)
        lock.users++
        return lock
      }),
      (lock) => lock.semaphore.withPermit(job),
      (lock) => Effect.sync(() => --lock.users === 0 && locks.delete(name)),
    )
}
