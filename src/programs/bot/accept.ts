import { createHash, randomUUID } from "node:crypto"
import { Clock, Effect } from "effect"
import { intake } from "../../domain/bot/intake.ts"
import { newPull } from "../../domain/bot/pulls.ts"
import { newTask, type Task } from "../../domain/bot/Task.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Store } from "../../services/Store.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { taskLoop } from "../loops.ts"
import { audienceOf } from "./audience.ts"
import { Bot } from "./Bot.ts"

/** Makes a task of an untracked issue, if an author has asked for that. */
export const accept = Effect.fn("accept")(function* (number: number, lastScanAt: number | null) {
  const { forge, directory, seat } = yield* Bot
  const scheduler = yield* Scheduler
  const store = yield* Store
  const worktrees = yield* Worktrees

  const issue = yield* forge.issue(number)
  if (!issue.isOpen || issue.isPullRequest) return
  const comments = yield* forge.comments(number)
  const audience = yield* audienceOf([issue, ...comments].map(({ author }) => author))
  const asked = intake(issue, comments, audience, lastScanAt)
  if (asked === undefined) return

  const { fullName: repository } = yield* forge.repository
  const key = `${repository}#${number}`.toLowerCase()
  const name = `issue-${number}-${createHash("sha256").update(key).digest("hex").slice(0, 12)}`
  const identity = {
    ...seat,
    id: `${seat.forgeKey}#${number}`,
    // In a fleet, the first machine with a free slot takes it.
    machine: store.fleet === undefined ? seat.machine : null,
    uuid: randomUUID(),
    repository,
    issue: number,
    key,
    branch: `automation/${name}`,
    worktree: `${worktrees.homeOf(directory)}/${name}`,
  }
  const task: Task = {
    ...newTask(identity, asked.request, yield* Clock.currentTimeMillis),
    dialogue: asked.dialogue,
    lastCommentID: asked.lastCommentID,
  }
  yield* store.tasks.insert(asked.hasHistory ? yield* withOpenPull(task) : task)
  yield* Effect.logInfo(`task ${key}: accepted`)
  yield* Notifier.use(({ botChanged }) => botChanged(directory))
  yield* scheduler.poke(taskLoop(directory))
})

/** Adopts the pull request of an earlier bot or database, without replaying what was said on it. */
const withOpenPull = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  const found = yield* forge.findPullRequest(task.branch)
  if (found === undefined) return task
  const pull = {
    ...newPull(found, task.createdAt),
    lastCommentID: (yield* forge.comments(found.number)).at(-1)?.id ?? 0,
    seenReviews: (yield* forge.reviews(found.number)).map(({ id }) => id),
  }
  return { ...task, pull, base: found.base }
})
