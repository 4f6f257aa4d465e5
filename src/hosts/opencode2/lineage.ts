import { Cache, Effect, Exit } from "effect"
import { type Host, ref } from "../../layers/opencode2/Host.ts"
import type { SessionError } from "../../services/Sessions.ts"

export interface Place {
  readonly rootID: string
  /** Whether the root session is in this instance's project. */
  readonly isHere: boolean
}

export interface Lineage {
  readonly of: (sessionID: string) => Effect.Effect<Place, SessionError>
  /** For when a session has moved, and taken its children's root with it. */
  readonly forget: Effect.Effect<void>
}

export const makeLineage = Effect.fnUntraced(function* ({
  ctx,
  call,
}: Host): Effect.fn.Return<Lineage> {
  const locate = Effect.fnUntraced(function* (id: string): Effect.fn.Return<Place, SessionError> {
    const { parentID, location } = yield* call(ctx.session.get(ref(id)))
    if (parentID !== undefined) return yield* locate(parentID)
    return { rootID: id, isHere: location.directory === ctx.location.directory }
  })
  const places = yield* Cache.makeWith(locate, {
    capacity: 1000,
    timeToLive: (exit) => (Exit.isSuccess(exit) ? Infinity : 0),
  })
  return { of: (sessionID) => Cache.get(places, sessionID), forget: Cache.invalidateAll(places) }
})
