import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Layer, Stream } from "effect"
import { Command } from "effect/cli"
import { TestClock, TestConsole } from "effect/testing"
import { run } from "../../../src/cli/commands/run.ts"
import { up } from "../../../src/cli/commands/up.ts"
import { Host, HostError } from "../../../src/cli/Host.ts"
import { Json } from "../../../src/cli/output.ts"
import * as Node from "../../../src/layers/node.ts"
import { Project } from "../../../src/services/Project.ts"
import { goal } from "../tui/views.ts"

const failing = (reason: HostError["reason"]) =>
  Effect.fail(new HostError({ reason, problem: reason }))
const done = Effect.succeed(goal({ status: "complete" }))

/** Runs a command against a host whose fleet's database is away, with all the time it needs. */
const perform = Effect.fnUntraced(function* (
  args: string[],
  getGoal: Effect.Effect<unknown, HostError>,
  onGoal: (text: string) => Effect.Effect<void, HostError> = () => Effect.void,
) {
  const typed: string[] = []
  const answers: Record<string, unknown> = { getGoal, listAlarms: Effect.succeed([]) }
  const host = Layer.mock(Host, {
    family: "fake",
    about: Effect.succeed({ url: "", version: "", needs: undefined }),
    call: (_, method) => (answers[method] ?? failing("refused")) as never,
    newSession: () => Effect.succeed("ses_1"),
    activity: () => Effect.succeed(Stream.empty),
    idle: () => Effect.void,
    goal: (_, text) => Effect.suspend(() => (typed.push(text), onGoal(text))),
  })
  const project = Layer.mock(Project, { listed: () => Effect.succeed([process.cwd()]) })
  const steward = Command.make("steward").pipe(
    Command.withSubcommands([run, up]),
    Command.withGlobalFlags([Json]),
  )
  const running = yield* Command.runWith(steward, { version: "0" })(args).pipe(
    Effect.provide([host, project, Node.layer]),
    Effect.isSuccess,
    Effect.forkChild,
  )
  yield* Effect.forkChild(Effect.forever(TestClock.adjust("2 seconds")))
  const isOk = yield* Fiber.join(running)
  return { isOk, typed, remarks: (yield* TestConsole.errorLines).join("\n") }
})

it.effect.each([[["up"]], [["run", "aim"]]])("%j needs no shared database", ([args]) =>
  Effect.map(perform(args!, done), ({ isOk }) => expect(isOk).toBe(true)),
)

it.effect("run pauses a goal that it can no longer follow", () =>
  Effect.gen(function* () {
    const { isOk, typed, remarks } = yield* perform(["run", "aim"], failing("refused"))
    expect([isOk, typed]).toEqual([false, ["-- aim", "pause"]])
    expect(remarks).toContain("The goal is paused.")
  }),
)

it.effect("run names the session of a goal that it could not pause", () =>
  Effect.gen(function* () {
    const { remarks } = yield* perform(["run", "aim"], done, () => failing("unreachable"))
    expect(remarks).toMatch(/could not be paused[^]*opencode -s ses_1/)
  }),
)

it.effect("run has nothing to pause when its goal is refused", () =>
  Effect.gen(function* () {
    const { typed, remarks } = yield* perform(["run", "aim"], done, () => failing("refused"))
    expect([typed, remarks]).toEqual([["-- aim"], ""])
  }),
)
