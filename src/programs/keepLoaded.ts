import { Effect, Schedule } from "effect"
import { isAsleep } from "../domain/goal/Goal.ts"
import { Scheduler } from "../services/Scheduler.ts"
import { Sessions } from "../services/Sessions.ts"
import { Store, type StoreError } from "../services/Store.ts"
import { logged } from "./logged.ts"

const INTERVAL = "30 seconds"

const holdWhile = Effect.fnUntraced(function* (isNeeded: Effect.Effect<boolean, StoreError>) {
  const scheduler = yield* Scheduler
  const sessions = yield* Sessions
  yield* scheduler
    .exclusively(`keep ${sessions.directory} loaded`, Effect.when(sessions.keepLoaded, isNeeded))
    .pipe(logged("Keeping the plugin loaded"), Effect.repeat(Schedule.spaced(INTERVAL)))
})

/**
 * The host unloads an idle project, and the plugin's timers with it. So a project stays loaded
 * while one of its goals sleeps, and one project stays loaded while any alarm is pending.
 */
export const keepLoaded = Effect.gen(function* () {
  const { owner, exclusively } = yield* Scheduler
  const { host, directory } = yield* Sessions
  const store = yield* Store

  const goalSleeps = Effect.map(store.goals.open(host, directory), (goals) =>
    goals.some((goal) => goal.owner === owner && isAsleep(goal)),
  )
  const alarmPends = Effect.map(store.alarms.owners(host), (owners) => owners.includes(owner))
  yield* Effect.all([holdWhile(goalSleeps), exclusively("alarm keeper", holdWhile(alarmPends))], {
    concurrency: "unbounded",
  })
})
