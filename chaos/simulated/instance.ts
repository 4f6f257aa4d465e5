import { Context, Effect, Fiber, Layer, Result, type Scope, Stream } from "effect"
import { parseOptions } from "../../src/domain/options.ts"
import type { Services } from "../../src/hosts/runtime.ts"
import * as ProcessScheduler from "../../src/layers/ProcessScheduler.ts"
import * as SqliteStore from "../../src/layers/SqliteStore.ts"
import * as SqlWorkQueue from "../../src/layers/SqlWorkQueue.ts"
import { startBackground } from "../../src/programs/background.ts"
import { Fleet } from "../../src/programs/bot/Fleet.ts"
import { trialLayer } from "../../src/programs/localJob/watch.ts"
import { Store, withParts } from "../../src/services/Store.ts"
import { Media } from "../../src/services/Media.ts"
import { Notifier } from "../../src/services/Notifier.ts"
import { Prompts } from "../../src/services/Prompts.ts"
import { Scheduler } from "../../src/services/Scheduler.ts"
import { Settings } from "../../src/services/Settings.ts"
import { type Feed, startFeed } from "./feed.ts"
import { githubLayer } from "./layers/github.ts"
import { jobGitLayer } from "./layers/jobGit.ts"
import { agentsLayer, reviewerLayer } from "./layers/models.ts"
import { projectLayer, workspaceLayer, worktreesLayer } from "./layers/repository.ts"
import { sessionsLayer } from "./layers/sessions.ts"
import type { Process } from "./Process.ts"

const SETTINGS = Result.getOrThrow(parseOptions({}))

const SILENT_NOTIFIER = Notifier.of({
  notify: () => Effect.void,
  changed: Effect.void,
  botChanged: () => Effect.void,
  notices: Stream.never,
  changes: Stream.never,
})

/** The plugin as loaded for one directory. */
export interface Instance {
  readonly feed: Feed
  /** Runs a hook, a tool or a command. */
  readonly run: <A, E>(program: Effect.Effect<A, E, Services>) => Effect.Effect<A, E>
}

/** What the instances of a process have in common. */
const sharedServices = Effect.fnUntraced(function* (process: Process) {
  const { equipment, timeline } = process.world
  const client = Effect.succeed(yield* equipment.disk.connect(process))
  const coordination = ProcessScheduler.coordinate({
    owner: process.name,
    since: timeline.now,
    isAlive: (owner) => Effect.succeed(owner === process.name),
  })
  const store = Layer.effect(
    Store,
    Store.useSync((own) => ({ ...own, ...equipment.shared?.parts })),
  )
  return yield* Layer.build(
    Layer.mergeAll(
      Layer.provideMerge(
        Fleet.layer,
        withParts(Layer.provide(store, SqliteStore.over(":memory:", client))),
      ),
      SqlWorkQueue.layer(client),
      Layer.succeed(Scheduler, ProcessScheduler.make(coordination)),
      Layer.succeed(Settings, SETTINGS),
      Layer.succeed(Prompts, equipment.prompts),
      Layer.succeed(Notifier, SILENT_NOTIFIER),
      Layer.mock(Media, {}),
      agentsLayer(process),
      reviewerLayer(process),
      githubLayer(process),
      projectLayer(process),
      workspaceLayer(process),
      Layer.provideMerge(jobGitLayer(process), worktreesLayer(process)),
    ),
  )
}, Effect.orDie)

/** Loads the plugin for a directory the first time that something needs it there. */
export const makeLoader = (process: Process): ((directory: string) => Effect.Effect<Instance>) => {
  const loading = new Map<string, Fiber.Fiber<Instance>>()
  const shared = process.fork(sharedServices(process))

  const load = Effect.fnUntraced(function* (
    directory: string,
  ): Effect.fn.Return<Instance, never, Scope.Scope> {
    const sound: Context.Context<Services> = yield* Layer.build(
      trialLayer.pipe(
        Layer.provideMerge(sessionsLayer(process, directory)),
        Layer.provideMerge(Layer.succeedContext(yield* Fiber.join(shared))),
      ),
    )
    const services = process.world.schedule.bug?.plant(sound) ?? sound
    const feed = yield* Effect.provide(startFeed(process), services)
    yield* Effect.provide(startBackground, services)
    return {
      feed,
      run: (program) => Effect.andThen(feed.settled, Effect.provide(program, services)),
    }
  })

  return (directory) =>
    Effect.suspend(() => {
      if (!loading.has(directory)) loading.set(directory, process.fork(load(directory)))
      return Fiber.join(loading.get(directory)!)
    })
}
