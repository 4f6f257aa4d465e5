import { Effect, Layer, Redacted, type Scope } from "effect"
import type { SqlClient } from "effect/sql"
import { Store } from "../services/Store.ts"
import type { StoreError } from "../services/store/Database.ts"
import type { TaskStore } from "../services/store/tasks.ts"
import type { FleetSettings } from "./fleetSettings.ts"
import { failure, type Link, makeLink } from "./postgres/link.ts"
import { makeMachines } from "./postgres/machines.ts"
import { makeMoveIn } from "./postgres/moveIn.ts"
import { shared } from "./shared.ts"
import { storeError } from "./sql/table.ts"
import { makeTasks, taskTable } from "./sql/tasks.ts"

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
