import { Effect, Result } from "effect"
import { type Question, readAnswer } from "../../domain/question/Question.ts"
import { stopNeeds } from "../../domain/question/needs.ts"
import { hasStopped } from "../../domain/standing.ts"
import { preview } from "../../domain/text.ts"
import { Agents } from "../../services/Agents.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { QuestionStore } from "../../services/store/questions.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { Fleet } from "../bot/Fleet.ts"
import { logged } from "../logged.ts"
import { answerLoop } from "../loops.ts"
import { commit, track, trackTask } from "./ledger.ts"

/** Loaded by the first answer, with the code of jobs that it needs. */
const load = Effect.promise(() => import("./deliver.ts"))

/** Lists the goals that an earlier release left stopped. */
const catchUpWithGoals = Effect.gen(function* () {
  const { host } = yield* Sessions
  const goalStore = yield* GoalStore
  const journal = yield* Journal
  const listed = yield* QuestionStore.use((questions) => questions.unclosed(host))
  for (const found of yield* goalStore.recent(host, undefined, Number.MAX_SAFE_INTEGER)) {
    if (!hasStopped(found) || listed.some(({ source }) => source === found.id)) continue
    yield* atomically(
      Effect.gen(function* () {
        const goal = yield* goalStore.get(found.id)
        if (goal?.revision !== found.revision) return
        const last = (yield* journal.reviews(goal.id)).at(-1)
        yield* track(goal.id, () => stopNeeds(goal, last))
      }),
    )
  }
})

/** Another machine can change a task, and a crash can come between a task's write and its list. */
const catchUpWithTasks = Effect.gen(function* () {
  const { host } = yield* Sessions
  for (const bot of yield* BotStore.use((bots) => bots.all)) {
    const listing = Fleet.use(({ list }) => list(host, bot.id, bot.running))
    // While a fleet's database is away, the last picture stands.
    const found = yield* Effect.orElseSucceed(listing, () => undefined)
    for (const task of found?.tasks ?? []) yield* trackTask(task, bot.id)
  }
})

/** All that waits for a person, in every project. */
export const listQuestions = Effect.gen(function* () {
  const { host } = yield* Sessions
  yield* Effect.andThen(catchUpWithGoals, catchUpWithTasks)
  const unclosed = yield* QuestionStore.use((questions) => questions.unclosed(host))
  return unclosed.filter(({ status }) => status === "open")
})

export const findOpen = (code: string) =>
  Effect.map(listQuestions, (all) => all.find(({ id }) => id === code.trim().toLowerCase()))

/** Stores the first answer to a question. Its project then delivers it, after a crash too. */
export const answer = Effect.fn("answer")(function* (code: string, typed: string) {
  const refused = (message: string) => ({ accepted: false, message })
  const gone = refused(
    `Nothing waits under the code ${JSON.stringify(preview(code, 20))}. It may have been answered already.`,
  )
  const question = yield* findOpen(code)
  if (question === undefined) return gone
  const text = readAnswer(question, typed)
  if (Result.isFailure(text)) return refused(text.failure)
  if (!(yield* commit(question, { _tag: "Answered", text: text.success }))) return gone
  yield* Effect.annotateLogs(Effect.logInfo("A question was answered"), "code", question.id)
  yield* Scheduler.use(({ poke }) => poke(answerLoop(question.place)))
  yield* wakePlaceOf(question)
  return { accepted: true, message: `Answered: ${preview(question.title, 60)}` }
})

/** The host unloads a project that is idle, and loads it again for any session that is used. */
const wakePlaceOf = Effect.fnUntraced(function* (question: Question) {
  const { directory } = yield* Sessions
  const { sessionID, place } = question
  if (sessionID === null || place === directory) return
  const loaded = yield* Effect.result(Agents.use((agents) => agents.isGuarded(sessionID)))
  if (Result.isFailure(loaded) && loaded.failure.reason === "gone") {
    // A job outlives the session that started it, and is loaded with its project.
    if (question.target._tag === "Goal") yield* commit(question, { _tag: "Closed" })
  }
})

/** Delivers the stored answers that belong in this project, and has the host load the others'. */
export const deliverAnswers = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const { loop } = yield* Scheduler
  const questions = yield* QuestionStore
  const woken = new Set<string>()

  const attend = Effect.fnUntraced(function* (question: Question) {
    if (question.place === directory) return yield* (yield* load).deliver(question)
    if (woken.has(question.id)) return
    woken.add(question.id)
    yield* wakePlaceOf(question)
  }, logged("Delivering an answer"))

  const pass = Effect.gen(function* () {
    for (const question of yield* questions.unclosed(host)) {
      if (question.status === "answered") yield* attend(question)
    }
    return undefined
  })
  return yield* loop(answerLoop(directory), pass)
})
