import { Cause, Clock, Effect, Option } from "effect"
import {
  type ActionPhase,
  hasAction,
  holds,
  isActionPhase,
  isUrgent,
} from "../../domain/bot/Task.ts"
import type { Task } from "../../domain/bot/Task.ts"
import type { Failure } from "../../domain/bot/TaskEvent.ts"
import { LONGEST_STATED_WAIT } from "../../domain/providerFailure.ts"
import { iso, sentence } from "../../domain/text.ts"
import { MINUTE, SECOND } from "../../domain/time.ts"
import { type ReviewerError, willPass } from "../../services/Reviewer.ts"
import { TaskStore } from "../../services/store/tasks.ts"
import type { Ticket } from "../../services/WorkQueue.ts"
import { Bot, issueUnlessGone, withoutSecrets } from "./Bot.ts"
import { advance, dispatch } from "./ledger.ts"
import { cleanUp, merge } from "./merge.ts"
import { publish } from "./publish.ts"
import { prepare, resume, stop } from "./round.ts"
import { send } from "./send.ts"
import { chooseBase, triage } from "./triage.ts"

const ACTIONS = {
  triage,
  base: chooseBase,
  preparing: prepare,
  resuming: resume,
  publishing: publish,
  merging: merge,
  stopping: stop,
  closing: cleanUp,
} satisfies Record<ActionPhase, unknown>

type Action = ReturnType<(typeof ACTIONS)[ActionPhase]>
type Trouble = Exclude<Effect.Error<Action>, { readonly _tag: "Overtaken" }>

/**
 * Does the one thing that the task's row calls for. A ticket for an older revision does nothing.
 * A token that is turned down is no fault of the task's, and is passed on.
 */
export const act = Effect.fnUntraced(function* ({ taskID, revision }: Ticket) {
  const { holder, config } = yield* Bot
  const task = yield* TaskStore.use((tasks) => tasks.get(taskID))
  if (task?.revision !== revision || !holds(holder, task)) return
  const [post] = task.outbox
  // Spending stops first; otherwise what was decided is said before anything else is done.
  if (post !== undefined && !isUrgent(task)) {
    return yield* Effect.catchCause(send(task, post), (cause) => postFailed(task, cause))
  }
  if (!isActionPhase(task.phase) || !hasAction(task)) return
  const action: Effect.Effect<unknown, Effect.Error<Action>, Effect.Services<Action>> = ACTIONS[
    task.phase
  ](task)
  yield* action.pipe(
    Effect.catchTag("Overtaken", () => Effect.void),
    Effect.catchCause((cause) =>
      Effect.flatMap(failureOf(task, cause), (failure) =>
        advance(task, { _tag: "Failed", failure, maxAttempts: config.maxAttempts }),
      ),
    ),
  )
})

const postFailed = Effect.fnUntraced(function* (task: Task, cause: Cause.Cause<Trouble>) {
  const failure = yield* failureOf(task, cause)
  const isIssueGone = yield* Effect.match(issueUnlessGone(task.issue), {
    onSuccess: (issue) => issue === undefined,
    onFailure: () => false,
  })
  yield* dispatch(task, { _tag: "PostFailed", failure, isIssueGone })
})

/** For a limit that states no reset. */
const USUAL_WAIT = MINUTE
/** Keeps a provider that always says "retry now" from being asked in a tight loop. */
const SHORTEST_WAIT = 2 * SECOND

/** A model's limit, or an outage that has a stated end. */
const waitFor = ({ passing, isLimit, retryAfterMillis }: ReviewerError): number | undefined =>
  passing && (isLimit || retryAfterMillis)
    ? Math.min(Math.max(retryAfterMillis ?? USUAL_WAIT, SHORTEST_WAIT), LONGEST_STATED_WAIT)
    : undefined

const isOutage = (trouble: Trouble): boolean =>
  (trouble._tag === "GitHubError" && trouble.reason === "passing") ||
  (trouble._tag === "ReviewerError" && willPass(trouble)) ||
  (trouble._tag === "BotError" && trouble.reason === "no-answer") ||
  (trouble._tag === "WorktreeError" && trouble.isOutage === true)

const isLasting = (trouble: Trouble): boolean =>
  trouble._tag === "ProjectError" ||
  trouble._tag === "Refusal" ||
  ("reason" in trouble &&
    ["refused", "base-gone", "unguarded", "no-approval"].some((it) => it === trouble.reason))

const failureOf = Effect.fnUntraced(function* (task: Task, cause: Cause.Cause<Trouble>) {
  const trouble = Option.getOrUndefined(Cause.findErrorOption(cause))
  const ofForge = trouble?._tag === "GitHubError" ? trouble : undefined
  if (ofForge?.reason === "no-token") return yield* ofForge
  const message = withoutSecrets(yield* Bot, trouble?.message ?? String(Cause.squash(cause)))
  yield* Effect.annotateLogs(Effect.logWarning(message), { task: task.key, phase: task.phase })
  const wait = trouble?._tag === "ReviewerError" ? waitFor(trouble) : undefined
  if (wait !== undefined) {
    const retryAt = (yield* Clock.currentTimeMillis) + wait
    const detail = `${sentence(message)} Trying again at ${iso(retryAt)}.`
    return { message: detail, lasting: false, retryAt } satisfies Failure
  }
  const lasting = trouble !== undefined && isLasting(trouble)
  const isAway = trouble !== undefined && isOutage(trouble)
  return { message, lasting, isOutage: isAway, retryAt: ofForge?.retryAt } satisfies Failure
})
