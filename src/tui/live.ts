import { Clock, Effect, Latch } from "effect"
import { createSignal } from "solid-js"
import type { TaskView } from "../rpc.ts"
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

export const follow = Effect.fnUntraced(function* (
  { call, currentSession, onChange, rootOf }: Host,
  onTasks?: (tasks: ReadonlyArray<TaskView>) => void,
) {
  const [now, setNow] = createSignal(yield* Clock.currentTimeMillis)
  const [session, setSession] = createSignal<{ id: string } & Pick<Scene, "goal" | "alarms">>()
  const [project, setProject] = createSignal<Pick<Scene, "bot" | "tasks">>({
    bot: undefined,
    tasks: [],
  })
  const stale = yield* Latch.make()
  const refresh = (): void => void stale.openUnsafe()

  const readSession = Effect.gen(function* () {
    const sessionID = currentSession()
    if (sessionID === undefined) return
    const goal = yield* call("getGoal", { sessionID })
    const alarms = yield* call("listAlarms", { sessionID })
    setSession({ id: sessionID, goal, alarms })
  })

  const readProject = Effect.gen(function* () {
    const { bots } = yield* call("overview", {})
    // The overview forgets old tasks, whose tabs may still be open.
    const tasks = yield* call("listTasks", {})
    setProject({ bot: bots[0], tasks })
    onTasks?.(tasks)
  })

  const pass = Effect.gen(function* () {
    yield* stale.close
    // While the server is away the host says so, and the last picture stands.
    for (const read of [readSession, readProject]) {
      yield* read.pipe(Effect.timeout(READ_TIMEOUT), Effect.ignoreCause)
    }
    yield* Effect.sleep(SHORTEST_INTERVAL)
    yield* Effect.timeoutOption(stale.await, REFRESH_INTERVAL)
  })
  const tick = Effect.delay(Effect.map(Clock.currentTimeMillis, setNow), "1 second")

  yield* registered(() => onChange(refresh))
  yield* Effect.forkScoped(Effect.forever(pass))
  yield* Effect.forkScoped(Effect.forever(tick))

  const sceneOf = (sessionID: string | undefined): Scene => {
    const read = session()
    const isCurrent = sessionID !== undefined && read?.id === rootOf(sessionID)
    return { ...(isCurrent ? read : NO_SESSION), ...project() }
  }
  return { sceneOf, now, refresh } satisfies Live
})
