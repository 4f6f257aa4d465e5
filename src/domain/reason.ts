import { Effect } from "effect"

/** Takes a failure with this reason for an answer, as when what was asked for is gone. */
export const onReason =
  <const Reason extends string, B>(reason: Reason, answer: B) =>
  <A, E extends { readonly reason?: string | undefined }, R>(
    // A reason that the error cannot have does not compile.
    effect: Effect.Effect<A, E, R> & (Reason extends E["reason"] ? unknown : never),
  ): Effect.Effect<A | B, E, R> =>
    Effect.catch(effect, (error) =>
      error.reason === reason ? Effect.succeed(answer) : Effect.fail(error),
    )
