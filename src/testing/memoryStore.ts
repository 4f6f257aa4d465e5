import { Effect, Layer } from "effect"
import type { Store, StoreError } from "../services/Store.ts"

/** Shared, since under Node a second import at the same time would get a half-loaded module. */
const load = Effect.runSync(Effect.cached(Effect.promise(() => import("../layers/SqliteStore.ts"))))

/** SQLite in memory. It loads when it is used, so that a Node with no SQLite has the other layers. */
export const memoryStore: Layer.Layer<Store, StoreError> = Layer.unwrap(
  Effect.map(Effect.uninterruptible(load), ({ layerMemory }) => layerMemory),
)
