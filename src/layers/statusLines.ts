import { randomUUID } from "node:crypto"
import { Effect, FiberMap, type Scope } from "effect"
import { statusLineID } from "../domain/session.ts"
import { printable } from "../domain/text.ts"
import type { SessionError } from "../services/Sessions.ts"
import { makeLocks } from "./locks.ts"

export interface StatusLines {
  readonly show: (sessionID: string, text: string) => Effect.Effect<void>
  /** Sends a message, and lets the lines that were held back ride on its request. */
  readonly before: <A>(
    sessionID: string,
    send: Effect.Effect<A, SessionError>,
  ) => Effect.Effect<A, SessionError>
}

export interface Screen {
  readonly post: (sessionID: string, id: string, line: string) => Effect.Effect<void, SessionError>
  /** What is known without asking the host. */
  readonly seemsBusy: (sessionID: string) => boolean
  readonly isBusy: (sessionID: string) => Effect.Effect<boolean, SessionError>
  readonly awaitIdle: (sessionID: string) => Effect.Effect<void, SessionError>
}

/** A line added to a busy session costs a model request, so lines wait until it is idle. */
export const makeStatusLines = Effect.fnUntraced(function* (
  screen: Screen,
): Effect.fn.Return<StatusLines, never, Scope.Scope> {
  const held = new Map<string, ReadonlyArray<string>>()
  const waiters = yield* FiberMap.make<string>()
  const exclusively = makeLocks()

  const post = Effect.fnUntraced(function* (sessionID: string) {
    const lines = held.get(sessionID) ?? []
    held.delete(sessionID)
    for (const line of lines) yield* screen.post(sessionID, statusLineID(randomUUID()), line)
  })

  const postIfIdle = (sessionID: string): Effect.Effect<void, SessionError> =>
    exclusively(
      sessionID,
      Effect.when(
        post(sessionID),
        Effect.map(screen.isBusy(sessionID), (busy) => !busy),
      ),
    )

  const postWhenIdle = Effect.fnUntraced(function* (sessionID: string) {
    while (held.has(sessionID)) {
      yield* screen.awaitIdle(sessionID)
      yield* postIfIdle(sessionID)
    }
  })

  const dropOnFailure = (sessionID: string) =>
    Effect.catch((error: SessionError) => {
      held.delete(sessionID)
      return Effect.annotateLogs(Effect.logWarning(`No status line: ${error.message}`), {
        session: sessionID,
      })
    })

  // After a reload nothing here can wait for an idle session, though a review may still finish.
  let isUnloaded = false
  const postNow = (sessionID: string) => dropOnFailure(sessionID)(post(sessionID))
  yield* Effect.addFinalizer(() => {
    isUnloaded = true
    return Effect.timeoutOption(Effect.forEach([...held.keys()], postNow), "1 second")
  })

  return {
    show: Effect.fnUntraced(function* (sessionID, text) {
      held.set(sessionID, [...(held.get(sessionID) ?? []), printable(text)])
      if (isUnloaded) return yield* postNow(sessionID)
      if (!screen.seemsBusy(sessionID)) yield* dropOnFailure(sessionID)(postIfIdle(sessionID))
      if (!held.has(sessionID)) return
      const waiter = dropOnFailure(sessionID)(postWhenIdle(sessionID))
      yield* FiberMap.run(waiters, sessionID, waiter, { onlyIfMissing: true })
    }),
    before: (sessionID, send) => exclusively(sessionID, Effect.andThen(post(sessionID), send)),
  }
})
