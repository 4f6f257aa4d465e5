import { Effect, FiberSet, Layer, Queue, Stream } from "effect"
import type { Notice } from "../domain/notice.ts"
import { Notifier } from "../services/Notifier.ts"
import { Sessions } from "../services/Sessions.ts"
import { Settings } from "../services/Settings.ts"
import { shared } from "./shared.ts"

/** `opencode run` ends with its goal, which is just when the command starts. */
const UNLOAD_GRACE = "3 seconds"
const CHANGE_INTERVAL = "200 millis"
const UNREAD_NOTICES = 100

/** Not left to the first notice, which often comes just as the plugin unloads. */
const loadCommand = Effect.fnUntraced(function* (argv: ReadonlyArray<string>, directory: string) {
  const { runCommand } = yield* Effect.promise(() => import("./notifyCommand.ts"))
  return (notice: Notice) => runCommand(argv, directory, notice)
})

type Deliver = Notifier["Service"]["notify"]

/**
 * One instance fires every project's alarms, and a round runs in its worktree's. So a notice goes
 * to its own project's instance, which has that project's options, whenever that one is loaded.
 */
const routeByProject = Effect.fnUntraced(function* (directory: string, deliver: Deliver) {
  const projects = yield* shared(
    "notifiers",
    Effect.sync(() => new Map<string, Deliver>()),
  )
  yield* Effect.acquireRelease(
    Effect.sync(() => projects.set(directory, deliver)),
    // In a reload, the next instance may have taken the place already.
    () => Effect.sync(() => projects.get(directory) === deliver && projects.delete(directory)),
  )
  return (notice: Notice) =>
    Effect.suspend(() => (projects.get(notice.directory) ?? deliver)(notice))
})

const make = Effect.fnUntraced(function* (directory: string) {
  const { notify: argv } = yield* Settings
  const run = argv && (yield* loadCommand(argv, directory))
  const notices = yield* Queue.sliding<Notice>(UNREAD_NOTICES)
  const changes = yield* Queue.sliding<void>(1)
  const commands = yield* FiberSet.make()
  yield* Effect.addFinalizer(() =>
    Effect.timeoutOption(FiberSet.awaitEmpty(commands), UNLOAD_GRACE),
  )

  const deliver = Effect.fnUntraced(function* (notice: Notice) {
    yield* Queue.offer(notices, notice)
    if (run !== undefined) yield* FiberSet.run(commands, run(notice))
  })

  const bots = new Set<string>()
  const changed = Effect.asVoid(Queue.offer(changes, undefined))
  const takeChanges = Effect.sync(() => {
    const taken = { bots: [...bots] }
    bots.clear()
    return taken
  })

  return Notifier.of({
    notify: yield* routeByProject(directory, deliver),
    changed,
    botChanged: (project) =>
      Effect.andThen(
        Effect.sync(() => bots.add(project)),
        changed,
      ),
    notices: Stream.fromQueue(notices),
    changes: Stream.mapEffect(Stream.fromQueue(changes), () =>
      Effect.delay(takeChanges, CHANGE_INTERVAL),
    ),
  })
})

/** Runs the `notify` option's command for each notice. */
export const layer: Layer.Layer<Notifier, never, Sessions | Settings> = Layer.effect(
  Notifier,
  Sessions.use(({ directory }) => make(directory)),
)
