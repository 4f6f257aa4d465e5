import { Context, Effect, Layer, Schema, type Scope } from "effect"
import { SqlClient } from "effect/sql"
import { type Steps, WorkQueue } from "../services/WorkQueue.ts"
import { storeError } from "./sqlite/table.ts"

const Step = Schema.Struct({ taskID: Schema.String, revision: Schema.Int })

/** Effect's PersistedQueue, in whichever database `client` reaches. */
export const layer = <E>(
  client: Effect.Effect<SqlClient.SqlClient, E, Scope.Scope>,
): Layer.Layer<WorkQueue> =>
  Layer.succeed(WorkQueue, {
    open: Effect.fn("WorkQueue.open")(function* (name: string) {
      const PersistedQueue = yield* Effect.promise(
        () => import("effect/persistence/PersistedQueue"),
      )
      const store = PersistedQueue.layerStoreSql({
        tableName: "steps",
        lockRefreshInterval: "10 seconds",
        lockExpiration: "30 seconds",
      })
      const cleanup = PersistedQueue.layerCleanup({
        timeToLive: "1 day",
        failedTimeToLive: "1 day",
      })
      const context = yield* Layer.merge(PersistedQueue.layer, cleanup).pipe(
        Layer.provide(store),
        Layer.provide(Layer.effect(SqlClient.SqlClient, client)),
        Layer.fresh,
        Layer.build,
      )
      const queue = yield* Context.get(context, PersistedQueue.PersistedQueueFactory).make({
        name,
        schema: Step,
      })
      return {
        offer: (step) =>
          queue
            .offer(step, { id: `${step.taskID}:${step.revision}` })
            .pipe(Effect.asVoid, Effect.mapError(storeError)),
        take: (handle) => Effect.mapError(queue.take(handle), storeError),
      } satisfies Steps
    }, Effect.mapError(storeError)),
  })
