// Removes what ended `keepDays` ago: first what is on the disk, and then the rows that named it.
import { Clock, Effect, Schedule } from "effect"
import type { JobID } from "../domain/job/Job.ts"
import { DAY } from "../domain/time.ts"
import { Sessions } from "../services/Sessions.ts"
import { Settings } from "../services/Settings.ts"
import { Archive, type Expiry } from "../services/store/Archive.ts"
import { TaskStore } from "../services/store/tasks.ts"
import { Workspace } from "../services/Workspace.ts"
import { sweepSnapshots } from "./goal/sweep.ts"
import { sweepJobs } from "./localJob/watch.ts"
import { logged } from "./logged.ts"

const sweepRows = Effect.fnUntraced(function* (expiry: Expiry) {
  const archive = yield* Archive
  const taskStore = yield* TaskStore
  const openTasks = yield* Effect.filter(yield* archive.tasks(expiry), (id) =>
    Effect.map(taskStore.get(id as JobID), (task) => task?.phase !== "closed"),
  )
  const withSnapshots = yield* Workspace.use(({ recorded }) => recorded)
  return yield* archive.remove(expiry, [...openTasks, ...withSnapshots])
})

const sweep = Effect.fnUntraced(function* (directory: string | undefined) {
  const { host } = yield* Sessions
  const { keepDays } = yield* Settings
  const expiry = { host, directory, before: (yield* Clock.currentTimeMillis) - keepDays * DAY }
  yield* logged("Removing old snapshots")(sweepSnapshots(directory))
  yield* logged("Removing old jobs")(sweepJobs(expiry))
  return yield* sweepRows(expiry)
})

/** Each project sweeps only for itself, since another may have set a longer `keepDays`. */
export const sweepDaily = Sessions.use(({ directory }) =>
  Effect.repeat(logged("Removing old rows")(sweep(directory)), Schedule.spaced("1 day")),
)

/** What a person can ask for: all projects, and what earlier releases stored too. */
export const prune = Effect.gen(function* () {
  const archive = yield* Archive
  const { keepDays } = yield* Settings
  yield* archive.releaseInherited
  const rows = yield* sweep(undefined)
  yield* archive.compact
  return { rows, keepDays }
})
