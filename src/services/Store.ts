import { Context, Effect, Layer } from "effect"
import { AlarmStore, WakeStore } from "./store/alarms.ts"
import { Database } from "./store/Database.ts"
import { GoalStore, Journal, TitleStore } from "./store/goals.ts"
import { LocalJobStore } from "./store/localJobs.ts"
import { BotStore, type FleetStore, SharedStore, TaskStore } from "./store/tasks.ts"

export { StoreError } from "./store/Database.ts"

/**
 * Everything that outlives a process, as one service so that it can be swapped whole. Its methods
 * are not public. Programs never ask for it, but for the parts that they use.
 */
export class Store extends Context.Service<
  Store,
  Database["Service"] & {
    readonly goals: GoalStore["Service"]
    readonly journal: Journal["Service"]
    readonly titles: TitleStore["Service"]
    readonly alarms: AlarmStore["Service"]
    readonly wakes: WakeStore["Service"]
    readonly localJobs: LocalJobStore["Service"]
    readonly tasks: TaskStore["Service"]
    readonly bots: BotStore["Service"]
    /** Only where several machines share the tasks. Programs ask `Fleet`. */
    readonly fleet?: FleetStore
  }
>()("opencode-steward/Store") {}

export type StoreParts =
  | Database
  | GoalStore
  | Journal
  | TitleStore
  | AlarmStore
  | WakeStore
  | LocalJobStore
  | TaskStore
  | BotStore

export const partsOf = (store: Store["Service"]): Context.Context<StoreParts> =>
  Context.make(Database, store).pipe(
    Context.add(GoalStore, store.goals),
    Context.add(Journal, store.journal),
    Context.add(TitleStore, store.titles),
    Context.add(AlarmStore, store.alarms),
    Context.add(WakeStore, store.wakes),
    Context.add(LocalJobStore, store.localJobs),
    Context.add(TaskStore, store.tasks),
    Context.add(BotStore, store.bots),
    Context.add(SharedStore, store.fleet),
  )

/** Also gives each part of the store as a service of its own. */
export const withParts = <E, R>(
  store: Layer.Layer<Store, E, R>,
): Layer.Layer<Store | StoreParts, E, R> =>
  Layer.provideMerge(Layer.effectContext(Effect.map(Effect.service(Store), partsOf)), store)
