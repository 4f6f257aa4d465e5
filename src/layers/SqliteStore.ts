import { join } from "node:path"
import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import { Context, Effect, FileSystem, Layer, type Scope } from "effect"
import { SqlClient } from "effect/sql"
import { Store } from "../services/Store.ts"
import { StoreError } from "../services/store/Database.ts"
import { OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"
import * as Node from "./node.ts"
import { shared } from "./shared.ts"
import { migrate } from "./sql/migrate.ts"
import { rootCause } from "./sql/table.ts"
import { makeTasks } from "./sql/tasks.ts"
import { makeAlarms, makeWakes } from "./sqlite/alarms.ts"
import { makeBots } from "./sqlite/bots.ts"
import { makeGoals } from "./sqlite/goals.ts"
import { guardWrites, watchFiles } from "./sqlite/health.ts"
import { makeJournal } from "./sqlite/journal.ts"
import { MIGRATIONS } from "./sqlite/migrations.ts"
import { makeTitles } from "./sqlite/titles.ts"

const IN_MEMORY = ":memory:"

const fileIn = (directory: string): string => join(directory, "steward.db")

const connect = Effect.fnUntraced(function* (filename: string) {
  const sql = Context.get(yield* Layer.build(SqliteClient.layer({ filename })), SqlClient.SqlClient)
  // With a write-ahead log this survives any crash of the process, without an fsync between turns.
  yield* sql`PRAGMA synchronous = NORMAL`
  return sql
})

/** SQLite calls a full or read-only directory a "disk I/O error", where the system names the cause. */
const tryWriting = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  yield* fs.writeFileString(yield* fs.makeTempFileScoped({ directory }), "test")
}, Effect.scoped)

const createAndConnect = Effect.fnUntraced(function* (directory: string, file: string) {
  const fs = yield* FileSystem.FileSystem
  yield* fs.makeDirectory(directory, OWNER_ONLY_DIRECTORY)
  // SQLite would make the file readable by everyone, and gives its side files the same mode.
  if (!(yield* fs.exists(file)))
    yield* fs.writeFileString(file, "", { flag: "a", ...OWNER_ONLY_FILE })
  return yield* Effect.tapCause(connect(file), () => tryWriting(directory))
}, Effect.provide(Node.layer))

const make = Effect.fnUntraced(function* (file: string, sql: SqlClient.SqlClient) {
  yield* Effect.provideService(migrate(MIGRATIONS), SqlClient.SqlClient, sql)
  const [machine] = yield* sql<{ id: string }>`SELECT id FROM machine`
  const tasks = makeTasks(sql, machine?.id ?? "")
  const isDurable = file !== IN_MEMORY
  // Shared as the client is, since a project may load after the files have gone.
  const isInPlace = isDurable
    ? yield* shared(
        `files of ${file}`,
        Effect.sync(() => watchFiles(file)),
      )
    : () => true
  const { transaction, problem } = guardWrites(tasks.transaction, file, isInPlace)
  return Store.of({
    transaction,
    problem,
    isDurable,
    goals: makeGoals(sql),
    journal: makeJournal(sql),
    titles: makeTitles(sql),
    alarms: makeAlarms(sql),
    wakes: makeWakes(sql),
    tasks: { ...tasks, transaction },
    bots: makeBots(sql),
  })
})

/** The store on any client. `file` is where that keeps it. */
export const over = <E>(
  file: string,
  client: Effect.Effect<SqlClient.SqlClient, E, Scope.Scope>,
): Layer.Layer<Store, StoreError> => {
  const cannotOpen = (cause: unknown): StoreError =>
    new StoreError({ message: `Steward cannot open ${file}: ${rootCause(cause)}`, cause })
  return Layer.effect(
    Store,
    client.pipe(
      Effect.flatMap((sql) => make(file, sql)),
      Effect.mapError(cannotOpen),
      // The driver and Migrator report a damaged file as a defect.
      Effect.catchDefect((defect) => Effect.fail(cannotOpen(defect))),
    ),
  )
}

/** A process has one client: a second one's wait for the lock would block the thread that holds it. */
export const client = (
  directory: string,
): Effect.Effect<SqlClient.SqlClient, unknown, Scope.Scope> =>
  shared(`database ${fileIn(directory)}`, createAndConnect(directory, fileIn(directory)))

export const layer = (directory: string): Layer.Layer<Store, StoreError> =>
  over(fileIn(directory), client(directory))

export const layerMemory: Layer.Layer<Store, StoreError> = over(IN_MEMORY, connect(IN_MEMORY))
