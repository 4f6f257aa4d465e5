import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Layer, Result, Stream } from "effect"
import { Command } from "effect/cli"
import { TestClock, TestConsole } from "effect/testing"
import { job as jobCommand } from "../../../src/cli/commands/job.ts"
import { report } from "../../../src/cli/commands/report.ts"
import { run } from "../../../src/cli/commands/run.ts"
import { up } from "../../../src/cli/commands/up.ts"
import { Host, HostError } from "../../../src/cli/Host.ts"
import { Json } from "../../../src/cli/output.ts"
import { withRunArgumentsRead } from "../../../src/cli/runArguments.ts"
import * as Node from "../../../src/layers/node.ts"
import { Project } from "../../../src/services/Project.ts"
import { goal, job } from "../tui/views.ts"

const failing = (reason: HostError["reason"]) =>
  Effect.fail(new HostError({ reason, problem: reason }))
const done = Effect.succeed(goal({ status: "complete" }))

/** Runs a command against a host whose fleet's database is away, with all the time it needs. */
const perform = Effect.fnUntraced(function* (
  args: string[],
  getGoal: Effect.Effect<unknown, HostError>,
  onGoal: (text: string) => Effect.Effect<void, HostError> = () => Effect.void,
  more: Record<string, Effect.Effect<unknown, HostError>> = {},
) {
  const typed: string[] = []
  const calls: unknown[][] = []
  const answers: Record<string, unknown> = { getGoal, listAlarms: Effect.succeed([]), ...more }
  const host = Layer.mock(Host, {
    family: "fake",
    about: Effect.succeed({ url: "", version: "", needs: undefined }),
    call: (directory, method, input) => {
      calls.push([directory, method, input])
      return (answers[method] ?? failing("refused")) as never
    },
    beforeNextLook: Effect.void,
    newSession: () => Effect.succeed("ses_1"),
    activity: () => Effect.succeed(Stream.empty),
    idle: () => Effect.void,
    goal: (_, text) => Effect.suspend(() => (typed.push(text), onGoal(text))),
  })
  const project = Layer.mock(Project, { listed: () => Effect.succeed([process.cwd()]) })
  const steward = Command.make("steward").pipe(
    Command.withSubcommands([run, up, jobCommand, report]),
    Command.withGlobalFlags([Json]),
  )
  const running = yield* Command.runWith(steward, { version: "0" })(
    Result.getOrThrow(withRunArgumentsRead(args)),
  ).pipe(
    Effect.provide([host, project, Node.layer]),
    Effect.match({ onSuccess: () => 0, onFailure: (error) => ("code" in error ? error.code : 1) }),
    Effect.forkChild,
  )
  yield* Effect.forkChild(Effect.forever(TestClock.adjust("2 seconds")))
  const code = yield* Fiber.join(running)
  const printed = (yield* TestConsole.logLines).join("\n")
  return {
    code,
    isOk: code === 0,
    typed,
    calls,
    printed,
    remarks: (yield* TestConsole.errorLines).join("\n"),
  }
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

/** A host on which the job that `run` starts is seen in each of these states in turn. */
const withJob = (args: string[], ...states: ReturnType<typeof job>[]) => {
  const next = Effect.suspend(() => {
    const state = states.shift()
    return state ? Effect.succeed(state) : failing("refused")
  })
  const listJobs = Effect.succeed([job([], { startedIn: "ses_other" }), states.shift()])
  const steerJob = Effect.succeed({ ...job([]), message: "/jobs resume 3f2a9c1e continues it." })
  return perform(args, Effect.succeed(null), undefined, { listJobs, findJob: next, steerJob })
}

it.effect("run takes a plan with no objective, and tells of each step", () =>
  Effect.gen(function* () {
    const { code, typed, remarks, printed } = yield* withJob(
      ["run", "--plan", "my plan.md", "--keep-going"],
      job(["pending", "pending"], { status: "preparing" }),
      job(["active", "pending"]),
      job(["active", "pending"]),
      job(["done", "active"]),
      job(["done", "done"], { status: "complete" }),
    )
    expect([code, typed]).toEqual([
      0,
      [expect.stringMatching(/^--plan=.my plan.md. --keep-going --$/)],
    ])
    expect(remarks.split("\n")).toEqual([
      "Job preparing.",
      "0 of 2 steps done, now: Part 1. $0.50 and 250,000 tokens so far.",
      "1 of 2 steps done, now: Part 2. $0.50 and 250,000 tokens so far.",
    ])
    expect(printed).toMatch(
      /^Job complete. 2 of 2 steps done.\n.*opencode-steward job land 3f2a9c1e/,
    )
  }),
)

it.effect.each([
  ["landed", null, 0],
  ["discarded", null, 1],
  ["paused", "setup-error", 1],
  ["blocked", "parked", 3],
  ["paused", "budget-cost", 4],
  ["waiting", "question", 5],
] as const)("run ends for a job that is %s (%s) with %d", ([status, reason, expected]) =>
  Effect.map(withJob(["run", "--worktree", "aim"], job([], { status, reason })), ({ code }) =>
    expect(code).toBe(expected),
  ),
)

it.effect("run pauses a job that it can no longer follow", () =>
  Effect.gen(function* () {
    const { calls, remarks } = yield* withJob(["run", "--worktree", "aim"], job(["active"]))
    expect(calls.at(-1)).toEqual(["/project", "steerJob", { id: job([]).id, action: "pause" }])
    expect(remarks).toContain("The job is paused.")
  }),
)

it.effect("run --detach prints only a job's id, and leaves it going", () =>
  Effect.gen(function* () {
    const args = ["run", "--detach", "aim", "--worktree"]
    const { code, printed, calls } = yield* withJob(args, job(["active"]))
    expect([code, printed, calls.at(-1)?.[1]]).toEqual([0, job([]).id, "listJobs"])
  }),
)

it.effect.each([
  ["active", null, 0],
  ["paused", "verifier-error", 1],
] as const)(
  "run --detach of a goal that starts %s (%s) ends with %d",
  ([status, reason, expected]) =>
    Effect.map(
      perform(["run", "aim", "--detach"], Effect.succeed(goal({ status, reason }))),
      ({ code, printed, typed }) =>
        expect([code, printed, typed]).toEqual([expected, "goal", ["-- aim"]]),
    ),
)

it.each([[["run"]], [["run", "--worktree"]], [["run", "aim", "--keep-going"]]])(
  "refuses %j",
  (args) => expect(Result.isFailure(withRunArgumentsRead(args))).toBe(true),
)

it.effect("job back asks the project that drives the job, and answers in a shell's words", () =>
  Effect.gen(function* () {
    const { calls, printed } = yield* withJob(["job", "back", "3f", "0"], job([]), job([]))
    expect(calls.at(-1)).toEqual([
      "/project",
      "steerJob",
      { id: job([]).id, action: "back", step: 0 },
    ])
    expect(printed).toBe("opencode-steward job resume 3f2a9c1e continues it.")
  }),
)

it.effect.each([
  [[], "2029", "The job"],
  [[], "2031", "The goal"],
  [["3f2a"], "2031", "The job"],
  [["9999"], "2029", "The goal"],
] as const)(
  "report %j, beside a goal of %s and a job of 2030, prints: %s",
  ([id, createdAt, expected]) =>
    Effect.gen(function* () {
      const { printed } = yield* perform(["report", ...id], done, undefined, {
        listJobs: Effect.succeed([job([])]),
        reportJob: Effect.succeed({ markdown: "The job" }),
        findGoal: Effect.succeed(goal({ createdAt })),
        report: Effect.succeed({ markdown: "The goal" }),
      })
      expect(printed).toBe(expected)
    }),
)

it.effect("run ends with a blocked worker's words, and the command that answers them", () =>
  Effect.gen(function* () {
    const blocked = goal({ status: "blocked" })
    const asked = { kind: "blocked", text: "Which colour?", options: [] }
    const listQuestions = Effect.succeed([
      { ...asked, code: "zzzz", about: "another" },
      { ...asked, code: "bk7q", about: blocked.id },
    ])
    const { printed } = yield* perform(["run", "aim"], Effect.succeed(blocked), undefined, {
      listQuestions,
    })
    expect(printed).toContain("The worker says: Which colour?\nopencode-steward answer bk7q TEXT\n")
    expect(printed).not.toContain("zzzz")
  }),
)
