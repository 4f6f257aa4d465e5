import { Effect, Result } from "effect"
import { close, reopen } from "../../domain/bot/following.ts"
import type { Changes } from "../../domain/bot/forge.ts"
import { isUnseen, receive } from "../../domain/bot/inbox.ts"
import { repeatedPosts } from "../../domain/bot/moves.ts"
import { notePull, replyAsOwed, watchPull, withPull } from "../../domain/bot/pulls.ts"
import { mayHaveTrigger } from "../../domain/bot/reading.ts"
import { holds } from "../../domain/bot/Seat.ts"
import { isOver, type Task } from "../../domain/bot/Task.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import { Store, type StoreError } from "../../services/Store.ts"
import { accept } from "./accept.ts"
import { audienceOf } from "./audience.ts"
import { Bot } from "./Bot.ts"
import { issueUnlessGone } from "./issues.ts"
import { informTask, updateBot } from "./records.ts"
import { sight } from "./sighting.ts"

/**
 * Reads what changed and stores what it means. The cursor is saved last, and reading a thread twice
 * does nothing, so a crash loses nothing. `recheck` picks a task to read directly, since a deleted
 * issue is in no list.
 */
export const scan = Effect.fn("scan")(function* (recheck: number | undefined) {
  const { forge, directory, seat, config } = yield* Bot
  const store = yield* Store
  const isOurs = (task: Task): boolean => store.fleet !== undefined || holds(seat, task)
  const state = yield* store.bots.get(directory)
  const changes = yield* forge.changes(state?.cursor ?? null)
  // The other OpenCode reads from this same cursor once it runs this checkout's bot.
  const isOtherHosts = (task: Task): boolean => !isOurs(task) && task.directory === directory
  const everyLive = yield* store.tasks.live(seat.forgeKey)
  const live = everyLive.filter(isOurs)
  const waiting = everyLive.filter(isOtherHosts)
  // A change of config starts the lists afresh, and must not make input of old comments' edits.
  const lastScanAt = changes.since ?? state?.scannedAt ?? null
  const retried = [...(state?.unread ?? []), ...changes.unread]

  const touched = new Set([
    ...retried,
    ...changes.issues.map(({ number }) => number),
    ...changes.comments.map(({ issue }) => issue),
    ...readDirectly(live, changes, recheck).map(({ issue }) => issue),
  ])
  const mentioned = new Set([...retried, ...mentionsIn(changes, config.trigger)])

  const unread = new Set(waiting.map(({ issue }) => issue))
  const problems: Array<string> = []
  /** One bad issue is noted for the next scan. Only a rate limit or a bad token stops this one. */
  const attempt = <R>(number: number, read: Effect.Effect<void, GitHubError | StoreError, R>) =>
    Effect.flatMap(Effect.result(read), (outcome) => {
      if (Result.isSuccess(outcome)) return Effect.void
      const error = outcome.failure
      if (error._tag === "GitHubError" && ["limited", "no-token"].includes(error.reason))
        return Effect.fail(error)
      if (error._tag === "GitHubError" && error.reason === "gone") return Effect.void
      unread.add(number)
      problems.push(`#${number}: ${error.message}`)
      return Effect.logWarning(`Reading #${number} failed: ${error.message}`)
    })

  const synced = new Set<string>()
  for (const number of [...touched].toSorted((a, b) => a - b)) {
    const task = yield* store.tasks.about(seat.forgeKey, number)
    if (task === undefined) {
      if (mentioned.has(number)) yield* attempt(number, accept(number, lastScanAt))
    } else if (isOtherHosts(task)) {
      unread.add(task.issue)
    } else if (isOurs(task) && !synced.has(task.id)) {
      synced.add(task.id)
      yield* attempt(task.issue, readThreads(task))
    }
  }
  for (const { id, issue } of live) {
    const task = yield* store.tasks.get(id)
    // Never merge past comments that could not be read.
    if (task?.pull?.state === "open" && !unread.has(issue)) {
      yield* attempt(issue, watch(task, task.pull.number))
    }
    // Also when the pull request could not be read, or has closed.
    if (task?.pull?.owed?.length)
      yield* attempt(issue, Effect.asVoid(informTask(task, replyAsOwed)))
  }
  yield* updateBot(directory, (row) => ({ ...row, cursor: changes.cursor, unread: [...unread] }))
  return problems[0] ?? describeWaiting(waiting)
})

const describeWaiting = ([first, ...rest]: ReadonlyArray<Task>): string | undefined => {
  if (first === undefined) return undefined
  const subject = rest.length === 0 ? "1 task waits" : `${rest.length + 1} tasks wait`
  const host = first.host.replace("opencode", "OpenCode ")
  return `${subject} for ${host}. Only one OpenCode runs this bot at a time: close this one, and open the project in ${host}.`
}

const readDirectly = (
  live: ReadonlyArray<Task>,
  { since }: Changes,
  recheck: number | undefined,
): ReadonlyArray<Task> => {
  // A first scan lists only what is open, and so would miss a task's issue closing.
  if (since === null) return live
  return recheck === undefined ? [] : live.filter((_, index) => index === recheck % live.length)
}

/** A wide net that parses nothing: a stranger's Markdown can be slow to read, and is not read. */
const mentionsIn = ({ issues, comments }: Changes, trigger: string): ReadonlyArray<number> => [
  ...issues
    .filter(
      (it) =>
        it.isOpen && !it.isPullRequest && mayHaveTrigger(`${it.title}\n${it.body.raw}`, trigger),
    )
    .map(({ number }) => number),
  ...comments.filter(({ body }) => mayHaveTrigger(body.raw, trigger)).map(({ issue }) => issue),
]

const readThreads = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  const issue = yield* issueUnlessGone(task.issue)
  if (issue === undefined) {
    return yield* Effect.asVoid(
      informTask(task, (row) => (isOver(row) ? row : { ...close(row), outbox: [] })),
    )
  }
  const wasClosed =
    task.pull?.state === "closed" ? yield* forge.pullRequest(task.pull.number) : undefined
  const onIssue = yield* forge.comments(task.issue)
  const onPull = task.pull === null ? [] : yield* forge.comments(task.pull.number)
  const comments = [...onIssue, ...onPull].toSorted((a, b) => a.id - b.id)
  const unseen = comments.filter((comment) => isUnseen(task, comment))
  const audience = yield* audienceOf(unseen.map(({ author }) => author))
  const { fullName: repository } = yield* forge.repository
  yield* informTask(task, (row, now) => {
    const named = row.repository === repository ? row : { ...row, repository }
    const noted = wasClosed === undefined ? named : notePull(named, wasClosed, now)
    const read = receive(issue.isOpen ? reopen(noted) : close(noted), unseen, audience)
    return task.pull?.head === read.pull?.head ? withPull(read, { isHeadNew: false }) : read
  })
  yield* Effect.forEach(repeatedPosts(task, comments, forge.login), forge.deleteComment)
})

/** Four requests at most while nothing changes: the pull request, its reviews and its two check lists. */
const watch = Effect.fnUntraced(function* (found: Task, number: number) {
  const { forge } = yield* Bot
  const pull = yield* forge.pullRequest(number)
  const task = yield* informTask(found, (row, now) => notePull(row, pull, now))
  if (task.pull?.state !== "open" || isOver(task)) return
  if (task.pull.isHeadNew) yield* readThreads(task)
  const { sighting, audience } = yield* sight(task, task.pull, pull)
  yield* informTask(task, (row, now) => watchPull(row, sighting, audience, now))
})
