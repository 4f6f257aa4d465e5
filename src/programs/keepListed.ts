import { Effect, Stream } from "effect"
import { Notifier } from "../services/Notifier.ts"
import { Project } from "../services/Project.ts"
import { Sessions } from "../services/Sessions.ts"
import { Store } from "../services/Store.ts"
import { logged } from "./logged.ts"

const hasWork = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  const { goals, alarms } = yield* Store
  return (
    (yield* project.configText(directory)) !== undefined ||
    (yield* goals.open(host, directory)).some(({ status }) => status !== "queued") ||
    (yield* alarms.anyOpenIn(host, directory))
  )
})

/**
 * The host loads nothing after a reboot, so a project with a bot or pending work is kept on a list
 * for `opencode-steward up`. It goes on at once, and comes off at leisure.
 */
export const keepListed = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  const { changes } = yield* Notifier
  let isListed = false

  const update = Effect.gen(function* () {
    const isWanted = yield* hasWork
    yield* project.setListed(host, directory, isWanted)
    isListed = isWanted
  }).pipe(logged("Listing the project"))

  yield* Effect.addFinalizer(() => update)
  yield* changes.pipe(
    Stream.filter(() => !isListed),
    Stream.merge(Stream.tick("1 minute")),
    Stream.runForEach(() => update),
  )
})
