import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "@effect/vitest"
import { Effect, Result } from "effect"
import { parseGoalCommand } from "../../../src/domain/goal/command.ts"
import * as FileProject from "../../../src/layers/FileProject.ts"
import { onPersonWrote } from "../../../src/programs/events.ts"
import { runGoalCommand } from "../../../src/programs/goal/commands.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { Project } from "../../../src/services/Project.ts"
import { Store } from "../../../src/services/Store.ts"
import { WorkspaceError } from "../../../src/services/Workspace.ts"
import {
  afterRestart,
  currentGoal,
  goalCommand,
  SESSION,
  state,
  step,
  working,
} from "../../support/simulation.ts"

const type = (...texts: string[]) => Effect.forEach(texts, goalCommand)
const refusalOf = (text: string) =>
  Effect.map(Effect.flip(goalCommand(text)), ({ message }) => message)

it.effect("resumes with words that reach the worker and the reviewer", () => {
  let evidence = ""
  const world = working({ reviewer: (text) => ((evidence = text), "verdict: approved") })
  return world.provide(
    Effect.gen(function* () {
      yield* type("Do items 1 to 3", "pause", "resume and skip item 3")
      expect(yield* goalCommand("list")).toBe("1. active: Do items 1 to 3")
      expect(world.sent.at(-1)?.text).toMatch(/user resumed[^]*and skip item 3/)
      yield* updateGoal(SESSION, "complete", "Done.")
      expect(evidence).toContain("and skip item 3")
    }),
  )
})

it.effect.each([
  ["pause please", "pause"],
  ["please pause", "pause"],
  ["clear the cache", "clear"],
  ["Status of the build?", "status"],
  ["stop, that is wrong", "pause"],
  ["resume the upload", "resume"],
  ["edit make it faster", "--edit make it faster"],
] as const)("refuses %j beside an unfinished goal, with both readings", ([text, command]) =>
  working().provide(
    Effect.gen(function* () {
      yield* type("First")
      const lines = (yield* refusalOf(text)).split("\n")
      expect(lines.filter((line) => line.startsWith("/goal"))).toEqual([
        `/goal ${command}`,
        `/goal -- ${text}`,
      ])
      expect(yield* goalCommand("list")).toBe("1. active: First")
      yield* type(`-- ${text}`)
      expect((yield* currentGoal).objective).toBe(text)
    }),
  ),
)

it.effect("takes such words as an objective when no goal is unfinished, unless they are none", () =>
  working().provide(
    Effect.gen(function* () {
      expect(yield* refusalOf("status please")).toContain("/goal status")
      yield* type("clear the cache", "clear", "resume the upload")
      expect(yield* goalCommand("list")).toBe(
        "1. cleared: clear the cache\n2. active: resume the upload",
      )
    }),
  ),
)

it.effect("removes checks, globs and the cost limit, but not a configured check", () =>
  working({ options: { goal: { checks: ["lint"] } } }).provide(
    Effect.gen(function* () {
      yield* type("Fix it --check true --protect a --max-cost 5")
      yield* type("--edit --check none --protect none --max-cost none")
      const removed = { protect: [], limits: { cost: null }, allowance: { cost: null } }
      expect(yield* currentGoal).toMatchObject({ checks: ["lint"], ...removed })
    }),
  ),
)

it.effect("restores a goal whole, and another restore undoes that", () => {
  const world = working()
  return world.provide(
    Effect.gen(function* () {
      expect(yield* refusalOf("restore")).toContain("no cleared or superseded goal")
      yield* Effect.all([
        type("First --check true --max-cost 5"),
        step(),
        onPersonWrote(SESSION, "A note"),
      ])
      const { id, checks, limits, usage, baseline } = yield* currentGoal
      yield* type("Second")
      const sent = world.sent.length

      yield* afterRestart(type("restore"))
      expect(yield* currentGoal).toMatchObject({
        id,
        checks,
        limits,
        usage,
        baseline,
        owner: "restarted",
      })
      expect(yield* Store.use(({ journal }) => journal.notes(id))).toMatchObject([
        { text: "A note" },
      ])
      expect(yield* goalCommand("list")).toBe("1. superseded: Second\n2. paused (user): First")
      expect(world.sent).toHaveLength(sent)

      yield* type("restore", "clear", "restore", "resume")
      expect(yield* goalCommand("list")).toBe("1. superseded: First\n2. active: Second")
      yield* updateGoal(SESSION, "complete", "Done.")
      expect(yield* state).toBe("complete")
    }),
  )
})

it.effect.each([
  ["its baseline", { snapshot: () => new WorkspaceError({ message: "not a git repository" }) }],
  ["its protected files", { begin: () => Effect.succeed(null) }],
] as const)("restores no goal once the record of %s is gone", ([, workspace]) =>
  working({ workspace }).provide(
    Effect.gen(function* () {
      yield* type("First --protect a.txt", "Second")
      expect(yield* refusalOf("restore")).toContain("its snapshots are gone")
      expect(yield* goalCommand("list")).toBe("1. superseded: First\n2. active: Second")
    }),
  ),
)

it.effect("restores none of the bot's goals", () =>
  working().provide(
    Effect.gen(function* () {
      yield* type("First", "clear")
      const goal = yield* currentGoal
      const ofTask = { ...goal, parent: { id: "task", directory: "/project" } }
      yield* Store.use(({ goals }) => goals.update(goal, ofTask))
      expect(yield* refusalOf("restore")).toContain("the bot's")
    }),
  ),
)

it.effect("says that there is no diff outside git", () => {
  const world = working({ workspace: { begin: () => Effect.succeed(null) } })
  return world.provide(
    Effect.map(type("Fix it"), () => expect(world.lines.join()).toContain("There is no diff")),
  )
})

it.effect("warns of another session's unfinished goal in the checkout", () => {
  const world = working()
  const elsewhere = (text: string) =>
    runGoalCommand("ses_other", Result.getOrThrow(parseGoalCommand(text)), [])
  return world.provide(
    Effect.gen(function* () {
      yield* Effect.all([elsewhere("Theirs"), type("Mine"), elsewhere("clear"), type("Alone")])
      expect(world.lines.filter((line) => line.includes("--worktree"))).toEqual([
        expect.stringMatching(/Theirs \(session ses_other\).*a folder of its own/),
      ])
    }),
  )
})

it.effect.each([
  [{ "package.json": '{"scripts":{"test":"vitest"}}', "Cargo.toml": "" }, "npm test"],
  [{ "package.json": "{}", "Cargo.toml": "" }, "cargo test"],
  [{ "go.mod": "" }, "go test ./..."],
  [{ "pyproject.toml": "[tool.pytest.ini_options]" }, "pytest"],
  [{ Makefile: "all:\ntest: all\n" }, "make test"],
  [{ Makefile: "all:\n", "pyproject.toml": "" }, undefined],
] as const)("offers the test command of %j as a check", ([files, command]) => {
  const directory = mkdtempSync(join(tmpdir(), "steward-"))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text)
  const world = working({ sessions: { directory } })
  return world.provide(
    Effect.gen(function* () {
      yield* type("Fix it")
      const offers = world.lines.flatMap((line) => /\n\/goal (.*)$/.exec(line)?.[1] ?? [])
      yield* type(...offers)
      expect((yield* currentGoal).checks).toEqual(command === undefined ? [] : [command])
      const forTheBot = yield* Project.use((project) => project.testCommand(directory))
      expect(forTheBot?.join(" ")).toBe(command === "npm test" ? command : undefined)
    }).pipe(Effect.provide(FileProject.layer)),
  )
})
