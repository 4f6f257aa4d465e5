import { hostname } from "node:os"
import { Effect, Schema } from "effect"
import { Heartbeat, Machine } from "../../domain/bot/fleet.ts"
import { Holding } from "../../domain/bot/Task.ts"
import type { FleetStore } from "../../services/store/tasks.ts"
import { json, table } from "../sql/table.ts"
import { failure, type Link } from "./link.ts"

const FORGET_AFTER = "7 days"

const problem = Schema.NullOr(json(Schema.String))
const encodeHeartbeat = Schema.encodeSync(Schema.Struct({ ...Heartbeat.fields, problem }))
const MachineRow = Schema.Struct({ ...Machine.fields, problem })

type Machines = Pick<FleetStore, "beat" | "machinesOf" | "machines" | "holdings">

/** Heartbeats, all by the database's clock. */
export const makeMachines = (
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
    machinesOf: (forgeKey) => patiently(list(sql`${forgeKey}`)),
    machines: (host, directory) =>
      patiently(
        list(
          sql`SELECT "forgeKey" FROM machines
              WHERE machine = ${machine} AND host = ${host} AND directory = ${directory}`,
        ),
      ),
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
