import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { it } from "@effect/vitest"
import { Context, Effect, Layer, Logger, Result, Stream } from "effect"
import { TestClock } from "effect/testing"
import { expect, onTestFinished } from "vitest"
import type { Notice } from "../../../src/domain/notice.ts"
import { parseOptions } from "../../../src/domain/options.ts"
import * as CommandNotifier from "../../../src/layers/CommandNotifier.ts"
import { onSessionEvent } from "../../../src/programs/events.ts"
import { Notifier } from "../../../src/services/Notifier.ts"
import { Sessions } from "../../../src/services/Sessions.ts"
import { Settings } from "../../../src/services/Settings.ts"
import { fakeSessions, withMethods } from "../../../src/testing/index.ts"
import { goalCommand, SESSION, Simulation } from "../../support/simulation.ts"
import { until } from "../../support/wait.ts"

/** One project's instance, with a `notify` command. */
const instance = Effect.fnUntraced(function* (...notify: string[]) {
  const directory = mkdtempSync(join(tmpdir(), "steward-"))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  const log: string[] = []
  const logger = Logger.layer([Logger.make(({ message }) => log.push(String(message)))])
  const services = yield* Layer.build(
    Layer.provide(Layer.fresh(CommandNotifier.layer), [
      withMethods(Sessions, () => ({ directory }))(fakeSessions()),
      Layer.succeed(Settings, Result.getOrThrow(parseOptions({ notify }))),
    ]),
  )
  const tell = (about = directory) =>
    Effect.provide(Context.get(services, Notifier).notify({ directory: about } as Notice), logger)
  const logs = (text: string) =>
    Effect.promise(() => until(text, () => log.some((line) => line.includes(text))))
  const wrote = (name: string) =>
    Effect.promise(() => {
      const file = join(directory, name)
      return until(name, () => existsSync(file) && readFileSync(file, "utf8"))
    })
  return { notifier: Context.get(services, Notifier), directory, tell, logs, wrote }
})

it.effect("a goal that needs a person, and one that pauses, each have one notice", () =>
  new Simulation().provide(
    Effect.gen(function* () {
      const asked = { _tag: "Asked", sessionID: SESSION, kind: "permission" } as const
      yield* goalCommand("Do \u001b[1mit")
      yield* onSessionEvent({ ...asked, id: "1" })
      yield* onSessionEvent({ ...asked, id: "2" })
      yield* goalCommand("pause")
      const { notices } = yield* Notifier
      expect(yield* Stream.runCollect(Stream.take(notices, 2))).toMatchObject([
        { kind: "goal-question", title: "Goal waiting (permission): Do \uFFFD[1mit" },
        { kind: "goal-paused", message: "/goal resume continues it." },
      ])
    }),
  ),
)

it.live("changes that come close together are one, which names the bots among them", () =>
  Effect.gen(function* () {
    const { changed, botChanged, changes } = (yield* instance("true")).notifier
    const next = Stream.runCollect(Stream.take(changes, 1))
    yield* Effect.all([botChanged("/a"), changed, botChanged("/b"), botChanged("/a")])
    expect(yield* next).toEqual([{ bots: ["/a", "/b"] }])
    yield* changed
    expect(yield* next).toEqual([{ bots: [] }])
  }),
)

it.effect("a notice runs the command of its own project, whichever instance has it", () =>
  Effect.gen(function* () {
    const [first, second] = [yield* instance("false"), yield* instance("sh", "-c", "cat > told")]
    yield* first.tell(second.directory)
    expect(JSON.parse(yield* second.wrote("told"))).toEqual({ directory: second.directory })
  }),
)

it.effect.each([
  ["no-such-program", "The notify command failed"],
  ["false", "The notify command exited with 1."],
])("%s as the command is only logged", ([program, line]) =>
  Effect.gen(function* () {
    const { tell, logs } = yield* instance(program!)
    yield* tell()
    expect(yield* logs(line!)).toBe(true)
  }),
)

it.effect("a command that hangs holds nobody up, and is stopped", () =>
  Effect.gen(function* () {
    const { tell, logs, wrote } = yield* instance("sh", "-c", "echo $$ > pid; exec sleep 600")
    yield* tell()
    const pid = Number(yield* wrote("pid"))
    yield* TestClock.adjust("30 seconds")
    yield* logs("stopped after 30 seconds")
    expect(() => process.kill(pid, 0)).toThrow("ESRCH")
  }),
)
