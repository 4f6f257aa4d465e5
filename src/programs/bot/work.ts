import { Effect } from "effect"
import { summaryIn } from "../../domain/bot/claims.ts"
import { type LeftOut, proofOf, receipt, whatFails } from "../../domain/bot/receipt.ts"
import type { Summary, Task } from "../../domain/bot/Task.ts"
import { HOW_TO_FINISH, NOTHING_TO_DRAFT } from "../../domain/bot/words.ts"
import { sessionIDOf } from "../../domain/job/Job.ts"
import { refusal } from "../../domain/Refusal.ts"
import { shortened } from "../../domain/review/checks.ts"
import type { Review } from "../../domain/review/Review.ts"
import { Settings } from "../../services/Settings.ts"
import { Journal } from "../../services/store/goals.ts"
import { type Site, Workspace } from "../../services/Workspace.ts"
import { type Reviewed, Worktrees } from "../../services/Worktrees.ts"
import { runChecks } from "../goal/inspect.ts"
import { unlessOvertaken } from "../job/start.ts"
import * as Step from "../job/step.ts"
import { Bot, remoteOf } from "./Bot.ts"
import { asOwner } from "./ledger.ts"

/** What a round has to publish: the approved files, or for a `/draft` the files as they are. */
export interface Work extends Reviewed {
  readonly review: Pick<Review, "at" | "files">
  readonly changesNothing: boolean
  /** The worker's own account. */
  readonly claim: string
  readonly summary: Omit<Summary, "commit">
  readonly receipt: (leftOut: LeftOut) => string
}

export const approvedWork = Effect.fnUntraced(function* (task: Task) {
  const approval = yield* Step.approvalOf(task.job)
  const { goal, review } = approval
  const claim = review.claimText ?? ""
  return {
    ...approval,
    changesNothing: Step.changesNothing(approval),
    claim,
    summary: { text: summaryIn(claim), met: review.met, proof: proofOf(review), failing: "" },
    receipt: (leftOut) => receipt(goal, review, leftOut),
  } satisfies Work
})

export const draftWork = Effect.fnUntraced(function* (task: Task) {
  const workspace = yield* Workspace
  const { asFiles } = yield* Worktrees
  const { job } = task
  if (job.head === null) return yield* refusal(NOTHING_TO_DRAFT)
  const checks = yield* runTheChecks(task)
  const head = asFiles ? yield* asFiles(yield* remoteOf(task), job.head) : job.head
  const { site, tree: from } = yield* openFiles(task, job.worktree, head)
  const span = { from, to: yield* workspace.snapshot(site) }
  yield* workspace.keep(site, span)
  const last = yield* lastReviewOf(task)
  const failing = whatFails(checks, last?.unmet ?? [])
  const claim = last?.claimText ?? ""
  return {
    tree: span.to,
    parents: [job.head],
    review: { at: task.updatedAt, files: yield* workspace.changes(site, span) },
    // After a failure, the branch may stand on the draft's commit already.
    changesNothing: span.to === from && job.step.commit === null,
    claim,
    summary: { text: summaryIn(claim), met: [], proof: "", failing },
    receipt: () => `${failing}\n\n${HOW_TO_FINISH}`,
  } satisfies Work
}, Effect.scoped)

/** Lets the bot read a commit, and compare `directory` with it, as a goal could. Ends with the scope. */
export const openFiles = Effect.fnUntraced(function* (task: Task, directory: string, from: string) {
  const workspace = yield* Workspace
  const site: Site = { id: `${task.job.goalPrefix}0`, directory }
  yield* Effect.addFinalizer(() => workspace.discard(site))
  const tree = yield* workspace.begin(site, from)
  // With no tree, reads would go to the disk, where ignored files are.
  return tree === null ? yield* refusal(`${directory} is not in git.`) : { site, tree }
})

/** Runs the configured check in the worktree, outside any goal. */
export const runTheChecks = Effect.fnUntraced(function* (task: Task) {
  const { checks } = yield* Bot
  const { timing } = yield* Settings
  if (checks.length === 0) return []
  const terms = { directory: task.job.worktree, sessionID: sessionIDOf(task.job), checks, timing }
  return (yield* unlessOvertaken(asOwner(task), runChecks(terms, 1))).map(shortened)
})

/** An approved one was about an earlier round. */
const lastReviewOf = Effect.fnUntraced(function* (task: Task) {
  const journal = yield* Journal
  const last = (yield* Step.goalsOf(task.job)).at(-1)
  const reviews = last ? yield* journal.reviews(last.goal.id) : []
  const review = reviews.findLast(({ claim }) => claim === "complete")
  return review?.outcome === "approved" ? undefined : review
})
