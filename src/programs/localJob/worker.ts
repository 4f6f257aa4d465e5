// What applies to the sessions in a job's worktree.
import { Effect } from "effect"
import { isEnded } from "../../domain/goal/Goal.ts"
import {
  hasEnded,
  isUnderWay,
  kindOf,
  type LocalJob,
  shortID,
} from "../../domain/localJob/LocalJob.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Sessions } from "../../services/Sessions.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"
import { wakeProjectOf } from "./watch.ts"

const jobOfSession = Effect.fnUntraced(function* (rootID: string) {
  const goal = yield* GoalStore.use((goals) => goals.current(rootID))
  const id = goal?.parent?.isLocal ? goal.parent.id : undefined
  if (goal === undefined || id === undefined) return undefined
  if (!isEnded(goal) && !goal.parent?.isReviewOnly) return undefined
  const row = yield* LocalJobStore.use((jobs) => jobs.get(id))
  return row && { row, goal }
})

/**
 * True if the session's step is over while the job goes on. Its model would write into another
 * step's files, and its closing words would cost a request at the session's largest.
 */
export const isRetired = Effect.fnUntraced(function* (rootID: string) {
  const found = yield* jobOfSession(rootID)
  if (found === undefined) return false
  const { row, goal } = found
  if (goal.parent?.isReviewOnly && !isEnded(goal)) return true
  const hasLastWord = kindOf(row) === "goal" && row.job.sessions.at(-1) === rootID
  const isStopped = !hasLastWord && (isUnderWay(row) || (row.current !== null && !hasEnded(row)))
  const isAnswer = row.steps.some((it) => it.sessionID === rootID && it.status === "pending")
  if (isStopped && goal.personWrote && !isAnswer) {
    const line = `This step is over, and job ${shortID(row)} has the worktree. Write in its newest session: opencode -s ${row.job.sessions.at(-1)}`
    yield* Sessions.use(({ showStatus }) => showStatus(rootID, line))
  }
  return isStopped
})

/** What the person writes in the session of a parked step is the answer that it waits for. */
export const answerParkedStep = Effect.fnUntraced(function* (sessionID: string, text: string) {
  const { row } = (yield* jobOfSession(sessionID)) ?? {}
  const step = row?.steps.find(
    (it) =>
      it.sessionID === sessionID &&
      it.questions.length > 0 &&
      (it.status === "parked" || it.status === "pending"),
  )
  if (row === undefined || step === undefined) return
  const { dispatch } = yield* Effect.promise(() => import("./ledger.ts"))
  yield* dispatch(row, { _tag: "Answered", key: step.key, text })
  yield* wakeProjectOf(row)
  const line = "Your answer is stored. The step is taken up again in a new session, at its turn."
  yield* Sessions.use(({ showStatus }) => showStatus(sessionID, line))
})

/** Tells the person which of their files changed while a worker's command ran. Nothing is put back. */
export const reportStrayWrites = Effect.fnUntraced(function* (
  row: LocalJob,
  command: string,
  before: ReadonlyMap<string, string>,
) {
  const after = yield* JobGit.use(({ stamps }) => stamps(row.job.checkout))
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  )
  if (paths.length === 0) return
  const { recordStray } = yield* Effect.promise(() => import("./ledger.ts"))
  yield* recordStray(row, { command, paths })
})
