import { Effect } from "effect"
import { Migrator, SqlClient, type SqlError } from "effect/sql"
import { StoreError } from "../../services/store/Database.ts"

const HISTORY_TABLE = "migrations"

type Migration = Effect.Effect<void, SqlError.SqlError, SqlClient.SqlClient>

/** Append only: a released migration never changes. */
export type Migrations = Readonly<Record<string, Migration>>

export const statements = (...texts: ReadonlyArray<string>): Migration =>
  SqlClient.SqlClient.use((sql) =>
    Effect.forEach(texts, (text) => sql.unsafe(text), { discard: true }),
  )

const storedVersion = Effect.gen(function* () {
  const sql = yield* SqlClient.SqlClient
  const tables = yield* sql.onDialectOrElse({
    pg: () => sql`SELECT 1 WHERE to_regclass(${HISTORY_TABLE}) IS NOT NULL`,
    orElse: () => sql`SELECT 1 FROM sqlite_master WHERE name = ${HISTORY_TABLE}`,
  })
  if (tables.length === 0) return 0
  const [row] = yield* sql<{
    version: number | null
  }>`SELECT MAX(migration_id) AS version FROM ${sql(HISTORY_TABLE)}`
  return row?.version ?? 0
})

export const migrate = Effect.fnUntraced(function* (migrations: Migrations) {
  const known = Object.keys(migrations).length
  const version = yield* storedVersion
  // Migrator itself would accept a newer database.
  if (version > known) {
    return yield* new StoreError({
      message: `it has format ${version}, and this version of Steward knows only up to ${known}. Update the plugin; the database was left untouched.`,
    })
  }
  if (version === known) return
  yield* Migrator.make({})({ loader: Migrator.fromRecord(migrations), table: HISTORY_TABLE })
})
