import { readFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { Effect, Struct } from "effect"
import { NOT_MERGED } from "../../src/domain/bot/blockers.ts"
import type { ForgeKey } from "../../src/domain/bot/Task.ts"
import type { JobID } from "../../src/domain/job/Job.ts"
import * as SqliteStore from "../../src/layers/SqliteStore.ts"
import { storageFor } from "../../src/layers/storage.ts"
import { Store } from "../../src/services/Store.ts"
import type { Postgres } from "../fleet/postgres.ts"

type Fields = Record<string, unknown>

/** A task from before jobs had a row, with every value where it is now. */
function withJob(task: Fields): Fields {
  const { tenure, branch, worktree, remoteUrl, parent, isSetUp, sessions, ...rest } = task
  const { run, merging, conflicts, reply, commit, ...round } = task["round"] as Fields
  const { holdup, ...pull } = (task["pull"] ?? {}) as Fields
  const mergeBlocker = Object.entries(NOT_MERGED).find(([, text]) => text === holdup)?.[0] ?? holdup
  const step = { run, merging, conflicts, reply, commit }
  const place = { id: task["id"], checkout: task["directory"], branch, worktree }
  return {
    ...rest,
    lease: tenure,
    round,
    pull: task["pull"] && { ...pull, mergeBlocker },
    job: { ...place, remoteUrl, head: parent, isSetUp, sessions, step },
  }
}

/** What the version that wrote a fixture read from it, under today's names. */
export const written = (directory: string) =>
  JSON.parse(readFileSync(join(directory, "contents.json"), "utf8"), (key, value) => {
    if (key === "tasks") return value.map((task: Fields) => ("job" in task ? task : withJob(task)))
    if (key !== "goal" || "parent" in value) return value
    const { task, engaged, edition, ...goal } = value
    const { cue, cuedAt, ...turn } = goal.turn
    return {
      ...goal,
      parent: task,
      governsSession: engaged,
      termsVersion: edition,
      turn: { ...turn, messageKind: cue, messagedAt: cuedAt },
    }
  })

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
      tasks: each("SELECT id FROM tasks", (id) => tasks.get(id as JobID)),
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
      tasks: Effect.forEach(keys("SELECT id FROM steward.tasks") as JobID[], tasks.get),
      machines: Effect.forEach(keys('SELECT DISTINCT "forgeKey" FROM steward.machines'), (key) =>
        Effect.map(fleet!.machinesOf(key as ForgeKey), (machines) =>
          // These two go by the clock.
          machines.map((machine) => Struct.omit(machine, ["silentFor", "presentFor"])),
        ),
      ),
    }),
  ).pipe(Effect.provide(storage.store), Effect.runPromise)
}
