import { expect, it } from "@effect/vitest"
import { Effect, Fiber } from "effect"
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/domain/time.ts"
import { onPersonWrote } from "../../../src/programs/events.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { watchGoals } from "../../../src/programs/goal/watch.ts"
import { ReviewerError } from "../../../src/services/Reviewer.ts"
import {
  afterRestart,
  currentGoal,
  goalCommand,
  mayRequest,
  pass,
  SESSION,
  state,
  working,
} from "../../support/simulation.ts"

const APPROVED = "verdict: approved"
const limited = (retryAfterMillis?: number) =>
  Effect.fail(new ReviewerError({ message: "429", passing: true, retryAfterMillis }))

type Answer = string | Effect.Effect<string, ReviewerError>

/** A simulation whose reviewer gives these answers in turn. */
function reviewedBy(...answers: Answer[]) {
  const requests: string[] = []
  const reviewer = (request: string) => answers[requests.push(request) - 1] ?? APPROVED
  return { simulation: working({ reviewer }), requests }
}

const claimDone = Effect.andThen(goalCommand("Fix it"), updateGoal(SESSION, "complete", "Done."))

it.effect.each([MINUTE, 5 * HOUR, 6 * DAY])(
  "judges a claim once a limit of %i ms is over, and asks for no more work",
  (wait) => {
    const { simulation, requests } = reviewedBy(limited(wait))
    return simulation.run(
      Effect.gen(function* () {
        expect(yield* claimDone).toContain("will be judged then")
        expect([yield* state, yield* mayRequest]).toEqual(["waiting provider", false])
        simulation.jump(wait - 20 * SECOND)
        yield* pass(19 * SECOND)
        expect(requests).toHaveLength(1)
        yield* pass(2 * SECOND)
        expect(yield* currentGoal).toMatchObject({ status: "complete", governsSession: false })
        expect(requests[1]).toContain("Done.")
        expect(simulation.sent).toHaveLength(1)
      }),
    )
  },
)

it.effect("judges a waiting claim after a restart, however long the host was down", () => {
  const { simulation } = reviewedBy(limited(HOUR))
  return simulation.provide(
    Effect.gen(function* () {
      yield* claimDone
      simulation.jump(2 * DAY)
      yield* Effect.forkChild(afterRestart(Effect.scoped(watchGoals)))
      yield* pass(SECOND)
      expect(yield* state).toBe("complete")
    }),
  )
})

it.effect("tells the worker of a rejection that comes after the wait", () => {
  const rejected = "verdict: rejected\nreason: Half.\nunmet: the left half"
  const { simulation } = reviewedBy(limited(), limited(), rejected)
  return simulation.run(
    Effect.gen(function* () {
      yield* claimDone
      yield* pass(3 * MINUTE + 5 * SECOND, 5 * SECOND)
      expect(yield* currentGoal).toMatchObject({ status: "active", counters: { rejections: 1 } })
      expect(simulation.sent[1]?.text).toMatch(/Half\.[^]*the left half/)
    }),
  )
})

it.effect.each([
  [APPROVED, "active", null],
  ["verdict: rejected\nreason: Still no key.", "blocked", "No key."],
] as const)("keeps a blocked goal's claim through a wait, then: %s", ([answer, status, detail]) => {
  const { simulation, requests } = reviewedBy(
    `${APPROVED}\nreason: No key.`,
    limited(SECOND),
    answer,
  )
  return simulation.run(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* updateGoal(SESSION, "blocked", "I need a key.")
      yield* updateGoal(SESSION, "active", "I have it.")
      yield* pass(2 * SECOND)
      expect(yield* currentGoal).toMatchObject({ status, detail })
      expect(requests[2]).toMatch(/<blocker-\w+>\nNo key/)
    }),
  )
})

it.effect("pauses for a reset that is over eight days away", () =>
  reviewedBy(limited(30 * DAY)).simulation.run(
    Effect.gen(function* () {
      expect(yield* claimDone).toContain("not over until 2030-02")
      expect(yield* state).toBe("paused provider-error")
    }),
  ),
)

it.effect.each([
  ["/goal pause", goalCommand("pause"), "paused user"],
  ["/goal clear", goalCommand("clear"), "cleared"],
  ["a message", onPersonWrote(SESSION, "And the docs."), "active"],
] as const)("drops a waiting claim at %s", ([, act, expected]) => {
  const { simulation, requests } = reviewedBy(limited(MINUTE))
  return simulation.run(
    Effect.gen(function* () {
      yield* claimDone
      yield* act
      yield* pass(2 * MINUTE, 5 * SECOND)
      expect([requests.length, yield* state]).toEqual([1, expected])
    }),
  )
})

it.effect.each([
  ["pause", "paused user"],
  ["clear", "cleared"],
])("asks the reviewer nothing after /goal %s, though the claim goes on", ([command, expected]) => {
  const { simulation, requests } = reviewedBy(Effect.delay(Effect.succeed("Hm."), MINUTE))
  return simulation.run(
    Effect.gen(function* () {
      const claim = yield* Effect.forkChild(claimDone)
      yield* pass(SECOND)
      yield* goalCommand(command!)
      yield* pass(MINUTE)
      yield* Fiber.join(claim)
      expect([requests.length, yield* state]).toEqual([1, expected])
    }),
  )
})
