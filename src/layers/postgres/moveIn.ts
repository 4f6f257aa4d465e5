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
  const find = (id: string) => Effect.map(there.where(sql`id = ${id}`), ([task]) => task)

  /** Tells whether the fleet now has the task as it is here, or as it has since become. */
  const copy = Effect.fnUntraced(function* (task: Task) {
    const { forgeKey, machine, host, directory } = task
    // Without a heartbeat of its own the machine would count as long gone.
    const holder = { forgeKey, machine, host, directory, name: hostname(), login: "", paused: true }
    const addHolder = sql`INSERT INTO machines ${sql.insert(holder)} ON CONFLICT DO NOTHING`
    yield* Effect.mapError(addHolder, failure)
    // A row that is there already, or that the fleet has just made, refuses the insert.
    const inserted = yield* Effect.result(there.insert(task))
    const stored = yield* find(task.id)
    if (stored === undefined) yield* Effect.fromResult(inserted)
    return stored?.uuid === task.uuid && stored.revision >= task.revision
  }, patiently)

  return {
    moveIn: Effect.gen(function* () {
      const moved: Array<string> = []
      for (const task of yield* here.where(local`TRUE`)) {
        if (!(yield* copy(task))) continue
        const removals = [
          local`DELETE FROM tasks WHERE id = ${task.id} AND revision = ${task.revision}`,
          local`DELETE FROM jobs WHERE id = ${task.id} AND id NOT IN (SELECT id FROM tasks)`,
        ]
        yield* here.transaction(Effect.forEach(removals, execute))
        moved.push(task.key)
      }
      const left = yield* run(local<{ key: string }>`SELECT "key" FROM tasks`)
      return { moved, left: left.map(({ key }) => key) }
    }),
    unmoved: Effect.fnUntraced(function* (host, directory) {
      const tasks = yield* here.where(local`host = ${host} AND directory = ${directory}`)
      const shared = yield* Effect.forEach(tasks, ({ id }) => patiently(find(id)))
      return shared.filter((task) => task === undefined).length
    }),
  }
}
