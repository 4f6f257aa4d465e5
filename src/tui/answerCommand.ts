import { Clock, Effect } from "effect"
import { readReply } from "../domain/question/Question.ts"
import { refusal } from "../domain/Refusal.ts"
import { clipMiddle, preview, printable } from "../domain/text.ts"
import { duration } from "../domain/time.ts"
import type { QuestionView } from "../rpc.ts"
import { dialogsOf } from "./dialogs.ts"
import type { Host } from "./Host.ts"
import type { Menu } from "./menus.ts"

const SHOWN_LENGTH = 1500

export const questionsMenu = (
  questions: ReadonlyArray<QuestionView>,
  now: number,
): Menu<string> => ({
  title: "Waiting for you",
  options: questions.map(({ code, kind, title, text, since }) => ({
    category: preview(title, 60),
    value: code,
    title: `${code} ${preview(text, 50)}`,
    footer: `${kind} · ${duration(Math.max(now - Date.parse(since), 0))}`,
  })),
})

const fullText = ({ text, options }: QuestionView): string =>
  printable(
    [clipMiddle(text, SHOWN_LENGTH), options.length > 0 && `Options: ${options.join(", ")}`]
      .filter(Boolean)
      .join("\n\n"),
  )

/** Adds `/answer`, which needs no session and reaches every project's questions. */
export const registerAnswerCommand = Effect.fnUntraced(function* (host: Host) {
  const { toast, choose, start } = yield* dialogsOf(host)

  const send = Effect.fnUntraced(function* (reply: { code: string; text: string }) {
    const { accepted, message } = yield* host.call("answer", reply)
    yield* toast(accepted ? "success" : "error", message)
  })

  const browse = Effect.gen(function* () {
    const questions = yield* host.call("listQuestions", {})
    if (questions.length === 0) return yield* toast("info", "Nothing waits for you.")
    const menu = questionsMenu(questions, yield* Clock.currentTimeMillis)
    const code = yield* choose(menu)
    const question = questions.find((it) => it.code === code)
    if (question === undefined) return
    const title = preview(question.title, 50)
    const text = yield* Effect.promise(() => host.ask(title, fullText(question)))
    if (text) yield* send({ code: question.code, text })
  })

  const perform = Effect.fnUntraced(function* (input: string) {
    if (input.trim() === "") return yield* browse
    yield* send(readReply(input) ?? (yield* refusal("Usage: /answer, or /answer CODE TEXT.")))
  })

  host.addCommand({
    id: "steward.answer",
    title: "Answer",
    description: "Answer a question, a permission request or a pause",
    slash: "answer",
    run: (input) => start(perform(input)),
  })
})
