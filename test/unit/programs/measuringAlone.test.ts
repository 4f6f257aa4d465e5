import { expect, it } from "@effect/vitest"
import { Deferred, Effect, Fiber, Layer } from "effect"
import { alone } from "../../../src/programs/localJob/measure.ts"
import { Scheduler } from "../../../src/services/Scheduler.ts"
import { Database } from "../../../src/services/store/Database.ts"
import { LocalJobStore } from "../../../src/services/store/localJobs.ts"

it.effect.each([
  { before: null, after: null },
  { before: "other", after: "other" },
])("interrupted as it asks for a turn that $before has, leaves it to $after", ({ before, after }) =>
  Effect.gen(function* () {
    let holder: string | null = before
    const asked = yield* Deferred.make<void>()
    const services = Layer.mergeAll(
      Layer.mock(Scheduler, {
        owner: "self",
        isAlive: () => Effect.succeed(true),
        exclusively: (_, job) => job,
      }),
      Layer.mock(Database, {
        // The first write is made, and its answer never comes.
        transaction: (body) =>
          Effect.tap(body, () =>
            Effect.flatMap(Deferred.succeed(asked, undefined), (isFirst) =>
              isFirst ? Effect.never : Effect.void,
            ),
          ),
      }),
      Layer.mock(LocalJobStore, {
        measurer: Effect.sync(() => holder),
        setMeasurer: (owner) => Effect.sync(() => void (holder = owner)),
      }),
    )
    const fiber = yield* Effect.forkChild(Effect.provide(alone(Effect.void), services))
    yield* Deferred.await(asked)
    expect(holder).toBe(before ?? "self")
    yield* Fiber.interrupt(fiber)
    expect(holder).toBe(after)
  }),
)
