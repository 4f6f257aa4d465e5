import type { Stage } from "../test/support/stage.ts"

/** Adds `count` copies of a table's first `originals` rows, with some columns as SQL over `i`. */
export function copyRows(
  stage: Stage,
  { table, originals }: { table: string; originals: number },
  count: number,
  changes: Record<string, string>,
) {
  const columns = stage
    .sql("SELECT name FROM pragma_table_info(?)", table)
    .map(({ name }) => changes[String(name)] ?? `"${String(name)}"`)
  stage.sql(
    `WITH RECURSIVE numbers (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM numbers WHERE i + 1 < ?)
     INSERT INTO ${table} SELECT ${columns.join(", ")}
     FROM numbers JOIN ${table} ON ${table}.rowid = 1 + i % ${originals}`,
    count,
  )
}
