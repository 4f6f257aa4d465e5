import type { SessionIdle } from "@opencode/plugin/effect/session"
import { Effect, Latch } from "effect"
import type { BackgroundJob } from "../../domain/session.ts"
import { endTurn, gated } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { failRunIfPaused } from "./headless.ts"
import type { Instance } from "./Instance.ts"

export const registerIdleHook = (instance: Instance) =>
  instance.ctx.session.hook("experimental.idle", (idle) =>
    logged("Ending a turn")(onIdle(instance, idle)).pipe(
      Effect.andThen(failRunIfPaused(instance, idle.sessionID)),
      instance.run,
    ),
  )

const onIdle = Effect.fnUntraced(function* (instance: Instance, idle: SessionIdle) {
  const { sessionID } = idle
  const { headless, inputWaiters } = instance.feed
  const turnEnd = gated(sessionID, endTurn(sessionID, jobsOf(instance, idle)))
  if (!headless.has(sessionID)) return yield* turnEnd

  // `opencode run` would exit now, and with `--standalone` take the background work with it.
  const input = Latch.makeUnsafe()
  inputWaiters.set(sessionID, input)
  yield* turnEnd.pipe(
    Effect.andThen(Effect.when(input.await, awaitsBackground(sessionID))),
    Effect.ensuring(Effect.sync(() => inputWaiters.delete(sessionID))),
  )
})

const awaitsBackground = (sessionID: string) =>
  GoalStore.use((goals) =>
    Effect.map(goals.current(sessionID), (goal) => goal?.reason === "background"),
  )

/** A descendant's jobs wake the descendant, so only the session's own are worth waiting for. */
const jobsOf = ({ shells }: Instance, idle: SessionIdle): ReadonlyArray<BackgroundJob> =>
  idle.background
    .filter((job) => job.sessionID === idle.sessionID)
    .flatMap((job): ReadonlyArray<BackgroundJob> => {
      if (job.kind === "subagent") return [{ kind: "subagent" }]
      if (job.kind !== "shell") return []
      return [{ kind: "shell", startedAt: shells.get(job.shellID)?.startedAt ?? 0 }]
    })
