import { Clock, Effect } from "effect"
import { stateLine } from "../../domain/goal/describe.ts"
import { type Goal, isEnded } from "../../domain/goal/Goal.ts"
import type { GateEvent } from "../../domain/goal/GoalEvent.ts"
import { acceptsClaim } from "../../domain/goal/gateRules.ts"
import { modelName } from "../../domain/model.ts"
import { MAX_PARTS } from "../../domain/review/evidence.ts"
import { quotePath, type Review } from "../../domain/review/Review.ts"
import { preview } from "../../domain/text.ts"
import { Prompts } from "../../services/Prompts.ts"
import type { Reviewer, ReviewerError } from "../../services/Reviewer.ts"
import { Store, type StoreError } from "../../services/Store.ts"
import { Workspace, type WorkspaceError } from "../../services/Workspace.ts"
import { consult } from "./consult.ts"
import { changedSince, type Claim, gather, inspect, type Inspection } from "./inspect.ts"
import { commit, dispatch, react } from "./ledger.ts"

/** How a claim fared. `detail` is for the worker alone. */
type Finding = Pick<Review, "outcome" | "reason" | "unmet"> & { readonly detail?: string }

const NAMED_PATHS_LENGTH = 300

const voided = (what: string): Finding => ({
  outcome: "void",
  reason: `Changed during the review: ${what}`,
  unmet: [],
})

/** Takes a claim through the gate, and gives what the worker is told. */
export const judgeClaim = Effect.fn("judgeClaim")(function* (claimed: Goal, claim: Claim) {
  const store = yield* Store
  const workspace = yield* Workspace
  const goal = yield* dispatch(claimed, { _tag: "Claimed" })
  const reviewerSessions: Array<string> = []
  let facts: Pick<Review, "checks" | "tree" | "files"> = { checks: [], tree: null, files: [] }

  const found = yield* Effect.gen(function* () {
    const inspection = yield* inspect(goal, claim.kind)
    const { checks, tree } = inspection
    const span = goal.baseline === null || tree === null ? null : { from: goal.baseline, to: tree }
    facts = { checks, tree, files: span === null ? [] : yield* workspace.changes(goal, span) }
    return yield* examine(goal, claim, inspection, (id) => reviewerSessions.push(id))
  }).pipe(
    Effect.catch(({ message }) =>
      Effect.succeed<Finding>({ outcome: "error", reason: message, unmet: [] }),
    ),
  )

  const { finding, change } = yield* store.transaction(
    Effect.gen(function* () {
      const row = yield* store.goals.get(goal.id)
      const holds = row?.edition === goal.edition && acceptsClaim(row, claim.kind)
      const kept = holds || found.outcome === "refused" ? found : voided("the goal")
      yield* store.journal.addReview(goal.id, {
        ...facts,
        at: yield* Clock.currentTimeMillis,
        claim: claim.kind,
        claimText: claim.text ?? null,
        outcome: kept.outcome,
        reason: kept.reason,
        unmet: kept.unmet,
        model: goal.reviewer && modelName(goal.reviewer),
        reviewerSessions,
      })
      return { finding: kept, change: yield* commit(goal.id, eventFor(kept, claim, facts.tree)) }
    }),
  )
  yield* react(change)
  return { goal: change.after, answer: yield* answerFor(change.after, claim, finding) }
})

const examine = Effect.fnUntraced(function* (
  goal: Goal,
  claim: Claim,
  inspection: Inspection,
  onSession: (sessionID: string) => void,
): Effect.fn.Return<
  Finding,
  ReviewerError | StoreError | WorkspaceError,
  Prompts | Reviewer | Store | Workspace
> {
  const { objection, tree } = inspection
  if (objection !== undefined) return { outcome: "refused", unmet: [], ...objection }

  const standing = goal.standingRejection
  if (standing?.by === "reviewer" && standing.claim === claim.kind && standing.tree === tree) {
    const reason = `Nothing has changed since the reviewer's rejection: ${standing.reason}`
    return { outcome: "refused", reason, unmet: standing.unmet }
  }

  const dossier = yield* gather(goal, claim, inspection)
  if (dossier === undefined) {
    const reason = `The diff is too large to review in ${MAX_PARTS} parts.`
    const detail = "Remove or ignore generated files. Otherwise the user has to split the goal."
    return { outcome: "refused", reason, unmet: [], detail }
  }

  const { verdict, reason, unmet } = yield* consult({ ...dossier, onSession })
  const changed = yield* changedSince(goal, claim.kind, tree)
  if (changed) return voided(preview(changed.map(quotePath).join(", "), NAMED_PATHS_LENGTH))
  if (verdict === "approved" && goal.task !== null && tree !== null && goal.baseline !== null) {
    const span = { from: goal.baseline, to: tree }
    yield* Workspace.use((workspace) => workspace.keep(goal, span))
  }
  return { outcome: verdict, reason, unmet }
})

const eventFor = (finding: Finding, { kind }: Claim, tree: string | null): GateEvent => {
  const { outcome, reason, unmet } = finding
  if (outcome === "approved") return { _tag: "Approved", claim: kind, reason }
  if (outcome === "void") return { _tag: "Voided", cause: reason }
  if (outcome === "error") return { _tag: "VerifierFailed", cause: reason }
  const by = outcome === "rejected" ? "reviewer" : "plugin"
  return { _tag: "Rejected", rejection: { claim: kind, by, tree, reason, unmet } }
}

const answerFor = Effect.fnUntraced(function* (goal: Goal, claim: Claim, finding: Finding) {
  const { render } = yield* Prompts
  const { outcome, reason } = finding
  const unmet = finding.unmet.map((item) => `- unmet: ${item}`).join("\n")
  const stopped = render("gate/stopped", { state: stateLine(goal) })
  const isOver = goal.status === "paused" || isEnded(goal)
  if (outcome === "approved" && goal.status !== "paused") {
    return render(`gate/${claim.kind}`, { reason })
  }
  if (outcome !== "refused" && outcome !== "rejected") {
    return isOver ? stopped : render("gate/void", { reason })
  }
  const answer =
    outcome === "rejected"
      ? render("gate/rejected", { reason, unmet })
      : render("gate/refused", { reason, detail: finding.detail ?? unmet })
  return isOver ? `${answer}\n\n${stopped}` : answer
})
