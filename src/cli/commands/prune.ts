import { Effect } from "effect"
import { Command } from "effect/cli"
import { count } from "../../domain/text.ts"
import { answer } from "../output.ts"
import { callHere } from "../project.ts"

export const prune = Command.make(
  "prune",
  {},
  Effect.fnUntraced(function* () {
    const report = yield* callHere("prune", {})
    const [rows, days] = [count(report.rows, "row"), count(report.keepDays, "day")]
    yield* answer(report, `Removed ${rows} of work that ended more than ${days} ago.`)
  }),
).pipe(
  Command.withDescription(
    "Remove what ended keepDays ago, in all projects and from earlier releases",
  ),
)
