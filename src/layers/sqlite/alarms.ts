import { Effect, Struct } from "effect"
import type { SqlClient } from "effect/sql"
import { Alarm, Wake } from "../../domain/alarm/Alarm.ts"
import type { AlarmStore, WakeStore } from "../../services/store/alarms.ts"
import { anyRow, column, execute, rowOf, run, scalar, table } from "../sql/table.ts"

// The status conditions below repeat those of the partial indexes, word for word, so that no query
// ever reads a finished row.
export const makeAlarms = (sql: SqlClient.SqlClient): AlarmStore["Service"] => {
  const alarms = table(sql, "alarms", rowOf(Alarm))
  return {
    insert: Effect.fnUntraced(function* (alarm) {
      const row = Struct.omit(alarms.encode({ ...alarm, id: 0 }), ["id"])
      const id = yield* scalar(sql`INSERT INTO alarms ${sql.insert(row)} RETURNING id`)
      return { ...alarm, id: Number(id) }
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
      scalar(sql`SELECT dueAt FROM alarms
          WHERE owner = ${owner} AND status = 'pending' AND dueAt > ${after}
          AND typeof(dueAt) IN ('integer', 'real') ORDER BY dueAt LIMIT 1`),
    release: (sessionID) =>
      anyRow(sql`UPDATE alarms SET status = 'pending', revision = revision + 1
            WHERE sessionID = ${sessionID} AND status IN ('pending', 'held') AND status = 'held'
            RETURNING id`),
    // Hops from one owner to the next in the index, where DISTINCT would read every pending row.
    owners: (host) =>
      column(sql`WITH RECURSIVE hop (owner) AS (
            SELECT ''
            UNION ALL
            SELECT (SELECT MIN(owner) FROM alarms
                    WHERE host = ${host} AND status = 'pending' AND owner > hop.owner)
            FROM hop WHERE owner IS NOT NULL
          )
          SELECT owner FROM hop WHERE owner > ''
          UNION SELECT owner FROM wakes WHERE host = ${host}`),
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
  const wakes = table(sql, "wakes", rowOf(Wake))
  return {
    add: (wake) =>
      Effect.andThen(
        wakes.insert(wake),
        execute(
          sql`INSERT INTO wakeCounts VALUES (${wake.sessionID}, 1)
              ON CONFLICT (sessionID) DO UPDATE SET wakes = wakes + 1`,
        ),
      ),
    unanswered: (owner) =>
      wakes.all(sql`SELECT * FROM wakes WHERE owner = ${owner} ORDER BY rowid`),
    has: (messageID) => anyRow(sql`SELECT 1 FROM wakes WHERE messageID = ${messageID}`),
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
