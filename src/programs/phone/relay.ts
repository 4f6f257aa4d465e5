// Sends the outbox to the phone's topic, and takes the replies there for answers. Of the processes
// that share a database, one does both until it dies.
import { Clock, Effect, Result, Schedule, Stream } from "effect"
import {
  afterHearing,
  GUESSABLE,
  isGuessable,
  plainMessage,
  questionMessage,
  whyNoGrant,
} from "../../domain/phone/messages.ts"
import type { Access, Line, Outgoing, PhoneReply } from "../../domain/phone/Phone.ts"
import { readAnswer, readReply, YES } from "../../domain/question/Question.ts"
import { SECOND } from "../../domain/time.ts"
import { PhoneError, type Topic } from "../../services/Phone.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically } from "../../services/store/Database.ts"
import { PhoneStore, QuestionStore } from "../../services/store/questions.ts"
import { logged } from "../logged.ts"
import { PHONE_LOOP } from "../loops.ts"
import { answer, findOpen, listQuestions } from "../questions/answer.ts"
import { tellPhone } from "./outbox.ts"

/** A job may park a step as soon as it asks, which makes a new question of it. */
const TIME_TO_SETTLE = SECOND
/** `opencode run` ends with its goal, which is just when there is something to send. */
const UNLOAD_GRACE = "3 seconds"
const RECONNECT = Schedule.min([Schedule.exponential("1 second"), Schedule.spaced("30 seconds")])

/** Asked each time, since a server's rules can change under a running plugin. */
const admit = Effect.fnUntraced(function* (topic: Topic) {
  const anyone = yield* topic.accessOf("anyone")
  if (!isGuessable(topic.name, anyone)) return anyone
  return yield* new PhoneError({ reason: "misconfigured", message: GUESSABLE })
})

/** The line, if this process holds it or could take it. */
const takeLine = Effect.fnUntraced(function* ({ digest: topic }: Topic) {
  const { host } = yield* Sessions
  const { owner, isAlive } = yield* Scheduler
  const store = yield* PhoneStore
  const found = yield* store.line(host)
  if (found?.owner === owner && found.topic === topic) return found
  if (found !== undefined && found.owner !== owner && (yield* isAlive(found.owner)))
    return undefined
  return yield* atomically(
    Effect.gen(function* () {
      const stored = yield* store.line(host)
      if (stored?.owner !== found?.owner) return undefined
      const { heardAt = 0, heard = [] } = stored?.topic === topic ? stored : {}
      const line: Line = { host, owner, topic, heardAt, heard }
      return yield* Effect.as(store.setLine(line), line)
    }),
  )
})

const send = Effect.fnUntraced(function* (topic: Topic, anyone: Access, outgoing: Outgoing) {
  const { code } = outgoing
  if (code === null) return yield* topic.publish(plainMessage(outgoing, topic.secrets))
  const question = yield* QuestionStore.use(({ get }) => get(code))
  if (question?.status !== "open") return
  yield* topic.publish(questionMessage(question, anyone, topic.secrets))
})

/** Sends in order, and gives the time at which there is more to send. A failure leaves it stored. */
const sendOutbox = Effect.fnUntraced(function* (topic: Topic, timeToSettle: number) {
  const { host } = yield* Sessions
  const store = yield* PhoneStore
  const admitted = yield* Effect.cached(admit(topic))
  for (;;) {
    const outgoing = yield* store.oldest(host)
    if (outgoing === undefined || (yield* takeLine(topic)) === undefined) return undefined
    const age = (yield* Clock.currentTimeMillis) - outgoing.at
    if (outgoing.code !== null && age >= 0 && age < timeToSettle) return outgoing.at + timeToSettle
    yield* Effect.catchIf(
      send(topic, yield* admitted, outgoing),
      (error) => error._tag === "PhoneError" && error.reason === "unusable",
      ({ message }) => Effect.logWarning(`A message to the phone was dropped. ${message}`),
    )
    yield* store.remove(outgoing.id)
  }
})

/** Only a reply to an open question gets a word back, since other machines may share the topic. */
const hear = Effect.fnUntraced(function* (topic: Topic, { text: message }: PhoneReply) {
  const { code = "", text = "" } = readReply(message) ?? {}
  const question = code === "" ? undefined : yield* findOpen(code)
  if (question === undefined) return
  const anyone = yield* admit(topic)
  const isYes = Result.getOrUndefined(readAnswer(question, text)) === YES
  const noGrant = isYes ? whyNoGrant(question, anyone, topic.secrets) : undefined
  const outcome = noGrant ? { accepted: false, message: noGrant } : yield* answer(code, text)
  const title = `${outcome.accepted ? "Heard" : "Not taken"}: your reply to ${question.id}`
  yield* tellPhone({ title, text: outcome.message })
})

/** Listens until the connection drops. A reply is marked as heard only once it has been acted on. */
const listen = Effect.fnUntraced(function* (topic: Topic) {
  const store = yield* PhoneStore
  const taken = yield* takeLine(topic)
  if (taken === undefined) return
  let line = taken
  yield* admit(topic)
  yield* Stream.runForEach(
    topic.replies(line.heardAt),
    Effect.fnUntraced(function* (reply) {
      const next = afterHearing(line, reply)
      if (next === undefined) return
      yield* hear(topic, reply)
      yield* store.setLine((line = next))
    }),
  )
})

/** An outage is logged when it begins, and not at every try. */
const untilItWorks = <A, E extends { readonly message: string }, R>(use: Effect.Effect<A, E, R>) =>
  Effect.catch(use, ({ message }) =>
    Effect.logWarning(`The phone is out of reach. ${message}`).pipe(
      Effect.andThen(Effect.retry(use, RECONNECT)),
    ),
  )

export const relay = Effect.fnUntraced(function* (topic: Topic) {
  const { loop, exclusively } = yield* Scheduler
  const sending = (timeToSettle: number) =>
    exclusively("phone outbox", sendOutbox(topic, timeToSettle))

  const pass = untilItWorks(sending(TIME_TO_SETTLE))
  const listening = untilItWorks(listen(topic)).pipe(
    logged("Listening to the phone"),
    Effect.repeat(Schedule.spaced("2 seconds")),
  )
  yield* Effect.addFinalizer(() =>
    sending(0).pipe(Effect.interruptible, Effect.timeout(UNLOAD_GRACE), Effect.ignore),
  )
  // Lists what came to need a person just before a crash.
  const catchUp = logged("Listing the questions")(listQuestions)
  yield* Effect.all(
    [loop(PHONE_LOOP, pass), exclusively("phone replies", Effect.andThen(catchUp, listening))],
    { concurrency: "unbounded" },
  )
}, Effect.scoped)
