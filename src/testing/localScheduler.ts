import { Clock, Effect, Layer } from "effect"
import { coordinate, make } from "../layers/ProcessScheduler.ts"
import { Scheduler } from "../services/Scheduler.ts"

/** A scheduler that touches no file, and takes every other process for dead. */
export const localScheduler = (owner: string = "local"): Layer.Layer<Scheduler> =>
  Layer.effect(
    Scheduler,
    Effect.map(Clock.currentTimeMillis, (since) =>
      make(coordinate({ owner, since, isAlive: (other) => Effect.succeed(other === owner) })),
    ),
  )
