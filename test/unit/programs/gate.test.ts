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

it.effect.each([
  ["pause", "paused user"],
  ["clear", "cleared"],
])("asks the reviewer nothing after /goal %s, though the claim goes on", ([command, expected]) => {
  let requests = 0
  const reviewer = () => {
    requests++
    return Effect.fail(new ReviewerError({ message: "429", retryAfterMillis: MINUTE }))
  }
  return working({ reviewer }).run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      const claim = yield* Effect.forkChild(updateGoal(SESSION, "complete", "Done."))
      yield* pass(SECOND)
      yield* goalCommand(command)
      yield* pass(MINUTE)
      yield* Fiber.join(claim)
      expect([requests, yield* state]).toEqual([1, expected])
    }),
  )
})
