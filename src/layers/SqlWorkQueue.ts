import { createHash } from "node:crypto"
import { Context, Effect, Layer, References, type Scope } from "effect"
import { SqlClient } from "effect/sql"
import { Ticket, type Tickets, WorkQueue } from "../services/WorkQueue.ts"
import { storeError } from "./sql/table.ts"

/** A ticket that the queue gave up on could not be offered again for a day. */
const NEVER_GIVE_UP = 2 ** 31 - 1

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
        // While a database is away its pollers would warn twice a second, and fill the log.
        Effect.provideService(References.MinimumLogLevel, "Error"),
      )
      // A name may hold a path, and PostgreSQL has room for 255 characters.
      const queue = yield* Context.get(context, PersistedQueue.PersistedQueueFactory).make({
        name: createHash("sha256").update(name).digest("hex"),
        schema: Ticket,
        maxAttempts: NEVER_GIVE_UP,
      })
      return {
        offer: (ticket) =>
          queue
            .offer(ticket, { id: `${ticket.taskID}:${ticket.revision}` })
            .pipe(Effect.asVoid, Effect.mapError(storeError)),
        take: (handle) => Effect.catchTag(queue.take(handle), "PersistedQueueError", storeError),
      } satisfies Tickets
    }, Effect.mapError(storeError)),
  })
