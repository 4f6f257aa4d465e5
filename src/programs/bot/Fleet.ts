import { Context, Effect, Latch, Layer, Ref, type Scope } from "effect"
import { type Holder, holds, type Task } from "../../domain/bot/Task.ts"
import { failed, type Finding, ok } from "../../domain/Finding.ts"
import { type Refusal, refusal } from "../../domain/Refusal.ts"
import { count } from "../../domain/text.ts"
import { type MachineView, viewMachines } from "../../domain/views.ts"
import { type StoreError } from "../../services/store/Database.ts"
import { BotStore, type FleetStore, SharedStore, TaskStore } from "../../services/store/tasks.ts"
import { WorkQueue } from "../../services/WorkQueue.ts"
import type { BotError } from "./Bot.ts"
import type * as Sharing from "./sharing.ts"

type Stored<A, E = never, R = never> = Effect.Effect<A, E | StoreError, R>
type Holding = Effect.Services<typeof Sharing.joinAlone>
type Running = Holding | BotStore | WorkQueue | Scope.Scope

/** Loaded with the bot, which most projects never have. */
const sharing = Effect.promise(() => import("./sharing.ts"))

/** What a machine's scans and its heartbeat tell each other. */
export interface Scanning {
  readonly isScanner: Ref.Ref<boolean>
  readonly cannotScan: Ref.Ref<boolean>
}

/** All that differs between a machine that works alone and several that share their tasks. */
export class Fleet extends Context.Service<
  Fleet,
  {
    /** The machine that a new task goes to. With null, the first with a free slot takes it. */
    readonly firstHolder: (scanner: Holder) => string | null
    readonly scansFor: (scanner: Holder, task: Task) => boolean
    /** Fails at once where `use` would wait for a shared database. */
    readonly withoutWaiting: <A, E, R>(use: Effect.Effect<A, E, R>) => Stored<A, E, R>
    readonly list: (
      host: string,
      directory: string,
      hasBot: boolean,
    ) => Stored<{ tasks: ReadonlyArray<Task>; machines: ReadonlyArray<MachineView> }>
    readonly examine: (host: string, directory: string) => Effect.Effect<ReadonlyArray<Finding>>
    readonly moveIn: Stored<Effect.Success<FleetStore["moveIn"]>, Refusal>
    /** Fails, saying what to do, if this machine would get in the others' way. */
    readonly requireFit: (holder: Holder, login: string) => Stored<void, BotError>
    /** Takes up this machine's share of the tasks, for as long as the scope is open. */
    readonly join: Stored<Scanning, never, Running>
    /** Gives this machine's tasks back for good, since its process is about to end. */
    readonly leave: Stored<void, never, Holding>
    /** Ends the goals of tasks that were taken from this machine while it was silent. */
    readonly dropLostGoals: Stored<void, never, Running>
  }
>()("opencode-steward/Fleet") {
  static readonly layer: Layer.Layer<Fleet, never, TaskStore> = Layer.unwrap(
    Effect.zipWith(Effect.service(TaskStore), Effect.service(SharedStore), (tasks, shared) =>
      shared ? layerShared(tasks, shared) : layerAlone(tasks),
    ),
  )
}

const layerAlone = (tasks: TaskStore["Service"]): Layer.Layer<Fleet> =>
  Layer.succeed(Fleet, {
    firstHolder: ({ machine }) => machine,
    scansFor: holds,
    withoutWaiting: (use) => use,
    list: (host, directory) =>
      Effect.map(tasks.all(host, directory), (own) => ({ tasks: own, machines: [] })),
    examine: () => Effect.succeed([]),
    moveIn: refusal("OpenCode is running without STEWARD_DATABASE_URL. Set it, and restart."),
    requireFit: () => Effect.void,
    join: Effect.flatMap(sharing, ({ joinAlone }) => joinAlone),
    leave: Effect.void,
    dropLostGoals: Effect.void,
  })

const CORRECT_SETTINGS =
  "Start PostgreSQL, or correct the STEWARD_ variables in OpenCode's environment and restart it."
const MOVE_QUEUE = "Run `opencode-steward move-queue`."

const examineUnmoved = (left: number): Finding =>
  left === 0
    ? ok("machines", "Their PostgreSQL database answers, and is up to date.")
    : failed("machines", `The bot waits for ${count(left, "task")} in SQLite.`, MOVE_QUEUE)

const layerShared = (tasks: TaskStore["Service"], shared: FleetStore): Layer.Layer<Fleet> => {
  const withoutWaiting = Effect.raceFirst(shared.outage)
  const hasLeft = Latch.makeUnsafe()
  return Layer.succeed(Fleet, {
    firstHolder: () => null,
    scansFor: () => true,
    withoutWaiting,
    list: Effect.fnUntraced(function* (host, directory, hasBot) {
      // A project with no bot has no business with the shared database.
      if (!hasBot) return { tasks: [], machines: [] }
      const [all, machines] = yield* withoutWaiting(
        Effect.all([tasks.all(host, directory), shared.machines(host, directory)]),
      )
      const terms = { self: tasks.machine, takeover: shared.takeover }
      return { tasks: all, machines: viewMachines(machines, all, terms) }
    }),
    examine: (host, directory) =>
      Effect.andThen(shared.machines(host, directory), shared.unmoved(host, directory)).pipe(
        withoutWaiting,
        Effect.match({
          onFailure: ({ message }) => [failed("machines", message, CORRECT_SETTINGS)],
          onSuccess: (left) => [examineUnmoved(left)],
        }),
      ),
    moveIn: withoutWaiting(shared.moveIn),
    requireFit: (holder, login) =>
      Effect.flatMap(sharing, ({ requireFit }) =>
        withoutWaiting(requireFit(shared, holder, login)),
      ),
    join: Effect.flatMap(sharing, ({ join }) => join(shared, hasLeft)),
    leave: Effect.flatMap(sharing, ({ leave }) =>
      withoutWaiting(Effect.andThen(hasLeft.open, leave(shared))),
    ),
    dropLostGoals: Effect.flatMap(sharing, ({ dropLostGoals }) => dropLostGoals),
  })
}
