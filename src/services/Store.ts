import { Context, Effect, Layer, Struct } from "effect"
import { AlarmStore, WakeStore } from "./store/alarms.ts"
import { Archive } from "./store/Archive.ts"
import { Database } from "./store/Database.ts"
import { GoalStore, Journal, TitleStore } from "./store/goals.ts"
import { LocalJobStore } from "./store/localJobs.ts"
import { PhoneStore, QuestionStore } from "./store/questions.ts"
import { BotStore, type FleetStore, SharedStore, TaskStore } from "./store/tasks.ts"

export { StoreError } from "./store/Database.ts"

const PARTS = {
  goals: GoalStore,
  journal: Journal,
  titles: TitleStore,
  alarms: AlarmStore,
  wakes: WakeStore,
  localJobs: LocalJobStore,
  questions: QuestionStore,
  phone: PhoneStore,
  tasks: TaskStore,
  bots: BotStore,
  archive: Archive,
}
type Parts = typeof PARTS

/**
 * Everything that outlives a process, as one service so that it can be swapped whole. Its methods
 * are not public. Programs never ask for it, but for the parts that they use.
 */
export class Store extends Context.Service<
  Store,
  Database["Service"] & { readonly [Name in keyof Parts]: Parts[Name]["Service"] } & {
    /** Only where several machines share the tasks. Programs ask `Fleet`. */
    readonly fleet?: FleetStore
  }
>()("opencode-steward/Store") {}

export type StoreParts = Database | Parts[keyof Parts]["Identifier"]

export const partsOf = (store: Store["Service"]): Context.Context<StoreParts> =>
  Context.mergeAll(
    Context.make(Database, store),
    Context.make(SharedStore, store.fleet),
    ...Struct.keys(PARTS).map((name) =>
      Context.make<StoreParts, unknown>(PARTS[name], store[name]),
    ),
  )

/** Also gives each part of the store as a service of its own. */
export const withParts = <E, R>(
  store: Layer.Layer<Store, E, R>,
): Layer.Layer<Store | StoreParts, E, R> =>
  Layer.provideMerge(Layer.effectContext(Effect.map(Effect.service(Store), partsOf)), store)
