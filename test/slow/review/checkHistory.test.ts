import { join } from "node:path"
import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { programsOf } from "../../../src/domain/review/checks.ts"
import { receipt } from "../../../src/programs/goal/reports.ts"
import { claim, reviewing } from "../../support/reviewing.ts"
import { currentGoal, goalCommand, SESSION, state } from "../../support/simulation.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

/** A project whose check fails on one of its runs only. */
const failingOnRun = (run: number) => {
  const runs = join(scratch, crypto.randomUUID())
  return {
    "check.sh": `echo >> ${runs}; [ $(wc -l < ${runs}) != ${run} ] || { echo raced; exit 1; }`,
  }
}

it.effect.each([true, false])("tells of a check that passed by being retried (git: %s)", (git) => {
  const { simulation, requests } = reviewing(scratch, failingOnRun(1), [], { git })
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand('Fix it --check "sh check.sh"')
      yield* Effect.andThen(claim, claim)
      const note = "exit 0; flaky: failed 1 time earlier on these same files"
      expect(requests[0]).toContain(`[${note}]\n[its last failure]\nraced`)
      expect(yield* receipt(SESSION)).toContain(note)
    }),
  )
})

it.effect("does not call a check flaky that new work made pass", () => {
  const { simulation, requests, write } = reviewing(scratch, { a: "" })
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand('Fix it --check "test -f done"')
      yield* Effect.all([claim, write({ done: "" }), claim])
      expect(requests[0]).toContain("$ test -f done\n[exit 0]")
    }),
  )
})

it.effect("wants each check to pass N times running with --repeat", () => {
  const { simulation, requests } = reviewing(scratch, failingOnRun(3))
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand('Fix it --check "sh check.sh" --repeat 4')
      expect(yield* claim).toContain("[exit 1; run 3 of 4]\nraced")
      expect(requests).toEqual([])
      yield* goalCommand("--edit --repeat 5")
      yield* claim
      expect(requests[0]).toContain("[exit 0; passed 5 times running; flaky")
    }),
  )
})

it.effect.each([
  [" --rehearse", {}],
  ["", { goal: { rehearse: true } }],
] as const)("gives each check's result before the work with%s %j", ([flag, options]) => {
  const { simulation, requests, write } = reviewing(scratch, { a: "" }, [], { options })
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand(`Fix it --check "cat done" --check "touch junit.xml"${flag}`)
      expect(simulation.lines).toContain("Before the work, cat done fails (exit 1).")
      yield* Effect.andThen(write({ done: "" }), claim)
      expect(requests[0]).toContain("[exit 0; failed before the work (exit 1), passes now]")
      expect(requests[0]).toContain("[exit 0; passed before the work too]")
      expect(requests[0]).not.toContain("added junit.xml")
    }),
  )
})

it.effect("leaves a report out though the worker's own test run overwrote it", () => {
  const { simulation, requests, write } = reviewing(scratch, { a: "" }, ["verdict: rejected"])
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand(`Fix it --check 'echo $$ > junit.xml'`)
      yield* Effect.all([claim, write({ a: "fixed", "junit.xml": "the worker's run" }), claim])
      expect(yield* state).toBe("complete")
      expect(requests[1]).toMatch(/<check-output-\w+>\njunit\.xml\n/)
      expect(requests[1]).not.toContain("added junit.xml")
    }),
  )
})

describe("a check that cannot run", () => {
  it.effect.each([
    ["no-such-program --all", 127, true],
    ["./plain.txt", 126, undefined],
  ] as const)("%s pauses the goal at its second exit %i", ([check, code, isWarnedOf]) => {
    const { simulation, write } = reviewing(scratch, { "plain.txt": "" })
    return simulation.provide(
      Effect.gen(function* () {
        yield* goalCommand(`Fix it --check "${check}"`)
        if (isWarnedOf) expect(simulation.lines.join()).toContain("needs no-such-program, which")
        yield* claim
        expect(yield* state).toBe("active")
        yield* Effect.andThen(write({ more: "" }), claim)
        expect(yield* currentGoal).toMatchObject({
          status: "paused",
          detail: expect.stringContaining(`could not run, twice (exit ${code})`),
        })
      }),
    )
  })

  it.each([
    ["CI=1 npm test && pytest -q | tee log", ["npm", "pytest", "tee"]],
    ["'./my check.sh' -v", ["./my check.sh"]],
    ["cc a.c && ./a.out", ["cc"]],
    ["cd web && ./test.sh", []],
    ["PATH=bin:$PATH tool", []],
    [". venv/bin/activate && pytest", []],
    ["which rg || grep x a", []],
    ["$TOOL run", []],
  ])("%s needs %j", (check, programs) => expect(programsOf(check)).toEqual(programs))
})

describe("the five rejections", () => {
  const rejection = (...lines: string[]) =>
    ["verdict: rejected", "reason: No.", ...lines].join("\n")
  const rejectedWith = Effect.fnUntraced(function* (answer: (round: number) => string) {
    const answers = Array.from({ length: 8 }, (_, round) => answer(round))
    const { simulation, requests, write } = reviewing(scratch, { a: "" }, answers)
    const work = Effect.gen(function* () {
      yield* goalCommand("Fix it")
      while (requests.length < answers.length && (yield* state) === "active") {
        yield* Effect.andThen(write({ a: String(requests.length) }), claim)
      }
      return yield* state
    })
    return { ended: yield* simulation.provide(work), requests }
  })

  it.effect("leave out one that clears an earlier item, which the next review is shown", () =>
    Effect.gen(function* () {
      const { ended, requests } = yield* rejectedWith((round) =>
        rejection(`met: Part ${round} is ported -- a:1`, `unmet: part ${round + 1} is ported`),
      )
      expect([ended, requests.length]).toEqual(["active", 8])
      expect(requests[0]).not.toContain("unmet-at-last-review")
      expect(requests[3]).toMatch(/<unmet-at-last-review-\w+>\npart 3 is ported\n</)
    }),
  )

  it.effect.each([
    ["the same item", () => ["unmet: the docs"], 5],
    ["a reworded item", (round: number) => [`unmet: wording ${round}`], 5],
    ["two items in turn", (n: number) => [`met: item ${n % 2}`, `unmet: item ${(n + 1) % 2}`], 7],
  ] as const)("count %s", ([, lines, reviews]) =>
    Effect.gen(function* () {
      const { ended, requests } = yield* rejectedWith((round) => rejection(...lines(round)))
      expect([ended, requests.length]).toEqual(["paused rejected", reviews])
    }),
  )
})
