import { createHash, randomUUID } from "node:crypto"
import { Clock, Effect } from "effect"
import type { Changes, Comment, Issue } from "../../domain/bot/forge.ts"
import { asGuest, guestIntake } from "../../domain/bot/guests.ts"
import { begin, intake, isMarked, type Setting } from "../../domain/bot/intake.ts"
import { composePost, markerFor, markerOf } from "../../domain/bot/posts.ts"
import { withOpenPull } from "../../domain/bot/pullRules.ts"
import { mayHaveMention } from "../../domain/bot/reading.ts"
import { newTask, type Opening, type Task } from "../../domain/bot/Task.ts"
import { type Decline, DECLINED } from "../../domain/bot/words.ts"
import { onReason } from "../../domain/reason.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { TaskStore } from "../../services/store/tasks.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { jobLoop } from "../loops.ts"
import { audienceOf, Bot, isOffLimits, signatureOf } from "./Bot.ts"
import { Fleet } from "./Fleet.ts"

// From a thread that has no task to a new one. `intake.ts` and `guests.ts` have the rules.

type Times = Omit<Setting, "audience">

/** A wide net that parses nothing: a stranger's Markdown can be slow to read, and is not read. */
export const mayCallBot = Effect.fnUntraced(function* (changes: Changes) {
  const audience = yield* audienceOf([])
  const mayCall = (raw: string): boolean => mayHaveMention(raw, audience.mentions)
  const { issues, comments, inline = [] } = changes
  return [
    ...issues
      .filter(
        (it) => (it.isOpen && mayCall(`${it.title}\n${it.body.raw}`)) || isMarked(it, audience),
      )
      .map(({ number }) => number),
    ...comments.filter(({ body }) => mayCall(body.raw)).map(({ issue }) => issue),
    ...inline.filter(({ body }) => mayCall(body.raw)).flatMap(({ pull }) => pull ?? []),
  ]
})

/** A review's own text is in no list of changes, so a pull request that has changed is asked. */
export const hasCallingReview = Effect.fnUntraced(function* (number: number, changes: Changes) {
  const { forge } = yield* Bot
  const issue = changes.issues.find((it) => it.number === number)
  if (changes.since === null || !issue?.isPullRequest || !issue.isOpen) return false
  const { mentions } = yield* audienceOf([])
  return (yield* forge.reviews(number)).some(({ body }) => mayHaveMention(body.raw, mentions))
})

/** Makes a task of an untracked issue or pull request, if an author has asked for that. */
export const accept = Effect.fn("accept")(function* (number: number, times: Times) {
  const { forge } = yield* Bot
  const issue = yield* forge.issue(number)
  const comments = yield* forge.comments(number)
  const task = issue.isPullRequest
    ? yield* taskOnPull(issue, comments, times)
    : yield* taskOnIssue(issue, comments, times)
  if (task !== undefined) yield* store(task)
})

export const store = Effect.fnUntraced(function* (task: Task) {
  const { directory } = yield* Bot
  yield* TaskStore.use((tasks) => tasks.insert(task))
  yield* Effect.annotateLogs(Effect.logInfo("The task is accepted"), "task", task.key)
  yield* Notifier.use(({ botChanged }) => botChanged(directory))
  yield* Scheduler.use(({ poke }) => poke(jobLoop(directory)))
})

const taskOnIssue = Effect.fnUntraced(function* (
  issue: Issue,
  comments: ReadonlyArray<Comment>,
  times: Times,
) {
  const { forge } = yield* Bot
  const hasMark = isMarked(issue, yield* audienceOf([]))
  const events = hasMark && forge.issueEvents ? yield* forge.issueEvents(issue.number) : []
  const audience = yield* audienceOf([
    ...[issue, ...comments].map(({ author }) => author),
    ...events.map(({ actor }) => actor),
  ])
  const asked = intake(issue, comments, events, { ...times, audience })
  if (asked?._tag !== "Start") return asked && (yield* decline(issue, comments, asked.why))
  const blank = yield* blankTask(issue, asked.opening)
  return begin(asked.hasHistory ? yield* adoptPull(blank) : blank, asked, comments, audience)
})

const taskOnPull = Effect.fnUntraced(function* (
  issue: Issue,
  comments: ReadonlyArray<Comment>,
  times: Times,
) {
  const { forge } = yield* Bot
  const pull = yield* forge.pullRequest(issue.number)
  const reviews = yield* forge.reviews(issue.number)
  const inline = reviews.length === 0 ? [] : yield* forge.inlineComments(issue.number)
  const audience = yield* audienceOf([issue, ...comments, ...reviews].map(({ author }) => author))
  const thread = { issue, pull, comments, reviews, inline }
  const asked = guestIntake(thread, { ...times, audience })
  if (asked?._tag !== "Start") return asked && (yield* decline(issue, comments, asked.why))
  if (yield* isOffLimits(asked.branch)) return yield* decline(issue, comments, "protected")
  const blank = yield* blankTask(issue, asked.opening)
  return begin(asGuest(blank, asked, thread), asked, comments, audience)
})

const keyOf = Effect.fnUntraced(function* ({ number }: Issue) {
  const { forge } = yield* Bot
  return `${(yield* forge.repository).fullName}#${number}`.toLowerCase()
})

export const blankTask = Effect.fnUntraced(function* (issue: Issue, opening: Opening) {
  const { forge, directory, holder, config } = yield* Bot
  const worktrees = yield* Worktrees
  const key = yield* keyOf(issue)
  const hash = createHash("sha256").update(key).digest("hex").slice(0, 12)
  const name = `issue-${issue.number}-${hash}`
  const identity = {
    ...holder,
    machine: (yield* Fleet).firstHolder(holder),
    uuid: randomUUID(),
    repository: (yield* forge.repository).fullName,
    issue: issue.number,
    key,
    branch: config.branchPrefix + name,
    worktree: `${worktrees.homeOf(directory)}/${name}`,
  }
  return newTask(identity, opening, yield* Clock.currentTimeMillis)
})

const adoptPull = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  const pull = yield* forge.findPullRequest(task.job.branch)
  if (pull === undefined) return task
  const comments = yield* forge.comments(pull.number)
  return withOpenPull(task, pull, comments, yield* forge.reviews(pull.number))
})

/** With no task to remember it, the thread itself tells whether this was said already. */
const decline = Effect.fnUntraced(function* (
  issue: Issue,
  comments: ReadonlyArray<Comment>,
  why: Decline,
) {
  const bot = yield* Bot
  const isSaid = comments.some(
    ({ author, body }) => author.login === bot.forge.login && markerOf(body.raw)?.id === why,
  )
  if (isSaid) return undefined
  const marker = markerFor(yield* keyOf(issue), "declined", why)
  const body = composePost({ marker, text: DECLINED[why], signature: signatureOf(bot) })
  yield* bot.forge.comment(issue.number, body).pipe(onReason("refused", undefined))
  return undefined
})
