import { Schema } from "effect"
import type { SqlClient } from "effect/sql"
import { BotState } from "../../domain/bot/BotState.ts"
import { Task } from "../../domain/bot/Task.ts"
import type { BotStore, TaskStore } from "../../services/Store.ts"
import { execute, json, table } from "./table.ts"

const { fields } = Task

const TaskRow = Schema.Struct({
  ...fields,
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

const BotRow = Schema.Struct({
  ...BotState.fields,
  paused: Schema.BooleanFromBit,
  running: Schema.BooleanFromBit,
  unread: json(BotState.fields.unread),
  spent: json(BotState.fields.spent),
})

export const makeTasks = (sql: SqlClient.SqlClient): TaskStore => {
  const tasks = table<Task>(sql, "tasks", TaskRow)
  const pullState = sql.literal("CASE WHEN json_valid(pull) THEN json_extract(pull, '$.state') END")
  const pullNumber = sql.literal(
    "CASE WHEN json_valid(pull) THEN json_extract(pull, '$.number') END",
  )
  return {
    insert: (task) => execute(sql`INSERT INTO tasks ${sql.insert(tasks.encode(task))}`),
    update: tasks.update,
    get: (id) => tasks.first(sql`SELECT * FROM tasks WHERE id = ${id}`),
    about: (forgeKey, number) =>
      tasks.first(
        sql`SELECT * FROM tasks WHERE forgeKey = ${forgeKey} AND issue = ${number}
            UNION ALL SELECT * FROM tasks WHERE forgeKey = ${forgeKey} AND ${pullNumber} = ${number}`,
      ),
    all: (host, directory) =>
      tasks.all(
        sql`SELECT * FROM tasks WHERE host = ${host} AND directory = ${directory} ORDER BY rowid`,
      ),
    live: (host, directory) =>
      tasks.all(
        sql`SELECT * FROM tasks WHERE host = ${host} AND directory = ${directory}
            AND (phase <> 'closed' OR ${pullState} = 'open') ORDER BY rowid`,
      ),
    underWay: (host, directory) =>
      tasks.all(
        sql`SELECT * FROM tasks WHERE host = ${host} AND directory = ${directory}
            AND (phase NOT IN ('idle', 'blocked', 'closed') OR outbox <> '[]') ORDER BY rowid`,
      ),
  }
}

export const makeBots = (sql: SqlClient.SqlClient): BotStore => {
  const bots = table<BotState>(sql, "bots", BotRow)
  return {
    insert: (bot) => execute(sql`INSERT INTO bots ${sql.insert(bots.encode(bot))}`),
    update: bots.update,
    all: bots.all(sql`SELECT * FROM bots ORDER BY id`),
    get: (directory) => bots.first(sql`SELECT * FROM bots WHERE id = ${directory}`),
  }
}
