import { Effect } from "effect"
import type { SqlClient } from "effect/sql"
import type { Archive, Expiry } from "../../services/store/Archive.ts"
import type { Transaction } from "../../services/store/Database.ts"
import { column, execute, inProject } from "../sql/table.ts"

const OF_GOALS = ["goalMarks", "goalCalls", "goalNotes", "goalReviews", "goalMoments"]

export const makeArchive = (
  sql: SqlClient.SqlClient,
  transaction: Transaction,
): Archive["Service"] => {
  const listOf = (ids: ReadonlyArray<unknown>) =>
    sql`(SELECT value FROM json_each(${JSON.stringify(ids)}))`
  const parent = (field: string) => sql`CASE WHEN json_valid(parent) THEN parent ->> ${field} END`
  const isOldGoal = (expiry: Expiry) =>
    sql`status IN ('complete', 'cleared', 'superseded') AND updatedAt < ${expiry.before}
        AND id NOT IN inherited AND ${inProject(sql, expiry, sql`COALESCE(${parent("directory")}, directory)`)}`

  /** It reads first, since there is seldom anything to remove and a write would take the lock. */
  const removeFrom = Effect.fnUntraced(function* (
    name: string,
    condition: unknown,
    children: ReadonlyArray<string> = [],
  ) {
    const ids = yield* column(sql`SELECT id FROM ${sql(name)} WHERE ${condition}`)
    if (ids.length === 0) return 0
    const statements = [
      ...children.map((child) => sql`DELETE FROM ${sql(child)} WHERE goalID IN ${listOf(ids)}`),
      sql`DELETE FROM ${sql(name)} WHERE id IN ${listOf(ids)}`,
    ]
    yield* transaction(Effect.forEach(statements, execute))
    return ids.length
  })

  // In this order, since a row stays for as long as the report of another may need it.
  const remove = Effect.fnUntraced(function* (expiry: Expiry, kept: ReadonlyArray<string>) {
    const jobs = yield* removeFrom(
      "localJobs",
      sql`remains = 'nothing' AND ${inProject(sql, expiry)}`,
    )
    const goals = yield* removeFrom(
      "goals",
      sql`${isOldGoal(expiry)} AND id NOT IN ${listOf(kept)}
          AND COALESCE(${parent("id")}, '') NOT IN ${listOf(kept)}
          AND COALESCE(${parent("id")}, '') NOT IN (SELECT id FROM localJobs)`,
      OF_GOALS,
    )
    // What belonged to a step is in its worktree, which may never be loaded again.
    const anywhere = inProject(sql, { ...expiry, directory: undefined })
    const alarms = yield* removeFrom(
      "alarms",
      sql`status NOT IN ('pending', 'held') AND dueAt < ${expiry.before}
          AND uuid NOT IN inherited AND id NOT IN (SELECT alarmID FROM wakes)
          AND CASE WHEN goalID IS NULL THEN ${inProject(sql, expiry)}
            ELSE ${anywhere} AND goalID NOT IN (SELECT id FROM goals) END`,
    )
    const questions = yield* removeFrom(
      "questions",
      sql`status = 'closed' AND closedAt < ${expiry.before} AND ${inProject(sql, expiry)}
          AND about NOT IN (SELECT id FROM goals UNION ALL SELECT id FROM localJobs)`,
    )
    return jobs + goals + alarms + questions
  })

  return {
    tasks: (expiry) =>
      column(sql`SELECT DISTINCT ${parent("id")} FROM goals WHERE ${isOldGoal(expiry)}
          AND ${parent("id")} IS NOT NULL AND NOT COALESCE(${parent("isLocal")}, 0)`),
    remove,
    releaseInherited: execute(sql`DELETE FROM inherited`),
    compact: Effect.andThen(execute(sql`VACUUM`), execute(sql`PRAGMA wal_checkpoint(TRUNCATE)`)),
  }
}
