import { Cause, Clock, Effect, Option, Redacted } from "effect"
import { close } from "../../domain/bot/following.ts"
import { backOff, type Failure, stepFailed } from "../../domain/bot/moves.ts"
import { redact } from "../../domain/bot/posts.ts"
import { holds } from "../../domain/bot/Seat.ts"
import { isStepPhase, type Post, type StepPhase, type Task } from "../../domain/bot/Task.ts"
import { LONGEST_STATED_WAIT } from "../../domain/providerFailure.ts"
import { iso, sentence } from "../../domain/text.ts"
import { MINUTE, SECOND } from "../../domain/time.ts"
import { GitHubError } from "../../services/GitHub.ts"
import { ReviewerError } from "../../services/Reviewer.ts"
import { Store } from "../../services/Store.ts"
import type { Step } from "../../services/WorkQueue.ts"
import { Bot } from "./Bot.ts"
import { cleanUp, merge, stop } from "./finish.ts"
import { issueUnlessGone } from "./issues.ts"
import { sendPost } from "./outbox.ts"
import { chooseBase, triage } from "./plan.ts"
import { publish } from "./publish.ts"
import { advance, updateTask } from "./records.ts"
import { prepare, resume } from "./run.ts"

const STEPS = {
  triage,
  base: chooseBase,
  preparing: prepare,
  resuming: resume,
  publishing: publish,
  merging: merge,
  stopping: stop,
  closing: cleanUp,
} satisfies Record<StepPhase, unknown>

type Needs = Effect.Services<ReturnType<(typeof STEPS)[StepPhase]>>

interface Trouble {
  readonly _tag: string
  readonly message: string
  readonly reason?: string
  readonly retryAt?: number
}

/**
 * Does the one thing that the task's row calls for. A message for an older revision does nothing.
 * A token that is turned down is no fault of the task's, and is passed on.
 */
export const runStep = Effect.fnUntraced(function* ({ taskID, revision }: Step) {
  const { seat } = yield* Bot
  const store = yield* Store
  const task = yield* store.tasks.get(taskID)
  if (task?.revision !== revision || !holds(seat, task)) return
  const [post] = task.outbox
  // Spending stops first; otherwise what was decided is said before anything else is done.
  const isUrgent = task.phase === "stopping" || task.phase === "closing"
  if (post !== undefined && !isUrgent) return yield* tryPost(task, post)
  if (isStepPhase(task.phase)) yield* tryStep(task, STEPS[task.phase](task))
})

/** For a limit that states no reset. */
const USUAL_WAIT = MINUTE
/** Keeps a provider that always says "retry now" from being asked in a tight loop. */
const SHORTEST_WAIT = 2 * SECOND

/** A model's limit is waited out. An outage with no stated end uses up attempts, so that it is told. */
const waitFor = ({ passing, isLimit, retryAfterMillis }: ReviewerError): number | undefined =>
  passing && (isLimit || retryAfterMillis)
    ? Math.min(Math.max(retryAfterMillis ?? USUAL_WAIT, SHORTEST_WAIT), LONGEST_STATED_WAIT)
    : undefined

const failureOf = Effect.fnUntraced(function* (task: Task, cause: Cause.Cause<Trouble>) {
  const { forge } = yield* Bot
  const trouble = Option.getOrUndefined(Cause.findErrorOption(cause))
  if (trouble instanceof GitHubError && trouble.reason === "no-token") return yield* trouble
  const text = trouble?.message ?? String(Cause.squash(cause))
  const message = redact(text, [Redacted.value(forge.token)])
  yield* Effect.logWarning(`task ${task.key} failed in ${task.phase}: ${message}`)
  const wait = trouble instanceof ReviewerError ? waitFor(trouble) : undefined
  if (wait !== undefined) {
    const retryAt = (yield* Clock.currentTimeMillis) + wait
    const detail = `${sentence(message)} Trying again at ${iso(retryAt)}.`
    return { message: detail, lasting: false, retryAt } satisfies Failure
  }
  const lasting =
    trouble?.reason === "refused" || trouble?._tag === "ProjectError" || trouble?._tag === "Refusal"
  return { message, lasting, retryAt: trouble?.retryAt } satisfies Failure
})

const tryStep = (task: Task, step: Effect.Effect<unknown, Trouble, Needs>) =>
  Effect.catchCause(step, (cause) =>
    Effect.gen(function* () {
      const { maxAttempts } = (yield* Bot).config
      const failure = yield* failureOf(task, cause)
      yield* advance(task, (row, now) => stepFailed(row, failure, maxAttempts, now))
    }),
  )

/** A comment is tried for as long as its thread exists and its task goes on, since blocking could not be announced. */
const tryPost = (task: Task, post: Post) =>
  Effect.catchCause(sendPost(task, post), (cause) =>
    Effect.gen(function* () {
      const failure = yield* failureOf(task, cause)
      const isGone = yield* Effect.match(issueUnlessGone(task.issue), {
        onSuccess: (issue) => issue === undefined,
        onFailure: () => false,
      })
      yield* updateTask(task, (row, now) =>
        isGone || (failure.lasting && row.phase === "closed")
          ? { ...close(row), outbox: [] }
          : backOff(row, failure, now),
      )
    }),
  )
