import { Clock, Effect, Latch } from "effect"
import { createSignal } from "solid-js"
import type { JobView, TaskView } from "../rpc.ts"
import { type Host, registered } from "./Host.ts"
import type { Scene } from "./screen.ts"

/** Events are not stored, and another server on the same database sends none here. */
const REFRESH_INTERVAL = "10 seconds"
const SHORTEST_INTERVAL = "250 millis"
const READ_TIMEOUT = "30 seconds"

const NO_SESSION = { goal: null, alarms: [] }

/** Signals that follow the plugin's state. */
export interface Live {
  readonly sceneOf: (sessionID: string | undefined) => Scene
  readonly now: () => number
  readonly refresh: () => void
}

/** Reads now and then, and soon after each call of what this gives. */
const keepReading = Effect.fnUntraced(function* (read: Effect.Effect<void, unknown>) {
  const stale = yield* Latch.make()
  const pass = Effect.gen(function* () {
    yield* stale.close
    // While the server is away the host says so, and the last picture stands.
    yield* read.pipe(Effect.timeout(READ_TIMEOUT), Effect.ignoreCause)
    yield* Effect.sleep(SHORTEST_INTERVAL)
    yield* Effect.timeoutOption(stale.await, REFRESH_INTERVAL)
  })
  yield* Effect.forkScoped(Effect.forever(pass))
  return (): void => void stale.openUnsafe()
})

export const follow = Effect.fnUntraced(function* (
  { call, currentSession, onChange, rootOf }: Host,
  onTasks: (tasks: ReadonlyArray<TaskView>) => void,
  onJobs: (jobs: ReadonlyArray<JobView>) => void = () => {},
) {
  const [now, setNow] = createSignal(yield* Clock.currentTimeMillis)
  const [session, setSession] = createSignal<{ id: string } & Pick<Scene, "goal" | "alarms">>()
  const [project, setProject] = createSignal<Pick<Scene, "bot" | "tasks">>({
    bot: undefined,
    tasks: [],
  })

  const [jobs, setJobs] = createSignal<Scene["jobs"]>([])

  const readSession = Effect.gen(function* () {
    const sessionID = currentSession()
    if (sessionID === undefined) return
    const goal = yield* call("getGoal", { sessionID })
    const alarms = yield* call("listAlarms", { sessionID })
    setSession({ id: sessionID, goal, alarms })
  })

  let known: ReadonlyArray<TaskView> | undefined
  const readProject = Effect.gen(function* () {
    const { bots, tasks } = yield* call("overview", {})
    setProject({ bot: bots[0], tasks })
    // The overview forgets old tasks, whose tabs may still be open.
    const earlier = known ?? (yield* call("listTasks", {}))
    known = [...new Map([...earlier, ...tasks].map((task) => [task.branch, task])).values()]
    onTasks(known)
  })

  // A job's cost moves with any goal's change, so after the first reading old jobs are left out.
  const readJobs = Effect.gen(function* () {
    const since = jobs()
      .map(({ updatedAt }) => updatedAt)
      .toSorted()
      .at(-1)
    onJobs(setJobs(yield* call("listJobs", since === undefined ? {} : { since })))
  })

  const refreshJobs = yield* keepReading(readJobs)
  const refresh = yield* keepReading(readSession)
  const refreshProject = yield* keepReading(readProject)
  const tick = Effect.delay(Effect.map(Clock.currentTimeMillis, setNow), "1 second")

  yield* registered(() =>
    onChange(({ bots }) => {
      const { bot } = project()
      refresh()
      refreshJobs()
      if (bot === undefined || bots.includes(bot.directory)) refreshProject()
    }),
  )
  yield* Effect.forkScoped(Effect.forever(tick))

  const sceneOf = (sessionID: string | undefined): Scene => {
    const read = session()
    const isCurrent = sessionID !== undefined && read?.id === rootOf(sessionID)
    return { ...(isCurrent ? read : NO_SESSION), ...project(), jobs: jobs() }
  }
  return { sceneOf, now, refresh } satisfies Live
})
