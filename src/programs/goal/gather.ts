import { randomUUID } from "node:crypto"
import { Effect, Result } from "effect"
import type { Claim, Goal } from "../../domain/goal/Goal.ts"
import { layOut, MAX_PARTS, roomFor } from "../../domain/review/evidence.ts"
import type { CheckResult } from "../../domain/review/checks.ts"
import { clipMiddle } from "../../domain/text.ts"
import { ReviewerError } from "../../services/Reviewer.ts"
import { Journal } from "../../services/store/goals.ts"
import { TaskStore } from "../../services/store/tasks.ts"
import { type Span, Workspace } from "../../services/Workspace.ts"

const MAX_CLAIM_LENGTH = 4000

/** The goal's own work, up to some snapshot. */
export interface Work extends Span {
  /** The commits from upstream that `from` has taken in since the goal began. */
  readonly upstream: ReadonlyArray<string>
}

export const workUpTo = Effect.fnUntraced(function* (goal: Goal, to: string | null) {
  if (goal.baseline === null || to === null) return undefined
  const workspace = yield* Workspace
  const { tree, commits } = yield* workspace.upstream(goal, goal.baseline)
  return { from: tree, to, upstream: commits } satisfies Work
})

/** What the gate has found out before the reviewer is asked. */
export interface Findings {
  readonly checks: ReadonlyArray<CheckResult>
  readonly lastUnmet: ReadonlyArray<string>
  readonly ignored: ReadonlyArray<string>
  /** Undefined outside git. */
  readonly work: Work | undefined
}

/** Lays the evidence out for the goal's reviewer. Gives undefined if the diff cannot all be shown. */
export const gather = Effect.fn("gather")(function* (
  goal: Goal,
  claim: Claim,
  { checks, ignored, work, lastUnmet }: Findings,
) {
  const journal = yield* Journal
  const taskStore = yield* TaskStore
  const workspace = yield* Workspace
  const model = goal.reviewer
  if (model === null) {
    return yield* new ReviewerError({ message: "no model for the reviewer is in the catalog" })
  }
  const notes = yield* journal.notes(goal.id)
  const attachments = notes.flatMap((note) => note.files)
  const room = roomFor(model, attachments)

  const diff = work && (yield* workspace.diff(goal, work, MAX_PARTS * Math.max(room.request, 0)))
  const task = goal.task && (yield* taskStore.get(goal.task.id))
  const tag = randomUUID().slice(-12)
  const blocker = goal.pendingClaim?.blocker ?? goal.detail ?? undefined
  const parts = layOut(
    {
      objective: goal.objective,
      amendments: notes.map((note) => note.text).filter((text) => text !== ""),
      blocker: claim.kind === "active" ? blocker : undefined,
      ciOutput: task?.round.output,
      lastUnmet,
      checkCommands: goal.checks,
      checks,
      diff,
      ignored,
      checkOutput: work === undefined ? [] : yield* workspace.output(goal.directory),
      upstream: work?.upstream ?? [],
      calls: yield* journal.calls(goal.id),
      claim: claim.text === null ? undefined : clipMiddle(claim.text, MAX_CLAIM_LENGTH),
    },
    tag,
    room,
  )
  if (Result.isFailure(parts) && parts.failure === "brief") {
    return yield* new ReviewerError({
      message: "the objective, your messages and the attachments overflow the reviewer's context",
    })
  }
  if ((work !== undefined && diff === undefined) || Result.isFailure(parts)) return undefined
  const tree = work?.to ?? null
  return { goal, model, claim: claim.kind, tree, tag, room, parts: parts.success, attachments }
})
