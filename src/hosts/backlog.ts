import { Deferred, Effect, Queue, type Scope } from "effect"

export interface Backlog<R> {
  /** Has `job` run after all that were added before it. */
  readonly add: (what: string, job: Effect.Effect<unknown, unknown, R>) => void
  /** Waits until every job so far has run, so that a hook reads a row that is up to date. */
  readonly settled: Effect.Effect<void>
}

/** A host does not wait for its events to be acted on, so they line up here. */
export const startBacklog = Effect.fnUntraced(function* <R>(): Effect.fn.Return<
  Backlog<R>,
  never,
  R | Scope.Scope
> {
  const queue = yield* Queue.unbounded<Effect.Effect<unknown, never, R>>()
  let unhandled = 0
  yield* Effect.flatten(Queue.take(queue)).pipe(Effect.forever, Effect.forkScoped)

  return {
    add: (what, job) => {
      unhandled++
      // A job can end as interrupted, as when it waited for another fiber. The rest must still run.
      const handled = Effect.catchCause(job, (cause) =>
        Effect.logError(`Handling ${what} failed`, cause),
      )
      Queue.offerUnsafe(
        queue,
        Effect.map(handled, () => unhandled--),
      )
    },
    settled: Effect.suspend(() => {
      if (unhandled === 0) return Effect.void
      const reached = Deferred.makeUnsafe<void>()
      Queue.offerUnsafe(queue, Deferred.succeed(reached, undefined))
      // The jobs stop when the plugin unloads, and a hook must not wait for them for ever.
      return Effect.asVoid(Effect.timeoutOption(Deferred.await(reached), "10 seconds"))
    }),
  }
})
