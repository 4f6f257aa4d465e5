import { Clock, Effect } from "effect"
import { stateLine } from "../../domain/goal/describe.ts"
import { acceptsClaim } from "../../domain/goal/gateRules.ts"
import { type Claim, type Goal, isEnded } from "../../domain/goal/Goal.ts"
import type { GateEvent } from "../../domain/goal/GoalEvent.ts"
import { treeMark } from "../../domain/goal/progress.ts"
import { modelName } from "../../domain/model.ts"
import { namePaths, type Objection, toLargeDiff } from "../../domain/review/objections.ts"
import { clearedItems, lastRejection } from "../../domain/review/requirements.ts"
import { pathsOf, type Review } from "../../domain/review/Review.ts"
import type { ProviderFailure } from "../../domain/session.ts"
import { Prompts } from "../../services/Prompts.ts"
import { willPass } from "../../services/Reviewer.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { checkCitations, consult, pathsBehind, type Trail } from "./consult.ts"
import { gather } from "./gather.ts"
import { inspect, pathsBetween, violations } from "./inspect.ts"
import { commit, dispatch, followBranch, react } from "./ledger.ts"
import { describeRefusal, workersOwn } from "./messages.ts"
import { Trial } from "./trial.ts"
import { currentTree, workUpTo } from "./work.ts"

/** How a claim fared. */
interface Finding extends Objection {
  readonly outcome: Review["outcome"]
  /** Set if the reviewer's provider takes no request for now. */
  readonly outage?: ProviderFailure
  readonly met?: Review["met"]
  /** What an earlier rejection found unmet, and this verdict does not. */
  readonly cleared?: ReadonlyArray<string>
  /** True if the worker gets no other claim after a no. */
  readonly isFinal?: boolean
}

/** What is kept for the receipt, however far the claim gets. */
interface Facts extends Trail {
  checks: Review["checks"]
  tree: Review["tree"]
  files: Review["files"]
}

const refused = (objection: Objection): Finding => ({ outcome: "refused", ...objection })

const voided = (what: string): Finding => ({
  outcome: "void",
  reason: `Changed during the review: ${what}`,
  unmet: [],
})

const failed = ({ message }: { readonly message: string }): Finding => ({
  outcome: "error",
  reason: message,
  unmet: [],
})

/** Takes a claim through the gate, and gives what the worker is told. */
export const judgeClaim = Effect.fn("judgeClaim")(
  function* (claimed: Goal, claim: Claim) {
    const goalStore = yield* GoalStore
    const journal = yield* Journal
    const goal = yield* dispatch(claimed, { _tag: "Claimed" })
    const facts: Facts = { checks: [], tree: null, files: [], sessions: [], lookUps: [] }

    const found = yield* examine(goal, claim, facts).pipe(
      Effect.catchTag("ReviewerError", (error) =>
        Effect.map(Clock.currentTimeMillis, (now): Finding => {
          const { message, retryAfterMillis: wait } = error
          const resetsAt = wait === undefined ? undefined : now + wait
          const outage = { message, passing: true, resetsAt }
          return willPass(error) ? { ...failed(error), outage } : failed(error)
        }),
      ),
      Effect.catch((error) => Effect.succeed(failed(error))),
    )
    yield* followBranch(goal, "other")

    const { finding, change } = yield* atomically(
      Effect.gen(function* () {
        const row = yield* goalStore.get(goal.id)
        const holds = row?.termsVersion === goal.termsVersion && acceptsClaim(row, claim.kind)
        const kept = holds || found.outcome === "refused" ? found : voided("the goal")
        // So that what the checks did to the files does not pass for the worker's progress.
        if (holds && facts.tree !== null) yield* journal.markSeen(goal.id, treeMark(facts.tree))
        yield* journal.addReview(goal.id, {
          at: yield* Clock.currentTimeMillis,
          claim: claim.kind,
          claimText: yield* workersOwn(claim.text),
          outcome: kept.outcome,
          reason: kept.reason,
          met: kept.met ?? [],
          unmet: kept.unmet,
          checks: facts.checks,
          files: facts.files,
          tree: facts.tree,
          model: goal.reviewer && modelName(goal.reviewer),
          reviewerSessions: facts.sessions,
        })
        // Each item counts once, so that a worker cannot break and mend the same thing for ever.
        const cleared = yield* Effect.filter(kept.cleared ?? [], (item) =>
          journal.markSeen(goal.id, `cleared ${item}`),
        )
        const event = eventFor({ ...kept, cleared }, claim, facts.tree)
        return { finding: kept, change: yield* commit(goal.id, event) }
      }),
    )
    const { notice } = finding
    if (notice) yield* Sessions.use(({ showStatus }) => showStatus(goal.sessionID, notice))
    yield* react(change)
    return { goal: change.after, answer: yield* answerFor(change.after, claim, finding) }
  },
  (judging, { id, sessionID }) => Effect.annotateLogs(judging, { goal: id, session: sessionID }),
)

