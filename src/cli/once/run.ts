import { Clock, Duration, Effect, Option } from "effect"
import type { OnceStep, OnceView } from "../../domain/views.ts"
import { Host } from "../Host.ts"
import { withoutDeadline } from "../http.ts"
import { remark } from "../output.ts"
import { outcomeOf, type Run } from "./report.ts"

const BETWEEN_SCANS = "5 seconds"
const TIME_TO_END = "2 minutes"

const step = (directory: string, name: OnceStep) =>
  withoutDeadline(Host.use((host) => host.call(directory, "stepOnce", { step: name })))

const awaits = ({ tasks }: OnceView, what: "bot" | "forge"): boolean =>
  tasks.some((task) => task.awaits === what)

/** Ends only when a scan changes nothing, since people may have written while the bot worked. */
const workUntilAllWaits = Effect.fnUntraced(function* (directory: string, first: OnceView) {
  const host = yield* Host
  const phases = new Map<number, string>()
  let view = first
  for (;;) {
    for (const { issue, phase } of view.tasks) {
      if (phase !== (phases.get(issue) ?? "closed")) yield* remark(`#${issue} ${phase}`)
      phases.set(issue, phase)
    }
    const before = view
    if (awaits(before, "bot")) {
      yield* host.beforeNextLook
    } else {
      if (awaits(before, "forge")) yield* Effect.sleep(BETWEEN_SCANS)
      yield* withoutDeadline(host.call(directory, "scan", {}))
    }
    view = yield* step(directory, "look")
    const isSame = JSON.stringify(before.tasks) === JSON.stringify(view.tasks)
    if (isSame && !awaits(view, "bot") && !awaits(view, "forge")) return
  }
})

const workAndEnd = Effect.fnUntraced(function* (directory: string, minutes: number) {
  const { isOwn } = yield* Host.use(({ about }) => about)
  const end = Effect.timeout(step(directory, isOwn ? "leave" : "end"), TIME_TO_END)
  // The first scan is always whole, since what a run leaves behind is built on it.
  const done = yield* Effect.timed(step(directory, "begin")).pipe(
    Effect.flatMap(([spent, first]) =>
      Effect.timeoutOption(
        workUntilAllWaits(directory, first),
        Duration.max(Duration.subtract(Duration.minutes(minutes), spent), Duration.zero),
      ),
    ),
    Effect.onError(() => Effect.ignore(end)),
  )
  return { ...(yield* end), isTimeUp: Option.isNone(done) }
})

/** Never fails, so that there is always a summary. */
export const runOnce = Effect.fnUntraced(function* (directory: string, minutes: number) {
  const startedAt = yield* Clock.currentTimeMillis
  const { isTimeUp, problem, tasks } = yield* Effect.catch(
    workAndEnd(directory, minutes),
    ({ message }) => Effect.succeed({ isTimeUp: false, problem: message, tasks: [] }),
  )
  return {
    outcome: outcomeOf({ problem, tasks }, isTimeUp),
    problem,
    tasks: tasks.filter((it) => it.phase !== "closed" || Date.parse(it.updatedAt) >= startedAt),
  } satisfies Run
})
