import { Effect } from "effect"
import { Migrator, SqlClient, type SqlError } from "effect/sql"
import { StoreError } from "../../services/Store.ts"

const HISTORY_TABLE = "migrations"

type Migration = Effect.Effect<void, SqlError.SqlError, SqlClient.SqlClient>

const statements = (...texts: ReadonlyArray<string>): Migration =>
  SqlClient.SqlClient.use((sql) =>
    Effect.forEach(texts, (text) => sql.unsafe(text), { discard: true }),
  )

/** Append only: a released migration never changes. */
const MIGRATIONS: Readonly<Record<string, Migration>> = {
  "1_goals": statements(
    `CREATE TABLE goals (
      id TEXT PRIMARY KEY,
      revision INTEGER NOT NULL,
      sessionID TEXT NOT NULL,
      ordinal INTEGER,
      directory TEXT NOT NULL,
      host TEXT NOT NULL,
      owner TEXT NOT NULL,
      createdAt INTEGER NOT NULL,
      startedAt INTEGER,
      updatedAt INTEGER NOT NULL,
      edition INTEGER NOT NULL,
      status TEXT NOT NULL,
      reason TEXT,
      detail TEXT,
      deadline TEXT,
      openRequests TEXT NOT NULL,
      outage TEXT,
      allowance TEXT NOT NULL,
      limits TEXT NOT NULL,
      usage TEXT NOT NULL,
      turn TEXT NOT NULL,
      counters TEXT NOT NULL,
      standingRejection TEXT,
      engaged INTEGER NOT NULL,
      personWrote INTEGER NOT NULL,
      checks TEXT NOT NULL,
      protect TEXT NOT NULL,
      reviewer TEXT,
      timing TEXT NOT NULL,
      baseline TEXT,
      objective TEXT NOT NULL
    )`,
    "CREATE UNIQUE INDEX goalsBySession ON goals (sessionID, ordinal)",
    `CREATE INDEX openGoals ON goals (host, directory)
      WHERE status IN ('active', 'waiting', 'queued')`,
    `CREATE TABLE goalMarks (
      goalID TEXT NOT NULL REFERENCES goals (id),
      digest TEXT NOT NULL,
      PRIMARY KEY (goalID, digest)
    ) WITHOUT ROWID`,
    `CREATE TABLE goalCalls (
      id INTEGER PRIMARY KEY,
      goalID TEXT NOT NULL REFERENCES goals (id),
      tool TEXT NOT NULL,
      input TEXT NOT NULL,
      output TEXT NOT NULL,
      failed INTEGER NOT NULL
    )`,
    "CREATE INDEX callsByGoal ON goalCalls (goalID)",
    `CREATE TABLE goalNotes (
      id INTEGER PRIMARY KEY,
      goalID TEXT NOT NULL REFERENCES goals (id),
      text TEXT NOT NULL,
      files TEXT NOT NULL
    )`,
    "CREATE INDEX notesByGoal ON goalNotes (goalID)",
    `CREATE TABLE goalReviews (
      id INTEGER PRIMARY KEY,
      goalID TEXT NOT NULL REFERENCES goals (id),
      at INTEGER NOT NULL,
      claim TEXT NOT NULL,
      outcome TEXT NOT NULL,
      reason TEXT NOT NULL,
      unmet TEXT NOT NULL,
      checks TEXT NOT NULL,
      files TEXT NOT NULL,
      tree TEXT,
      model TEXT,
      reviewerSessions TEXT NOT NULL
    )`,
    "CREATE INDEX reviewsByGoal ON goalReviews (goalID)",
  ),
  "2_alarms": statements(
    `CREATE TABLE alarms (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      uuid TEXT NOT NULL,
      revision INTEGER NOT NULL,
      sessionID TEXT NOT NULL,
      directory TEXT NOT NULL,
      host TEXT NOT NULL,
      owner TEXT NOT NULL,
      status TEXT NOT NULL,
      "trigger" TEXT NOT NULL,
      createdAt INTEGER NOT NULL,
      dueAt INTEGER NOT NULL,
      firings INTEGER NOT NULL,
      maxWakes INTEGER NOT NULL,
      goalID TEXT,
      goalTurn INTEGER,
      note TEXT
    )`,
    "CREATE INDEX dueAlarms ON alarms (owner, dueAt) WHERE status = 'pending'",
    "CREATE INDEX alarmOwners ON alarms (host, owner) WHERE status = 'pending'",
    "CREATE INDEX openAlarms ON alarms (sessionID, dueAt) WHERE status IN ('pending', 'held')",
    `CREATE TABLE wakes (
      messageID TEXT PRIMARY KEY,
      alarmID INTEGER NOT NULL REFERENCES alarms (id),
      sessionID TEXT NOT NULL,
      host TEXT NOT NULL,
      owner TEXT NOT NULL,
      text TEXT NOT NULL,
      label TEXT NOT NULL,
      startsGoalTurn INTEGER NOT NULL
    )`,
    "CREATE TABLE wakeCounts (sessionID TEXT PRIMARY KEY, wakes INTEGER NOT NULL)",
  ),
  "3_tasks": statements(
    "ALTER TABLE goals ADD COLUMN task TEXT",
    "ALTER TABLE goalReviews ADD COLUMN claimText TEXT",
    `CREATE TABLE tasks (
      id TEXT PRIMARY KEY,
      forgeKey TEXT NOT NULL,
      uuid TEXT NOT NULL,
      revision INTEGER NOT NULL,
      host TEXT NOT NULL,
      directory TEXT NOT NULL,
      repository TEXT NOT NULL,
      issue INTEGER NOT NULL,
      "key" TEXT NOT NULL,
      branch TEXT NOT NULL,
      worktree TEXT NOT NULL,
      createdAt INTEGER NOT NULL,
      updatedAt INTEGER NOT NULL,
      phase TEXT NOT NULL,
      epoch INTEGER NOT NULL,
      next TEXT,
      block TEXT,
      problem TEXT,
      attempts INTEGER NOT NULL,
      wakeAt INTEGER,
      triageVersion TEXT,
      lastCommentID INTEGER NOT NULL,
      posts INTEGER NOT NULL,
      resultCommentID INTEGER NOT NULL,
      rounds INTEGER NOT NULL,
      replies INTEGER NOT NULL,
      base TEXT,
      remoteUrl TEXT,
      parent TEXT,
      pushed TEXT,
      isSetUp INTEGER NOT NULL,
      toldOfBudget INTEGER NOT NULL,
      title TEXT,
      pull TEXT,
      outbox TEXT NOT NULL,
      question TEXT,
      sessions TEXT NOT NULL,
      round TEXT NOT NULL,
      feedback TEXT NOT NULL,
      summaries TEXT NOT NULL,
      statement TEXT,
      request TEXT NOT NULL,
      dialogue TEXT NOT NULL
    )`,
    "CREATE INDEX tasksByProject ON tasks (host, directory, phase)",
    "CREATE UNIQUE INDEX tasksByIssue ON tasks (forgeKey, issue)",
    `CREATE TABLE bots (
      id TEXT PRIMARY KEY,
      revision INTEGER NOT NULL,
      owner TEXT NOT NULL,
      paused INTEGER NOT NULL,
      running INTEGER NOT NULL,
      trusted TEXT,
      config TEXT,
      configProblem TEXT,
      scanProblem TEXT,
      cursor TEXT,
      unread TEXT NOT NULL,
      scansWanted INTEGER NOT NULL,
      scansDone INTEGER NOT NULL,
      spent TEXT NOT NULL
    )`,
  ),
  "4_scanTimes": statements("ALTER TABLE bots ADD COLUMN scannedAt INTEGER"),
}

const KNOWN_VERSION = Object.keys(MIGRATIONS).length

const storedVersion = Effect.gen(function* () {
  const sql = yield* SqlClient.SqlClient
  const tables = yield* sql`SELECT 1 FROM sqlite_master WHERE name = ${HISTORY_TABLE}`
  if (tables.length === 0) return 0
  const [row] = yield* sql<{
    version: number | null
  }>`SELECT MAX(migration_id) AS version FROM ${sql(HISTORY_TABLE)}`
  return row?.version ?? 0
})

export const migrate: Effect.Effect<
  void,
  StoreError | SqlError.SqlError | Migrator.MigrationError,
  SqlClient.SqlClient
> = Effect.gen(function* () {
  const version = yield* storedVersion
  // Migrator itself would accept a newer database.
  if (version > KNOWN_VERSION) {
    return yield* new StoreError({
      message: `it has format ${version}, and this version of Steward knows only up to ${KNOWN_VERSION}. Update the plugin; the database was left untouched.`,
    })
  }
  if (version === KNOWN_VERSION) return
  yield* Migrator.make({})({ loader: Migrator.fromRecord(MIGRATIONS), table: HISTORY_TABLE })
})
