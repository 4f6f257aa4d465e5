import { Effect } from "effect"
import { Bot } from "./Bot.ts"

/** Gives undefined for an issue that was deleted or transferred. */
export const issueUnlessGone = Effect.fnUntraced(function* (number: number) {
  const { forge } = yield* Bot
  return yield* forge.issue(number).pipe(
    Effect.catchIf(
      (error) => error.reason === "gone",
      // A token that has lost the whole repository gets the same answer, and fails here instead.
      () => Effect.as(forge.repository, undefined),
    ),
  )
})
