import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import type { Changes } from "../../../src/domain/notice.ts"
import { refusal } from "../../../src/domain/Refusal.ts"
import type { Host } from "../../../src/tui/Host.ts"
import { follow } from "../../../src/tui/live.ts"
import { bot, job, task } from "./views.ts"

/** A TUI on a server whose answers a test may change. A method with none is refused. */
const watch = Effect.fnUntraced(function* (answers: Record<string, unknown>) {
  const calls: string[] = []
  const tended: number[][] = []
  const listeners: ((changes: Changes) => void)[] = []
  const host: Partial<Host> = {
    call: (method) =>
      Effect.suspend(() => {
        calls.push(method)
        const answer = { getGoal: null, listAlarms: [], ...answers }[method as string]
        return answer === undefined ? refusal("Away.") : Effect.succeed(answer as never)
      }),
    currentSession: () => "ses",
    onChange: (listener) => (listeners.push(listener), () => {}),
  }
  const live = yield* follow(host as Host, (tasks) => tended.push(tasks.map(({ issue }) => issue)))
  yield* TestClock.adjust("1 second")
  /** Gives the calls that follow from an event. */
  const change = Effect.fnUntraced(function* (...bots: string[]) {
    calls.length = 0
    for (const listener of listeners) listener({ bots })
    yield* TestClock.adjust("1 second")
    return calls.toSorted()
  })
  return { live, tended, change }
})

it.effect("shows the bot's problem while its tasks cannot be read", () =>
  Effect.gen(function* () {
    const away = bot({ problem: "The bot is waiting for its PostgreSQL database" })
    const { live, tended } = yield* watch({ overview: { bots: [away], tasks: [] } })
    expect([live.sceneOf(undefined).bot, tended]).toEqual([away, []])
  }),
)

it.effect("reads the tasks once for a change of its own bot, and not for any other", () =>
  Effect.gen(function* () {
    const overview = { bots: [bot()], tasks: [task(2, "working")] }
    const { tended, change } = yield* watch({ overview, listTasks: [task(1, "closed")] })
    expect(yield* change()).toEqual(["getGoal", "listAlarms", "listJobs"])
    expect(yield* change("/other")).toEqual(["getGoal", "listAlarms", "listJobs"])
    expect(yield* change("/project")).toEqual(["getGoal", "listAlarms", "listJobs", "overview"])
    // An old task is still known, for its tabs.
    expect(tended.at(-1)).toEqual([1, 2])
  }),
)

it.effect("reads the jobs at any change, since their goals do the spending", () =>
  Effect.gen(function* () {
    const answers = { listJobs: [job(["active"])] }
    const { live, change } = yield* watch(answers)
    answers.listJobs = [job(["done", "active"])]
    yield* change()
    expect(live.sceneOf(undefined).jobs).toEqual(answers.listJobs)
  }),
)
