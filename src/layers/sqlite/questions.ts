import type { SqlClient } from "effect/sql"
import { Question } from "../../domain/question/Question.ts"
import type { QuestionStore } from "../../services/store/questions.ts"
import { rowOf, table } from "../sql/table.ts"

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
