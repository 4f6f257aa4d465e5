import { join } from "node:path"
import { Context, Effect, Layer } from "effect"
import type { Holder } from "../../src/domain/bot/Task.ts"
import { storageFor } from "../../src/layers/storage.ts"
import { Store, withParts } from "../../src/services/Store.ts"
import { WorkQueue } from "../../src/services/WorkQueue.ts"
import { HOLDER } from "../support/tasks.ts"

export const newDirectory = (scratch: string): string => join(scratch, crypto.randomUUID())

/** One machine's storage, as the plugin composes it from this environment. */
export const openStorage = Effect.fnUntraced(function* (
  directory: string,
  env: Record<string, string> = {},
) {
  const storage = storageFor(directory, env)
  const context = yield* Layer.build(
    Layer.fresh(Layer.merge(withParts(storage.store), storage.workQueue)),
  )
  const store = Context.get(context, Store)
  const holder: Holder = { ...HOLDER, machine: store.tasks.machine }
  const beat = Effect.suspend(() =>
    store.fleet!.beat({
      ...holder,
      login: "steward-bot",
      paused: false,
      problem: null,
      cannotScan: false,
    }),
  )
  return { store, tasks: store.tasks, queues: Context.get(context, WorkQueue), holder, beat }
})
