import { setImmediate } from "node:timers/promises"
import { Clock, Effect, Layer, Logger, Result } from "effect"
import { TestClock } from "effect/testing"
import { type GoalCommand, parseGoalCommand } from "../../src/domain/goal/command.ts"
import { parseOptions } from "../../src/domain/options.ts"
import type { BackgroundJob, Message } from "../../src/domain/session.ts"
import { SECOND } from "../../src/domain/time.ts"
import * as CommandNotifier from "../../src/layers/CommandNotifier.ts"
import * as GitWorkspace from "../../src/layers/GitWorkspace.ts"
import * as MarkdownPrompts from "../../src/layers/MarkdownPrompts.ts"
import { startBackground } from "../../src/programs/background.ts"
import { onSessionEvent } from "../../src/programs/events.ts"
import { runGoalCommand } from "../../src/programs/goal/commands.ts"
import { authorizeRequest, endTurn } from "../../src/programs/goal/turns.ts"
import { Sessions } from "../../src/services/Sessions.ts"
import { Settings } from "../../src/services/Settings.ts"
import { Store, withParts } from "../../src/services/Store.ts"
import { Workspace } from "../../src/services/Workspace.ts"
import {
  fakeSessions,
  fakeWorkspace,
  localScheduler,
  memoryStore,
  scriptedReviewer,
  withMethods,
} from "../../src/testing/index.ts"

// `drain` cannot wait for a module that is loaded late.
await import("../../src/programs/goal/gate.ts")
await import("../../src/programs/goal/start.ts")

export const SESSION = "ses_test"
/** Local time, as cron lines are. */
export const START = new Date(2030, 0, 10, 12).getTime()

export interface Parts {
  options?: object
  sessions?: Partial<Sessions["Service"]>
  workspace?: Partial<Workspace["Service"]>
  /** A real project, with the real workspace, which keeps its records in `data`. */
  project?: { directory: string; data: string }
  reviewer?: Parameters<typeof scriptedReviewer>[0]
}

/** Effect queues every fiber that can run with `setImmediate`, and Node knows what is queued. */
const isAnyFiberReady = () => process.getActiveResourcesInfo().includes("Immediate")

/** Lets every fiber run until it waits for the clock, which TestClock alone does not. */
export const drain = Effect.repeat(
  Effect.promise(() => setImmediate()),
  { while: isAnyFiberReady },
)

/** Lets time pass in steps, so that the loops see all of it. */
export const pass = Effect.fnUntraced(function* (millis: number, step = SECOND) {
  yield* drain
  for (let left = millis; left > 0; left -= step) {
    yield* TestClock.adjust(Math.min(left, step))
    yield* drain
  }
})

export const passSlowly = (millis: number) => pass(millis, 5 * SECOND)

/** The programs over real SQLite and a test clock, with a record of what they did to the session. */
export class Simulation {
  readonly sent: (Message & { at: number })[] = []
  readonly lines: string[] = []
  readonly log: string[] = []
  stops = 0
  keptLoaded = 0
  private skew = 0
  private readonly parts: Parts

  constructor(parts: Parts = {}) {
    this.parts = parts
  }

  /** Moves the wall clock and wakes no timer, as a suspend or a clock change does. */
  jump(millis: number) {
    this.skew += millis
  }

  /** Runs `body` beside the plugin's background fibers. */
  run<A, E, R>(body: Effect.Effect<A, E, R>) {
    return this.provide(Effect.scoped(Effect.andThen(startBackground, body)))
  }

  provide<A, E, R>(body: Effect.Effect<A, E, R>) {
    const { options = {}, workspace = {}, reviewer = () => "verdict: approved" } = this.parts
    const { project } = this.parts
    const files = project ? GitWorkspace.layer(project.data) : fakeWorkspace
    const layer = Layer.mergeAll(
      withParts(memoryStore),
      localScheduler(),
      MarkdownPrompts.layer,
      scriptedReviewer(reviewer),
      CommandNotifier.layer,
      withMethods(Workspace, () => workspace)(files),
    ).pipe(
      Layer.provideMerge(this.sessions()),
      Layer.provideMerge(Layer.succeed(Settings, Result.getOrThrow(parseOptions(options)))),
      Layer.provideMerge(this.clock()),
      Layer.provideMerge(
        Logger.layer([Logger.make(({ message }) => this.log.push(String(message)))]),
      ),
    )
    return Effect.provide(body, layer)
  }

  private clock() {
    return Layer.effect(
      Clock.Clock,
      Clock.clockWith((clock) => {
        const now = () => START + this.skew + clock.currentTimeMillisUnsafe()
        return Effect.succeed(
          Object.assign({}, clock, {
            currentTimeMillisUnsafe: now,
            currentTimeMillis: Effect.sync(now),
          }),
        )
      }),
    )
  }

  private sessions() {
    return withMethods(Sessions, (base) => ({
      send: (sessionID, message) =>
        Effect.flatMap(Clock.currentTimeMillis, (now) => {
          this.sent.push({ ...message, at: now - START })
          return base.send(sessionID, message)
        }),
      showStatus: (_, text) => Effect.sync(() => void this.lines.push(text)),
      stop: () => Effect.sync(() => this.stops++),
      keepLoaded: Effect.sync(() => this.keptLoaded++),
      ...this.parts.sessions,
    }))(fakeSessions(this.parts.project?.directory))
  }
}

/** The test plays the worker, so the session must not look abandoned. */
export const working = (parts: Parts = {}) =>
  new Simulation({ ...parts, sessions: { isBusy: () => Effect.succeed(true), ...parts.sessions } })

export const goalCommand = (text: string) =>
  runGoalCommand(SESSION, Result.getOrThrow(parseGoalCommand(text)) as GoalCommand, [])

export const currentGoal = Store.use(({ goals }) =>
  Effect.map(goals.current(SESSION), (goal) => goal!),
)

export const state = Effect.map(currentGoal, ({ status, reason }) =>
  `${status} ${reason ?? ""}`.trim(),
)

export const spent = (workerStep = true) =>
  ({
    _tag: "Spent",
    sessionID: SESSION,
    key: crypto.randomUUID(),
    spend: { tokens: 100, cachedTokens: 0, cost: 0 },
    workerStep,
    changedFiles: false,
  }) as const

/** One model request, by the worker or by a subagent. */
export const step = (workerStep = true) => onSessionEvent(spent(workerStep))

export const finishTurn = (...background: BackgroundJob[]) =>
  Effect.andThen(step(), endTurn(SESSION, background))

/** Whether the worker may make its next model request. */
export const mayRequest = Effect.map(
  authorizeRequest({ rootID: SESSION, fromRoot: true, agent: "build", ownMessage: true }),
  ({ allowed }) => allowed,
)

export const pressEsc = Effect.flatMap(Clock.currentTimeMillis, (now) =>
  onSessionEvent({ _tag: "Interrupted", sessionID: SESSION, at: now + 1 }),
)

/** Runs `body` as another process would, once this one has died. */
export const afterRestart = <A, E, R>(body: Effect.Effect<A, E, R>, owner = "restarted") =>
  Effect.provide(body, localScheduler(owner))
