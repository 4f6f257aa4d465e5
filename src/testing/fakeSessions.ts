import { Effect, Layer } from "effect"
import { Sessions } from "../services/Sessions.ts"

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
