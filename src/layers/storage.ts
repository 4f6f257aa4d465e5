import { Effect, Layer } from "effect"
import type { Store } from "../services/Store.ts"
import type { StoreError } from "../services/store/Database.ts"
import type { WorkQueue } from "../services/WorkQueue.ts"
import type { Environment } from "./environment.ts"
import { fleetSettings } from "./fleetSettings.ts"
import * as SqliteStore from "./SqliteStore.ts"
import * as SqlWorkQueue from "./SqlWorkQueue.ts"

export interface Storage {
  readonly store: Layer.Layer<Store, StoreError>
  readonly workQueue: Layer.Layer<WorkQueue>
}

const loadPostgres = Effect.promise(() => import("./PostgresStore.ts"))

/** SQLite alone, or with tasks and their queue in PostgreSQL if the environment names one. */
export const storageFor = (directory: string, env: Environment): Storage => {
  const own = SqliteStore.layer(directory)
  const local = SqliteStore.client(directory)
  const settings = fleetSettings(directory, env)
  if (settings === undefined) return { store: own, workQueue: SqlWorkQueue.layer(local) }
  return {
    store: Layer.provide(
      Layer.unwrap(Effect.map(loadPostgres, ({ layer }) => layer(settings, local))),
      own,
    ),
    workQueue: SqlWorkQueue.layer(Effect.flatMap(loadPostgres, ({ client }) => client(settings))),
  }
}
