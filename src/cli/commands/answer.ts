import { Effect } from "effect"
import { Argument, Command } from "effect/cli"
import { preview } from "../../domain/text.ts"
import type { QuestionView } from "../../rpc.ts"
import { EXIT, Exited } from "../exit.ts"
import { Host } from "../Host.ts"
import * as Output from "../output.ts"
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
    const host = yield* Host
    if (code === undefined) {
      const open = yield* askAnywhere((directory) => host.call(directory, "listQuestions", {}))
      return yield* Output.answer(open, open.map(describe).join("\n\n") || "Nothing waits for you.")
    }
    if (words.length === 0) {
      yield* Output.remark("Give the answer after the code: opencode-steward answer CODE TEXT")
      return yield* new Exited({ code: EXIT.usage })
    }
    const input = { code, text: words.join(" ") }
    const outcome = yield* askAnywhere((directory) => host.call(directory, "answer", input))
    const isShown = outcome.accepted || (yield* Output.Json)
    yield* isShown ? Output.answer(outcome, outcome.message) : Output.remark(outcome.message)
    if (!outcome.accepted) return yield* new Exited({ code: EXIT.error })
  }),
).pipe(Command.withDescription("Answer what waits for you. With no code, list it all"))
