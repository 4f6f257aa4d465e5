import { Context, type Effect, Schema } from "effect"

export class StoreError extends Schema.TaggedError<StoreError>()("StoreError", {
  message: Schema.String,
  cause: Schema.optional(Schema.Defect()),
}) {}

export type Stored<A = void> = Effect.Effect<A, StoreError>

export type Transaction = <A, E, R>(
  body: Effect.Effect<A, E, R>,
) => Effect.Effect<A, E | StoreError, R>

/** This machine's database as a whole. */
export class Database extends Context.Service<
  Database,
  {
    /** Runs `body` atomically. It blocks every other writer, so it must touch only the store. */
    readonly transaction: Transaction
    /** Why nothing can be saved just now, if that is so. */
    readonly problem: Effect.Effect<string | undefined>
    /** True the first time for each key. It is for what must be said once while nothing can be saved. */
    readonly isUntold: (key: string) => Effect.Effect<boolean>
    /** False for a store in memory. */
    readonly isDurable: boolean
  }
>()("opencode-steward/Database") {}

export const atomically = <A, E, R>(
  body: Effect.Effect<A, E, R>,
): Effect.Effect<A, E | StoreError, R | Database> =>
  Database.use(({ transaction }) => transaction(body))
