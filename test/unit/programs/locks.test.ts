import { expect, it } from "@effect/vitest"
import { Deferred, Effect, Fiber } from "effect"
import { makeLocks } from "../../../src/layers/locks.ts"

it.effect("lets one job at a time have a name, also after a waiter has left", () =>
  Effect.gen(function* () {
    const exclusively = makeLocks()
    const ran: string[] = []
    const start = (name: string, job: Effect.Effect<unknown>) =>
      Effect.forkChild(exclusively(name, job), { startImmediately: true })
    const note = (word: string) => Effect.sync(() => ran.push(word))
    const release = yield* Deferred.make<void>()

    yield* start("a", Effect.andThen(Deferred.await(release), note("holder")))
    yield* Fiber.interrupt(yield* start("a", note("left")))
    const late = yield* start("a", note("late"))
    yield* Fiber.join(yield* start("b", note("other")))
    yield* Deferred.succeed(release, undefined)
    yield* Fiber.join(late)

    expect(ran).toEqual(["other", "holder", "late"])
  }),
)
