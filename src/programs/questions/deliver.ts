// An answer reaches its goal, job or task in a write that also ends the question, or that does
// nothing the second time. So it counts once, whichever process delivers it and whenever one dies.
import { Effect } from "effect"
import type { Goal, GoalID } from "../../domain/goal/Goal.ts"
import type { GoalEvent } from "../../domain/goal/GoalEvent.ts"
import type { JobID } from "../../domain/job/Job.ts"
import { currentStep } from "../../domain/localJob/LocalJob.ts"
import type { LocalJobEvent } from "../../domain/localJob/LocalJobEvent.ts"
import { questionNotice } from "../../domain/notice.ts"
import { type Question, RESUME, YES } from "../../domain/question/Question.ts"
import { refusal } from "../../domain/Refusal.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically } from "../../services/store/Database.ts"
import { WakeStore } from "../../services/store/alarms.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { TaskStore } from "../../services/store/tasks.ts"
import { Fleet } from "../bot/Fleet.ts"
import { inform } from "../bot/ledger.ts"
import { reviewerOnResume, runGoalCommand } from "../goal/commands.ts"
import * as Goals from "../goal/ledger.ts"
import { steering } from "../goal/start.ts"
import { goalOf } from "../job/step.ts"
import * as Jobs from "../localJob/ledger.ts"
import { tellPhone } from "../phone/outbox.ts"
import { commit, notifyAbout, reread } from "./ledger.ts"

const close = (question: Question) => commit(question, { _tag: "Closed" })

/** Hands a stored answer over. One that cannot be handed over yet stays, and is tried again. */
export const deliver = Effect.fn("deliverAnswer")(
  function* (question: Question) {
    const { target, source } = question
    const text = question.answer ?? ""
    switch (target._tag) {
      case "Goal":
        return yield* toStoppedGoal(question, text)
      case "Request":
        return yield* toRequest(question, text)
      case "Job":
        return yield* toStoppedJob(question, text)
      case "ParkedStep":
        return yield* toJob(question, [{ _tag: "Answered", key: target.key, text }])
      case "Task":
        return yield* toTask(source as JobID, question, target.epoch, text)
    }
  },
  (delivery, question) =>
    Effect.catchIf(
      delivery,
      (error) =>
        error._tag === "Refusal" || (error._tag === "SessionError" && error.reason === "gone"),
      (error) => (error._tag === "Refusal" ? askAgain(question, error.message) : close(question)),
    ),
)

const askAgain = Effect.fnUntraced(function* (question: Question, problem: string) {
  if (!(yield* commit(question, { _tag: "Reopened" }))) return
  const message = `Your answer could not be used. ${problem}`
  yield* notifyAbout(question.about, { ...questionNotice(question), message })
  yield* tellPhone({ title: `Not taken: your reply to ${question.id}`, text: message })
})

/** Runs `body` in the write that closes the question, unless something else has closed it. */
const once = <A, E, R>(question: Question, body: Effect.Effect<A, E, R>) =>
  atomically(Effect.flatMap(close(question), (isFirst) => (isFirst ? body : Effect.undefined)))

/** The words amend the goal, as a message in its session would. Gives the change to act on. */
const recordWords = Effect.fnUntraced(function* (
  question: Question,
  goal: Goal,
  text: string,
  event: GoalEvent,
) {
  const { owner } = yield* Scheduler
  const record = Effect.gen(function* () {
    yield* Journal.use((journal) => journal.addNote(goal.id, { text, files: [] }))
    yield* WakeStore.use((wakes) => wakes.resetCount(goal.sessionID))
    yield* Goals.commit(goal.id, { _tag: "Adopted", owner, previousDied: false })
    return yield* Goals.commit(goal.id, event)
  })
  return yield* once(question, record)
})

/** Unlike a bare resume, words do not accept changes to protected files. They may well say no. */
const resumeWithWords = Effect.fnUntraced(
  function* (question: Question, goal: Goal, text: string) {
    const reviewer = yield* reviewerOnResume(goal)
    const resumed = { _tag: "Resumed", reviewer, withNote: true } as const
    const change = yield* recordWords(question, goal, text, resumed)
    if (change !== undefined) yield* Goals.react(change)
  },
  (resuming, _, goal) => steering(goal.sessionID, resuming),
)

const toStoppedGoal = Effect.fnUntraced(function* (question: Question, text: string) {
  const goal = yield* GoalStore.use((goals) => goals.get(question.source as GoalID))
  if (goal === undefined) return yield* refusal("The goal's row is unreadable.")
  if (text !== RESUME) return yield* resumeWithWords(question, goal, text)
  yield* runGoalCommand(goal.sessionID, { _tag: "resume" }, [])
  yield* close(question)
})

const toRequest = Effect.fnUntraced(function* (known: Question, text: string) {
  const sessions = yield* Sessions
  const { owner } = yield* Scheduler
  const { render } = yield* Prompts
  // This accounts for a restart, which the request may not have survived.
  const goal = yield* Goals.currentGoal(known.sessionID ?? "")
  const question = yield* reread(known)
  const { target, kind } = question
  // Only the process that runs the session has its requests.
  if (goal?.owner !== owner || target._tag !== "Request" || question.status !== "answered") return

  if (kind === "permission" && text === YES) {
    // After a restart, the answer waits for the worker to ask for the same again.
    if (target.requestID === null) return
    if (!sessions.grant) return yield* refusal("This host takes a permission only in its session.")
    yield* sessions.grant(target.askedIn, target.requestID)
    yield* close(question)
    return
  }
  // OpenCode 2 lets no plugin fill in a question's form. A message works everywhere, and is sent
  // again after a crash. Stopping the session withdraws the request.
  const words =
    kind === "permission" ? render("goal/denied", {}) : render("goal/answered", { text })
  const change = yield* recordWords(question, goal, words, { _tag: "AnsweredElsewhere" })
  if (change === undefined) return
  if (target.requestID !== null) yield* Goals.stopWork(goal.sessionID)
  yield* Goals.react(change)
})

const toStoppedJob = Effect.fnUntraced(function* (question: Question, text: string) {
  const row = yield* Jobs.reread({ id: question.source as JobID })
  const goal = row.hold === null ? yield* goalOf(row.job) : undefined
  if (text !== RESUME && goal !== undefined) return yield* resumeWithWords(question, goal, text)
  // The job takes one wish at a time.
  if (row.wish !== null) return
  const step = currentStep(row) ?? row.steps.find(({ status }) => status === "pending")
  const key = step === undefined || step.source === "try" ? null : step.key
  const events: ReadonlyArray<LocalJobEvent> = [
    { _tag: "Wished", wish: { action: "resume" } },
    ...(text !== RESUME ? [{ _tag: "Answered", key, text } as const] : []),
  ]
  yield* toJob(question, events)
})

const toJob = Effect.fnUntraced(function* (
  question: Question,
  events: ReadonlyArray<LocalJobEvent>,
) {
  const job = { id: question.source as JobID }
  const changes = yield* once(
    question,
    Effect.forEach(events, (event) => Jobs.commit(job, event)),
  )
  yield* Effect.forEach(changes ?? [], Jobs.announce)
})

const toTask = Effect.fnUntraced(
  function* (id: JobID, question: Question, epoch: number, text: string) {
    const task = yield* TaskStore.use((tasks) => tasks.get(id))
    // The task moves on with the answer, and drops any later event of this epoch.
    const event = { _tag: "AnsweredElsewhere", text, epoch } as const
    if (task !== undefined) yield* inform(task, event)
    yield* close(question)
  },
  (informing) => Fleet.use(({ withoutWaiting }) => withoutWaiting(informing)),
)