const examine = Effect.fnUntraced(function* (goal: Goal, claim: Claim, facts: Facts) {
  const workspace = yield* Workspace
  // Before the checks, whose build output is not the worker's writing.
  const ignored =
    goal.baseline === null ? [] : yield* workspace.ignoredWrittenSince(goal, goal.startedAt ?? 0)
  const { checks, tree, objection } = yield* inspect(goal, claim.kind)
  const work = yield* workUpTo(goal, tree)
  facts.checks = checks
  facts.tree = tree
  facts.files = work === undefined ? [] : yield* workspace.changes(goal, work)
  if (objection !== undefined) return refused(objection)

  const standing = goal.standingRejection
  if (standing?.by === "reviewer" && standing.claim === claim.kind && standing.tree === tree) {
    const reason = `Nothing has changed since the reviewer's rejection: ${standing.reason}`
    return refused({ reason, unmet: standing.unmet })
  }

  const hasTrial = goal.parent?.hasTrial === true && claim.kind === "complete"
  const tried = hasTrial && work ? yield* (yield* Trial)(goal, work) : undefined
  if (tried && "objection" in tried) return { ...refused(tried.objection), isFinal: true }

  const last = lastRejection(yield* Journal.use((journal) => journal.reviews(goal.id)), claim.kind)
  const lastUnmet = last?.unmet ?? []
  const dossier = yield* gather(goal, claim, {
    checks,
    ignored,
    work,
    lastUnmet,
    trial: tried?.evidence,
  })
  if (dossier === undefined) {
    return refused(toLargeDiff(work === undefined ? [] : yield* workspace.largest(goal, work)))
  }
  const { verdict, reason, unmet, ...judged } = yield* consult({ ...dossier, trail: facts })
  const met = yield* checkCitations(goal, work, judged.met)
  const overturned = yield* confirm(goal, claim, verdict === "approved", facts)
  if (overturned !== undefined) return overturned
  // A review of what is committed already would store all of it a second time.
  const isToCommit = verdict === "approved" && goal.parent !== null && !goal.parent.isReviewOnly
  if (isToCommit && work !== undefined) yield* workspace.keep(goal, work)
  const cleared = clearedItems(lastUnmet, { met, unmet })
  return { outcome: verdict, reason, met, unmet, cleared, isFinal: hasTrial } satisfies Finding
})

/**
 * A verdict rests on the paths that are in the diff, protected or looked up, and a change to one of
 * those voids it. A change to any other only has the checks run again. Gives nothing if it stands.
 */
const confirm = Effect.fnUntraced(function* (
  goal: Goal,
  { kind }: Claim,
  isApproved: boolean,
  facts: Facts,
) {
  const compareWith = Effect.fnUntraced(function* (to: string | null) {
    const { tree: from, files, lookUps } = facts
    const changed = yield* pathsBetween(goal, from, to)
    if (from === null || to === null || changed.length === 0) return { changed }
    const lookedUp = yield* pathsBehind(goal, lookUps, { from, to })
    const restsOn = new Set([...files.flatMap(pathsOf), ...lookedUp])
    const decisive = changed.filter((path) => restsOn.has(path))
    return { changed, overturned: decisive.length === 0 ? undefined : voided(namePaths(decisive)) }
  })

  const { changed, overturned } = yield* compareWith(yield* currentTree(goal))
  if (overturned !== undefined || kind !== "complete") return overturned
  const broken = yield* violations(goal)
  if (broken.length > 0) return voided(namePaths(broken))
  if (!isApproved || changed.length === 0) return undefined

  const again = yield* inspect(goal, kind)
  facts.checks = again.checks
  if (again.objection === undefined) return (yield* compareWith(again.tree)).overturned
  facts.tree = again.tree
  const reason = `${again.objection.reason} Changed during the review: ${namePaths(changed)}`
  return refused({ ...again.objection, reason })
})

const eventFor = (finding: Finding, { kind, text }: Claim, tree: string | null): GateEvent => {
  const { outcome, reason, unmet, question, obstacle, outage, cleared = [] } = finding
  if (outage !== undefined) return { _tag: "Deferred", claim: kind, text, failure: outage }
  if (outcome === "approved") return { _tag: "Approved", claim: kind, reason }
  if (outcome === "void") return { _tag: "Voided", cause: reason }
  if (outcome === "error") return { _tag: "VerifierFailed", cause: reason }
  if (obstacle !== undefined) return { _tag: "VerifierFailed", cause: obstacle }
  const by = outcome === "rejected" ? "reviewer" : "plugin"
  const rejection = { claim: kind, by, tree, reason, unmet } as const
  return {
    _tag: "Rejected",
    rejection,
    question,
    isFinal: finding.isFinal,
    clearsItem: cleared.length > 0,
  }
}

const answerFor = Effect.fnUntraced(function* (goal: Goal, claim: Claim, finding: Finding) {
  const { render } = yield* Prompts
  const { outcome, reason } = finding
  if (goal.pendingClaim !== null) return render("gate/deferred", { state: stateLine(goal) })
  if (outcome === "approved" && goal.status !== "paused") {
    return render(`gate/${claim.kind}`, { reason })
  }
  const stopped = render("gate/stopped", { state: stateLine(goal) })
  const isOver = goal.status === "paused" || isEnded(goal)
  if (isOver && outcome !== "refused" && outcome !== "rejected") return stopped
  const answer = yield* describeRefusal(finding)
  return isOver ? `${answer}\n\n${stopped}` : answer
})
