import { join } from "node:path"
import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import { Context, Effect, FileSystem, Layer, type Scope } from "effect"
import { SqlClient, SqlError } from "effect/sql"
import { Store, StoreError } from "../services/Store.ts"
import { OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"
import * as Node from "./node.ts"
import { shared } from "./shared.ts"
import { makeAlarms, makeWakes } from "./sqlite/alarms.ts"
import { makeGoals } from "./sqlite/goals.ts"
import { makeJournal } from "./sqlite/journal.ts"
import { migrate } from "./sqlite/migrations.ts"
import { makeBots, makeTasks } from "./sqlite/tasks.ts"
import { rootCause, storeError } from "./sqlite/table.ts"

const fileIn = (directory: string): string => join(directory, "steward.db")

const connect = Effect.fnUntraced(function* (filename: string) {
  const sql = Context.get(yield* Layer.build(SqliteClient.layer({ filename })), SqlClient.SqlClient)
  // With a write-ahead log this survives any crash of the process, without an fsync between turns.
  yield* sql`PRAGMA synchronous = NORMAL`
  return sql
})

const createAndConnect = Effect.fnUntraced(function* (directory: string, file: string) {
  const fs = yield* FileSystem.FileSystem
  yield* fs.makeDirectory(directory, OWNER_ONLY_DIRECTORY)
  // SQLite would make the file readable by everyone, and gives its side files the same mode.
  if (!(yield* fs.exists(file)))
    yield* fs.writeFileString(file, "", { flag: "a", ...OWNER_ONLY_FILE })
  return yield* connect(file)
}, Effect.provide(Node.layer))

const make = (sql: SqlClient.SqlClient): Store["Service"] =>
  Store.of({
    transaction: (body) =>
      Effect.mapError(sql.withTransaction(body), (error) =>
        SqlError.isSqlError(error) ? storeError(error) : error,
      ),
    goals: makeGoals(sql),
    journal: makeJournal(sql),
    alarms: makeAlarms(sql),
    wakes: makeWakes(sql),
    tasks: makeTasks(sql),
    bots: makeBots(sql),
  })

const over = <E>(
  file: string,
  client: Effect.Effect<SqlClient.SqlClient, E, Scope.Scope>,
): Layer.Layer<Store, StoreError> => {
  const cannotOpen = (cause: unknown): StoreError =>
    new StoreError({ message: `Steward cannot open ${file}: ${rootCause(cause)}` })
  return Layer.effect(
    Store,
    client.pipe(
      Effect.tap((sql) => Effect.provideService(migrate, SqlClient.SqlClient, sql)),
      Effect.map(make),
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

export const layerMemory: Layer.Layer<Store, StoreError> = over(":memory:", connect(":memory:"))
