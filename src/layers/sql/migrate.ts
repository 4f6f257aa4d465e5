import { Effect } from "effect"
import { Migrator, SqlClient, type SqlError } from "effect/sql"
import { StoreError } from "../../services/store/Database.ts"
import { scalar } from "./table.ts"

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
  return Number(yield* scalar(sql`SELECT MAX(migration_id) FROM ${sql(HISTORY_TABLE)}`))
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

const MERGE_BLOCKERS = {
  "checks-failing": "Its checks are failing.",
  "auto-merge-off": "Auto-merge is off.",
  "merge-held": "The last merge was refused or stopped.",
  "changes-requested": "A request for changes stands.",
  "not-approved": "It needs an approval of its current head, from an author with write access.",
  "not-mergeable": "It is not known to be mergeable.",
  "checks-none": "No checks have appeared yet.",
  "checks-pending": "Its checks are pending.",
  "checks-unknown": "Its checks are unknown.",
}

/**
 * A migration of both databases, which gives each task's job a row. It parses no JSON, since
 * PostgreSQL refuses some of what is stored. So `round` is copied whole, and each reads its own keys.
 */
export const SPLIT_OFF_JOBS: ReadonlyArray<string> = [
  `CREATE TABLE jobs (
    id text PRIMARY KEY,
    "goalPrefix" text NOT NULL,
    checkout text NOT NULL,
    branch text NOT NULL,
    worktree text NOT NULL,
    "remoteUrl" text,
    head text,
    "isSetUp" integer NOT NULL,
    sessions text NOT NULL,
    step text NOT NULL
  )`,
  `INSERT INTO jobs SELECT id, replace(uuid, '-', '') || 'r', directory, branch, worktree,
    "remoteUrl", parent, "isSetUp", sessions, round FROM tasks`,
  ...["branch", "worktree", "remoteUrl", "parent", "isSetUp", "sessions"].map(
    (column) => `ALTER TABLE tasks DROP COLUMN "${column}"`,
  ),
  "ALTER TABLE tasks RENAME COLUMN tenure TO lease",
  `UPDATE tasks SET pull = replace(pull, '"holdup":', '"mergeBlocker":')`,
  ...Object.entries(MERGE_BLOCKERS).map(
    ([name, sentence]) => `UPDATE tasks SET pull = replace(pull, ':"${sentence}"', ':"${name}"')`,
  ),
]

/** What a task came to keep of its conversation. Part of the same two migrations. */
export const WIDEN_TASKS: ReadonlyArray<string> = [
  ...["quotes", "unsorted", "notes", "told", "usage"].map(
    (column) => `"${column}" text NOT NULL DEFAULT '[]'`,
  ),
  ...["statusComment", "description", "guestBranch", "plan"].map((column) => `"${column}" text`),
  "outages integer NOT NULL DEFAULT 0",
].map((column) => `ALTER TABLE tasks ADD COLUMN ${column}`)
