import { Effect, Layer, Logger, Schedule, Stream } from "effect"
import type { Notice } from "../../src/domain/notice.ts"
import * as FileProject from "../../src/layers/FileProject.ts"
import * as GitWorktrees from "../../src/layers/GitWorktrees.ts"
import * as MarkdownPrompts from "../../src/layers/MarkdownPrompts.ts"
import * as OctokitGitHub from "../../src/layers/OctokitGitHub.ts"
import { storageFor } from "../../src/layers/storage.ts"
import { Bot } from "../../src/programs/bot/Bot.ts"
import { connect } from "../../src/programs/bot/engine.ts"
import { Fleet } from "../../src/programs/bot/Fleet.ts"
import { updateBot } from "../../src/programs/bot/state.ts"
import { Agents } from "../../src/services/Agents.ts"
import { Notifier } from "../../src/services/Notifier.ts"
import { Project } from "../../src/services/Project.ts"
import { Sessions } from "../../src/services/Sessions.ts"
import { Store, withParts } from "../../src/services/Store.ts"
import { fakeSessions, localScheduler, withMethods } from "../../src/testing/index.ts"

export const recordingNotifier = (notices: Notice[] = []) =>
  Layer.succeed(Notifier, {
    notify: (notice) => Effect.sync(() => void notices.push(notice)),
    changed: Effect.void,
    botChanged: () => Effect.void,
    notices: Stream.empty,
    changes: Stream.empty,
  })

export const eventually = <A, E, R>(read: Effect.Effect<A, E, R>) =>
  Effect.repeat(read, { until: Boolean, schedule: Schedule.spaced("50 millis") })

export interface Setting {
  /** The data directory, which makes the machine. */
  data: string
  repository: string
  host?: string
  directory?: string
  env?: Record<string, string>
}

/** A connected bot with no OpenCode, on real storage and the environment's stand-in for GitHub. */
export const botInProcess = Effect.fnUntraced(function* (setting: Setting) {
  const { data, repository, host = "opencode2", directory = "/project", env = {} } = setting
  const storage = storageFor(data, env)
  const log: string[] = []
  const notices: Notice[] = []
  const services = yield* Layer.build(
    Layer.fresh(
      Layer.mergeAll(
        Layer.provideMerge(Fleet.layer, withParts(storage.store)),
        storage.workQueue,
        localScheduler(),
        recordingNotifier(notices),
        withMethods(Sessions, () => ({ host }))(fakeSessions(directory)),
        Layer.mock(Agents, { generate: () => Effect.succeed('{"intent": "work"}') }),
        FileProject.layer,
        GitWorktrees.layer(data),
        MarkdownPrompts.layer,
        OctokitGitHub.layer,
        Logger.layer([Logger.make(({ message }) => log.push(String(message)))]),
      ),
    ),
  )
  const config = { model: "fake/main", authors: ["maintainer"], check: false, everySeconds: 5 }
  const { bot, store } = yield* Effect.gen(function* () {
    const parsed = yield* (yield* Project).parseConfig(JSON.stringify({ ...config, repository }))
    yield* updateBot(directory, (row) => ({ ...row, running: true }))
    return { bot: yield* connect(parsed, ""), store: yield* Store }
  }).pipe(Effect.provide(services))
  const run = <A, E, R>(program: Effect.Effect<A, E, R>, changes: Partial<Bot["Service"]> = {}) =>
    program.pipe(Effect.provideService(Bot, { ...bot, ...changes }), Effect.provide(services))
  return { bot, holder: bot.holder, store, tasks: store.tasks, log, notices, run }
})
