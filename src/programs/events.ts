import { Effect } from "effect"
import { isEnded } from "../domain/goal/Goal.ts"
import type { Attachment, SessionEvent } from "../domain/session.ts"
import { resetWakes, adoptAlarms, failAlarms } from "./alarms/sessions.ts"
import { charge, currentGoal, retitle, tell } from "./goal/ledger.ts"
import { notePersonWrote, startNext } from "./goal/turns.ts"
import { attend, clearAll } from "./goal/watch.ts"
import { answerParkedStep } from "./localJob/worker.ts"

/** Acts on what a host saw. Events are handled in order, so anything slow is forked. */
export const onSessionEvent = Effect.fnUntraced(function* (event: SessionEvent) {
  const { sessionID } = event
  switch (event._tag) {
    case "Spent": {
      const goal = yield* currentGoal(sessionID)
      return goal?.governsSession ? yield* charge(goal, event) : undefined
    }
    case "Asked":
    case "Answered":
      return yield* tell(sessionID, event)
    case "Interrupted": {
      const goal = yield* tell(sessionID, event)
      // Not forked: once this event has been acted on, the idle session would start its queue.
      return goal?.status === "complete" ? yield* startNext(sessionID, "interrupted") : undefined
    }
    case "Failed":
      return yield* tell(sessionID, { _tag: "ProviderFailed", failure: event.failure })
    case "Started":
      return yield* adoptAlarms(sessionID)
    case "Finished": {
      // An idle hook that ran has left the goal waiting, stopped, or in a turn with no step yet.
      const goal = yield* currentGoal(sessionID)
      const isUnattended = goal?.status === "active" ? goal.turn.stepped : goal?.governsSession
      return isUnattended ? yield* Effect.forkScoped(attend(sessionID)) : undefined
    }
    case "Renamed": {
      const goal = yield* currentGoal(sessionID)
      return goal === undefined || isEnded(goal) ? undefined : yield* retitle(sessionID)
    }
    case "Deleted":
      return yield* Effect.andThen(failAlarms(sessionID), clearAll(sessionID))
  }
}, Effect.asVoid)

export const onPersonWrote = (
  sessionID: string,
  text: string,
  files: ReadonlyArray<Attachment> = [],
) =>
  notePersonWrote(sessionID, text, files).pipe(
    Effect.andThen(resetWakes(sessionID)),
    Effect.andThen(answerParkedStep(sessionID, text)),
  )
