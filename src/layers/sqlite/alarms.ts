import { Effect, Schema, Struct } from "effect"
import type { SqlClient } from "effect/sql"
import { Alarm, Wake } from "../../domain/alarm/Alarm.ts"
import type { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { execute, json, run, table } from "../sql/table.ts"

const AlarmRow = Schema.Struct({ ...Alarm.fields, trigger: json(Alarm.fields.trigger) })
const WakeRow = Schema.Struct({ ...Wake.fields, startsGoalTurn: Schema.BooleanFromBit })

// The status conditions below repeat those of the partial indexes, word for word, so that no query
// ever reads a finished row.
export const makeAlarms = (sql: SqlClient.SqlClient): AlarmStore["Service"] => {
  const alarms = table<Alarm>(sql, "alarms", AlarmRow)
  return {
    insert: Effect.fnUntraced(function* (alarm) {
      const row = Struct.omit(alarms.encode({ ...alarm, id: 0 }), ["id"])
      const [inserted] = yield* run(
        sql<{ id: number }>`INSERT INTO alarms ${sql.insert(row)} RETURNING id`,
      )
      return { ...alarm, id: Number(inserted?.id) }
    }),
    update: alarms.update,
    get: (id) => alarms.first(sql`SELECT * FROM alarms WHERE id = ${id}`),
    open: (sessionID) =>
      alarms.all(
        sql`SELECT * FROM alarms WHERE sessionID = ${sessionID} AND status IN ('pending', 'held')
            ORDER BY dueAt, id`,
      ),
    openOnHost: (host) =>
      alarms.all(
        sql`SELECT * FROM alarms INDEXED BY openAlarms
            WHERE host = ${host} AND status IN ('pending', 'held') ORDER BY dueAt, id`,
      ),
    due: (owner, now) =>
      alarms.all(
        sql`SELECT * FROM alarms WHERE owner = ${owner} AND status = 'pending' AND dueAt <= ${now}
            ORDER BY dueAt, id`,
      ),
    nextDueAt: (owner, after) =>
      run(
        sql<{ dueAt: number }>`SELECT dueAt FROM alarms
          WHERE owner = ${owner} AND status = 'pending' AND dueAt > ${after}
          AND typeof(dueAt) IN ('integer', 'real') ORDER BY dueAt LIMIT 1`,
      ).pipe(Effect.map(([row]) => row?.dueAt)),
    release: (sessionID) =>
      run(
        sql`UPDATE alarms SET status = 'pending', revision = revision + 1
            WHERE sessionID = ${sessionID} AND status IN ('pending', 'held') AND status = 'held'
            RETURNING id`,
      ).pipe(Effect.map((rows) => rows.length > 0)),
    // Hops from one owner to the next in the index, where DISTINCT would read every pending row.
    owners: (host) =>
      run(
        sql<{ owner: string }>`WITH RECURSIVE hop (owner) AS (
            SELECT ''
            UNION ALL
            SELECT (SELECT MIN(owner) FROM alarms
                    WHERE host = ${host} AND status = 'pending' AND owner > hop.owner)
            FROM hop WHERE owner IS NOT NULL
          )
          SELECT owner FROM hop WHERE owner > ''
          UNION SELECT owner FROM wakes WHERE host = ${host}`,
      ).pipe(Effect.map((rows) => rows.map((row) => row.owner))),
    adopt: (host, from, to) =>
      Effect.andThen(
        execute(
          sql`UPDATE alarms SET owner = ${to}, revision = revision + 1
              WHERE host = ${host} AND owner = ${from} AND status = 'pending'`,
        ),
        execute(sql`UPDATE wakes SET owner = ${to} WHERE host = ${host} AND owner = ${from}`),
      ),
    adoptSession: (sessionID, to) =>
      execute(
        sql`UPDATE alarms SET owner = ${to}, revision = revision + 1
            WHERE sessionID = ${sessionID} AND status IN ('pending', 'held') AND owner <> ${to}`,
      ),
  }
}

export const makeWakes = (sql: SqlClient.SqlClient): WakeStore["Service"] => {
  const wakes = table<Wake>(sql, "wakes", WakeRow)
  return {
    add: (wake) =>
      Effect.andThen(
        execute(sql`INSERT INTO wakes ${sql.insert(wakes.encode(wake))}`),
        execute(
          sql`INSERT INTO wakeCounts VALUES (${wake.sessionID}, 1)
              ON CONFLICT (sessionID) DO UPDATE SET wakes = wakes + 1`,
        ),
      ),
    unanswered: (owner) =>
      wakes.all(sql`SELECT * FROM wakes WHERE owner = ${owner} ORDER BY rowid`),
    has: (messageID) =>
      Effect.map(
        run(sql`SELECT 1 FROM wakes WHERE messageID = ${messageID}`),
        (rows) => rows.length > 0,
      ),
    remove: (messageID) => execute(sql`DELETE FROM wakes WHERE messageID = ${messageID}`),
    removeOfGoal: (goalID) =>
      execute(
        sql`DELETE FROM wakes WHERE (SELECT goalID FROM alarms WHERE id = alarmID) = ${goalID}`,
      ),
    count: (sessionID) =>
      run(sql<{ wakes: number }>`SELECT wakes FROM wakeCounts WHERE sessionID = ${sessionID}`).pipe(
        Effect.map(([row]) => row?.wakes ?? 0),
      ),
    resetCount: (sessionID) => execute(sql`DELETE FROM wakeCounts WHERE sessionID = ${sessionID}`),
  }
}
