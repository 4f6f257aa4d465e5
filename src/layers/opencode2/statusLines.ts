import { randomUUID } from "node:crypto"
import { Effect, FiberMap, type Scope } from "effect"
import { statusLineID } from "../../domain/session.ts"
import { printable } from "../../domain/text.ts"
import type { SessionError } from "../../services/Sessions.ts"
import { makeLocks } from "../locks.ts"
import { type Host, type HostMessageID, ref } from "./Host.ts"

/** Stands in for the line in the history, should a request be built without Steward's filter. */
const PLACEHOLDER = "(status line)"

export interface StatusLines {
  readonly show: (sessionID: string, text: string) => Effect.Effect<void>
  /** Sends a message, and lets the lines that were held back ride on its request. */
  readonly before: <A>(
    sessionID: string,
    send: Effect.Effect<A, SessionError>,
  ) => Effect.Effect<A, SessionError>
}

/** A line added to a busy session costs a model request, so lines wait until it is idle. */
export const makeStatusLines = Effect.fnUntraced(function* (
  { ctx, call, running }: Host,
  isBusy: (sessionID: string) => Effect.Effect<boolean, SessionError>,
): Effect.fn.Return<StatusLines, never, Scope.Scope> {
  const held = new Map<string, ReadonlyArray<string>>()
  const waiters = yield* FiberMap.make<string>()
  const exclusively = makeLocks()

  const post = Effect.fnUntraced(function* (sessionID: string) {
    const lines = held.get(sessionID) ?? []
    held.delete(sessionID)
    for (const description of lines) {
      const id = statusLineID(randomUUID()) as HostMessageID
      const line = { ...ref(sessionID), id, text: PLACEHOLDER, description, resume: false }
      yield* call(ctx.session.synthetic(line))
    }
  })

  const postIfIdle = (sessionID: string): Effect.Effect<void, SessionError> =>
    exclusively(
      sessionID,
      Effect.when(
        post(sessionID),
        Effect.map(isBusy(sessionID), (busy) => !busy),
      ),
    )

  const postWhenIdle = Effect.fnUntraced(function* (sessionID: string) {
    while (held.has(sessionID)) {
      yield* call(ctx.session.wait(ref(sessionID)))
      yield* postIfIdle(sessionID)
    }
  })

  const dropOnFailure = (sessionID: string) =>
    Effect.catch((error: SessionError) => {
      held.delete(sessionID)
      return Effect.logWarning(`No status line in ${sessionID}: ${error.message}`)
    })

  return {
    show: Effect.fnUntraced(function* (sessionID, text) {
      held.set(sessionID, [...(held.get(sessionID) ?? []), printable(text)])
      if (!running.has(sessionID)) yield* dropOnFailure(sessionID)(postIfIdle(sessionID))
      if (!held.has(sessionID)) return
      const waiter = dropOnFailure(sessionID)(postWhenIdle(sessionID))
      yield* FiberMap.run(waiters, sessionID, waiter, { onlyIfMissing: true })
    }),
    before: (sessionID, send) => exclusively(sessionID, Effect.andThen(post(sessionID), send)),
  }
})
