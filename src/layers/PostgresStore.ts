import { hostname } from "node:os"
import { Effect, Layer, Redacted, type Scope } from "effect"
import type { SqlClient } from "effect/sql"
import type { Task } from "../domain/bot/Task.ts"
import { Store } from "../services/Store.ts"
import type { StoreError } from "../services/store/Database.ts"
import type { FleetStore, TaskStore } from "../services/store/tasks.ts"
import type { FleetSettings } from "./fleetSettings.ts"
import { failure, type Link, makeLink } from "./postgres/link.ts"
import { makeMachines } from "./postgres/machines.ts"
import { shared } from "./shared.ts"
import { column, execute, storeError } from "./sql/table.ts"
import { makeTasks, taskTable } from "./sql/tasks.ts"

/** Rows are the truth, so the queue's messages need not move: the bot offers them again. */
const makeMoveIn = (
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
      return { moved, left: yield* column<string>(local`SELECT "key" FROM tasks`) }
    }),
    unmoved: Effect.fnUntraced(function* (host, directory) {
      const tasks = yield* here.where(local`host = ${host} AND directory = ${directory}`)
      const found = yield* Effect.forEach(tasks, ({ id }) => patiently(find(id)))
      return found.filter((task) => task === undefined).length
    }),
  }
}

type Client<E> = Effect.Effect<SqlClient.SqlClient, E, Scope.Scope>

const linkTo = (settings: FleetSettings) =>
  shared(`database ${Redacted.value(settings.url)}`, makeLink(settings))

const makeSharedTasks = ({ sql, patiently }: Link, machine: string): TaskStore["Service"] => {
  const tasks = makeTasks(sql, machine, failure)
  const rows = taskTable(sql, failure)
  return {
    machine,
    transaction: (body) => patiently(tasks.transaction(body)),
    insert: (task) => patiently(tasks.insert(task)),
    update: (before, after) => patiently(tasks.update(before, after)),
    get: (id) => patiently(tasks.get(id)),
    lock: (id) => patiently(tasks.lock(id)),
    about: (forgeKey, number) => patiently(tasks.about(forgeKey, number)),
    live: (forgeKey) => patiently(tasks.live(forgeKey)),
    underWay: (holder) => patiently(tasks.underWay(holder)),
    all: (host, directory) =>
      patiently(
        rows.where(
          sql`"forgeKey" IN (SELECT "forgeKey" FROM machines
              WHERE machine = ${machine} AND host = ${host} AND directory = ${directory})`,
        ),
      ),
  }
}

/** For the work queue. */
export const client = (settings: FleetSettings): Client<unknown> =>
  Effect.flatMap(linkTo(settings), ({ sql, ready }) => Effect.as(ready, sql))

/** Puts the tasks of a machine's own Store in PostgreSQL. `local` is that Store's database. */
export const layer = <E>(
  settings: FleetSettings,
  local: Client<E>,
): Layer.Layer<Store, StoreError, Store> =>
  Layer.effect(
    Store,
    Effect.gen(function* () {
      const own = yield* Store
      const { machine } = own.tasks
      const { takeover } = settings
      const link = yield* linkTo(settings)
      return Store.of({
        ...own,
        tasks: makeSharedTasks(link, machine),
        fleet: {
          takeover,
          outage: link.outage,
          ...makeMachines(link, machine, takeover),
          ...makeMoveIn(yield* local, link),
        },
      })
    }).pipe(Effect.mapError(storeError)),
  )
