import { Effect, Schema } from "effect"
import type { SqlClient } from "effect/sql"
import { Goal } from "../../domain/goal/Goal.ts"
import type { GoalStore } from "../../services/store/goals.ts"
import { execute, json, run, table } from "../sql/table.ts"

const { fields } = Goal

const GoalRow = Schema.Struct({
  ...fields,
  parent: Schema.NullOr(json(fields.parent.members[0])),
  checks: json(fields.checks),
  rehearsal: Schema.NullOr(json(fields.rehearsal.members[0])),
  protect: json(fields.protect),
  reviewer: Schema.NullOr(json(fields.reviewer.members[0])),
  timing: json(fields.timing),
  branch: Schema.NullOr(json(fields.branch.members[0])),
  pendingClaim: Schema.NullOr(json(fields.pendingClaim.members[0])),
  deadline: Schema.NullOr(json(fields.deadline.members[0])),
  openRequests: json(fields.openRequests),
  outage: Schema.NullOr(json(fields.outage.members[0])),
  allowance: json(fields.allowance),
  limits: json(fields.limits),
  usage: json(fields.usage),
  turn: json(fields.turn),
  counters: json(fields.counters),
  standingRejection: Schema.NullOr(json(fields.standingRejection.members[0])),
  governsSession: Schema.BooleanFromBit,
  personWrote: Schema.BooleanFromBit,
})

const UsageRow = Schema.Struct({ usage: GoalRow.fields.usage })

export const makeGoals = (sql: SqlClient.SqlClient): GoalStore["Service"] => {
  const goals = table<Goal>(sql, "goals", GoalRow)
  const usages = table<Pick<Goal, "usage">>(sql, "goals", UsageRow)
  // A range uses the primary key, and unlike LIKE gives no character a meaning.
  const startsWith = (prefix: string) => sql`id >= ${prefix} AND id < ${`${prefix}\u{10FFFF}`}`
  return {
    insert: goals.insert,
    update: goals.update,
    get: (id) => goals.first(sql`SELECT * FROM goals WHERE id = ${id}`),
    exists: (id) =>
      Effect.map(run(sql`SELECT 1 FROM goals WHERE id = ${id}`), (rows) => rows.length > 0),
    beginStart: (id, owner) =>
      execute(sql`INSERT OR REPLACE INTO goalStarts VALUES (${id}, ${owner})`),
    endStart: (id) => execute(sql`DELETE FROM goalStarts WHERE goalID = ${id}`),
    starterOf: (id) =>
      run(sql<{ owner: string }>`SELECT owner FROM goalStarts WHERE goalID = ${id}`).pipe(
        Effect.map(([row]) => row?.owner),
      ),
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
      run(
        sql<{
          last: number | null
        }>`SELECT MAX(ordinal) AS last FROM goals WHERE sessionID = ${sessionID}`,
      ).pipe(Effect.map(([row]) => (row?.last ?? 0) + 1)),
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
        .pipe(Effect.map((all) => all.filter(({ parent }) => parent?.directory === project))),
    open: (host, directory) =>
      goals.all(
        sql`SELECT * FROM goals WHERE host = ${host} AND directory = ${directory}
            AND status IN ('active', 'waiting', 'queued')`,
      ),
    recent: (host, directory, since) =>
      goals.all(
        sql`SELECT * FROM goals
            WHERE host = ${host} AND directory = COALESCE(${directory ?? null}, directory)
            AND (status NOT IN ('complete', 'cleared', 'superseded') OR updatedAt >= ${since})
            AND parent IS NULL ORDER BY rowid`,
      ),
    newest: (host, directory) =>
      goals.first(
        sql`SELECT * FROM goals WHERE host = ${host} AND directory = ${directory}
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
