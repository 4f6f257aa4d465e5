// The ledgers of goals, jobs and tasks keep the list of questions through these, as they change a row.
import { randomInt } from "node:crypto"
import { Clock, Effect } from "effect"
import type { Task } from "../../domain/bot/Task.ts"
import type { Notice } from "../../domain/notice.ts"
import { taskNeeds } from "../../domain/question/needs.ts"
import {
  CODE_ALPHABET,
  CODE_LENGTH,
  type Need,
  newQuestion,
  type Question,
  type QuestionEvent,
  transition,
} from "../../domain/question/Question.ts"
import { DAY } from "../../domain/time.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically, StoreError } from "../../services/store/Database.ts"
import { QuestionStore } from "../../services/store/questions.ts"
import { logged } from "../logged.ts"
import { tellPhone } from "../phone/outbox.ts"

const write = Effect.fnUntraced(function* (before: Question, event: QuestionEvent) {
  const after = transition(before, event, yield* Clock.currentTimeMillis)
  if (after.revision === before.revision) return false
  yield* QuestionStore.use((questions) => questions.update(before, after))
  yield* Notifier.use(({ changed }) => changed)
  return true
})

export const reread = Effect.fnUntraced(function* ({ id }: Question) {
  const row = yield* QuestionStore.use((questions) => questions.get(id))
  return row ?? (yield* new StoreError({ message: `The row of question ${id} is unreadable.` }))
})

/** Records an event, and tells whether it changed anything. */
export const commit = (known: Question, event: QuestionEvent) =>
  atomically(Effect.flatMap(reread(known), (row) => write(row, event)))

const unusedCode = Effect.gen(function* () {
  const questions = yield* QuestionStore
  for (;;) {
    const letters = Array.from({ length: CODE_LENGTH }, () => randomInt(CODE_ALPHABET.length))
    const code = letters.map((at) => CODE_ALPHABET[at]).join("")
    if ((yield* questions.get(code)) === undefined) return code
  }
})

/** Makes a row's questions match its needs. Run it in the transaction that changes the row. */
export const track = Effect.fnUntraced(function* (
  source: string,
  needsGiven: (known: ReadonlyArray<Question>) => ReadonlyArray<Need>,
) {
  const questions = yield* QuestionStore
  const known = yield* questions.unclosedOf(source)
  const needs = needsGiven(known)
  for (const row of known) {
    const need = needs.find(({ key }) => key === row.key)
    yield* write(row, need ? { _tag: "Seen", need } : { _tag: "Closed" })
  }
  for (const need of needs.filter(({ key }) => !known.some((row) => row.key === key))) {
    const code = yield* unusedCode
    yield* questions.insert(newQuestion(code, source, need))
    // Work that was left stopped long ago, and is only now listed, is no news.
    if ((yield* Clock.currentTimeMillis) - need.since < DAY) yield* tellPhone({ code })
  }
})

/** A task may be in a fleet's database, so this follows its transaction, and may come late. */
export const trackTask = Effect.fnUntraced(function* (task: Task, directory: string) {
  const { host } = yield* Sessions
  const needs = taskNeeds(task, { host, directory })
  const known = yield* QuestionStore.use((questions) => questions.unclosedOf(task.id))
  if (needs[0]?.key === known[0]?.key) return
  const isLater = ({ target }: Question): boolean =>
    target._tag === "Task" && target.epoch > task.epoch
  yield* atomically(track(task.id, (rows) => (rows.some(isLater) ? rows : needs)))
})

/** The open questions about a goal, a job or a task, oldest first. */
export const openAbout = (id: string) =>
  QuestionStore.use((questions) =>
    Effect.map(questions.about(id), (all) => all.filter(({ status }) => status === "open")),
  )

/** Gives a notice, with the code of the newest question that is open about its goal, job or task. */
export const notifyAbout = Effect.fnUntraced(function* (id: string, notice: Notice) {
  const question = (yield* logged("Reading the questions")(openAbout(id)))?.at(-1)
  const code = question && { code: question.id, options: question.options }
  yield* Notifier.use(({ notify }) => notify({ ...code, ...notice }))
  // A question went to the phone as it was listed.
  if (question !== undefined) return
  yield* logged("Telling the phone")(tellPhone({ title: notice.title, text: notice.message }))
})
