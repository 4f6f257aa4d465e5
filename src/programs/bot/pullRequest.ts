import { createHash } from "node:crypto"
import { Effect, Option } from "effect"
import { TitleAnswer } from "../../domain/bot/answers.ts"
import { plainLine } from "../../domain/bot/claims.ts"
import type { PullRequest } from "../../domain/bot/forge.ts"
import { inert } from "../../domain/bot/posts.ts"
import { type BodyTerms, ownTextIn, pullBodyOf } from "../../domain/bot/pullBody.ts"
import { withSummary } from "../../domain/bot/pullRules.ts"
import { isGuest, reviewScopeOf, type Summary, type Task } from "../../domain/bot/Task.ts"
import { notSet } from "../../domain/bot/words.ts"
import { section } from "../../domain/review/evidence.ts"
import { describeChange } from "../../domain/review/Review.ts"
import { clipMiddle } from "../../domain/text.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import { Workspace } from "../../services/Workspace.ts"
import { askModel } from "./ask.ts"
import { Bot, signatureOf, withoutSecrets } from "./Bot.ts"
import { dispatch, requireCurrent, requireHeld } from "./ledger.ts"
import { goalsOf } from "../job/step.ts"
import type { Work } from "./work.ts"

// The pull request's title and body. Those of a person's own pull request are left alone.

const TITLE_LENGTH = 200
const FILES_SHOWN = 50
const TEXT_LENGTH = 20_000

/** Where GitHub looks for one, in that order. */
const TEMPLATES = [".github/", "", "docs/"].flatMap((folder) =>
  ["pull_request_template.md", "PULL_REQUEST_TEMPLATE.md"].map((name) => folder + name),
)

const templateOf = Effect.fnUntraced(function* ({ job }: Task) {
  const workspace = yield* Workspace
  const site = { id: job.id, directory: job.worktree }
  for (const path of TEMPLATES) {
    const text = yield* Effect.option(workspace.readFile(site, null, path, TEXT_LENGTH))
    if (Option.isSome(text)) return text.value
  }
  return undefined
})

/** Enough to read a body, though not to write one. */
export const readingTerms = (bot: Bot["Service"]): BodyTerms => ({
  template: undefined,
  isUnverified: false,
  signature: signatureOf(bot),
  redact: (text) => withoutSecrets(bot, text),
  digest: (text) => createHash("sha256").update(text).digest("hex").slice(0, 6),
})

const termsOf = Effect.fnUntraced(function* (task: Task) {
  return {
    ...readingTerms(yield* Bot),
    template: yield* templateOf(task),
    isUnverified:
      task.round.isDraft || (task.pull?.isUnverified === true && reviewScopeOf(task) !== "branch"),
  } satisfies BodyTerms
})

const findPull = ({ pull, job }: Task) =>
  Bot.use(({ forge }) =>
    pull === null ? forge.findPullRequest(job.branch) : forge.pullRequest(pull.number),
  )

/** Has a model put the whole change into words, once in each run. Gives the task as it then is. */
export const describe = Effect.fnUntraced(function* (task: Task, work: Work) {
  const { run } = task.job.step
  if (isGuest(task) || task.description?.run === run) return task
  const bot = yield* Bot
  const existing = task.pull === null ? undefined : yield* findPull(task)
  // Merging the base in changes nothing about what the pull request does.
  const isOnlyMerge = task.job.step.merging !== null && task.round.input === ""
  const answer = isOnlyMerge ? undefined : yield* askForWords(task, work, existing)
  const proposed = plainLine(withoutSecrets(bot, answer?.title ?? ""), TITLE_LENGTH)
  // A title that a person has set stays, unless one asks for another.
  const setsTitle = proposed !== "" && (answer?.retitle === true || existing?.title === task.title)
  const title =
    (setsTitle || task.pull === null ? proposed : task.title) ||
    plainLine(withoutSecrets(bot, task.request.title), TITLE_LENGTH)
  const standing = work.changesNothing || isOnlyMerge ? task.description?.text : undefined
  const text = inert(clipMiddle(answer?.description ?? "", TEXT_LENGTH)) || (standing ?? "")
  const usage = (yield* goalsOf(task.job)).map((it) => ({ run: it.run, usage: it.goal.usage }))
  yield* requireCurrent(task)
  yield* dispatch(task, { _tag: "Described", title, description: { run, text, setsTitle }, usage })
  return yield* requireCurrent(task)
})

/** Gives nothing for an answer that cannot be used, since the work is worth more than its words. */
const askForWords = Effect.fnUntraced(function* (task: Task, work: Work, existing?: PullRequest) {
  const terms = yield* termsOf(task)
  const sections = {
    request: task.statement ?? task.request.title,
    template: terms.template,
    "current-title": existing?.title,
    "current-description": existing && ownTextIn(existing.body, task, terms),
    feedback: task.round.input,
    summary: work.claim,
    files: work.review.files.slice(0, FILES_SHOWN).map(describeChange).join("\n"),
  }
  return yield* askModel({
    task,
    purpose: "title",
    answer: TitleAnswer,
    material: (tag) =>
      Object.entries(sections).flatMap(([name, text]) =>
        text ? [section(tag, name, clipMiddle(text, TEXT_LENGTH))] : [],
      ),
  }).pipe(
    Effect.catchIf(
      (error) => error._tag === "BotError" && error.reason === "unusable-answer",
      () => Effect.undefined,
    ),
  )
})

/** Opens the pull request or brings it up to date. `summary` is that of the round's commit, if any. */
export const writePullRequest = Effect.fnUntraced(function* (task: Task, summary?: Summary) {
  const { forge, config } = yield* Bot
  const terms = yield* termsOf(task)
  const { isUnverified } = terms
  const existing = yield* findPull(task)
  const body = pullBodyOf(task, summary ? withSummary(task, summary) : task, terms, existing?.body)
  const title = task.title ?? ""
  yield* requireHeld(task)
  const pull =
    existing ??
    (yield* forge.createPullRequest({
      branch: task.job.branch,
      base: task.base ?? "",
      title,
      body,
      isDraft: isUnverified || config.pullRequest.draft,
    }))
  if (existing && !isGuest(task)) {
    if (existing.body !== body) yield* forge.setPullRequestBody(pull.number, body)
    if (task.description?.setsTitle && existing.title !== title && forge.editPullRequest) {
      yield* forge.editPullRequest(pull.number, { title })
    }
  }
  if (task.pull === null) yield* furnish(task, pull.number)
  if (summary) yield* dispatch(task, { _tag: "PullWritten", pull, summary, isUnverified })
  return pull
})

/** A label or a reviewer that the forge refuses is told of, and holds nothing up. */
const furnish = Effect.fnUntraced(function* (task: Task, number: number) {
  const { forge, config } = yield* Bot
  const { labels } = config.pullRequest
  const reviewers = config.pullRequest.reviewers.filter((it) => it.toLowerCase() !== forge.login)
  const set = (key: string, write: Effect.Effect<void, GitHubError> = Effect.void) =>
    Effect.catchIf(
      write,
      ({ reason }) => reason === "refused" || reason === "gone",
      ({ message }) => dispatch(task, { _tag: "Noted", note: notSet(key, message) }),
    )
  if (labels.length > 0) yield* set("labels", forge.addLabels?.(number, labels))
  if (reviewers.length > 0) yield* set("reviewers", forge.requestReviews?.(number, reviewers))
})
