import { Effect } from "effect"
import type { GoalEvent } from "../../src/domain/goal/GoalEvent.ts"
import { MINUTE } from "../../src/domain/time.ts"
import { onSessionEvent } from "../../src/programs/events.ts"
import { tell } from "../../src/programs/goal/ledger.ts"
import { updateGoal } from "../../src/programs/goal/tools.ts"
import { answer, listQuestions } from "../../src/programs/questions/answer.ts"
import { deliver } from "../../src/programs/questions/deliver.ts"
import { reread } from "../../src/programs/questions/ledger.ts"
import { reviewing } from "./reviewing.ts"
import { goalCommand, SESSION } from "./simulation.ts"

const splitter = (pattern: string) =>
  `/** The lines of an imported file. */\nexport function split(text) {\n  return text.split(${pattern})\n}\n`

const FILES = {
  "split.mjs": splitter('"\\n"'),
  "check.mjs": `import { split } from "./split.mjs"
const lines = JSON.stringify(split("a\\r\\nb"))
if (lines !== '["a","b"]') process.exit(console.log("CRLF gave", lines) ?? 1)
`,
}

const VERDICTS = [
  "verdict: rejected\nreason: a lone CR is not handled\nunmet: A lone CR ends a line",
  "verdict: approved\nreason: All three line endings are handled.\nmet: CRLF ends a line -- node check.mjs\nmet: A lone CR ends a line -- split.mjs:3",
]

export const SUMMARY =
  "split() now takes LF, CRLF and CR.\nI could not try the 2 GB export, so its speed is unknown."

/** A goal's night over real git, in two halves: up to a failing check, and from there to its end. */
export function night(scratch: string) {
  const { simulation, write } = reviewing(scratch, FILES, VERDICTS)
  const wait = (minutes: number) => Effect.sync(() => simulation.jump(minutes * MINUTE))
  const happen = (event: GoalEvent) => tell(SESSION, event)
  const work = Effect.fnUntraced(function* (minutes: number, cost: number) {
    const spend = { tokens: 4000, cachedTokens: 0, cost }
    for (let left = minutes; left > 0; left--) {
      yield* Effect.andThen(
        wait(1),
        happen({ _tag: "Spent", spend, workerStep: true, changedFiles: false }),
      )
    }
  })

  const evening = Effect.gen(function* () {
    yield* goalCommand(
      'Make the importer take any line ending --check "node check.mjs" --max-cost 5',
    )
    yield* work(40, 0.02)
    yield* write({ "NOTES.md": "The importer takes any line ending.\n" })
    yield* updateGoal(SESSION, "complete", "It should work now.")
  })

  const rest = Effect.gen(function* () {
    yield* happen({ _tag: "TurnEnded", background: [], awaitsAlarm: true })
    yield* Effect.andThen(wait(90), happen({ _tag: "AlarmFired" }))
    yield* work(30, 0.03)
    yield* write({ "split.mjs": splitter("/\\r?\\n/") })
    yield* updateGoal(SESSION, "complete", "CRLF is handled.")
    const text = "Should a CR inside quotes end a line?"
    yield* onSessionEvent({ _tag: "Asked", sessionID: SESSION, id: "q", kind: "question", text })
    yield* wait(25)
    const [question] = yield* listQuestions
    yield* answer(question!.id, "Yes, as LF does")
    yield* Effect.flatMap(reread(question!), deliver)
    yield* work(50, 0.01)
    yield* write({ "split.mjs": splitter("/\\r\\n|\\r|\\n/") })
    yield* updateGoal(SESSION, "complete", SUMMARY)
  })

  return { simulation, evening, rest, wait }
}
