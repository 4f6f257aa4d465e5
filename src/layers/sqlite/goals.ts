import { createHash } from "node:crypto"
import { join, sep } from "node:path"
import { Effect, Schema } from "effect"
import type { SqlClient } from "effect/sql"
import { Usage } from "../../domain/budget.ts"
import { storedState } from "../../domain/goal/describe.ts"
import { Goal, Note } from "../../domain/goal/Goal.ts"
import { Moment } from "../../domain/report/timeline.ts"
import { RecordedCall, Review } from "../../domain/review/Review.ts"
import { StoreError } from "../../services/store/Database.ts"
import type { GoalStore, Journal, TitleStore } from "../../services/store/goals.ts"
import {
  anyRow,
  column,
  execute,
  type Row,
  rowOf,
  run,
  scalar,
  table,
  inProject,
} from "../sql/table.ts"

export const makeGoals = (sql: SqlClient.SqlClient): GoalStore["Service"] => {
  const goals = table(sql, "goals", rowOf(Goal))
  const usages = table(sql, "goals", rowOf(Schema.Struct({ usage: Usage })))
  // A range uses the primary key, and unlike LIKE gives no character a meaning.
  const startsWith = (prefix: string) => sql`id >= ${prefix} AND id < ${`${prefix}\u{10FFFF}`}`
  return {
    insert: goals.insert,
    update: goals.update,
    get: (id) => goals.first(sql`SELECT * FROM goals WHERE id = ${id}`),
    exists: (id) => anyRow(sql`SELECT 1 FROM goals WHERE id = ${id}`),
    beginStart: (id, owner) =>
      execute(sql`INSERT OR REPLACE INTO goalStarts VALUES (${id}, ${owner})`),
    endStart: (id) => execute(sql`DELETE FROM goalStarts WHERE goalID = ${id}`),
    starterOf: (id) => scalar(sql`SELECT owner FROM goalStarts WHERE goalID = ${id}`),
    current: (sessionID) =>
      goals.first(
        sql`SELECT * FROM goals WHERE sessionID = ${sessionID} AND ordinal IS NOT NULL
            ORDER BY ordinal DESC LIMIT 1`,
      ),
    history: (sessionID) =>
      goals.all(
        sql`SELECT * FROM goals WHERE sessionID = ${sessionID}
            ORDER BY ordinal IS NULL, ordinal, rowid`,
      ),
    queue: (sessionID) =>
      goals.all(
        sql`SELECT * FROM goals
            WHERE sessionID = ${sessionID} AND ordinal IS NULL AND status = 'queued' ORDER BY rowid`,
      ),
    nextOrdinal: (sessionID) =>
      scalar(sql`SELECT MAX(ordinal) FROM goals WHERE sessionID = ${sessionID}`).pipe(
        Effect.map((last) => Number(last) + 1),
      ),
    unreadable: (sessionID) =>
      run(sql<{ id: string }>`SELECT * FROM goals WHERE sessionID = ${sessionID}`).pipe(
        Effect.map((rows) => rows.filter((row) => !goals.isReadable(row)).map((row) => row.id)),
      ),
    withParent: (host, project) =>
      goals
        .all(
          sql`SELECT * FROM goals WHERE host = ${host}
            AND parent IS NOT NULL AND status NOT IN ('complete', 'cleared', 'superseded')`,
        )
        .pipe(
          Effect.map((all) =>
            all.filter(({ parent }) => parent?.directory === project && !parent.isLocal),
          ),
        ),
    open: (host, directory) =>
      goals.all(
        sql`SELECT * FROM goals WHERE host = ${host} AND directory = ${directory}
            AND status IN ('active', 'waiting', 'queued')`,
      ),
    recent: (host, directory, since) =>
      goals.all(
        sql`SELECT * FROM goals WHERE ${inProject(sql, { host, directory })}
            AND (status NOT IN ('complete', 'cleared', 'superseded') OR updatedAt >= ${since})
            AND parent IS NULL ORDER BY rowid`,
      ),
    newest: (host, directory) =>
      goals.first(
        sql`SELECT * FROM goals WHERE host = ${host} AND directory = ${directory}
            AND startedAt IS NOT NULL ORDER BY startedAt DESC LIMIT 1`,
      ),
    newestUnder: (host, folder) =>
      goals.first(
        sql`SELECT * FROM goals WHERE host = ${host}
            AND instr(directory || ${sep}, ${join(folder, sep)}) = 1
            AND startedAt IS NOT NULL ORDER BY startedAt DESC LIMIT 1`,
      ),
    withPrefix: (prefix) =>
      goals.all(sql`SELECT * FROM goals WHERE ${startsWith(prefix)} ORDER BY id LIMIT 2`),
    usages: (prefix) =>
      usages
        .all(sql`SELECT id, usage FROM goals WHERE ${startsWith(prefix)}`)
        .pipe(Effect.map((rows) => rows.map(({ usage }) => usage))),
  }
}

export const makeTitles = (sql: SqlClient.SqlClient): TitleStore["Service"] => ({
  markStale: (goal) =>
    execute(
      sql`INSERT OR REPLACE INTO staleTitles
          VALUES (${goal.sessionID}, ${goal.host}, ${goal.directory}, ${storedState(goal)})`,
    ),
  markShown: (goal) =>
    execute(
      sql`DELETE FROM staleTitles WHERE sessionID = ${goal.sessionID} AND state = ${storedState(goal)}`,
    ),
  stale: (host, directory) =>
    column(sql`SELECT sessionID FROM staleTitles
        WHERE host = ${host} AND directory = ${directory}`),
})

const NEWEST_CALLS = 500

export const makeJournal = (sql: SqlClient.SqlClient): Journal["Service"] => {
  const calls = table(sql, "goalCalls", rowOf(RecordedCall))
  const notes = table(sql, "goalNotes", rowOf(Note))
  const reviews = table(sql, "goalReviews", rowOf(Review))
  const moments = table(sql, "goalMoments", rowOf(Moment))
  const append = (name: string, goalID: string, row: Row): Effect.Effect<void, StoreError> =>
    execute(sql`INSERT INTO ${sql(name)} ${sql.insert({ goalID, ...row })}`)

  return {
    markSeen: (goalID, key) => {
      const digest = createHash("sha256").update(key).digest("base64url")
      return anyRow(
        sql`INSERT OR IGNORE INTO goalMarks ${sql.insert({ goalID, digest })} RETURNING digest`,
      )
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
    addMoment: (goalID, moment) => append("goalMoments", goalID, moments.encode(moment)),
    moments: (goalID) =>
      moments.all(sql`SELECT * FROM goalMoments WHERE goalID = ${goalID} ORDER BY id`),
    lastRequestAt: (goalID) =>
      scalar(
        sql`SELECT at FROM goalMoments WHERE goalID = ${goalID} AND isRequest ORDER BY id DESC LIMIT 1`,
      ),
    trim: (goalID) =>
      Effect.andThen(
        execute(sql`DELETE FROM goalCalls WHERE goalID = ${goalID}`),
        execute(sql`DELETE FROM goalMarks WHERE goalID = ${goalID}`),
      ),
  }
}
