import { hostname } from "node:os"
import { Effect, flow, Layer, Redacted, Schema, type Scope } from "effect"
import type { SqlClient } from "effect/sql"
import { Heartbeat, Machine } from "../domain/bot/fleet.ts"
import { Holder, Holding, type Task } from "../domain/bot/Task.ts"
import { Store } from "../services/Store.ts"
import type { StoreError } from "../services/store/Database.ts"
import type { FleetStore, TaskStore } from "../services/store/tasks.ts"
import { type FleetSettings, noteJoined } from "./fleetSettings.ts"
import { failure, type Link, makeLink } from "./postgres/link.ts"
import { shared } from "./shared.ts"
import { column, execute, storeError, table } from "./sql/table.ts"
import { FreeText, makeTasks, taskTable } from "./sql/tasks.ts"

const FORGET_AFTER = "7 days"

const encodeHeartbeat = Schema.encodeSync(Schema.Struct({ ...Heartbeat.fields, problem: FreeText }))
const MachineRow = Schema.Struct({ ...Machine.fields, problem: FreeText })

type Machines = Pick<FleetStore, "beat" | "forget" | "machinesOf" | "machines" | "holdings">

const forgeKeysOf = (sql: SqlClient.SqlClient, project: Omit<Holder, "forgeKey">) =>
  sql`SELECT "forgeKey" FROM machines WHERE machine = ${project.machine}
      AND host = ${project.host} AND directory = ${project.directory}`

/** Heartbeats, all by the database's clock. */
const makeMachines = (
  { sql, patiently, failures }: Link,
  machine: string,
  takeover: number,
): Machines => {
  const machines = table<Machine>(sql, "machines", MachineRow, failure)
  const holdings = table(sql, "tasks", Holding, failure)
  const failuresAtLastBeat = new Map<string, number>()
  const millisSince = (time: string) =>
    sql.literal(`(extract(epoch FROM now() - ${time}) * 1000)::double precision`)
  const list = (forgeKeys: unknown) =>
    machines.all(
      sql`SELECT *, ${millisSince('"seenAt"')} AS "silentFor",
            ${millisSince('greatest("presentSince", pg_postmaster_start_time())')} AS "presentFor"
          FROM machines WHERE "forgeKey" IN (${forgeKeys}) ORDER BY "joinedAt", machine`,
    )

  const beat: Machines["beat"] = Effect.fnUntraced(function* (heartbeat) {
    const { forgeKey, directory } = heartbeat
    const failuresNow = failures()
    const wasCutOff = failuresNow !== failuresAtLastBeat.get(directory)
    yield* machines.all(
      sql`INSERT INTO machines ${sql.insert({ ...encodeHeartbeat(heartbeat), name: hostname() })}
          ON CONFLICT ("forgeKey", machine, host, directory) DO UPDATE SET
            name = excluded.name, login = excluded.login, paused = excluded.paused,
            problem = excluded.problem, "cannotScan" = excluded."cannotScan", "seenAt" = now(),
            "presentSince" = CASE
              WHEN ${wasCutOff} OR ${millisSince('machines."seenAt"')} > ${takeover / 2} THEN now()
              ELSE machines."presentSince" END`,
    )
    if (wasCutOff) {
      yield* machines.all(
        sql`DELETE FROM machines WHERE "seenAt" < now() - ${FORGET_AFTER}::interval`,
      )
    }
    failuresAtLastBeat.set(directory, failuresNow)
    return yield* list(sql`${forgeKey}`)
  }, patiently)

  return {
    beat,
    forget: ({ forgeKey, host, directory }) =>
      machines
        .all(
          sql`DELETE FROM machines WHERE "forgeKey" = ${forgeKey} AND machine = ${machine}
              AND host = ${host} AND directory = ${directory}`,
        )
        .pipe(Effect.asVoid, patiently),
    machinesOf: (forgeKey) => patiently(list(sql`${forgeKey}`)),
    machines: (host, directory) => patiently(list(forgeKeysOf(sql, { machine, host, directory }))),
    holdings: (forgeKey) =>
      patiently(
        holdings.all(
          sql`SELECT id, revision, lease, machine, host, directory, "forgeKey" FROM tasks
              WHERE "forgeKey" = ${forgeKey} AND (phase <> 'closed' OR outbox <> '[]')
              ORDER BY "createdAt", issue`,
        ),
      ),
  }
}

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

const makeSharedTasks = (link: Link, machine: string): TaskStore["Service"] => {
  const { sql, patiently, transaction } = link
  const rows = taskTable(sql, failure)
  const patient: typeof rows = {
    transaction,
    where: flow(rows.where, patiently),
    insert: flow(rows.insert, transaction),
    update: flow(rows.update, patiently),
  }
  const all = (host: string, directory: string) =>
    patient.where(sql`"forgeKey" IN (${forgeKeysOf(sql, { machine, host, directory })})`)
  return { ...makeTasks(sql, machine, patient), all }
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
      const machines = makeMachines(link, machine, takeover)
      const joined = yield* Effect.cached(noteJoined(settings))
      return Store.of({
        ...own,
        tasks: makeSharedTasks(link, machine),
        fleet: {
          takeover,
          outage: link.outage,
          ...machines,
          beat: (heartbeat) => Effect.tap(machines.beat(heartbeat), joined),
          ...makeMoveIn(yield* local, link),
        },
      })
    }).pipe(Effect.mapError(storeError)),
  )
