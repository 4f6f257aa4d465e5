import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { claim, reviewing } from "../../support/reviewing.ts"
import { currentGoal, goalCommand, state } from "../../support/simulation.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

/** Claims once, under a check that is given the number of its run as `$run`. */
const claimUnder = Effect.fnUntraced(function* (check: string, sum: string, git: boolean) {
  const runs = join(scratch, crypto.randomUUID())
  const files = {
    "sum.js": sum,
    "check.sh": `echo >> ${runs}; run=$(($(wc -l < ${runs}))); ${check}`,
  }
  const { simulation } = reviewing(scratch, files, [], { git })
  const ended = yield* simulation.provide(
    goalCommand('Fix it --check "sh check.sh"').pipe(Effect.andThen(claim), Effect.andThen(state)),
  )
  return { ended, runs: readFileSync(runs, "utf8").length }
})

const SWAPPED_ONCE = "[ $run = 1 ] && echo good > sum.js; grep good sum.js && echo bad > sum.js"

it.effect.each([
  ["was put back as it had been, as by git stash and pop", SWAPPED_ONCE, "bad\n", true],
  ["was broken, outside git", "grep good sum.js && echo bad > sum.js", "good\n", false],
  ["was removed, outside git", "grep good sum.js && rm sum.js", "good\n", false],
] as const)("approves no file that the check saw, and that then %s", ([, check, sum, git]) =>
  Effect.map(claimUnder(check, sum, git), (result) =>
    expect(result).toEqual({ ended: "active", runs: 2 }),
  ),
)

it.effect.each([
  ["only makes output", "echo $run > junit.xml", { ended: "complete", runs: 1 }],
  ["always rewrites a file as it was", "echo good > sum.js", { ended: "complete", runs: 2 }],
  ["fails at first", "echo good > sum.js; [ $run != 1 ]", { ended: "active", runs: 1 }],
] as const)("spends no needless run on a check that %s", ([, check, expected]) =>
  Effect.forEach([true, false], (git) =>
    Effect.map(claimUnder(check, "good\n", git), (result) => expect(result).toEqual(expected)),
  ),
)

it.effect("says what to do once a goal's snapshots have been deleted", () => {
  const { simulation } = reviewing(scratch, { a: "" })
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand("Fix it")
      rmSync(join(scratch, "data/snapshots", (yield* currentGoal).id), { recursive: true })
      expect(yield* claim).toMatch(/snapshots were deleted.*Start it again/)
    }),
  )
})

it.effect("approves no file that a check changed, though the worker had git ignore it", () => {
  const { simulation, repository } = reviewing(scratch, { "README.md": "" })
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand('Fix it --check "grep good sum.js && echo bad > sum.js"')
      repository.write({ "sum.js": "good\n", ".git/info/exclude": "sum.js\n" })
      expect(yield* claim).toContain("sum.js")
      expect(yield* state).toBe("active")
    }),
  )
})

it.effect("runs a check again that removed a file", () =>
  Effect.map(claimUnder("grep good sum.js && rm sum.js", "good\n", true), (result) =>
    expect(result).toEqual({ ended: "active", runs: 2 }),
  ),
)
