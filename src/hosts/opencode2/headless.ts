import { Effect } from "effect"
import { stateLine } from "../../domain/goal/describe.ts"
import { currentGoal } from "../../programs/goal/ledger.ts"
import { logged } from "../../programs/logged.ts"
import type { Instance } from "./Instance.ts"

/** `opencode run` exits 0 if it is still drawing earlier events when the session goes idle. */
const TIME_TO_CATCH_UP = "1 second"

/** `opencode run` shows no status line, so a paused goal's reason becomes the run's error. */
export const failRunIfPaused = Effect.fnUntraced(function* ({ feed }: Instance, sessionID: string) {
  if (!feed.headless.has(sessionID)) return
  const goal = yield* logged("Reading the goal")(currentGoal(sessionID))
  if (goal?.status !== "paused" || !goal.governsSession) return
  yield* Effect.sleep(TIME_TO_CATCH_UP)
  return yield* Effect.die(new Error(stateLine(goal)))
})
