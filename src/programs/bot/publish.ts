import { Effect, Redacted } from "effect"
import { TitleAnswer } from "../../domain/bot/answers.ts"
import { close, endRound } from "../../domain/bot/following.ts"
import { needsPermissionToPublish } from "../../domain/bot/guards.ts"
import { PUBLISH_ACTION } from "../../domain/bot/inbox.ts"
import { askPermission, proceedTo, rerun, withRound } from "../../domain/bot/moves.ts"
import { composePullBody, inert, markerFor, redact } from "../../domain/bot/posts.ts"
import { newPull, notePull, withPull } from "../../domain/bot/pulls.ts"
import { goalIDOf, type Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import type { Goal } from "../../domain/goal/Goal.ts"
import { section } from "../../domain/review/evidence.ts"
import { describeChange, type Review } from "../../domain/review/Review.ts"
import { preview } from "../../domain/text.ts"
import { Store } from "../../services/Store.ts"
import { type Reviewed, Worktrees } from "../../services/Worktrees.ts"
import { askModel } from "./askModel.ts"
import { Bot, BotError } from "./Bot.ts"
import { issueUnlessGone } from "./issues.ts"
import { signatureOf } from "./outbox.ts"
import { advance, isOvertaken, requireHeld, updateTask } from "./records.ts"
import { remoteOf, worktreeOf, worktreeWithOutput } from "./remote.ts"

const TITLE_LENGTH = 200
const FILES_SHOWN_FOR_A_TITLE = 50

interface Approval {
  readonly goal: Goal
  readonly review: Review
  readonly tree: string
  readonly parent: string
}

/** Publishes exactly what was approved. Each part is recorded or looked for, so none repeats. */
export const publish = Effect.fn("publish")(function* (task: Task) {
  const { config } = yield* Bot
  const approval = yield* approvalOf(task)
  const { goal, review, tree } = approval
  if (!(yield* isStillWanted(task))) return
  const summary = inert(review.claimText ?? "")
  // Also when no file has changed, since an edit inside a submodule shows in no tree.
  const stored = yield* treeToCommit(task, approval)
  const { output } = yield* worktreeWithOutput(task)
  const receipt = Words.receipt(goal, review, { output, inSubmodules: stored.inSubmodules })

  if (tree === goal.baseline && task.round.merging === null) {
    yield* advance(task, (row) =>
      endRound(row, `${Words.NO_CHANGE}\n\n${summary}`, receipt, config.maxRounds),
    )
    return
  }
  const guarded = review.files
    .flatMap(({ path, from }) => (from === undefined ? [path] : [from, path]))
    .filter(needsPermissionToPublish)
  const isAllowed = task.round.grants.some((it) => it.action === PUBLISH_ACTION && it.allowed)
  if (guarded.length > 0 && !isAllowed) {
    yield* advance(task, (row) =>
      askPermission(row, { action: PUBLISH_ACTION, resources: guarded }),
    )
    return
  }

  const title = task.title ?? (yield* chooseTitle(task, review))
  const commit =
    task.round.commit ?? (yield* makeCommit(task, { ...approval, tree: stored.tree }, title))
  if (!(yield* push(task, commit, approval.parent))) return
  const { url } = yield* openPullRequest(task, { title, summary, receipt, commit })
  yield* advance(task, (row) =>
    endRound(row, `${Words.published(url, commit)}\n\n${summary}`, receipt, config.maxRounds),
  )
})

const approvalOf = Effect.fnUntraced(function* (task: Task) {
  const store = yield* Store
  const goal = yield* store.goals.get(goalIDOf(task))
  const review = goal && (yield* store.journal.reviews(goal.id)).at(-1)
  const isApproved = goal?.status === "complete" && review?.outcome === "approved"
  if (isApproved && review.tree !== null && task.parent !== null) {
    return { goal, review, tree: review.tree, parent: task.parent } satisfies Approval
  }
  return yield* new BotError({ reason: "refused", message: "The approval's record is unreadable." })
})

const parentsOf = ({ round: { merging } }: Task, { parent }: Approval): Reviewed["parents"] =>
  merging === null ? [parent] : [parent, merging]

/** The approved files as the person's git would store them. */
const treeToCommit = Effect.fnUntraced(function* (task: Task, approval: Approval) {
  const worktrees = yield* Worktrees
  const { tree, parent } = approval
  if (worktrees.treeToCommit === undefined) return { tree, inSubmodules: [] }
  const remote = yield* remoteOf(task)
  const baseTip = task.pushed === null ? undefined : yield* worktrees.fetch(remote, task.base ?? "")
  const base = baseTip && (yield* worktrees.forkPoint(task.directory, baseTip, parent))
  const parents = parentsOf(task, approval)
  return yield* worktrees.treeToCommit(worktreeOf(task), remote, { tree, parents, base })
})

/** Scans may be paused, or minutes apart, so this asks the forge itself. */
const isStillWanted = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  const pull = task.pull && (yield* forge.pullRequest(task.pull.number))
  if (pull) yield* updateTask(task, (row, now) => notePull(row, pull, now))
  const issue = yield* issueUnlessGone(task.issue)
  if (!issue?.isOpen || (pull && pull.state !== "open")) yield* updateTask(task, close)
  return !(yield* isOvertaken(task))
})

