// How `run` keeps up with the goal or the job that it started, and stops it.
import { Effect, FiberHandle, Schedule, Stream } from "effect"
import { explain, stateOf } from "../domain/goal/describe.ts"
import { shortID } from "../domain/localJob/LocalJob.ts"
import { refusal } from "../domain/Refusal.ts"
import { goalNeedsPerson } from "../domain/standing.ts"
import { count, money, preview } from "../domain/text.ts"
import type { GoalView, JobView, QuestionView } from "../rpc.ts"
import { call, Host } from "./Host.ts"
import { remark } from "./output.ts"
import {
  exitCodeOf,
  howToAnswer,
  jobNotes,
  jobProgress,
  jobProgressBetween,
  linesForShell,
  progressBetween,
  verdictsBetween,
  workersWords,
} from "./progress.ts"

/** Long enough for the service to restart, or the plugin to be loaded again. */
const OUTAGE = Schedule.spaced("2 seconds").pipe(Schedule.upTo({ times: 30 }))
const LAST_WORDS = "1 minute"

/** Where `run` typed its `/goal`. */
export interface Origin {
  readonly directory: string
  readonly sessionID: string
}

export const showActivity = (activity: Stream.Stream<string>) =>
  Stream.runForEach(Stream.flattenIterable(Stream.map(activity, linesForShell)), remark)

export const goalOf = Effect.fnUntraced(function* ({ directory, sessionID }: Origin) {
  const goal = yield* Effect.retry(call(directory, "getGoal", { sessionID }), OUTAGE)
  return goal ?? (yield* refusal("The goal is gone."))
})

/** Shows each change, and gives the goal once it has stopped going on by itself. */
export const followGoal = Effect.fnUntraced(function* (origin: Origin) {
  const { directory, sessionID } = origin
  const host = yield* Host
  let shown: GoalView | undefined

  const look = Effect.gen(function* () {
    const goal = yield* goalOf(origin)
    // Someone may have put another goal in its place, whose approval is not this one's.
    const own =
      shown === undefined || shown.id === goal.id
        ? goal
        : (yield* call(directory, "report", { goalID: shown.id })).goal
    yield* Effect.forEach(progressBetween(shown, own), remark)
    shown = own
    return own
  })

  let stopped = yield* look
  while (exitCodeOf(stopped) === undefined)
    stopped = yield* Effect.andThen(host.beforeNextLook, look)
  // The worker has a last word after its approval, and a script should not race with it.
  if (stopped.status !== "complete") return stopped
  yield* Effect.ignore(Effect.timeout(host.idle(sessionID), LAST_WORDS))
  // Only now has the claim's own request been counted, and the one after it.
  return yield* call(directory, "report", { goalID: stopped.id }).pipe(
    Effect.map(({ goal }) => goal),
    Effect.orElseSucceed(() => stopped),
  )
})

export const jobOf = Effect.fnUntraced(function* ({ directory, sessionID }: Origin) {
  const jobs = yield* Effect.retry(call(directory, "listJobs", {}), OUTAGE)
  const job = jobs.find(({ startedIn }) => startedIn === sessionID)
  return job ?? (yield* refusal("The job is gone."))
})

/** Shows each step's work, and gives the job once it has stopped going on by itself. */
export const followJob = Effect.fnUntraced(function* (origin: Origin) {
  const { directory } = origin
  const host = yield* Host
  const activity = yield* FiberHandle.make()
  let shown: JobView | undefined
  let watched: string | undefined
  let goal: GoalView | undefined

  const watch = Effect.fnUntraced(function* (sessionID: string) {
    if (sessionID !== watched) {
      yield* FiberHandle.run(activity, showActivity(yield* host.activity(sessionID)))
    }
    watched = sessionID
    const now = (yield* call(directory, "getGoal", { sessionID })) ?? undefined
    if (now !== undefined) yield* Effect.forEach(verdictsBetween(goal, now), remark)
    goal = now
  })

  let job = yield* jobOf(origin)
  for (;;) {
    yield* Effect.forEach(jobProgressBetween(shown, job), remark)
    if (exitCodeOf(job) !== undefined) return job
    shown = job
    const sessionID = job.steps.find(({ status }) => status === "active")?.sessionID
    // These lines are not worth ending the run for.
    if (sessionID) yield* Effect.ignore(watch(sessionID))
    yield* host.beforeNextLook
    job = yield* Effect.retry(call(directory, "findJob", { id: job.id }), OUTAGE)
  }
}, Effect.scoped)

const spending = ({ usage }: GoalView | JobView): string =>
  `Spent ${money(usage.cost)} on ${count(usage.tokens, "token")} in ${count(usage.turns, "turn")}.`

type Questions = ReadonlyArray<QuestionView>

const whatToAnswer = (asked: Questions): ReadonlyArray<string> => [
  ...workersWords(asked).map((words) => `The worker says: ${preview(words, 1000)}`),
  ...asked.flatMap(howToAnswer),
]

const describeGoalEnd = (goal: GoalView, asked: Questions): string =>
  [
    `Goal ${stateOf(goal)}. ${explain(goal)}`.trimEnd(),
    ...whatToAnswer(asked),
    spending(goal),
    `Receipt: opencode-steward report ${shortID(goal)}`,
    `Session: opencode -s ${goal.sessionID}`,
  ].join("\n")

const describeJobEnd = (job: JobView, asked: Questions): string =>
  [
    `Job ${stateOf(job)}. ${jobProgress(job)}`.trimEnd(),
    ...jobNotes(job),
    ...whatToAnswer(asked),
    spending(job),
    `Branch: ${job.branch}`,
    `Receipt: opencode-steward report ${shortID(job)}`,
  ].join("\n")

/** How the work ended, and how to answer if it needs a person. */
export const describeEnd = Effect.fnUntraced(function* (work: GoalView | JobView) {
  // The ending is worth telling without them.
  const open = goalNeedsPerson(work)
    ? yield* Effect.orElseSucceed(call(work.directory, "listQuestions", {}), () => [])
    : []
  const asked = open.filter(({ about }) => about === work.id)
  return "steps" in work ? describeJobEnd(work, asked) : describeGoalEnd(work, asked)
})
