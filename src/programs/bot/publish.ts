import { Effect } from "effect"
import { TitleAnswer } from "../../domain/bot/answers.ts"
import { needsPermissionToPublish } from "../../domain/bot/guards.ts"
import { composePullBody, inert, markerFor } from "../../domain/bot/posts.ts"
import { summariesWith } from "../../domain/bot/pullRules.ts"
import { isGuest, PUBLISH_ACTION, remoteBranchOf, type Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { section } from "../../domain/review/evidence.ts"
import { describeChange, type Review } from "../../domain/review/Review.ts"
import { preview } from "../../domain/text.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import * as Step from "../job/step.ts"
import { askModel } from "./ask.ts"
import { Bot, issueUnlessGone, remoteOf, signatureOf, withoutSecrets } from "./Bot.ts"
import { advance, asOwner, dispatch, requireCurrent, requireHeld } from "./ledger.ts"
import { mustSign } from "./signing.ts"

// From an approved round to its pull request.

const TITLE_LENGTH = 200
const FILES_SHOWN_FOR_A_TITLE = 50

/** Publishes exactly what was approved. Each part is recorded or looked for, so none repeats. */
export const publish = Effect.fn("publish")(function* (task: Task) {
  const bot = yield* Bot
  const worktrees = yield* Worktrees
  const { forge, config } = bot
  const approval = yield* Step.approvalOf(task.job)
  const { goal, review } = approval
  yield* requireStillWanted(task)
  const remote = yield* remoteOf(task)
  const baseTip = task.pushed === null ? undefined : yield* worktrees.fetch(remote, task.base ?? "")
  // Also when no file has changed, since an edit inside a submodule shows in no tree.
  const files = yield* Step.filesToCommit(task.job, approval, remote, baseTip)
  const summary = inert(review.claimText ?? "")
  const receipt = Words.receipt(goal, review, files)
  const endRound = (outcome: string) => {
    const text = `${outcome}\n\n${summary}`
    return advance(task, { _tag: "RoundEnded", text, receipt, maxRounds: config.maxRounds })
  }
  if (Step.changesNothing(approval)) return yield* endRound(Words.NO_CHANGE)

  const resources = review.files
    .flatMap(({ path, from }) => (from === undefined ? [path] : [from, path]))
    .filter(needsPermissionToPublish)
  const isAllowed = task.round.grants.some((it) => it.action === PUBLISH_ACTION && it.allowed)
  if (resources.length > 0 && !isAllowed) {
    const operation = { action: PUBLISH_ACTION, resources }
    return yield* advance(task, { _tag: "PermissionAsked", operation })
  }

  const title = task.title ?? (yield* chooseTitle(task, review))
  const commit = yield* Step.commitStep(asOwner(task), approval, {
    tree: files.tree,
    message: Words.commitMessage(task, title),
    author: { name: forge.login, email: `${forge.login}@users.noreply.${forge.host}` },
    isSigned: yield* mustSign(task),
  })
  const tip = yield* worktrees.fetch(remote, remoteBranchOf(task))
  if (tip === undefined || !(yield* worktrees.contains(task.directory, tip, commit))) {
    const hasMoved = tip !== undefined && tip !== task.job.head
    if (hasMoved) return yield* advance(task, { _tag: "BranchMoved" })
    // A comment that is still unsorted may say to stop. This is tried again once it is known.
    if ((yield* requireCurrent(task)).unsorted.length > 0) return
    yield* worktrees.push(remote, commit, remoteBranchOf(task))
  }
  yield* Step.settleStep(asOwner(task), commit)
  const { url } = yield* writePullRequest(task, { title, summary, receipt, commit })
  return yield* endRound(Words.published(url, commit))
})

/** Scans may be paused, or minutes apart, so this asks the forge itself. */
const requireStillWanted = Effect.fnUntraced(function* (task: Task) {
  const { forge } = yield* Bot
  const pull = task.pull && (yield* forge.pullRequest(task.pull.number))
  if (pull) yield* dispatch(task, { _tag: "PullRead", pull })
  const issue = yield* issueUnlessGone(task.issue)
  if (!issue?.isOpen || (pull && pull.state !== "open")) yield* dispatch(task, { _tag: "Closed" })
  yield* requireCurrent(task)
})

const chooseTitle = Effect.fnUntraced(function* (task: Task, review: Review) {
  const files = review.files.slice(0, FILES_SHOWN_FOR_A_TITLE).map(describeChange)
  const answer = yield* askModel({
    task,
    purpose: "title",
    answer: TitleAnswer,
    material: (tag) => [
      section(tag, "request", task.statement ?? task.request.title),
      section(tag, "summary", review.claimText ?? ""),
      section(tag, "files", files.join("\n")),
    ],
  }).pipe(
    Effect.catchIf(
      (error) => error._tag === "BotError" && error.reason === "unusable-answer",
      () => Effect.succeed(task.request),
    ),
  )
  const title = Words.plainTitle(preview(withoutSecrets(yield* Bot, answer.title), TITLE_LENGTH))
  yield* dispatch(task, { _tag: "Titled", title })
  return title
})

const writePullRequest = Effect.fnUntraced(function* (
  task: Task,
  { title, receipt, ...work }: Readonly<Record<"title" | "summary" | "receipt" | "commit", string>>,
) {
  const bot = yield* Bot
  const { forge } = bot
  const { branch } = task.job
  const summaries = summariesWith(task, work).map(({ text }) => text)
  const parts = {
    marker: markerFor(task.key, "pr"),
    text: withoutSecrets(bot, summaries.join("\n\n---\n\n")),
    closing: withoutSecrets(bot, `${receipt}\n\nCloses #${task.issue}`),
    signature: signatureOf(bot),
  }
  const existing = yield* task.pull === null
    ? forge.findPullRequest(branch)
    : forge.pullRequest(task.pull.number)
  const body = composePullBody(parts, existing?.body)
  yield* requireHeld(task)
  const pull =
    existing ?? (yield* forge.createPullRequest({ branch, base: task.base ?? "", title, body }))
  if (existing && existing.body !== body && !isGuest(task))
    yield* forge.setPullRequestBody(pull.number, body)
  yield* dispatch(task, { _tag: "PullWritten", pull, ...work })
  return pull
})
