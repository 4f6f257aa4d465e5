import { Effect, Schema, ScopedCache, Semaphore } from "effect"
import { StewardRpc } from "../../rpc.ts"
import { HostError } from "../Host.ts"
import { type Request, senseless } from "../http.ts"

export interface Api {
  readonly url: string
  readonly read: <A>(request: Request, as: Schema.Decoder<A>) => Effect.Effect<A, HostError>
}

export const Session = Schema.Struct({ id: Schema.String, directory: Schema.String })

/** The host lists no session that has a parent, nor continues one, and never looks the parent up. */
const COURIER = { title: "Steward's command line", parentID: "ses_steward" }
const TIME_TO_TIDY = "5 seconds"

const Answer = Schema.Struct({
  output: Schema.optionalKey(Schema.Unknown),
  error: Schema.optionalKey(Schema.String),
  unloaded: Schema.optionalKey(Schema.String),
})
const Reply = Schema.Struct({
  parts: Schema.NonEmptyArray(
    Schema.Struct({ metadata: Schema.Struct({ [StewardRpc.id]: Answer }) }),
  ),
})

const whyUnloaded = (directory: string, failure: string | undefined): HostError =>
  new HostError({
    reason: "unloaded",
    ...(failure === undefined
      ? {
          problem: `Steward is not loaded in ${directory}.`,
          fix: 'Name it under "plugin" in opencode.json. If it is there, look in OpenCode\'s log (`opencode debug paths`).',
        }
      : {
          problem: `Steward failed to start: ${failure}`,
          fix: "Put that right, then restart OpenCode.",
        }),
  })

/**
 * This host serves no routes for plugins, so calls travel as messages that no model reads. Each
 * project gets a session to carry them, which is deleted when the scope closes.
 */
export const makeCalls = Effect.fnUntraced(function* ({ url, read }: Api) {
  const openCourier = Effect.fnUntraced(function* (directory: string) {
    const { id } = yield* Effect.acquireRelease(
      read({ path: "/session", query: { directory }, body: COURIER }, Session),
      (session) =>
        read({ method: "DELETE", path: `/session/${session.id}` }, Schema.Unknown).pipe(
          Effect.timeout(TIME_TO_TIDY),
          Effect.ignore,
        ),
      { interruptible: true },
    )
    const turn = yield* Semaphore.make(1)
    return (call: object) => {
      const metadata = { [StewardRpc.id]: call }
      // With the same ids each call replaces the last, so a long run leaves no long session.
      const part = { id: `prt_${id}`, type: "text", text: "", ignored: true, metadata }
      const body = { messageID: `msg_${id}`, noReply: true, parts: [part] }
      return turn.withPermit(read({ path: `/session/${id}/message`, body }, Reply))
    }
  })
  const couriers = yield* ScopedCache.make({ lookup: openCourier, capacity: Infinity })

  return Effect.fnUntraced(function* <A>(
    directory: string,
    method: string,
    input: unknown,
    as: Schema.Decoder<A>,
  ): Effect.fn.Return<A, HostError> {
    const carry = yield* ScopedCache.get(couriers, directory)
    const { parts } = yield* carry({ method, input })
    const { output, error, unloaded } = parts[0].metadata[StewardRpc.id]
    if (error !== undefined) return yield* new HostError({ reason: "refused", problem: error })
    // With no plugin to answer it, a call comes back as it was sent.
    if (output === undefined) return yield* whyUnloaded(directory, unloaded)
    return yield* Effect.mapError(Schema.decodeEffect(as)(output), ({ message }) =>
      senseless(url, message),
    )
  })
})
