import { Effect, Result } from "effect"
import { close, reopen } from "../../domain/bot/following.ts"
import type { Changes, Checks } from "../../domain/bot/forge.ts"
import { receive } from "../../domain/bot/inbox.ts"
import { notePull, watchPull } from "../../domain/bot/pulls.ts"
import { hasTrigger } from "../../domain/bot/reading.ts"
import { isOver, type Pull, type Task } from "../../domain/bot/Task.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store, type StoreError } from "../../services/Store.ts"
import { accept, forgeKeyOf } from "./accept.ts"
import { audienceOf, writersAmong } from "./audience.ts"
import { Bot } from "./Bot.ts"
import { issueUnlessGone } from "./issues.ts"
import { updateBot, updateTask } from "./records.ts"

const UNREAD_CHECKS: Checks = { state: "unknown", failures: [] }

/**
 * Reads what changed and stores what it means. The cursor is saved last, and reading a thread twice
 * does nothing, so a crash loses nothing. `recheck` picks a task to read directly, since a deleted
 * issue is in no list.
 */
export const scan = Effect.fn("scan")(function* (recheck: number | undefined) {
  const bot = yield* Bot
  const { forge, directory } = bot
  const { host } = yield* Sessions
  const store = yield* Store
  const state = yield* store.bots.get(directory)
  const changes = yield* forge.changes(state?.cursor ?? null)
  const live = (yield* store.tasks.live(host, directory)).filter(
    (task) => task.forgeKey === forgeKeyOf(bot),
  )

  const touched = new Set([
    ...(state?.unread ?? []),
    ...changes.issues.map(({ number }) => number),
    ...changes.comments.map(({ issue }) => issue),
    ...readDirectly(live, changes, recheck).map(({ issue }) => issue),
  ])
  const mentioned = new Set([...(state?.unread ?? []), ...mentionsIn(changes, bot.config.trigger)])

  const unread: Array<number> = []
  const problems: Array<string> = []
  /** One bad issue is noted for the next scan. Only a rate limit stops this one. */
  const attempt = <R>(number: number, read: Effect.Effect<void, GitHubError | StoreError, R>) =>
    Effect.flatMap(Effect.result(read), (outcome) => {
      if (Result.isSuccess(outcome)) return Effect.void
      const error = outcome.failure
      if (error._tag === "GitHubError" && error.reason === "limited") return Effect.fail(error)
      if (error._tag === "GitHubError" && error.reason === "gone") return Effect.void
      unread.push(number)
      problems.push(`#${number}: ${error.message}`)
      return Effect.logWarning(`Reading #${number} failed: ${error.message}`)
    })

  const synced = new Set<string>()
  for (const number of [...touched].toSorted((a, b) => a - b)) {
    const task = yield* store.tasks.about(forgeKeyOf(bot), number)
    if (task === undefined) {
      if (mentioned.has(number)) yield* attempt(number, accept(number, changes.since))
    } else if (task.directory === directory && task.host === host && !synced.has(task.id)) {
      synced.add(task.id)
      yield* attempt(task.issue, readThreads(task))
    }
  }
  for (const { id, issue } of live) {
    const task = yield* store.tasks.get(id)
    // Never merge past comments that could not be read.
    if (task?.pull?.state !== "open" || unread.includes(issue)) continue
    yield* attempt(issue, watch(task, task.pull))
  }
  yield* updateBot(directory, (row) => ({ ...row, cursor: changes.cursor, unread }))
  return problems[0]
})

const readDirectly = (
  live: ReadonlyArray<Task>,
  { since }: Changes,
  recheck: number | undefined,
): ReadonlyArray<Task> => {
  // A first scan lists only what is open, and so would miss a task's issue closing.
  if (since === null) return live
  return recheck === undefined ? [] : live.filter((_, index) => index === recheck % live.length)
}

const mentionsIn = ({ issues, comments }: Changes, trigger: string): ReadonlyArray<number> => [
  ...issues
    .filter(
      (it) =>
        it.isOpen && !it.isPullRequest && hasTrigger(`${it.title}\n${it.body.prose}`, trigger),
    )
    .map(({ number }) => number),
  ...comments.filter(({ body }) => hasTrigger(body.prose, trigger)).map(({ issue }) => issue),
]

const readThreads = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  const issue = yield* issueUnlessGone(task.issue)
  if (issue === undefined) {
    return yield* Effect.asVoid(
      updateTask(task.id, (row) => (isOver(row) ? row : { ...close(row), outbox: [] })),
    )
  }
  const wasClosed =
    task.pull?.state === "closed" ? yield* forge.pullRequest(task.pull.number) : undefined
  const onIssue = yield* forge.comments(task.issue)
  const onPull = task.pull === null ? [] : yield* forge.comments(task.pull.number)
  const comments = [...onIssue, ...onPull].toSorted((a, b) => a.id - b.id)
  const oldest = Math.min(task.lastCommentID, task.pull?.lastCommentID ?? Infinity)
  const audience = yield* audienceOf(
    comments.filter(({ id }) => id > oldest).map(({ author }) => author),
  )
  const { fullName: repository } = yield* forge.repository
  yield* updateTask(task.id, (row, now) => {
    const named = row.repository === repository ? row : { ...row, repository }
    const noted = wasClosed === undefined ? named : notePull(named, wasClosed, now)
    return receive(issue.isOpen ? reopen(noted) : close(noted), comments, audience)
  })
})

/** Four requests at most while nothing changes: the pull request, its reviews and its two check lists. */
const watch = Effect.fnUntraced(function* (found: Task, known: Pull) {
  const { forge } = yield* Bot
  const pull = yield* forge.pullRequest(known.number)
  const task = yield* updateTask(found.id, (row, now) => notePull(row, pull, now))
  if (pull.state !== "open" || isOver(task)) return

  const reviews = yield* forge.reviews(pull.number)
  const hasNewReview = reviews.some(({ id }) => !known.seenReviews.includes(id))
  const inline = hasNewReview ? yield* forge.inlineComments(pull.number) : []
  const checks = task.phase === "idle" ? yield* forge.checks(pull.head) : UNREAD_CHECKS
  const approvers = (task.pull?.approvals ?? []).map(({ login }) => ({ login, isBot: false }))
  const accounts = [...reviews.map(({ author }) => author), ...approvers]
  const audience = yield* audienceOf([{ login: forge.login, isBot: false }, ...accounts])
  const writers = yield* writersAmong(accounts.filter((it) => !it.isBot).map(({ login }) => login))
  const sighting = {
    pull,
    reviews,
    inline,
    checks,
    canWrite: (login: string) => writers.has(login),
  }
  yield* updateTask(task.id, (row, now) => watchPull(row, sighting, audience, now))
})
