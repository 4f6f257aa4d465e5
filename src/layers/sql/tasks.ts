import { Effect, Schema, Struct } from "effect"
import { type SqlClient, SqlError } from "effect/sql"
import { type Holder, Task } from "../../domain/bot/Task.ts"
import { isSameRow } from "../../domain/event.ts"
import { Job } from "../../domain/job/Job.ts"
import type { StoreError, Transaction } from "../../services/store/Database.ts"
import type { TaskStore } from "../../services/store/tasks.ts"
import { json, rowOf, storeError, table } from "./table.ts"

// Free text is JSON too, since PostgreSQL takes no NUL character and no half of a surrogate pair.
export const FreeText = Schema.NullOr(json(Schema.String))

const FREE_TEXTS = { problem: FreeText, statement: FreeText, title: FreeText }

type Failure = (error: SqlError.SqlError) => StoreError

/** A task's row and its job's, which share an id and are read and written together. */
export const taskTable = (sql: SqlClient.SqlClient, fail: Failure = storeError) => {
  const joined = table(sql, "tasks", rowOf(Task, { ...FREE_TEXTS, job: rowOf(Job) }), fail)
  const tasks = table(sql, "tasks", rowOf(Task.mapFields(Struct.omit(["job"])), FREE_TEXTS), fail)
  const jobs = table(sql, "jobs", rowOf(Job), fail)
  const transaction: Transaction = (body) =>
    Effect.mapError(sql.withTransaction(body), (error) =>
      SqlError.isSqlError(error) ? fail(error) : error,
    )
  return {
    transaction,
    /** Oldest first. */
    where: (condition: unknown, locking: string = "") =>
      sql`SELECT * FROM tasks JOIN jobs USING (id) WHERE ${condition}
          ORDER BY "createdAt", issue ${sql.literal(locking)}`.pipe(
        Effect.map((rows) => rows.map((row) => ({ ...row, job: row }))),
        joined.all,
      ),
    insert: (task: Task) => transaction(Effect.andThen(tasks.insert(task), jobs.insert(task.job))),
    update: Effect.fnUntraced(function* (before: Task, after: Task) {
      yield* tasks.update(before, after)
      if (isSameRow(before.job, after.job)) return
      const columns = sql.update(jobs.encode(after.job))
      yield* Effect.mapError(sql`UPDATE jobs SET ${columns} WHERE id = ${after.id}`, fail)
    }),
  }
}

/** The same statements serve SQLite and PostgreSQL. */
export const makeTasks = (
  sql: SqlClient.SqlClient,
  machine: string,
  { where, ...writes } = taskTable(sql),
): TaskStore["Service"] => {
  const first = (condition: unknown, locking?: string) =>
    Effect.map(where(condition, locking), ([task]) => task)
  // A transaction in SQLite has the whole database to itself.
  const locking = sql.onDialectOrElse({ pg: () => "FOR UPDATE", orElse: () => "" })
  const heldAt = ({ host, directory }: Pick<Holder, "host" | "directory">) =>
    sql`machine = ${machine} AND host = ${host} AND directory = ${directory}`

  return {
    machine,
    ...writes,
    get: (id) => first(sql`id = ${id}`),
    lock: (id) => first(sql`id = ${id}`, locking),
    about: (forgeKey, number) =>
      first(
        sql`id IN (SELECT id FROM tasks WHERE "forgeKey" = ${forgeKey} AND issue = ${number}
            UNION ALL SELECT id FROM tasks WHERE "forgeKey" = ${forgeKey} AND "pullNumber" = ${number})`,
      ),
    all: (host, directory) => where(heldAt({ host, directory })),
    live: (forgeKey) =>
      where(sql`"forgeKey" = ${forgeKey} AND (phase <> 'closed' OR "pullState" = 'open')`),
    underWay: (holder) =>
      where(
        sql`${heldAt(holder)} AND "forgeKey" = ${holder.forgeKey}
            AND (phase NOT IN ('idle', 'blocked', 'closed') OR outbox <> '[]')`,
      ),
  }
}
