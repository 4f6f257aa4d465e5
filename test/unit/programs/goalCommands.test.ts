import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { onPersonWrote } from "../../../src/programs/events.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { SessionError, Sessions } from "../../../src/services/Sessions.ts"
import { goalCommand, SESSION, state, working } from "../../support/simulation.ts"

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
