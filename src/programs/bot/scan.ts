import { Boolean as Bool, Clock, Deferred, Effect, Ref } from "effect"
import { isPostOfTask } from "../../domain/bot/bookmark.ts"
import { listeningAt, listeningSince } from "../../domain/bot/BotState.ts"
import { isUnseen } from "../../domain/bot/commentRules.ts"
import type { Changes } from "../../domain/bot/forge.ts"
import { repeatedPosts } from "../../domain/bot/moves.ts"
import { isGuest, isOver, type Task } from "../../domain/bot/Task.ts"
import { DAY, HOUR, SECOND } from "../../domain/time.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { type StoreError } from "../../services/store/Database.ts"
import { BotStore, TaskStore } from "../../services/store/tasks.ts"
import { scanLoop } from "../loops.ts"
import { accept, hasCallingReview, mayCallBot } from "./accept.ts"
import { audienceOf, Bot, issueUnlessGone, readPullStatus } from "./Bot.ts"
import { Fleet, type Scanning } from "./Fleet.ts"
import { inform } from "./ledger.ts"
import { pickUp } from "./pickUp.ts"
import { sortWords } from "./sort.ts"
import { updateBot } from "./state.ts"

const RECHECK_INTERVAL = HOUR

/**
 * Scans when asked to, and regularly while this is the machine that scans. One that cannot scan
 * keeps trying, since nothing else would show that it can again.
 */
export const scanForever = Effect.fnUntraced(function* (
  { isScanner, cannotScan }: Scanning,
  turnedDown: Deferred.Deferred<never, GitHubError>,
) {
  const { directory, config } = yield* Bot
  const scheduler = yield* Scheduler
  const botStore = yield* BotStore
  let dueAt = 0
  let recheckedAt = yield* Clock.currentTimeMillis
  let rechecks = 0

  const pass = Effect.gen(function* () {
    const state = yield* botStore.get(directory)
    const now = yield* Clock.currentTimeMillis
    if (state === undefined || state.paused) return undefined
    if (state.scansDone >= state.scansWanted) {
      if (!(yield* Ref.get(isScanner)) && !(yield* Ref.get(cannotScan))) return undefined
      if (now < dueAt) return dueAt
    }

    const isRecheckDue = now - recheckedAt >= RECHECK_INTERVAL
    if (isRecheckDue) recheckedAt = now
    const { problem, error } = yield* Effect.match(scan(isRecheckDue ? rechecks++ : undefined), {
      onSuccess: (partly) => ({ problem: partly ?? null, error: undefined }),
      onFailure: (failure) => ({
        problem: failure.message,
        error: failure._tag === "GitHubError" ? failure : undefined,
      }),
    })
    if (problem !== null) yield* Effect.logWarning("The scan failed", problem)
    // A rate limit is the account's, and so every machine's.
    yield* Ref.set(cannotScan, error !== undefined && error.reason !== "limited")
    const scannedAt = yield* Clock.currentTimeMillis
    dueAt = Math.max(scannedAt + config.everySeconds * SECOND, error?.retryAt ?? 0)
    yield* updateBot(directory, (row) => ({
      ...row,
      scannedAt,
      scanProblem: problem,
      scansDone: state.scansWanted,
    }))
    if (error?.reason === "no-token") yield* Deferred.fail(turnedDown, error)
    return dueAt
  })
  return yield* scheduler.loop(scanLoop(directory), pass)
})

/**
 * Reads what changed and stores what it means. The cursor is saved last, and reading a thread twice
 * does nothing, so a crash loses nothing. `recheck` picks a task to read directly, since a deleted
 * issue is in no list.
 */
