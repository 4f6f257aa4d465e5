import type { SqlClient } from "effect/sql"
import { Line, Outgoing } from "../../domain/phone/Phone.ts"
import { Question } from "../../domain/question/Question.ts"
import type { PhoneStore, QuestionStore } from "../../services/store/questions.ts"
import { execute, rowOf, table } from "../sql/table.ts"

export const makeQuestions = (sql: SqlClient.SqlClient): QuestionStore["Service"] => {
  const questions = table<Question>(sql, "questions", rowOf(Question))
  // Sorted by an expression, so that SQLite takes the small index and not the whole table's order.
  const where = (condition: unknown) =>
    questions.all(sql`SELECT * FROM questions WHERE ${condition} ORDER BY +rowid`)
  return {
    insert: questions.insert,
    update: questions.update,
    get: (code) => questions.first(sql`SELECT * FROM questions WHERE id = ${code}`),
    unclosed: (host) => where(sql`status <> 'closed' AND host = ${host}`),
    unclosedOf: (source) => where(sql`status <> 'closed' AND source = ${source}`),
    about: (id) => where(sql`about = ${id}`),
  }
}

export const makePhone = (sql: SqlClient.SqlClient): PhoneStore["Service"] => {
  const outbox = table<Outgoing>(sql, "phoneOutbox", rowOf(Outgoing))
  const lines = table<Line>(sql, "phoneLines", rowOf(Line))
  return {
    add: (outgoing) => execute(sql`INSERT INTO phoneOutbox ${sql.insert(outgoing)}`),
    oldest: (host) =>
      outbox.first(sql`SELECT * FROM phoneOutbox WHERE host = ${host} ORDER BY id LIMIT 1`),
    remove: (id) => execute(sql`DELETE FROM phoneOutbox WHERE id = ${id}`),
    line: (host) => lines.first(sql`SELECT * FROM phoneLines WHERE host = ${host}`),
    setLine: (line) =>
      execute(sql`INSERT OR REPLACE INTO phoneLines ${sql.insert(lines.encode(line))}`),
  }
}
