import { Effect, Predicate } from "effect"
import type { SqlClient } from "effect/sql"
import { LocalJob } from "../../domain/localJob/LocalJob.ts"
import type { Stored } from "../../services/store/Database.ts"
import type { LocalJobStore } from "../../services/store/localJobs.ts"
import { execute, rowOf, run, scalar, table } from "../sql/table.ts"
import { isIn } from "./archive.ts"

type Version = Pick<LocalJob, "id" | "revision" | "updatedAt">

export const makeLocalJobs = (sql: SqlClient.SqlClient): LocalJobStore["Service"] => {
  const jobs = table<LocalJob>(sql, "localJobs", rowOf(LocalJob))
  // Loops ask for a job every few seconds, and a long plan is slow to decode.
  const known = new Map<string, LocalJob>()
  const remember = (row: LocalJob | undefined): void => {
    if (row?.outcome === null) known.set(row.id, row)
    else if (row !== undefined) known.delete(row.id)
  }
  const read = ({ id, revision, updatedAt }: Version): Stored<LocalJob | undefined> => {
    const row = known.get(id)
    if (row?.revision === revision && row.updatedAt === updatedAt) return Effect.succeed(row)
    return Effect.tap(jobs.first(sql`SELECT * FROM localJobs WHERE id = ${id}`), (found) =>
      Effect.sync(() => remember(found)),
    )
  }
  const select = (condition: unknown) =>
    run(
      sql<Version>`SELECT id, revision, updatedAt FROM localJobs WHERE ${condition} ORDER BY rowid`,
    ).pipe(
      Effect.flatMap(Effect.forEach(read)),
      Effect.map((rows) => rows.filter(Predicate.isNotUndefined)),
    )
  return {
    insert: jobs.insert,
    update: (before, after) => Effect.map(jobs.update(before, after), () => remember(after)),
    get: (id) => Effect.map(select(sql`id = ${id}`), ([row]) => row),
    recent: (host, since) =>
      select(sql`host = ${host} AND (remains = 'worktree' OR updatedAt >= ${since})`),
    unfinished: (host, directory) =>
      select(
        sql`${isIn(sql, { host, directory })}
            AND (outcome IS NULL OR wish IS NOT NULL OR landing IS NOT NULL
              OR staleFiles IS NOT NULL OR (outcome <> 'complete' AND remains = 'worktree'))`,
      ),
    measurer: scalar(sql`SELECT measurer FROM machine`),
    setMeasurer: (owner) => execute(sql`UPDATE machine SET measurer = ${owner}`),
    expired: (expiry) =>
      select(sql`${isIn(sql, expiry)} AND remains = 'commits' AND updatedAt < ${expiry.before}`),
  }
}
