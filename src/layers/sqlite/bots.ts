import { Schema } from "effect"
import type { SqlClient } from "effect/sql"
import { BotState } from "../../domain/bot/BotState.ts"
import type { BotStore } from "../../services/store/tasks.ts"
import { json, table } from "../sql/table.ts"

const BotRow = Schema.Struct({
  ...BotState.fields,
  paused: Schema.BooleanFromBit,
  running: Schema.BooleanFromBit,
  unread: json(BotState.fields.unread),
  spent: json(BotState.fields.spent),
})

export const makeBots = (sql: SqlClient.SqlClient): BotStore["Service"] => {
  const bots = table<BotState>(sql, "bots", BotRow)
  return {
    insert: bots.insert,
    update: bots.update,
    all: bots.all(sql`SELECT * FROM bots ORDER BY id`),
    get: (directory) => bots.first(sql`SELECT * FROM bots WHERE id = ${directory}`),
  }
}
