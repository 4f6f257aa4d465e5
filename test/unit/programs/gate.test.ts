import { expect, it } from "@effect/vitest"
import { Effect, Fiber } from "effect"
import { MINUTE, SECOND } from "../../../src/domain/time.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { ReviewerError } from "../../../src/services/Reviewer.ts"
import { goalCommand, pass, SESSION, state, working } from "../../support/simulation.ts"

it.effect("retries a rate-limited review only once the provider's wait is over", () => {
  const limited = new ReviewerError({ message: "429", retryAfterMillis: MINUTE })
  let requests = 0
  const reviewer = () => (++requests === 1 ? Effect.fail(limited) : "verdict: approved")
  return working({ reviewer }).run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      const claim = yield* Effect.forkChild(updateGoal(SESSION, "complete", "Done."))
      yield* pass(MINUTE - SECOND)
      expect(requests).toBe(1)
      yield* pass(2 * SECOND)
      yield* Fiber.join(claim)
      expect([requests, yield* state]).toEqual([2, "complete"])
    }),
  )
})