const chooseTitle = Effect.fnUntraced(function* (task: Task, review: Review) {
  const { forge } = yield* Bot
  const files = review.files.slice(0, FILES_SHOWN_FOR_A_TITLE).map(describeChange)
  const answer = yield* askModel({
    purpose: "title",
    answer: TitleAnswer,
    material: (tag) => [
      section(tag, "request", task.statement ?? task.request.title),
      section(tag, "summary", review.claimText ?? ""),
      section(tag, "files", files.join("\n")),
    ],
  }).pipe(Effect.catchTag("UnusableAnswer", () => Effect.succeed({ title: task.request.title })))
  const title = Words.plainTitle(
    preview(redact(answer.title, [Redacted.value(forge.token)]), TITLE_LENGTH),
  )
  yield* updateTask(task, (row) => ({ ...row, title }))
  return title
})

const makeCommit = Effect.fnUntraced(function* (task: Task, approval: Approval, title: string) {
  const { forge } = yield* Bot
  const worktrees = yield* Worktrees
  const commit = yield* worktrees.commit(task.directory, {
    tree: approval.tree,
    parents: parentsOf(task, approval),
    message: Words.commitMessage(task, title),
    author: { name: forge.login, email: `${forge.login}@users.noreply.${forge.host}` },
    at: approval.review.at,
  })
  yield* advance(task, (row) => withRound(row, { commit }))
  return commit
})

/** Tells whether the commit is on the branch. If the branch has moved, the round is run again. */
const push = Effect.fnUntraced(function* (task: Task, commit: string, parent: string) {
  const worktrees = yield* Worktrees
  const remote = yield* remoteOf(task)
  const tip = yield* worktrees.fetch(remote, task.branch)
  const isThere = tip !== undefined && (yield* worktrees.contains(task.directory, tip, commit))
  if (!isThere) {
    if (tip !== undefined && tip !== parent) {
      yield* advance(task, (row) => proceedTo(rerun(row), "preparing"))
      return false
    }
    if (yield* isOvertaken(task)) return false
    yield* worktrees.push(remote, commit, task.branch)
  }
  yield* Effect.ignore(worktrees.settle(worktreeOf(task), commit), { log: true })
  yield* updateTask(task, (row) => ({ ...row, pushed: commit, parent: commit }))
  return true
})

const openPullRequest = Effect.fnUntraced(function* (
  task: Task,
  {
    title,
    summary,
    receipt,
    commit,
  }: Readonly<Record<"title" | "summary" | "receipt" | "commit", string>>,
) {
  const bot = yield* Bot
  const { forge } = bot
  const clean = (text: string): string => redact(text, [Redacted.value(forge.token)])
  const summaries = task.summaries.some((it) => it.commit === commit)
    ? task.summaries
    : [...task.summaries, { commit, text: summary }]
  const parts = {
    marker: markerFor(task.key, "pr"),
    text: clean(summaries.map(({ text }) => text).join("\n\n---\n\n")),
    closing: clean(`${receipt}\n\nCloses #${task.issue}`),
    signature: signatureOf(bot),
  }
  const existing = yield* task.pull === null
    ? forge.findPullRequest(task.branch)
    : forge.pullRequest(task.pull.number)
  const body = composePullBody(parts, existing?.body)
  yield* requireHeld(task)
  const pull =
    existing ??
    (yield* forge.createPullRequest({ branch: task.branch, base: task.base ?? "", title, body }))
  if (existing !== undefined && existing.body !== body)
    yield* forge.setPullRequestBody(pull.number, body)
  // The forge can take a moment to show a push, and what was pushed is known here.
  yield* updateTask(task, (row, now) =>
    withPull(
      { ...row, summaries, pull: row.pull ?? newPull(pull, now) },
      { head: commit, headSince: now, approvals: [], holdup: null },
    ),
  )
  return pull
})
