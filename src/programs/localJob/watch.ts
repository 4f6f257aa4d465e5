import { Effect, FiberMap, Layer } from "effect"
import type { LocalJob } from "../../domain/localJob/LocalJob.ts"
import { Agents } from "../../services/Agents.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import type { Expiry } from "../../services/store/Archive.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"
import { Trial } from "../goal/trial.ts"
import { logged } from "../logged.ts"
import { localJobLoop } from "../loops.ts"
import type * as Engine from "./engine.ts"

/** Loaded by the first job, since most projects never have one. */
const load = Effect.promise(() => Promise.all([import("./engine.ts"), import("./ledger.ts")]))

/** Has the host load the project that drives the job, as it does for any session that is used. */
export const wakeProjectOf = (row: LocalJob) =>
  Agents.use((agents) => Effect.ignore(agents.isGuarded(row.sessionID)))

/** Gives each of the project's unfinished jobs a fiber whenever there may be something to do. */
export const watchJobs = Effect.gen(function* () {
  const { owner, isAlive, loop } = yield* Scheduler
  const { host, directory } = yield* Sessions
  const jobs = yield* LocalJobStore
  const drivers = yield* FiberMap.make<string>()
  /** The jobs that were poked while their fiber ran, which may have missed why. */
  const missed = new Set<string>()
  /** The jobs whose fiber has seen the wish that they hold. */
  const heard = new Set<string>()
  /** The jobs that were taken over, until their worktree is loaded. A wish may cut that short. */
  const unloaded = new Set<string>()

  const attend = Effect.fnUntraced(function* (row: LocalJob) {
    const isOrphan = row.owner !== owner
    if (isOrphan && (yield* isAlive(row.owner))) return
    const [{ drive, wakeWorker }, { dispatch }] = yield* load
    if (isOrphan) {
      yield* dispatch(row, { _tag: "Adopted", owner })
      unloaded.add(row.id)
    }

    // A wish does not wait for a long setup or check. What it interrupts is safe to do again.
    const isNewWish = row.wish !== null && row.wish.action !== "resume" && !heard.has(row.id)
    if (row.wish === null) heard.delete(row.id)
    else heard.add(row.id)
    if (isNewWish) yield* FiberMap.remove(drivers, row.id)
    missed.add(row.id)
    const driver = Effect.gen(function* () {
      if (unloaded.has(row.id)) yield* logged("Loading the job's worktree")(wakeWorker(row))
      unloaded.delete(row.id)
      while (missed.delete(row.id)) yield* drive(row)
    })
    yield* FiberMap.run(drivers, row.id, logged("The job")(driver), { onlyIfMissing: true })
  })

  // After a restart the host may load only the worktree, for the session that was running there.
  const home = (yield* jobs.unfinished(host)).find(({ job }) => directory.startsWith(job.worktree))
  if (home !== undefined) yield* wakeProjectOf(home)

  const pass = Effect.flatMap(jobs.unfinished(host, directory), Effect.forEach(attend))
  return yield* loop(localJobLoop(directory), Effect.as(pass, undefined))
})

/** Has the gate measure a try before anybody reviews it. */
export const trialLayer = Layer.effect(
  Trial,
  Effect.map(
    Effect.context<Effect.Services<ReturnType<typeof Engine.trial>>>(),
    (services) => (goal, span) =>
      Effect.provide(
        Effect.flatMap(load, ([{ trial }]) => trial(goal, span)),
        services,
      ),
  ),
)

/** Removes what is left of jobs that landed or were discarded long enough ago. */
export const sweepJobs = Effect.fnUntraced(function* (expiry: Expiry) {
  const git = yield* JobGit
  for (const row of yield* LocalJobStore.use((jobs) => jobs.expired(expiry))) {
    const [, { dispatch }] = yield* load
    if (row.remains === "worktree") {
      yield* dispatch(row, { _tag: "RemovalRetried" })
      continue
    }
    const { checkout: directory, worktree: path, branch } = row.job
    // Its repository may be gone, and the commits with it.
    yield* logged("Removing a job's commits")(git.forget({ directory, path, branch }))
    yield* dispatch(row, { _tag: "Removed", remains: "nothing" })
  }
})
