import { Effect } from "effect"
import { answersIn, commitMessage } from "../../domain/bot/claims.ts"
import { needsPermissionToPublish } from "../../domain/bot/guards.ts"
import { isGuest, PUBLISH_ACTION, remoteBranchOf, type Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { onReason } from "../../domain/reason.ts"
import { refusal } from "../../domain/Refusal.ts"
import { pathsOf } from "../../domain/review/Review.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import * as Step from "../job/step.ts"
import { Bot, isOffLimits, issueUnlessGone, remoteOf, withoutSecrets } from "./Bot.ts"
import { advance, asOwner, dispatch, requireCurrent } from "./ledger.ts"
import { describe, writePullRequest } from "./pullRequest.ts"
import { approvedWork, draftWork, type Work } from "./work.ts"

/** Publishes exactly the round's work. Each part is recorded or looked for, so none repeats. */
export const publish = Effect.fn("publish")(function* (found: Task) {
  const worktrees = yield* Worktrees
  const { config } = yield* Bot
  const { job, round, base, pushed } = found
  const work: Work = round.isDraft ? yield* draftWork(found) : yield* approvedWork(found)
  yield* requireStillWanted(found)
  const remote = yield* remoteOf(found)
  const isNew = pushed === null && found.pull === null
  const baseTip = isNew ? undefined : yield* worktrees.fetch(remote, base ?? "")
  // Also when no file has changed, since an edit inside a submodule shows in no tree.
  const files = yield* Step.filesToCommit(job, work, remote, baseTip)
  const endRound = (outcome: string) =>
    advance(found, {
      _tag: "RoundEnded",
      text: `${outcome}\n\n${work.summary.text}`,
      receipt: work.receipt(files),
      answers: round.isDraft ? [] : answersIn(work.claim, round.inline),
      maxRounds: config.maxRounds,
    })
  if (work.changesNothing) {
    if (round.isDraft) {
      return yield* advance(found, { _tag: "DraftDropped", why: Words.NOTHING_TO_DRAFT })
    }
    // The round may have been asked for another title or description.
    if (found.summaries.length > 0) yield* writePullRequest(yield* describe(found, work))
    return yield* endRound(Words.NO_CHANGE)
  }

  const resources = work.review.files.flatMap(pathsOf).filter(needsPermissionToPublish)
  const granted = round.grants.filter((it) => it.action === PUBLISH_ACTION && it.allowed)
  if (!resources.every((path) => granted.some((it) => it.resources.includes(path)))) {
    const operation = { action: PUBLISH_ACTION, resources }
    return yield* advance(found, { _tag: "PermissionAsked", operation })
  }

  const task = yield* describe(found, work)
  const commit = yield* commitWork(task, work, files.tree)
  if (!(yield* push(task, commit))) return
  yield* Step.settleStep(asOwner(task), commit)
  const { url } = yield* writePullRequest(task, { ...work.summary, commit })
  const pushedTo = Words.published(url, commit)
  return yield* endRound(round.isDraft ? `${pushedTo} ${Words.UNVERIFIED}` : pushedTo)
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

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

/** An unsigned commit could not be pushed to the one branch, or merged into the other. */
const mustSign = Effect.fnUntraced(function* (task: Task) {
  const { rulesOf } = yield* Bot
  for (const branch of [task.base ?? "", remoteBranchOf(task)]) {
    if ((yield* rulesOf(branch, "now")).needsSignatures) return true
  }
  return false
})

/** Signs a commit that is on no branch, so that a missing key is found before the work is paid for. */
export const requireSigningKey = Effect.fnUntraced(function* (task: Task) {
  const worktrees = yield* Worktrees
  if (!(yield* mustSign(task))) return
  yield* worktrees.commit(task.job.checkout, {
    tree: EMPTY_TREE,
    parents: [],
    message: "Try the signing key",
    author: { name: "Steward", email: "steward@localhost" },
    at: task.createdAt,
    isSigned: true,
  })
})

const commitWork = Effect.fnUntraced(function* (task: Task, work: Work, tree: string) {
  const bot = yield* Bot
  const { forge, config } = bot
  const author = { name: forge.login, email: `${forge.login}@users.noreply.${forge.host}` }
  const signOff = config.pullRequest.signOff ? `${author.name} <${author.email}>` : null
  const message = commitMessage(task, withoutSecrets(bot, work.claim), signOff)
  const isSigned = yield* mustSign(task)
  return yield* Step.commitStep(asOwner(task), work, { tree, message, author, isSigned })
})

/** Tells whether the commit is on the branch. */
const push = Effect.fnUntraced(function* (task: Task, commit: string) {
  const { forge } = yield* Bot
  const worktrees = yield* Worktrees
  const remote = yield* remoteOf(task)
  const branch = remoteBranchOf(task)
  const { isDraft } = task.round
  const tip = yield* worktrees.fetch(remote, branch)
  if (tip !== undefined && (yield* worktrees.contains(task.directory, tip, commit))) return true
  if (tip !== undefined && tip !== task.job.head) {
    const why = Words.DRAFT_OVERTAKEN
    yield* advance(task, isDraft ? { _tag: "DraftDropped", why } : { _tag: "BranchMoved" })
    return false
  }
  if (isGuest(task) && (yield* isOffLimits(branch))) return yield* refusal(Words.DECLINED.protected)
  if (isDraft && task.pull !== null && forge.convertToDraft) {
    // Where there are no drafts, the body's warning has to do.
    yield* forge.convertToDraft(task.pull.number).pipe(onReason("refused", undefined))
  }
  // A comment that is still unsorted may say to stop. This is tried again once it is known.
  if ((yield* requireCurrent(task)).unsorted.length > 0) return false
  yield* worktrees.push(remote, commit, branch)
  return true
})
