import * as PgClient from "@effect/sql-pg/PgClient"
import { Context, Effect, Latch, Layer, Option, Schedule, type Scope } from "effect"
import { SqlClient, SqlError } from "effect/sql"
import { StoreError, type Transaction } from "../../services/store/Database.ts"
import type { FleetSettings } from "../fleetSettings.ts"
import { migrate } from "../sql/migrate.ts"
import { rootCause, storeError } from "../sql/table.ts"
import { MIGRATIONS } from "./migrations.ts"

const CONNECTIONS = 4
const ANSWER_WITHIN = "20 seconds"
const RETRY = Schedule.spaced("1 second")
/** Machines that create the tables at the same moment trip each other up. */
const MIGRATION_RETRIES = { times: 3, schedule: Schedule.jittered(Schedule.spaced("200 millis")) }

const SESSION = {
  search_path: "steward",
  // The queue's times have no zone.
  TimeZone: "UTC",
  // A machine that freezes inside a transaction must not keep its locks.
  idle_in_transaction_session_timeout: "10s",
}

const OUR_OWN_FAULTS: ReadonlySet<string> = new Set([
  "UniqueViolation",
  "ConstraintError",
  "SqlSyntaxError",
])

class Unreachable extends StoreError {}

const unreachable = (cause: unknown): Unreachable =>
  new Unreachable({
    message: `The bot is waiting for its PostgreSQL database: ${rootCause(cause)}`,
  })

export const failure = (error: SqlError.SqlError): StoreError =>
  OUR_OWN_FAULTS.has(error.reason._tag) ? storeError(error) : unreachable(error)

/** A process's connections to the fleet's database, which come and go. */
export interface Link {
  readonly sql: SqlClient.SqlClient
  /** Runs a statement or a transaction, and again for as long as the database is away. */
  readonly patiently: <A, E, R>(use: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  /** A patient transaction that takes effect once, even if the reply to its COMMIT is lost. */
  readonly transaction: Transaction
  /** Waits until the database answers and has Steward's tables. */
  readonly ready: Effect.Effect<void, StoreError>
  /** Fails as soon as the database is known to be away. */
  readonly outage: Effect.Effect<never, StoreError>
  /** Grows with every try that found it away. */
  readonly failures: () => number
}

/** Connects to nothing yet, so that the plugin loads whatever state the database is in. */
export const makeLink = Effect.fnUntraced(function* (
  settings: FleetSettings,
): Effect.fn.Return<Link, SqlError.SqlError, Scope.Scope> {
  const pool = PgClient.layer({
    url: settings.url,
    applicationName: "opencode-steward",
    maxConnections: CONNECTIONS,
    minConnections: 0,
    connectTimeout: "5 seconds",
    keepAlive: "10 seconds",
    startupParameters: SESSION,
  })
  const sql = Context.get(yield* Layer.build(pool), SqlClient.SqlClient)
  const away = yield* Latch.make()
  let problem = ""
  let failures = 0
  let isMigrated = false

  const prepare = Effect.gen(function* () {
    if (settings.problem !== undefined) return yield* new StoreError({ message: settings.problem })
    const schemas = yield* sql`SELECT 1 FROM pg_namespace WHERE nspname = ${SESSION.search_path}`
    if (schemas.length === 0) yield* sql`CREATE SCHEMA ${sql(SESSION.search_path)}`
    yield* Effect.provideService(migrate(MIGRATIONS), SqlClient.SqlClient, sql)
    isMigrated = true
  }).pipe(
    Effect.catchDefect(Effect.fail),
    Effect.retry(MIGRATION_RETRIES),
    Effect.mapError(unreachable),
  )

  const noteAway = Effect.fnUntraced(function* ({ message }: Unreachable) {
    if (message !== problem) yield* Effect.logWarning(message)
    problem = message
    failures++
    yield* away.open
  })
  const noteBack = Effect.gen(function* () {
    if (problem !== "") yield* Effect.logInfo("The PostgreSQL database answers again.")
    problem = ""
    yield* away.close
  })

  const attempt = <A, E, R>(use: Effect.Effect<A, E, R>) =>
    Effect.suspend(() => (isMigrated ? Effect.void : prepare)).pipe(
      Effect.andThen(use),
      Effect.timeoutOrElse({
        duration: ANSWER_WITHIN,
        orElse: () => unreachable(`no answer within ${ANSWER_WITHIN}`),
      }),
      // A rollback over a connection that is gone is a defect.
      Effect.catchDefect((defect) =>
        SqlError.isSqlError(defect) ? unreachable(defect) : Effect.die(defect),
      ),
      Effect.tap(noteBack),
      Effect.tapError((error) => (error instanceof Unreachable ? noteAway(error) : Effect.void)),
    )

  const patiently = <A, E, R>(use: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.flatMap(Effect.serviceOption(sql.transactionService), (transaction) =>
      // It is the whole transaction that has to be tried again.
      Option.isSome(transaction)
        ? use
        : (Effect.retry(attempt(use), {
            while: (error) => error instanceof Unreachable,
            schedule: RETRY,
          }) as Effect.Effect<A, E, R>),
    )

  /** The server is asked by the transaction's id, which it has only once it has written. */
  const wasCommitted = Effect.fnUntraced(function* (id: string) {
    const [row] = yield* sql<{ status: string }>`SELECT pg_xact_status(${id}::text::xid8) AS status`
    if (row?.status === "in progress") return yield* unreachable("a commit is still in doubt")
    return row?.status === "committed"
  })
  const ownID = sql<{ id: string | null }>`SELECT pg_current_xact_id_if_assigned()::text AS id`

  const transaction: Transaction = <A, E, R>(body: Effect.Effect<A, E, R>) =>
    Effect.suspend(() => {
      let committing: { readonly id: string; readonly result: A } | undefined
      const noteID = (result: A) =>
        Effect.map(ownID, ([row]) => (committing = row?.id ? { id: row.id, result } : undefined))
      return Effect.gen(function* () {
        if (committing && (yield* wasCommitted(committing.id))) return committing.result
        return yield* sql.withTransaction(Effect.tap(body, noteID))
      }).pipe(
        Effect.mapError((error) => (SqlError.isSqlError(error) ? failure(error) : error)),
        patiently,
      )
    })

  // Callers that do not wait would otherwise never learn that it is back.
  const probe = patiently(Effect.mapError(sql`SELECT 1`, failure))
  yield* away.whenOpen(Effect.ignore(probe)).pipe(Effect.repeat(RETRY), Effect.forkScoped)

  return {
    sql,
    patiently,
    transaction,
    ready: Effect.asVoid(probe),
    outage: Effect.andThen(away.await, () => new StoreError({ message: problem })),
    failures: () => failures,
  }
})
