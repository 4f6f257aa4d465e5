import { Clock, Effect, Layer } from "effect"
import { ADDED_METHODS } from "../layers/GitWorkspace.ts"
import { coordinate, make } from "../layers/ProcessScheduler.ts"
import { Reviewer, type ReviewerError } from "../services/Reviewer.ts"
import { Scheduler } from "../services/Scheduler.ts"
import { Sessions } from "../services/Sessions.ts"
import type { Store, StoreError } from "../services/Store.ts"
import { Workspace, WorkspaceError } from "../services/Workspace.ts"

/** Sessions that all exist, are always idle, and answer whatever they are sent. */
export const fakeSessions = (directory: string = "/project"): Layer.Layer<Sessions> =>
  Layer.sync(Sessions, () => {
    const titles = new Map<string, string>()
    const received = new Set<string>()
    return Sessions.of({
      host: "fake",
      directory,
      get: (id) =>
        Effect.sync(() => ({ id, parentID: undefined, title: titles.get(id), agent: undefined })),
      isBusy: () => Effect.succeed(false),
      awaitIdle: () => Effect.void,
      backgroundJobs: () => Effect.succeed([]),
      send: (_, message) => Effect.sync(() => void received.add(message.id)),
      fateOf: (_, id) =>
        Effect.sync(() => ({ isPresent: received.has(id), isAnswered: received.has(id) })),
      showStatus: () => Effect.void,
      setTitle: (id, title) => Effect.sync(() => void titles.set(id, title)),
      stop: () => Effect.void,
      permitShell: () => Effect.void,
      keepLoaded: Effect.void,
    })
  })

/** A scheduler that touches no file, and takes every other process for dead. */
export const localScheduler = (owner: string = "local"): Layer.Layer<Scheduler> =>
  Layer.effect(
    Scheduler,
    Effect.map(Clock.currentTimeMillis, (since) =>
      make(coordinate({ owner, since, isAlive: (other) => Effect.succeed(other === owner) })),
    ),
  )

/** Shared, since under Node a second import at the same time would get a half-loaded module. */
const load = Effect.runSync(Effect.cached(Effect.promise(() => import("../layers/SqliteStore.ts"))))

/** SQLite in memory. It loads when it is used, so that a Node with no SQLite has the other layers. */
export const memoryStore: Layer.Layer<Store, StoreError> = Layer.unwrap(
  Effect.map(Effect.uninterruptible(load), ({ layerMemory }) => layerMemory),
)

const MODEL = { providerID: "scripted", modelID: "reviewer" }

/** A reviewer that answers each request with whatever `answer` gives, and needs no model. */
export const scriptedReviewer = (
  answer: (request: string) => string | Effect.Effect<string, ReviewerError>,
): Layer.Layer<Reviewer> =>
  Layer.sync(Reviewer, () => {
    let opened = 0
    const ask = (request: string): Effect.Effect<string, ReviewerError> =>
      Effect.suspend(() => {
        const reply = answer(request)
        return typeof reply === "string" ? Effect.succeed(reply) : reply
      })
    return Reviewer.of({
      candidates: () =>
        Effect.succeed({
          catalog: [{ ...MODEL, variants: [], inputTokens: 200_000 }],
          pinned: MODEL,
          parent: undefined,
        }),
      open: () => Effect.sync(() => ({ sessionID: `scripted-${++opened}`, ask })),
    })
  })

const TREE = "unchanged"

/** A repository in which no file ever changes and every command succeeds without running. */
export const fakeWorkspace: Layer.Layer<Workspace> = Layer.succeed(Workspace, {
  ...ADDED_METHODS,
  begin: () => Effect.succeed(TREE),
  keep: () => Effect.void,
  snapshot: () => Effect.succeed(TREE),
  changes: () => Effect.succeed([]),
  diff: () => Effect.succeed([]),
  patch: () => Effect.succeed(""),
  undo: () => Effect.succeed({ isRedo: false, changed: [], skipped: [], copies: "" }),
  ignoredWrittenSince: () => Effect.succeed([]),
  protect: () => Effect.succeed(0),
  violations: () => Effect.succeed([]),
  readFile: () => Effect.fail(new WorkspaceError({ message: "there is no such file" })),
  search: () => Effect.succeed({ matches: [], isCut: false }),
  list: () => Effect.succeed([]),
  discard: () => Effect.void,
  freeze: Effect.succeed,
  run: (_, command) => Effect.succeed({ command, exitCode: 0, timedOut: false, output: "" }),
})