export const scan = Effect.fn("scan")(function* (recheck: number | undefined) {
  const { forge, directory, holder, config } = yield* Bot
  const botStore = yield* BotStore
  const taskStore = yield* TaskStore
  const fleet = yield* Fleet
  const isOurs = (task: Task): boolean => fleet.scansFor(holder, task)
  const state = yield* botStore.get(directory)
  const isPickUpDue = state?.pickUp === "due"
  const changes = yield* forge.changes(isPickUpDue ? null : (state?.cursor ?? null))
  // Asked again, since the call of `once` that loads a project can come in during its first scan.
  const picksUp = Boolean((yield* botStore.get(directory))?.pickUp)
  // The other OpenCode reads from this same cursor once it runs this checkout's bot.
  const isOtherHosts = (task: Task): boolean => !isOurs(task) && task.directory === directory
  const everyLive = yield* taskStore.live(holder.forgeKey)
  const live = everyLive.filter(isOurs)
  const waiting = everyLive.filter(isOtherHosts)
  // A change of config starts the lists afresh, and must not make input of old comments' edits.
  const lastScanAt = changes.since ?? state?.scannedAt ?? null
  const retried = [...(state?.unread ?? []), ...changes.unread]

  // With no time from the server, no issue has changed since the last scan.
  const serverTime =
    changes.at ?? (changes.since === null ? yield* Clock.currentTimeMillis : changes.since + 1)
  const known = listeningAt(state?.listening ?? null, config, serverTime)
  // A run of `once` in a new home is started by what has happened already.
  const listening = isPickUpDue ? listeningSince(known, serverTime - DAY) : known
  yield* updateBot(directory, (row) => ({ ...row, listening }))

  const mentioned = new Set([...retried, ...(yield* mayCallBot(changes))])
  const posted = changes.comments.filter((it) => isPostOfTask(it, it.issue, forge.login))
  const earlier = new Set(picksUp ? [...mentioned, ...posted.map(({ issue }) => issue)] : [])
  const touched = new Set([
    ...mentioned,
    ...changes.issues.map(({ number }) => number),
    ...changes.comments.map(({ issue }) => issue),
    ...readDirectly(live, changes, recheck).map(({ issue }) => issue),
  ])

  const unread = new Set(waiting.map(({ issue }) => issue))
  const problems: Array<string> = []
  /** One bad issue is noted for the next scan. Only a rate limit or a bad token stops this one. */
  const attempt = <R>(number: number, read: Effect.Effect<unknown, GitHubError | StoreError, R>) =>
    Effect.catch(read, (error) => {
      if (error._tag === "GitHubError" && ["limited", "no-token"].includes(error.reason))
        return Effect.fail(error)
      if (error._tag === "GitHubError" && error.reason === "gone") return Effect.void
      unread.add(number)
      problems.push(`#${number}: ${error.message}`)
      return Effect.annotateLogs(Effect.logWarning(error.message), "issue", number)
    })

  const synced = new Set<string>()
  for (const number of [...touched].toSorted((a, b) => a - b)) {
    const task = yield* taskStore.about(holder.forgeKey, number)
    if (task === undefined) {
      const isCalled = mentioned.has(number)
        ? Effect.succeed(true)
        : hasCallingReview(number, changes)
      const isNew = earlier.has(number)
        ? Effect.map(pickUp(number), Bool.not)
        : Effect.succeed(true)
      const acceptIfCalled = Effect.when(accept(number, { listening, lastScanAt }), isCalled)
      yield* attempt(number, Effect.when(acceptIfCalled, isNew))
    } else if (isOtherHosts(task)) {
      unread.add(task.issue)
    } else if (isOurs(task) && !synced.has(task.id)) {
      synced.add(task.id)
      yield* attempt(task.issue, readThreads(task))
    }
  }
  let mayAskModel = true
  const sort = (task: Task) =>
    Effect.catch(mayAskModel ? sortWords(task) : Effect.succeed(task), ({ message }) => {
      mayAskModel = false
      problems.push(`#${task.issue}: ${message}`)
      return Effect.succeed(task)
    })
  const look = Effect.fnUntraced(function* (id: Task["id"]) {
    const found = yield* taskStore.get(id)
    const task = found && (yield* sort(found))
    // Never merge past comments that could not be read.
    if (task?.pull?.state !== "open" || unread.has(task.issue)) return task
    yield* attempt(task.issue, watch(task, task.pull.number))
    return yield* taskStore.get(id)
  })
  // Reading the threads may have added a task, or taken one up again.
  for (const { id, issue } of (yield* taskStore.live(holder.forgeKey)).filter(isOurs)) {
    const first = yield* look(id)
    const task = first?.unsorted.length && mayAskModel ? yield* look(id) : first
    // Also when the pull request could not be read, or has closed.
    if (task?.pull?.owed?.length) yield* attempt(issue, inform(task, { _tag: "ScanEnded" }))
  }
  yield* updateBot(directory, (row) => ({
    ...row,
    cursor: changes.cursor,
    unread: [...unread],
    pickUp: isPickUpDue ? "done" : row.pickUp,
  }))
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

export const readThreads = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  const issue = yield* issueUnlessGone(task.issue)
  if (issue === undefined) return yield* inform(task, { _tag: "IssueDeleted" })
  const closedPull =
    task.pull?.state === "closed" ? yield* forge.pullRequest(task.pull.number) : undefined
  const onIssue = yield* forge.comments(task.issue)
  const onPull = task.pull === null || isGuest(task) ? [] : yield* forge.comments(task.pull.number)
  const comments = [...onIssue, ...onPull].toSorted((a, b) => a.id - b.id)
  const unseen = comments.filter((comment) => isUnseen(task, comment))
  const audience = yield* audienceOf(unseen.map(({ author }) => author))
  const { fullName: repository } = yield* forge.repository
  yield* inform(task, {
    _tag: "ThreadsRead",
    repository,
    isIssueOpen: issue.isOpen,
    closedPull,
    head: task.pull?.head,
    comments: unseen,
    audience,
  })
  return yield* Effect.forEach(repeatedPosts(task, comments, forge.login), forge.deleteComment)
})

/** Four requests at most while nothing changes: the pull request, its reviews and its two check lists. */
const watch = Effect.fnUntraced(function* (found: Task, number: number) {
  const { forge } = yield* Bot
  const pull = yield* forge.pullRequest(number)
  const task = yield* inform(found, { _tag: "PullRead", pull })
  if (task.pull?.state !== "open" || isOver(task)) return
  if (task.pull.isHeadNew) yield* readThreads(task)
  yield* inform(task, { _tag: "ReviewsRead", ...(yield* readPullStatus(task, task.pull, pull)) })
})
