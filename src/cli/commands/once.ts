import { Effect, FileSystem, Schema } from "effect"
import { Command, Flag } from "effect/cli"
import { answer, EXIT, Exited, remark } from "../output.ts"
import { describeRun, forLog, summarizeRun } from "../once/report.ts"
import { runOnce } from "../once/run.ts"
import { projectRoot } from "../project.ts"

/** A hosted job of Actions lasts six hours at most. */
const USUAL_MINUTES = 340

const minutes = Flag.Finite("minutes").pipe(
  Flag.withDescription(`Stop after this long, even with work left. Else ${USUAL_MINUTES}`),
  Flag.withSchema(Schema.Finite.check(Schema.isGreaterThan(0))),
  Flag.withDefault(USUAL_MINUTES),
)

const addToJobPage = Effect.fnUntraced(function* (markdown: string) {
  const fs = yield* FileSystem.FileSystem
  const file = process.env["GITHUB_STEP_SUMMARY"]
  if (!file) return
  yield* Effect.catch(fs.writeFileString(file, `${markdown}\n`, { flag: "a" }), ({ message }) =>
    remark(`The summary could not be written: ${message}`),
  )
})

export const once = Command.make(
  "once",
  { minutes },
  Effect.fnUntraced(function* (given) {
    const run = yield* runOnce(yield* projectRoot, given.minutes)
    yield* addToJobPage(summarizeRun(run))
    if (run.problem !== null) yield* remark(forLog(run.problem))
    yield* answer(run, describeRun(run))
    const code = EXIT[run.outcome === "time" ? "budget" : run.outcome]
    if (code !== EXIT.ok) return yield* new Exited({ code })
  }),
).pipe(Command.withDescription("Run the bot until all of its work waits for someone, then exit"))
