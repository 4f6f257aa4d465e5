import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Logger } from "effect"
import { startBacklog } from "../../../src/hosts/backlog.ts"

const joinStopped = Effect.gen(function* () {
  const fiber = yield* Effect.forkChild(Effect.never)
  yield* Fiber.interrupt(fiber)
  return yield* Fiber.join(fiber)
})

it.effect.each([
  ["is interrupted", Effect.interrupt],
  ["waits for a fiber that was stopped", joinStopped],
  ["dies", Effect.die("No.")],
] as const)("handles later events after a handler that %s", ([, job]) =>
  Effect.gen(function* () {
    const handled: string[] = []
    const backlog = yield* startBacklog()
    backlog.add("the first", job)
    backlog.add(
      "the second",
      Effect.sync(() => handled.push("second")),
    )
    yield* backlog.settled
    expect(handled).toEqual(["second"])
  }).pipe(Effect.provide(Logger.layer([]))),
)
