import { Effect, Schedule } from "effect"
import { Project } from "../services/Project.ts"
import { Sessions } from "../services/Sessions.ts"
import { AlarmStore } from "../services/store/alarms.ts"
import { GoalStore } from "../services/store/goals.ts"
import { LocalJobStore } from "../services/store/localJobs.ts"
import { logged } from "./logged.ts"

const hasWork = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  const goalStore = yield* GoalStore
  const alarmStore = yield* AlarmStore
  return (
    (yield* project.configText(directory)) !== undefined ||
    (yield* goalStore.open(host, directory)).some(({ status }) => status !== "queued") ||
    (yield* LocalJobStore.use((jobs) => jobs.unfinished(host, directory))).length > 0 ||
    (yield* alarmStore.openOnHost(host)).some((alarm) => alarm.directory === directory)
  )
})

const update = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  yield* project.setListed(host, directory, yield* hasWork)
})

/** Cheap for a project that is on the list, so that it can follow every change. */
export const listIfBusy = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  if (!(yield* project.listed(host)).includes(directory)) yield* update
}).pipe(logged("Listing the project"))

/**
 * The host loads nothing after a reboot, so a project with a bot or pending work is kept on a list
 * for `opencode-steward up`. It comes off when it is loaded or unloaded with neither.
 */
export const keepListed = Effect.gen(function* () {
  const settle = logged("Listing the project")(update)
  yield* Effect.acquireRelease(settle, () => settle)
  yield* Effect.schedule(listIfBusy, Schedule.spaced("30 seconds"))
})
