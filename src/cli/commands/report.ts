import { Effect, Option } from "effect"
import { Argument, Command } from "effect/cli"
import { Host } from "../Host.ts"
import { answer } from "../output.ts"
import { askAround, projectRoot } from "../project.ts"

export const report = Command.make(
  "report",
  {
    goal: Argument.String("goal").pipe(
      Argument.withDescription("The start of a goal's id, or a session's id. Else the newest goal"),
      Argument.optional,
    ),
  },
  Effect.fnUntraced(function* ({ goal }) {
    const host = yield* Host
    const wanted = Option.match(goal, {
      onNone: () => ({}),
      onSome: (id) => (id.startsWith("ses_") ? { sessionID: id } : { goalID: id }),
    })
    const receipt = yield* askAround([process.cwd(), yield* projectRoot], (directory) =>
      host.call(directory, "report", wanted),
    )
    yield* answer(receipt, receipt.markdown)
  }),
).pipe(Command.withDescription("Print a goal's receipt as Markdown"))
