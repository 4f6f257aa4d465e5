import { Effect } from "effect"
import type { SqlClient } from "effect/sql"
import { stateOf } from "../../domain/goal/describe.ts"
import type { TitleStore } from "../../services/store/goals.ts"
import { execute, run } from "../sql/table.ts"

export const makeTitles = (sql: SqlClient.SqlClient): TitleStore["Service"] => ({
  markStale: (goal) =>
    execute(
      sql`INSERT OR REPLACE INTO staleTitles
          VALUES (${goal.sessionID}, ${goal.host}, ${goal.directory}, ${stateOf(goal)})`,
    ),
  markShown: (goal) =>
    execute(
      sql`DELETE FROM staleTitles WHERE sessionID = ${goal.sessionID} AND state = ${stateOf(goal)}`,
    ),
  stale: (host, directory) =>
    run(
      sql<{ sessionID: string }>`SELECT sessionID FROM staleTitles
        WHERE host = ${host} AND directory = ${directory}`,
    ).pipe(Effect.map((rows) => rows.map((row) => row.sessionID))),
})
