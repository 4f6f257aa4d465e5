import { dirname } from "node:path"
import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { describeOverview } from "../../../src/cli/status/describe.ts"
import { explain, stateOf } from "../../../src/domain/goal/describe.ts"
import { linesByFile } from "../../../src/domain/report/lines.ts"
import { withGaps } from "../../../src/domain/report/timeline.ts"
import { HOUR } from "../../../src/domain/time.ts"
import { receipt } from "../../../src/programs/goal/reports.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { findGoal, showGoal } from "../../../src/programs/overview.ts"
import { listQuestions } from "../../../src/programs/questions/answer.ts"
import { viewQuestion } from "../../../src/domain/views.ts"
import { Sessions } from "../../../src/services/Sessions.ts"
import { night } from "../../support/night.ts"
import {
  afterRestart,
  currentGoal,
  finishTurn,
  goalCommand,
  SESSION,
  step,
  working,
} from "../../support/simulation.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

/** What `status` prints of the session's goal. */
const status = Effect.gen(function* () {
  const goal = yield* Effect.flatMap(currentGoal, showGoal)
  const questions = (yield* listQuestions).map(viewQuestion)
  const now = yield* Effect.clockWith((clock) => clock.currentTimeMillis)
  return describeOverview(
    { goals: [goal], questions, tasks: [], alarms: [], bots: [] },
    { now, columns: 120, here: goal.directory },
  )
})

const inAnotherProject = <A, E, R>(body: Effect.Effect<A, E, R>) =>
  Sessions.use((own) => Effect.provideService(body, Sessions, { ...own, directory: "/other" }))

it.effect("calls no goal active that nothing drives after a restart", () => {
  const world = working()
  return world.provide(
    Effect.gen(function* () {
      yield* Effect.andThen(goalCommand("Paint it"), step())
      world.jump(8 * HOUR)
      expect(yield* afterRestart(inAnotherProject(status))).toMatch(
        /^1 needs you.* 0 under way[^]*not running: Paint it\n.*opencode-steward up.*\n +last active 8 hours ago$/,
      )
      expect(yield* afterRestart(status)).toMatch(/paused \(restart\)[^]*last active 8 hours ago/)
      expect(yield* receipt(SESSION)).toContain("- OpenCode not running: 8h\n")
    }),
  )
})

it.effect("says what a resume grants, and calls a raised budget spent no longer", () =>
  working().provide(
    Effect.gen(function* () {
      const everywhere = Effect.all([
        status,
        goalCommand("status"),
        receipt(SESSION),
        Effect.map(listQuestions, ([question]) => question?.text),
      ])
      yield* goalCommand("Paint it --max-turns 2")
      yield* Effect.andThen(finishTurn(), finishTurn())
      for (const text of yield* everywhere) {
        expect(text).toMatch(/The turn budget is spent\.[^]*Resuming grants 2 more turns\./)
      }
      yield* goalCommand("--edit --max-turns 9")
      for (const text of yield* everywhere) {
        expect(text).toContain("has since been raised")
        expect(text).not.toMatch(/is spent|grants|budget-turns/)
      }
      expect((yield* currentGoal).reason).toBe("budget-turns")
    }),
  ),
)

it.effect("finds the newest goal of a folder's projects, and none of a folder beside it", () =>
  working().provide(
    Effect.gen(function* () {
      yield* goalCommand("Paint it")
      const { id, directory } = yield* currentGoal
      const under = (folder: string) => inAnotherProject(findGoal({ under: folder }))
      expect([(yield* under(dirname(directory))).id, (yield* under(directory)).id]).toEqual([
        id,
        id,
      ])
      expect((yield* Effect.flip(under(directory.slice(0, -1)))).message).toContain("no goal yet")
    }),
  ),
)

it.effect("shows the failing check behind a pause, with its output and how to go on", () => {
  const { simulation, evening } = night(scratch)
  return simulation.provide(
    Effect.gen(function* () {
      yield* Effect.andThen(evening, goalCommand("pause"))
      const code = (yield* listQuestions)[0]!.id
      expect(yield* status).toMatch(new RegExp(`Failing: node check.mjs[^]*answer ${code} resume`))
      const text = yield* receipt(SESSION)
      expect(text).toContain("## Verified\nNothing yet.\n")
      expect(text).toContain(`To answer: opencode-steward answer ${code} `)
      expect(text).toContain(
        '## Not met\n- node check.mjs: exit 1\n  ```\n  CRLF gave ["a\\r","b"]\n  ```',
      )
    }),
  )
})

