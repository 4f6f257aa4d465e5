import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite"
import { Effect, Semaphore, Stream } from "effect"
import { Reactivity } from "effect/reactivity"
import { SqlClient, type SqlConnection, SqlError, Statement } from "effect/sql"
import type { Mortal } from "./Timeline.ts"

const WRITES = /^\s*(?:INSERT\s.*?INTO|UPDATE|DELETE\s+FROM)\s+"?(\w+)/s

export interface Writer extends Mortal {
  /** May kill the writer. */
  readonly crashPoint: (name: string) => void
  readonly committed: (tables: ReadonlySet<string>) => void
}

/**
 * One SQLite database in memory, which outlives every simulated process. Each talks to it
 * through a connection that has a crash point on either side of each commit.
 */
export class Disk {
  now = (): number => 0
  private readonly database = new DatabaseSync(":memory:")
  private readonly statements = new Map<string, StatementSync>()

  constructor() {
    // The work queue goes by the database's clock.
    this.database.function("current_timestamp", () =>
      new Date(this.now()).toISOString().slice(0, 19).replace("T", " "),
    )
  }

  connect(writer: Writer) {
    const run = this.runnerFor(writer)
    const execute = (sql: string, values: ReadonlyArray<unknown>) =>
      Effect.try({
        try: () => run(sql, values as Array<SQLInputValue>),
        catch: (cause) => new SqlError.SqlError({ reason: SqlError.classifySqliteError(cause) }),
      })
    const unused = Effect.die("Steward reads rows only as objects, and all at once.")
    const connection: SqlConnection.Connection = {
      execute,
      executeRaw: execute,
      executeUnprepared: execute,
      executeValues: () => unused,
      executeValuesUnprepared: () => unused,
      executeStream: () => Stream.fromEffect(unused),
    }
    return SqlClient.make({
      ...SqlClient.makeSqliteAcquirers({
        connection: Effect.succeed(connection),
        semaphore: Semaphore.makeUnsafe(1),
        isTransaction: () => this.database.isTransaction,
      }),
      compiler: Statement.makeCompilerSqlite(),
      releaseSavepoint: (name) => `RELEASE SAVEPOINT ${name}`,
      spanAttributes: [],
    }).pipe(Effect.provide(Reactivity.layer))
  }

  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- only the query knows its rows
  read<Row>(sql: string): ReadonlyArray<Row> {
    return this.prepared(sql).all() as Array<Row>
  }

  /** What SQLite does with the open transaction of a process that has died. */
  recover(): void {
    if (this.database.isTransaction) this.database.exec("ROLLBACK")
  }

  /** Leaves the tables as they are just after the migrations. Newer ones refer to older. */
  wipe(): void {
    this.recover()
    const tables = this.read<{ name: string }>(
      `SELECT name FROM sqlite_master
       WHERE type = 'table' AND name NOT LIKE '%migrations' AND name <> 'machine'
       ORDER BY rowid DESC`,
    )
    this.read("BEGIN")
    for (const { name } of tables) this.read(`DELETE FROM ${name}`)
    this.read("COMMIT")
  }

  private prepared(sql: string): StatementSync {
    // Some statements hold a random id, and are never seen again.
    if (this.statements.size > 2000) this.statements.clear()
    if (!this.statements.has(sql)) {
      // SQLite plans a sorted query anew for each value of a bare parameter. The sign changes no value.
      this.statements.set(sql, this.database.prepare(sql.replaceAll("= ?", "= +?")))
    }
    return this.statements.get(sql)!
  }

  private changes(): number {
    return this.read<{ total: number }>("SELECT total_changes() AS total")[0]!.total
  }

  private runnerFor(writer: Writer) {
    const { database } = this
    let written = new Set<string>()

    const commit = () => {
      const tables = written
      written = new Set()
      if (tables.size === 0) return this.read("COMMIT")
      const name = `a commit to ${[...tables].join(", ")}`
      writer.crashPoint(`before ${name}`)
      if (writer.isDead) return []
      this.read("COMMIT")
      writer.committed(tables)
      writer.crashPoint(`after ${name}`)
      return []
    }

    const write = (statement: StatementSync, table: string, values: Array<SQLInputValue>) => {
      const standsAlone = !database.isTransaction
      const before = this.changes()
      if (standsAlone) this.read("BEGIN")
      try {
        return statement.all(...values)
      } finally {
        if (this.changes() > before) written.add(table)
        if (standsAlone) commit()
      }
    }

    return (sql: string, values: Array<SQLInputValue>): ReadonlyArray<unknown> => {
      if (writer.isDead) throw new Error("The process is dead.")
      if (sql === "COMMIT") return commit()
      if (sql === "ROLLBACK") written.clear()
      const statement = this.prepared(sql)
      const table = WRITES.exec(sql)?.[1]
      return table === undefined ? statement.all(...values) : write(statement, table, values)
    }
  }
}
