import type { SqlClient } from "effect/sql"
import { LocalJob } from "../../domain/localJob/LocalJob.ts"
import type { LocalJobStore } from "../../services/store/localJobs.ts"
import { execute, rowOf, scalar, table } from "../sql/table.ts"

export const makeLocalJobs = (sql: SqlClient.SqlClient): LocalJobStore["Service"] => {
  const jobs = table<LocalJob>(sql, "localJobs", rowOf(LocalJob))
  const where = (host: string, condition: unknown) =>
    jobs.all(sql`SELECT * FROM localJobs WHERE host = ${host} AND ${condition} ORDER BY rowid`)
  return {
    insert: jobs.insert,
    update: jobs.update,
    get: (id) => jobs.first(sql`SELECT * FROM localJobs WHERE id = ${id}`),
    recent: (host, since) => where(host, sql`(remains = 'worktree' OR updatedAt >= ${since})`),
    unfinished: (host, directory) =>
      where(
        host,
        sql`directory = COALESCE(${directory ?? null}, directory)
            AND (outcome IS NULL OR wish IS NOT NULL OR landing IS NOT NULL
              OR staleFiles IS NOT NULL OR (outcome <> 'complete' AND remains = 'worktree'))`,
      ),
    measurer: scalar(sql`SELECT measurer FROM machine`),
    setMeasurer: (owner) => execute(sql`UPDATE machine SET measurer = ${owner}`),
    expired: ({ host, directory, before }) => where(host, sql`directory = COALESCE(${directory ?? null}, directory)
            AND remains = 'commits' AND updatedAt < ${before}`),
  }
}
