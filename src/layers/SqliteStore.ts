import { statSync } from "node:fs"
import { join } from "node:path"
import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import { Cause, Context, Effect, Exit, FileSystem, Layer, Predicate, type Scope } from "effect"
import { SqlClient, SqlError } from "effect/sql"
import { BotState } from "../domain/bot/BotState.ts"
import { Store } from "../services/Store.ts"
import { StoreError } from "../services/store/Database.ts"
import type { BotStore } from "../services/store/tasks.ts"
import { OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"
import * as Files from "./files.ts"
import { shared } from "./shared.ts"
import { migrate } from "./sql/migrate.ts"
import { rootCause, rowOf, scalar, storeError, table } from "./sql/table.ts"
import { makeTasks } from "./sql/tasks.ts"
import { makeAlarms, makeWakes } from "./sqlite/alarms.ts"
import { makeArchive } from "./sqlite/archive.ts"
import { makeGoals, makeJournal, makeTitles } from "./sqlite/goals.ts"
import { makeLocalJobs } from "./sqlite/localJobs.ts"
import { MIGRATIONS } from "./sqlite/migrations.ts"
import { makePhone, makeQuestions } from "./sqlite/questions.ts"

/** Gives a test of whether the database's files are still those that are open now. */
const watchFiles = (file: string): (() => boolean) => {
  const identify = (): string =>
    [file, `${file}-wal`].map((path) => statSync(path, { throwIfNoEntry: false })?.ino).join()
  const opened = identify()
  return () => identify() === opened
}

type Health = Pick<Store["Service"], "transaction" | "problem" | "isUntold">

/** SQLite goes on writing to files that were deleted, and all of that would be gone at the restart. */
const guardWrites = (
  transaction: Health["transaction"],
  file: string,
  isInPlace: () => boolean,
): Health => {
  const deleted = `${file} was deleted or replaced while OpenCode was running, so nothing can be saved. Restart OpenCode.`
  let lastFailure: string | undefined
  const told = new Set<string>()
  return {
    isUntold: (key) => Effect.sync(() => !told.has(key) && Boolean(told.add(key))),
    problem: Effect.sync(() => (isInPlace() ? lastFailure : deleted)),
    transaction: (body) =>
      Effect.suspend(() =>
        isInPlace() ? transaction(body) : Effect.fail(new StoreError({ message: deleted })),
      ).pipe(
        Effect.onExit((exit) =>
          Effect.sync(() => {
            if (Exit.isSuccess(exit)) lastFailure = undefined
            else lastFailure = databaseFailureIn(exit.cause) ?? lastFailure
          }),
        ),
      ),
  }
}

/** The driver reports a commit that fails as a defect. */
const databaseFailureIn = (cause: Cause.Cause<unknown>): string | undefined => {
  const error = Cause.squash(cause)
  if (SqlError.isSqlError(error)) return storeError(error).message
  return Predicate.isTagged(error, "StoreError") ? rootCause(error) : undefined
}

const makeBots = (sql: SqlClient.SqlClient): BotStore["Service"] => {
  const bots = table(sql, "bots", rowOf(BotState))
  return {
    insert: bots.insert,
    update: bots.update,
    all: bots.all(sql`SELECT * FROM bots ORDER BY id`),
    get: (directory) => bots.first(sql`SELECT * FROM bots WHERE id = ${directory}`),
  }
}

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
}, Effect.provide(Files.layer))

const make = Effect.fnUntraced(function* (file: string, sql: SqlClient.SqlClient) {
  yield* Effect.provideService(migrate(MIGRATIONS), SqlClient.SqlClient, sql)
  const tasks = makeTasks(sql, (yield* scalar<string>(sql`SELECT id FROM machine`)) ?? "")
  const isDurable = file !== IN_MEMORY
  // Shared as the client is, since a project may load after the files have gone.
  const isInPlace = isDurable
    ? yield* shared(
        `files of ${file}`,
        Effect.sync(() => watchFiles(file)),
      )
    : () => true
  const health = guardWrites(tasks.transaction, file, isInPlace)
  return Store.of({
    ...health,
    isDurable,
    goals: makeGoals(sql),
    journal: makeJournal(sql),
    titles: makeTitles(sql),
    alarms: makeAlarms(sql),
    wakes: makeWakes(sql),
    localJobs: makeLocalJobs(sql),
    questions: makeQuestions(sql),
    phone: makePhone(sql),
    tasks: { ...tasks, transaction: health.transaction },
    bots: makeBots(sql),
    archive: makeArchive(sql, health.transaction),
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
