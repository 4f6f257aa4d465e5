import { Effect, Schedule } from "effect"
import { diffInSession } from "../../domain/diff.ts"
import { parseJobsCommand } from "../../domain/localJob/command.ts"
import {
  describeJobs,
  describeOutcome,
  jobLine,
  jobNotice,
} from "../../domain/localJob/describe.ts"
import { nextAction } from "../../domain/localJob/driver.ts"
import {
  hasEnded,
  headOf,
  type LocalJob,
  shortID,
  type Wish,
} from "../../domain/localJob/LocalJob.ts"
import { refusal } from "../../domain/Refusal.ts"
import { isInside, preview } from "../../domain/text.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { loadStories } from "../goal/reports.ts"
import { dispatch, reread } from "./ledger.ts"
import { jobsHere, showJob } from "./list.ts"
import { unreviewedFiles } from "./unreviewed.ts"
import { wakeProjectOf } from "./watch.ts"

export { describeOutcome }
export { createJob } from "./create.ts"

const OFTEN = Schedule.spaced("50 millis")
/** Several times as long as a loop in another process may sleep. */
const TIME_TO_BE_HEARD = "2 minutes"

/** Carries out `/jobs`, and gives the answer. */
export const runJobsCommand = Effect.fn("runJobsCommand")(function* (
  sessionID: string,
  text: string,
) {
  const command = yield* Effect.fromResult(parseJobsCommand(text))
  if (command._tag === "list") {
    return describeJobs(yield* Effect.flatMap(jobsHere(0), Effect.forEach(showJob)))
  }
  const row = yield* findJob(command.id, sessionID)
  if (command._tag === "report") return yield* jobReceipt(row)
  if (command._tag !== "steer") {
    return diffInSession(yield* jobDiff(row), `opencode-steward job diff ${shortID(row)}`)
  }
  const after = yield* steerJob(row, command.wish)
  // With a notice, the session that started the job has had this line already.
  const line = describeOutcome(row, after, command.wish)
  const isTold = jobNotice(row, after) !== undefined && line === jobLine(after, row)
  return sessionID === row.sessionID && isTold ? undefined : line
})

/** The job whose id starts so. With no id: the session's or the worktree's own, or the only one that is unfinished. */
export const findJob = Effect.fnUntraced(function* (id: string | undefined, sessionID?: string) {
  const { directory } = yield* Sessions
  const all = yield* jobsHere(0)
  const unfinished = all.filter((row) => !hasEnded(row))
  const own = all.filter(
    ({ job }) => isInside(job.worktree, directory) || job.sessions.some((it) => it === sessionID),
  )
  const found =
    id === undefined
      ? ([own, unfinished].find((rows) => rows.length > 0) ?? all.slice(-1))
      : all.filter((row) => id !== "" && row.id.startsWith(id))
  const [row, another] = found
  if (row !== undefined && another === undefined) return row
  if (row === undefined) {
    const named = id === undefined ? "" : ` whose id starts with ${JSON.stringify(preview(id, 50))}`
    return yield* refusal(`This repository has no job${named}.`)
  }
  const choices = found.map((it) => `${shortID(it)}  ${preview(it.objective, 60)}`)
  return yield* refusal(["Say which job, by its id:", ...choices].join("\n"))
})

/** Gives the job once the wish is met, or once meeting it needs a step. */
export const steerJob = Effect.fn("steerJob")(function* (known: LocalJob, wish: Wish) {
  const { directory } = yield* Sessions
  const until = (holds: (row: LocalJob) => boolean) =>
    Effect.repeat(reread(known), { schedule: OFTEN, until: holds }).pipe(
      Effect.andThen(reread(known)),
    )
  const untilHeard = Effect.timeoutOrElse(
    until((row) => row.wish === null),
    {
      duration: TIME_TO_BE_HEARD,
      orElse: () =>
        refusal(`This is stored, and will be done once OpenCode runs in ${known.directory}.`),
    },
  )
  if (directory !== known.directory) yield* wakeProjectOf(known)
  const ask = Effect.gen(function* () {
    yield* untilHeard
    yield* dispatch(known, { _tag: "Wished", wish })
    return yield* untilHeard
  })
  const heard = yield* Scheduler.use(({ exclusively }) => exclusively(`wish ${known.id}`, ask))
  const isSettled = (row: LocalJob): boolean =>
    [undefined, "choose", "work"].includes(nextAction(row))
  const isQuick = wish.action === "pause" || wish.action === "resume"
  const row = heard.refusal !== null || isQuick ? heard : yield* until(isSettled)
  return row.refusal === null ? row : yield* refusal(row.refusal)
})

/** What the job changed, with the unreviewed work of a step that is under way or was set aside. */
export const jobDiff = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  if (row.remains === "nothing") {
    return yield* refusal("The job ended more than keepDays ago, and its changes are forgotten.")
  }
  const to = (yield* unreviewedFiles(row)) ?? headOf(row)
  return yield* git.diff(row.job.checkout, { from: row.start, to })
})

export const jobReceipt = Effect.fnUntraced(function* (row: LocalJob) {
  const { storyOfJob, describeReceipt } = yield* loadStories
  return describeReceipt(yield* storyOfJob(row))
})
