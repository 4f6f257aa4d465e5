import { createHash } from "node:crypto"
import { Effect, Schema } from "effect"
import type { SqlClient } from "effect/sql"
import { Note } from "../../domain/goal/Goal.ts"
import { RecordedCall, Review } from "../../domain/review/Review.ts"
import { StoreError } from "../../services/store/Database.ts"
import type { Journal } from "../../services/store/goals.ts"
import { execute, json, type Row, run, table } from "../sql/table.ts"

const NEWEST_CALLS = 500

const CallRow = Schema.Struct({ ...RecordedCall.fields, failed: Schema.BooleanFromBit })
const NoteRow = Schema.Struct({ ...Note.fields, files: json(Note.fields.files) })
const ReviewRow = Schema.Struct({
  ...Review.fields,
  met: json(Review.fields.met),
  unmet: json(Review.fields.unmet),
  checks: json(Review.fields.checks),
  files: json(Review.fields.files),
  reviewerSessions: json(Review.fields.reviewerSessions),
})

export const makeJournal = (sql: SqlClient.SqlClient): Journal["Service"] => {
  const calls = table<RecordedCall>(sql, "goalCalls", CallRow)
  const notes = table<Note>(sql, "goalNotes", NoteRow)
  const reviews = table<Review>(sql, "goalReviews", ReviewRow)
  const append = (name: string, goalID: string, row: Row): Effect.Effect<void, StoreError> =>
    execute(sql`INSERT INTO ${sql(name)} ${sql.insert({ goalID, ...row })}`)

  return {
    markSeen: (goalID, key) => {
      const digest = createHash("sha256").update(key).digest("base64url")
      return run(
        sql`INSERT OR IGNORE INTO goalMarks ${sql.insert({ goalID, digest })} RETURNING digest`,
      ).pipe(Effect.map((rows) => rows.length > 0))
    },
    addCall: (goalID, call) => append("goalCalls", goalID, calls.encode(call)),
    calls: (goalID) =>
      calls.all(
        sql`SELECT * FROM (
              SELECT * FROM goalCalls WHERE goalID = ${goalID} ORDER BY id DESC LIMIT ${NEWEST_CALLS}
            ) ORDER BY id`,
      ),
    addNote: (goalID, note) => append("goalNotes", goalID, notes.encode(note)),
    notes: Effect.fnUntraced(function* (goalID) {
      const rows = yield* run(sql`SELECT * FROM goalNotes WHERE goalID = ${goalID} ORDER BY id`)
      const readable = yield* notes.all(Effect.succeed(rows))
      if (readable.length === rows.length) return readable
      return yield* new StoreError({ message: `A stored note of goal ${goalID} is unreadable.` })
    }),
    retireNotes: (goalID) =>
      execute(sql`DELETE FROM goalNotes WHERE goalID = ${goalID} AND text <> ''`),
    addReview: (goalID, review) => append("goalReviews", goalID, reviews.encode(review)),
    reviews: (goalID) =>
      reviews.all(sql`SELECT * FROM goalReviews WHERE goalID = ${goalID} ORDER BY id`),
    trim: (goalID) =>
      Effect.andThen(
        execute(sql`DELETE FROM goalCalls WHERE goalID = ${goalID}`),
        execute(sql`DELETE FROM goalMarks WHERE goalID = ${goalID}`),
      ),
  }
}
