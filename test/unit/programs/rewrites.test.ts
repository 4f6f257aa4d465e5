import { readFileSync, rmSync, utimesSync } from "node:fs"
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

it.effect(
  "shows the reviewer a file that a check wrote, though the worker had git ignore it",
  () => {
    const { simulation, repository, requests } = reviewing(scratch, { "README.md": "" })
    return simulation.provide(
      Effect.gen(function* () {
        yield* goalCommand('Fix it --check "echo smuggled > gen.js"')
        repository.write({ "sum.js": "good\n", ".git/info/exclude": "gen.js\n" })
        yield* claim
        expect(requests).toEqual([expect.stringContaining("+smuggled")])
      }),
    )
  },
)

it.effect(
  "sees a file put back in a goal that began long before, which git alone is asked about",
  () => {
    const runs = join(scratch, crypto.randomUUID())
    const check = `echo >> ${runs}; run=$(($(wc -l < ${runs}))); ${SWAPPED_ONCE}`
    const { simulation, repository } = reviewing(scratch, { "sum.js": "", "check.sh": check })
    return simulation.provide(
      Effect.gen(function* () {
        yield* goalCommand('Fix it --check "sh check.sh"')
        utimesSync(join(scratch, "data/snapshots", (yield* currentGoal).id, "git/index"), 1, 1)
        repository.write({ "sum.js": "bad\n" })
        yield* claim
        expect([yield* state, readFileSync(runs, "utf8").length]).toEqual(["active", 2])
      }),
    )
  },
)

it.effect.each([
  ["takes back its report", "date +%N > test/junit.xml", "complete"],
  ["leaves the worker's file there", "[ -e test/junit.xml ] || echo 1 > test/junit.xml", "active"],
] as const)("judges a protected folder after a check that %s", ([, check, ended]) => {
  const answers = ["verdict: rejected\nreason: Not yet.\nunmet: more"]
  const { simulation, write } = reviewing(scratch, { "test/a.js": "", "check.sh": check }, answers)
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand('Fix it --check "sh check.sh" --protect "test/**"')
      yield* Effect.andThen(write({ "sum.js": "one" }), claim)
      yield* Effect.andThen(write({ "sum.js": "two", "test/junit.xml": "the worker's run" }), claim)
      expect(yield* state).toBe(ended)
    }),
  )
})
