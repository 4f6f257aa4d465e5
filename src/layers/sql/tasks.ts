import { Effect, Schema } from "effect"
import { type SqlClient, SqlError } from "effect/sql"
import type { Seat } from "../../domain/bot/Seat.ts"
import { Task } from "../../domain/bot/Task.ts"
import type { StoreError } from "../../services/store/Database.ts"
import type { TaskStore } from "../../services/store/tasks.ts"
import { json, type Query, storeError, type Table, table } from "./table.ts"

const { fields } = Task

// Free text is JSON too, since PostgreSQL takes no NUL character and no half of a surrogate pair.
const FreeText = Schema.NullOr(json(Schema.String))

const TaskRow = Schema.Struct({
  ...fields,
  problem: FreeText,
  statement: FreeText,
  title: FreeText,
  request: json(fields.request),
  dialogue: json(fields.dialogue),
  feedback: json(fields.feedback),
  question: Schema.NullOr(json(fields.question.members[0])),
  outbox: json(fields.outbox),
  round: json(fields.round),
  sessions: json(fields.sessions),
  summaries: json(fields.summaries),
  pull: Schema.NullOr(json(fields.pull.members[0])),
  isSetUp: Schema.BooleanFromBit,
  toldOfBudget: Schema.BooleanFromBit,
})

type Failure = (error: SqlError.SqlError) => StoreError

export const taskTable = (sql: SqlClient.SqlClient, fail: Failure = storeError): Table<Task> =>
  table<Task>(sql, "tasks", TaskRow, fail)

/** The same statements serve SQLite and PostgreSQL. */
export const makeTasks = (
  sql: SqlClient.SqlClient,
  machine: string,
  fail: Failure = storeError,
): TaskStore["Service"] => {
  const tasks = taskTable(sql, fail)
  const inOrder = sql.literal(`ORDER BY "createdAt", issue`)
  // A transaction in SQLite has the whole database to itself.
  const locked = sql.literal(sql.onDialectOrElse({ pg: () => "FOR UPDATE", orElse: () => "" }))
  const heldAt = ({ host, directory }: Pick<Seat, "host" | "directory">) =>
    sql`machine = ${machine} AND host = ${host} AND directory = ${directory}`
  const where = (condition: unknown): Query =>
    sql`SELECT * FROM tasks WHERE ${condition} ${inOrder}`

  return {
    machine,
    transaction: (body) =>
      Effect.mapError(sql.withTransaction(body), (error) =>
        SqlError.isSqlError(error) ? fail(error) : error,
      ),
    insert: tasks.insert,
    update: tasks.update,
    get: (id) => tasks.first(sql`SELECT * FROM tasks WHERE id = ${id}`),
    lock: (id) => tasks.first(sql`SELECT * FROM tasks WHERE id = ${id} ${locked}`),
    about: (forgeKey, number) =>
      tasks.first(
        sql`SELECT * FROM tasks WHERE "forgeKey" = ${forgeKey} AND issue = ${number}
            UNION ALL SELECT * FROM tasks WHERE "forgeKey" = ${forgeKey} AND "pullNumber" = ${number}`,
      ),
    all: (host, directory) => tasks.all(where(heldAt({ host, directory }))),
    live: (forgeKey) =>
      tasks.all(
        where(sql`"forgeKey" = ${forgeKey} AND (phase <> 'closed' OR "pullState" = 'open')`),
      ),
    underWay: (seat) =>
      tasks.all(
        where(
          sql`${heldAt(seat)} AND "forgeKey" = ${seat.forgeKey}
              AND (phase NOT IN ('idle', 'blocked', 'closed') OR outbox <> '[]')`,
        ),
      ),
  }
}
