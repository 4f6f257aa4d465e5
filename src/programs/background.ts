import { Effect } from "effect"
import { Phone } from "../services/Phone.ts"
import { runAlarms } from "./alarms/timer.ts"
import { superviseBot } from "./bot/supervise.ts"
import { watchGoals } from "./goal/watch.ts"
import { keepListed, keepLoaded } from "./keepLoaded.ts"
import { watchJobs } from "./localJob/watch.ts"
import { logged } from "./logged.ts"
import { deliverAnswers } from "./questions/answer.ts"
import { sweepDaily } from "./sweep.ts"

const runPhone = Effect.gen(function* () {
  const phone = yield* Phone
  if (phone === undefined) return
  const { relay } = yield* Effect.promise(() => import("./phone/relay.ts"))
  yield* relay(yield* phone)
}).pipe(logged("The phone"))

/** Starts the fibers that run for as long as a plugin instance is loaded. */
export const startBackground = Effect.gen(function* () {
  yield* Effect.forkScoped(watchGoals)
  yield* Effect.forkScoped(sweepDaily)
  yield* Effect.forkScoped(watchJobs)
  yield* Effect.forkScoped(deliverAnswers)
  yield* Effect.forkScoped(runPhone)
  yield* Effect.forkScoped(runAlarms)
  yield* Effect.forkScoped(superviseBot)
  yield* Effect.forkScoped(keepLoaded)
  yield* Effect.forkScoped(keepListed)
})
