import { Cache, Context, Effect, Exit } from "effect"
import { onReason } from "../domain/reason.ts"
import type { SessionError } from "../services/Sessions.ts"

export interface Place {
  readonly rootID: string
  /** Whether the root session is in this instance's project. */
  readonly isHere: boolean
}

export interface Lineage {
  readonly of: (sessionID: string) => Effect.Effect<Place, SessionError>
  /** As `of`, with nothing for a session that has been deleted. */
  readonly find: (sessionID: string) => Effect.Effect<Place | undefined, SessionError>
  /** For when a session has moved, and taken its children's root with it. */
  readonly forget: Effect.Effect<void>
}

interface Origin {
  readonly parentID: string | undefined
  readonly isHere: boolean
}

export const makeLineage = Effect.fnUntraced(function* (
  originOf: (sessionID: string) => Effect.Effect<Origin, SessionError>,
): Effect.fn.Return<Lineage> {
  const locate = (id: string): Effect.Effect<Place, SessionError> =>
    Effect.flatMap(originOf(id), ({ parentID, isHere }) =>
      parentID === undefined ? Effect.succeed({ rootID: id, isHere }) : locate(parentID),
    )
  const places = yield* Cache.makeWith(locate, {
    capacity: 1000,
    timeToLive: (exit) => (Exit.isSuccess(exit) ? Infinity : 0),
  })
  // An entry keeps its caller's span, which in a hook leads to a whole model request.
  const of: Lineage["of"] = (id) => Effect.setContext(Cache.get(places, id), Context.empty())
  return {
    of,
    find: (sessionID) => of(sessionID).pipe(onReason("gone", undefined)),
    forget: Cache.invalidateAll(places),
  }
})
