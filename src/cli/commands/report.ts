import { Effect, Option } from "effect"
import { Argument, Command, Flag } from "effect/cli"
import { refusal } from "../../domain/Refusal.ts"
import { EXIT, Exited } from "../exit.ts"
import { Host } from "../Host.ts"
import { answer, remark } from "../output.ts"
import { askAround, projectRoot } from "../project.ts"

const newestRunOf = Effect.fnUntraced(function* (issue: number) {
  const host = yield* Host
  const tasks = yield* host.call(yield* projectRoot, "listTasks", {})
  const sessionID = tasks.findLast((task) => task.issue === issue)?.sessionID
  return sessionID ?? (yield* refusal(`No round for issue #${issue} has run here.`))
})

export const report = Command.make(
  "report",
  {
    goal: Argument.String("goal").pipe(
      Argument.withDescription("The start of a goal's id, or a session's id. Else the newest goal"),
      Argument.optional,
    ),
    issue: Flag.Int("issue").pipe(
      Flag.withDescription("In place of a goal: the bot's newest round for this issue"),
      Flag.optional,
    ),
  },
  Effect.fnUntraced(function* ({ goal, issue }) {
    const host = yield* Host
    if (Option.isSome(goal) && Option.isSome(issue)) {
      yield* remark("Give a goal or --issue, not both.")
      return yield* new Exited({ code: EXIT.usage })
    }
    const named = Option.isSome(issue) ? Option.some(yield* newestRunOf(issue.value)) : goal
    const wanted = Option.match(named, {
      onNone: () => ({}),
      onSome: (id) => (id.startsWith("ses_") ? { sessionID: id } : { goalID: id }),
    })
    const receipt = yield* askAround([process.cwd(), yield* projectRoot], (directory) =>
      host.call(directory, "report", wanted),
    )
    yield* answer(receipt, receipt.markdown)
  }),
).pipe(Command.withDescription("Print a goal's receipt as Markdown"))
