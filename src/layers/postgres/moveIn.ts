import { hostname } from "node:os"
import { Effect } from "effect"
import type { SqlClient } from "effect/sql"
import type { Task } from "../../domain/bot/Task.ts"
import type { FleetStore } from "../../services/store/tasks.ts"
import { execute, run } from "../sql/table.ts"
import { taskTable } from "../sql/tasks.ts"
import { failure, type Link } from "./link.ts"

/** Rows are the truth, so the queue's messages need not move: the bot offers them again. */
export const makeMoveIn = (
  local: SqlClient.SqlClient,
  { sql, patiently }: Link,
): Pick<FleetStore, "moveIn" | "unmoved"> => {
  const here = taskTable(local)
  const there = taskTable(sql, failure)
  const find = (id: string) => there.first(sql`SELECT * FROM tasks WHERE id = ${id}`)

  /** Tells whether the fleet now has the task as it is here, or as it has since become. */
  const copy = Effect.fnUntraced(function* (task: Task) {
    const { forgeKey, machine, host, directory } = task
    // Without a heartbeat of its own the machine would count as long gone.
    const holder = { forgeKey, machine, host, directory, name: hostname(), login: "", paused: true }
    yield* there.all(sql`INSERT INTO machines ${sql.insert(holder)} ON CONFLICT DO NOTHING`)
    yield* there.all(
      sql`INSERT INTO tasks ${sql.insert(there.encode(task))} ON CONFLICT DO NOTHING`,
    )
    const stored = yield* find(task.id)
    return stored?.uuid === task.uuid && stored.revision >= task.revision
  }, patiently)

  return {
    moveIn: Effect.gen(function* () {
      const moved: Array<string> = []
      for (const task of yield* here.all(local`SELECT * FROM tasks ORDER BY createdAt`)) {
        if (!(yield* copy(task))) continue
        yield* execute(
          local`DELETE FROM tasks WHERE id = ${task.id} AND revision = ${task.revision}`,
        )
        moved.push(task.key)
      }
      const left = yield* run(local<{ key: string }>`SELECT "key" FROM tasks`)
      return { moved, left: left.map(({ key }) => key) }
    }),
    unmoved: Effect.fnUntraced(function* (host, directory) {
      const tasks = yield* here.all(
        local`SELECT * FROM tasks WHERE host = ${host} AND directory = ${directory}`,
      )
      const shared = yield* Effect.forEach(tasks, ({ id }) => patiently(find(id)))
      return shared.filter((task) => task === undefined).length
    }),
  }
}