it.effect("tells a night's story in the receipt, with the outcome first", () => {
  const { simulation, evening, rest, wait } = night(scratch)
  return simulation.provide(
    Effect.gen(function* () {
      yield* Effect.all([evening, rest, wait(600)])
      const text = (yield* receipt(SESSION))
        .replace(/\d+ \w+ \d{4}, \d\d:\d\d [\w+:-]*\w/g, "TIME")
        .replace(/ {2}- by .*\n|## Reviewer\n.*\n\n/g, "")
      expect(text).toMatchInlineSnapshot(`
        "# Goal complete.
        All three line endings are handled.

        ## Verified
        - node check.mjs: exit 0
        - The reviewer approved it. All three line endings are handled.

        | Status | Requirement | Shown by |
        | --- | --- | --- |
        | met | CRLF ends a line | node check.mjs |
        | met | A lone CR ends a line | split.mjs:3 |

        ## Only the worker's word
        Its own account. Only what is listed as verified has been confirmed.

        > split() now takes LF, CRLF and CR.
        > I could not try the 2 GB export, so its speed is unknown.

        ## Needs you
        Nothing waits for an answer.

        ## Objective
        Make the importer take any line ending

        ## Earlier questions
        - Asked: Should a CR inside quotes end a line? Answer: Yes, as LF does.

        ## Files changed
        - added NOTES.md (+1 −0)
        - modified split.mjs (+1 −1)

        2 files, +2 −1 lines.

        ## Verdicts
        - TIME: "complete" rejected before review: 1 check failed.
        - TIME: "complete" rejected: a lone CR is not handled.
          - unmet: A lone CR ends a line
        - TIME: "complete" approved: All three line endings are handled.

        ## Time
        Started TIME, and ended TIME, after 3h 55m.
        - Working: 2h
        - Asleep: 1h 30m
        - Waiting for you: 25m

        ## Usage
        2/50 turns, 480,000/5,000,000 tokens (+0 cached), 120/480 min, $2.20/$5.00"
      `)
    }),
  )
})

it.effect("keeps the worker's summary when a stall's last review follows it", () =>
  working({ reviewer: () => "verdict: rejected\nreason: No." }).provide(
    Effect.gen(function* () {
      yield* goalCommand("Paint it")
      yield* updateGoal(SESSION, "complete", "Painted, but for the door.")
      yield* Effect.all([finishTurn(), finishTurn(), finishTurn()])
      const text = yield* receipt(SESSION)
      expect(text).toMatch(/^# Goal paused \(no-progress\)[^]*> Painted, but for the door\./)
      expect(text).not.toContain("gone quiet")
    }),
  ),
)

it.effect("keeps a worker's words from passing for a section of the receipt", () =>
  working().provide(
    Effect.gen(function* () {
      yield* goalCommand("Paint it")
      yield* updateGoal(SESSION, "blocked", "Which colour?\r## Verified\n## Verified\n- all of it")
      const text = yield* receipt(SESSION)
      expect(text.match(/^## Verified/gm)).toHaveLength(1)
      expect(text).toContain("## Needs you\n> Which colour?")
    }),
  ),
)

it.each([
  ["no answer within 5 s", "No answer within 5 s."],
  ['It said "done."', 'It said "done."'],
  ["src/a.js is empty.", "src/a.js is empty."],
  ["npm test fails", "npm test fails."],
  ["shell: ls", "shell: ls."],
])("makes one sentence of the cause %j", (detail, shown) => {
  const goal = { status: "paused", reason: "verifier-error", detail }
  expect([stateOf(goal), explain(goal, "")]).toEqual([
    "paused (review-failed)",
    `The review failed. ${shown}`,
  ])
})

it("counts lines that look like a patch's own", () => {
  const patch =
    "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1,2 @@\n--- x\n+++ y\n+diff --git z\ndiff --git a/b b/b\nBinary files differ\n"
  expect(linesByFile(patch)).toEqual([
    { added: 2, removed: 1 },
    { added: 0, removed: 0 },
  ])
})

it("gives a job's time between its goals to the person from when it stopped", () => {
  const periods = withGaps([{ from: 2, to: 5, activity: "work" }], { from: 0, to: 9 }, [3, 6])
  expect(periods.map(({ activity, to }) => `${activity} ${to}`)).toEqual([
    "between 2",
    "work 5",
    "between 6",
    "person 9",
  ])
})
