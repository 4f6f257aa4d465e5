import { Effect } from "effect"
import type { SqlClient } from "effect/sql"
import { LocalJob } from "../../domain/localJob/LocalJob.ts"
import type { LocalJobStore } from "../../services/store/localJobs.ts"
import { execute, rowOf, scalar, table, inProject } from "../sql/table.ts"

export const makeLocalJobs = (sql: SqlClient.SqlClient): LocalJobStore["Service"] => {
  const jobs = table<LocalJob>(sql, "localJobs", rowOf(LocalJob))
  const select = (condition: unknown) =>
    jobs.all(sql`SELECT * FROM localJobs WHERE ${condition} ORDER BY rowid`)
  return {
    insert: jobs.insert,
    update: jobs.update,
    get: (id) => Effect.map(select(sql`id = ${id}`), ([row]) => row),
    recent: (host, since) =>
      select(sql`host = ${host} AND (remains = 'worktree' OR updatedAt >= ${since})`),
    unfinished: (host, directory) =>
      select(
        sql`${inProject(sql, { host, directory })}
            AND (outcome IS NULL OR wish IS NOT NULL OR landing IS NOT NULL
              OR staleFiles IS NOT NULL OR (outcome <> 'complete' AND remains = 'worktree'))`,
      ),
    measurer: scalar(sql`SELECT measurer FROM machine`),
    setMeasurer: (owner) => execute(sql`UPDATE machine SET measurer = ${owner}`),
    expired: (expiry) =>
      select(
        sql`${inProject(sql, expiry)} AND outcome IN ('landed', 'discarded')
            AND remains <> 'nothing' AND updatedAt < ${expiry.before}`,
      ),
  }
}
