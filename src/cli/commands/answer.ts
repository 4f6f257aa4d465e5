import { Effect } from "effect"
import { Argument, Command } from "effect/cli"
import { preview } from "../../domain/text.ts"
import type { QuestionView } from "../../rpc.ts"
import { answer as print, EXIT, Exited, Json, misused, remark } from "../output.ts"
import { call } from "../Host.ts"
import { askAnywhere } from "../project.ts"

const describe = ({ code, kind, title, text, options, directory }: QuestionView): string =>
  [
    `${code}  ${kind}: ${preview(title, 60)}`,
    `in ${directory}`,
    ...text.trim().split("\n"),
    ...(options.length === 0 ? [] : [`Options: ${options.join(", ")}`]),
  ].join("\n      ")

export const answer = Command.make(
  "answer",
  {
    words: Argument.String("code and text").pipe(
      Argument.withDescription("A code that `status` shows, and then your answer"),
      Argument.variadic(),
    ),
  },
  Effect.fnUntraced(function* ({ words: [code, ...words] }) {
    if (code === undefined) {
      const open = yield* askAnywhere((directory) => call(directory, "listQuestions", {}))
      return yield* print(open, open.map(describe).join("\n\n") || "Nothing waits for you.")
    }
    if (words.length === 0) {
      return yield* misused("Give the answer after the code: opencode-steward answer CODE TEXT")
    }
    const input = { code, text: words.join(" ") }
    const outcome = yield* askAnywhere((directory) => call(directory, "answer", input))
    const isShown = outcome.accepted || (yield* Json)
    yield* isShown ? print(outcome, outcome.message) : remark(outcome.message)
    if (!outcome.accepted) return yield* new Exited({ code: EXIT.error })
  }),
).pipe(Command.withDescription("Answer what waits for you. With no code, list it all"))
