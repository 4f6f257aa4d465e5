import { Effect } from "effect"
import { type Goal, isRelayed } from "../../domain/goal/Goal.ts"
import { MAX_STALLS } from "../../domain/goal/workRules.ts"
import { toFailedChecks, type Objection } from "../../domain/review/objections.ts"
import type { Review } from "../../domain/review/Review.ts"
import { type Message, messageID } from "../../domain/session.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Sessions } from "../../services/Sessions.ts"
import { type StoreError } from "../../services/store/Database.ts"
import { Journal } from "../../services/store/goals.ts"

/** A longer objective is not worth sending twice in every request. */
const LONGEST_REPEATED_OBJECTIVE = 2000

/** What the system prompt says of a goal. It holds nothing that changes from turn to turn. */
export const briefFor = Effect.fnUntraced(function* (goal: Goal) {
  const { render } = yield* Prompts
  const checks = goal.checks.map((check) => `$ ${check}`).join("\n")
  const protect = goal.protect.join(", ")
  return [
    // First, since the steps of a job have much of it in common.
    ...(goal.parent?.context ? [goal.parent.context] : []),
    render("goal/brief", { tag: goal.id.slice(0, 8), objective: goal.objective }),
    ...(checks === "" ? [] : [render("goal/checks", { checks })]),
    ...(protect === "" ? [] : [render("goal/protect", { protect })]),
  ].join("\n\n")
})

/** The goal's newest message to the worker, if its kind has a text. */
export const messageFor = Effect.fnUntraced(function* (
  goal: Goal,
): Effect.fn.Return<Message | undefined, StoreError, Prompts | Sessions | Journal> {
  const { render } = yield* Prompts
  const journal = yield* Journal
  const { messageKind, sequence } = goal.turn
  if (messageKind === "alarm" || messageKind === "host" || messageKind === "worker")
    return undefined
  const id = messageID(goal.id, sequence)

  if (messageKind === "start") {
    const notes = yield* journal.notes(goal.id)
    const files = notes.flatMap((note) => note.files)
    // A goal that began paused may have been amended before its first message.
    const amendments = isRelayed(goal) ? [] : notes.map((note) => note.text).filter(Boolean)
    const opening =
      goal.objective.length > LONGEST_REPEATED_OBJECTIVE
        ? render("goal/start-long", {})
        : render("goal/start", { objective: goal.objective })
    return { id, text: [opening, ...amendments].join("\n\n"), files }
  }

  if (messageKind === "answer") {
    const reply = (yield* journal.notes(goal.id)).at(-1)?.text ?? ""
    return { id, text: render("goal/answer", { reply }), files: [] }
  }

  if (messageKind === "reply") {
    const { text: reply = "", files = [] } = (yield* journal.notes(goal.id)).at(-1) ?? {}
    return !isRelayed(goal)
      ? { id, text: render("goal/amended", { reply }), files }
      : { id, text: render("goal/reply", { reply }), files: [] }
  }

  const turn = `turn ${goal.usage.turns} of ${goal.limits.turns}`
  if (messageKind === "verdict") {
    const text = render("goal/verdict", { answer: yield* describeLastReview(goal) })
    return { id, text, label: `Goal: ${turn}` }
  }
  const usage = `${turn}, ${Math.round((100 * goal.usage.tokens) / goal.limits.tokens)}% of tokens`
  const { stalls } = goal.counters
  const text =
    messageKind === "continue" && stalls > 0
      ? render("goal/stalled", { usage, left: MAX_STALLS - stalls })
      : render(`goal/${messageKind}`, { usage })
  // The person's command makes an undo final, as a message of theirs would.
  const endsUndo =
    (messageKind === "resume" || messageKind === "edit") && (yield* hasStagedUndo(goal.sessionID))
  return endsUndo ? { id, text } : { id, text, label: `Goal: ${turn}` }
})

/** What the worker is told of a claim that was not approved. */
export const describeRefusal = Effect.fnUntraced(function* (
  finding: Objection & Pick<Review, "outcome">,
) {
  const { render } = yield* Prompts
  const { outcome, reason, detail } = finding
  const unmet = finding.unmet.map((item) => `- unmet: ${item}`).join("\n")
  if (outcome === "rejected") return render("gate/rejected", { reason, unmet })
  if (outcome === "refused") return render("gate/refused", { reason, detail: detail ?? unmet })
  return render("gate/void", { reason })
})

const describeLastReview = Effect.fnUntraced(function* (goal: Goal) {
  const { render } = yield* Prompts
  const journal = yield* Journal
  const last = (yield* journal.reviews(goal.id)).at(-1)
  if (last === undefined) return ""
  if (last.outcome === "approved") return render(`gate/${last.claim}`, { reason: last.reason })
  return yield* describeRefusal({ ...toFailedChecks(last.checks), ...last })
})

const hasStagedUndo = (sessionID: string) =>
  Sessions.use(({ get }) => get(sessionID)).pipe(
    Effect.match({ onSuccess: (session) => session.hasStagedUndo, onFailure: () => false }),
  )

/** Steward makes the claim for a worker that has stalled, and those are not the worker's words. */
export const workersOwn = (claimText: string | null) =>
  Prompts.useSync(({ render }) => (claimText === render("review/stalled", {}) ? null : claimText))
