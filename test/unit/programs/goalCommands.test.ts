import { expect, it } from "@effect/vitest"
import { Effect, Result } from "effect"
import { parseGoalCommand } from "../../../src/domain/goal/command.ts"
import { onPersonWrote } from "../../../src/programs/events.ts"
import { steerGoal } from "../../../src/programs/goal/remote.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { SessionError, Sessions } from "../../../src/services/Sessions.ts"
import { GoalStore } from "../../../src/services/store/goals.ts"
import { currentGoal, goalCommand, SESSION, state, working } from "../../support/simulation.ts"

it.effect.each([
  ["add a --check flag", "--check"],
  ["document the --protect and --max-cost options", "--protect, --max-cost"],
] as const)("warns of the flags that %j leaves in the objective", ([text, flags]) => {
  const world = working()
  return world.provide(
    Effect.gen(function* () {
      yield* Effect.forEach([text, `--queue ${text}`, `--edit ${text}`], goalCommand)
      const warnings = world.lines.filter((line) => line.includes(`no effect: ${flags}. `))
      expect(warnings).toHaveLength(3)
    }),
  )
})

it.effect("shows the budgets at the start and after an edit", () => {
  const world = working()
  return world.provide(
    Effect.gen(function* () {
      yield* Effect.forEach(["Fix it", "--edit --max-turns 1 --max-cost 5"], goalCommand)
      expect(world.lines.flatMap((line) => line.match(/Budget: .*/) ?? [])).toEqual([
        "Budget: 50 turns, 5,000,000 tokens, 480 min, no cost limit",
        "Budget: 1 turn, 5,000,000 tokens, 480 min, $5.00",
      ])
    }),
  )
})

it.effect("starts the new goal even if the superseded one's session cannot be stopped", () =>
  working({
    sessions: { stop: () => Effect.fail(new SessionError({ reason: "failed", message: "No." })) },
  }).provide(
    Effect.gen(function* () {
      yield* Effect.forEach(["First", "Second"], goalCommand)
      expect(yield* goalCommand("list")).toBe("1. superseded: First\n2. active: Second")
    }),
  ),
)

it.effect("gets past a paste too long for the reviewer once the objective is edited", () =>
  working().provide(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* onPersonWrote(SESSION, "log line\n".repeat(42_000))
      yield* updateGoal(SESSION, "complete", "Done.")
      expect(yield* state).toBe("paused verifier-error")
      expect(yield* goalCommand("status")).toMatch(/\. \/goal resume continues it/)
      yield* Effect.forEach(["--edit Fix the crash", "resume"], goalCommand)
      yield* updateGoal(SESSION, "complete", "Done.")
      expect(yield* state).toBe("complete")
    }),
  ),
)

it.effect("keeps a person's own bracket in the title, and clears a finished goal's mark", () =>
  working().provide(
    Effect.gen(function* () {
      const sessions = yield* Sessions
      yield* sessions.setTitle(SESSION, "[goal setting] notes")
      yield* goalCommand("Fix it")
      yield* updateGoal(SESSION, "complete", "Done.")
      expect((yield* sessions.get(SESSION)).title).toBe("[goal complete] [goal setting] notes")
      yield* goalCommand("clear")
      expect((yield* sessions.get(SESSION)).title).toBe("[goal setting] notes")
      expect(yield* state).toBe("complete")
    }),
  ),
)

it.effect("dates the files in a cleared goal's receipt", () =>
  working({ reviewer: () => "verdict: rejected\nreason: No" }).provide(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      yield* updateGoal(SESSION, "complete", "Done.")
      yield* goalCommand("clear")
      expect(yield* goalCommand("report")).toContain("## Files changed\nAs of the last claim.")
    }),
  ),
)

it.effect("shows the queue in order, and drops one goal of it without touching the others", () =>
  working().provide(
    Effect.gen(function* () {
      yield* Effect.forEach(
        ["First", "--queue Second", "--queue Third", "--queue Fourth"],
        goalCommand,
      )
      const running = yield* currentGoal
      yield* goalCommand("drop 3")
      expect(yield* goalCommand("status")).toMatch(
        /Queued: 2 goals.*\n2. queued: Second\n4. queued: Fourth$/,
      )
      for (const [text, why] of [
        ["drop 1", "not queued"],
        ["drop 3", "not queued"],
        ["drop 0", "no goal 0"],
      ]) {
        expect((yield* Effect.flip(goalCommand(text!))).message).toContain(why)
      }
      const [second] = yield* GoalStore.use(({ queue }) => queue(SESSION))
      yield* steerGoal(second!, "clear")
      expect(yield* goalCommand("list")).toBe(
        "1. active: First\n2. cleared: Second\n3. cleared: Third\n4. queued: Fourth",
      )
      expect(yield* currentGoal).toEqual(running)
    }),
  ),
)

it.each([
  "drop",
  "drop 2 3",
  "drop the last one",
  "--drop 2",
  "--queue drop 2",
  "clear 2",
  "cancel #2",
])("starts no goal for /goal %s", (text) =>
  expect(Result.merge(parseGoalCommand(text))).toHaveProperty(
    "message",
    expect.stringContaining("/goal drop N"),
  ),
)

it.each(["drop the legacy table", "drop 2 columns", "dropdown", "-- drop 2"])(
  "takes %j as an objective",
  (text) => expect(Result.getOrThrow(parseGoalCommand(text))._tag).toBe("start"),
)
