import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { Effect, Struct } from "effect"
import * as SqliteStore from "../../src/layers/SqliteStore.ts"
import { storageFor } from "../../src/layers/storage.ts"
import { Store } from "../../src/services/Store.ts"
import type { Postgres } from "../fleet/postgres.ts"

function column(directory: string, query: string): string[] {
  using database = new DatabaseSync(join(directory, "steward.db"))
  return database
    .prepare(query)
    .all()
    .map((row) => String(Object.values(row)[0]))
}

/** Every row of the database in `directory`, as this version reads it. */
export function contents(directory: string) {
  const each = <A, E>(query: string, read: (key: string) => Effect.Effect<A, E>) =>
    Effect.forEach(column(directory, `${query} ORDER BY 1`), read)

  return Store.use(({ goals, journal, alarms, wakes, tasks, bots }) =>
    Effect.all({
      goals: each("SELECT id FROM goals", (id) =>
        Effect.all({
          goal: goals.get(id),
          notes: journal.notes(id),
          calls: journal.calls(id),
          reviews: journal.reviews(id),
        }),
      ),
      alarms: each("SELECT id FROM alarms", (id) => alarms.get(Number(id))),
      wakes: each("SELECT DISTINCT owner FROM wakes", wakes.unanswered),
      wakeCounts: each("SELECT sessionID FROM wakeCounts", wakes.count),
      machine: Effect.succeed(tasks.machine),
      tasks: each("SELECT id FROM tasks", tasks.get),
      bots: bots.all,
    }),
  ).pipe(Effect.provide(SqliteStore.layer(directory)), Effect.runPromise)
}

/** Every task and machine in a fleet's database, as the machine with `directory` reads them. */
export function sharedContents(directory: string, postgres: Postgres, url: string) {
  const keys = (query: string) => postgres.query(url, `${query} ORDER BY 1`).flat()
  const storage = storageFor(directory, { STEWARD_DATABASE_URL: url })
  return Store.use(({ tasks, fleet }) =>
    Effect.all({
      tasks: Effect.forEach(keys("SELECT id FROM steward.tasks"), tasks.get),
      machines: Effect.forEach(keys('SELECT DISTINCT "forgeKey" FROM steward.machines'), (key) =>
        Effect.map(fleet!.machinesOf(key), (machines) =>
          // These two go by the clock.
          machines.map((machine) => Struct.omit(machine, ["silentFor", "presentFor"])),
        ),
      ),
    }),
  ).pipe(Effect.provide(storage.store), Effect.runPromise)
}
