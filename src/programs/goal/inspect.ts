import { randomUUID } from "node:crypto"
import { Effect, Result } from "effect"
import type { ClaimKind, Goal } from "../../domain/goal/Goal.ts"
import { describeCheck, layOut, MAX_PARTS, roomFor } from "../../domain/review/evidence.ts"
import { type CommandResult, quotePath } from "../../domain/review/Review.ts"
import { clipMiddle, count } from "../../domain/text.ts"
import { SECOND } from "../../domain/time.ts"
import { ReviewerError } from "../../services/Reviewer.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { Workspace } from "../../services/Workspace.ts"

const MAX_CLAIM_LENGTH = 4000
const MAX_NAMED_PATHS = 20

export interface Claim {
  readonly kind: ClaimKind
  /** The worker's own words, which a review for a silent worker does not have. */
  readonly text: string | undefined
}

/** Why the plugin refuses a claim by itself. */
export interface Objection {
  readonly reason: string
  readonly detail: string
}

export interface Inspection {
  readonly checks: ReadonlyArray<CommandResult>
  readonly ignored: ReadonlyArray<string>
  /** The files as they stood after the checks. */
  readonly tree: string | null
  readonly objection: Objection | undefined
}

const currentTree = (goal: Goal) =>
  Workspace.use((workspace) =>
    goal.baseline === null ? Effect.succeed(null) : workspace.snapshot(goal),
  )

/** Everything that the plugin can find out about a claim without a model. */
export const inspect = Effect.fn("inspect")(function* (goal: Goal, claim: ClaimKind) {
  const workspace = yield* Workspace
  // Before the checks, whose build output is not the worker's writing.
  const ignored =
    goal.baseline === null ? [] : yield* workspace.ignoredWrittenSince(goal, goal.startedAt ?? 0)
  const checks: Array<CommandResult> = []
  let objection: Objection | undefined

  if (claim === "complete") {
    // Both before and after, since a check runs the worker's code and that could undo the traces.
    objection = (yield* movedAway(goal)) ?? (yield* protectedChanges(goal))
    const timeout = goal.timing.checkTimeoutSeconds * SECOND
    for (const command of objection === undefined ? goal.checks : []) {
      checks.push(yield* workspace.run(goal.directory, command, timeout, goal.sessionID))
    }
    objection ??= failedChecks(checks) ?? (yield* protectedChanges(goal))
  }
  return { checks, ignored, tree: yield* currentTree(goal), objection } satisfies Inspection
})

/** The checks and the diff are of the goal's directory, and say nothing of work done elsewhere. */
const movedAway = Effect.fnUntraced(function* (goal: Goal) {
  const sessions = yield* Sessions
  const { directory = goal.directory } = yield* sessions.get(goal.sessionID)
  if (directory === goal.directory) return undefined
  return {
    reason: `The session has moved to ${directory}, and the goal is judged in ${goal.directory}.`,
    detail: "Move the session back, and bring the work with it.",
  } satisfies Objection
})

const violations = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  const found = yield* Effect.forEach(goal.protect, (glob) => workspace.violations(goal, glob))
  return [...new Set(found.flat())]
})

/** The files that are no longer as they were inspected, or undefined if all are. */
export const changedSince = Effect.fnUntraced(function* (
  goal: Goal,
  claim: ClaimKind,
  tree: string | null,
) {
  const workspace = yield* Workspace
  const now = yield* currentTree(goal)
  if (tree !== null && now !== null && now !== tree) {
    return (yield* workspace.changes(goal, { from: tree, to: now })).map(({ path }) => path)
  }
  const paths = claim === "complete" ? yield* violations(goal) : []
  return paths.length === 0 ? undefined : paths
})

const protectedChanges = Effect.fnUntraced(function* (goal: Goal) {
  const paths = yield* violations(goal)
  if (paths.length === 0) return undefined
  return {
    reason: `${count(paths.length, "protected path")} changed.`,
    detail: paths.slice(0, MAX_NAMED_PATHS).map(quotePath).join("\n"),
  } satisfies Objection
})

const failedChecks = (checks: ReadonlyArray<CommandResult>): Objection | undefined => {
  const failed = checks.filter((check) => check.exitCode !== 0)
  if (failed.length === 0) return undefined
  return {
    reason: `${count(failed.length, "check")} failed.`,
    detail: failed.map(describeCheck).join("\n\n"),
  }
}

/** Lays the evidence out for the goal's reviewer. Gives undefined if the diff cannot all be shown. */
export const gather = Effect.fn("gather")(function* (
  goal: Goal,
  claim: Claim,
  { checks, ignored, tree }: Inspection,
) {
  const { journal, tasks } = yield* Store
  const workspace = yield* Workspace
  const model = goal.reviewer
  if (model === null) {
    return yield* new ReviewerError({ message: "no model for the reviewer is in the catalog" })
  }
  const notes = yield* journal.notes(goal.id)
  const attachments = notes.flatMap((note) => note.files)
  const room = roomFor(model, attachments)

  const span = goal.baseline === null || tree === null ? null : { from: goal.baseline, to: tree }
  const diff = span && (yield* workspace.diff(goal, span, MAX_PARTS * Math.max(room.request, 0)))
  const task = goal.task && (yield* tasks.get(goal.task.id))
  const tag = randomUUID().slice(-12)
  const parts = layOut(
    {
      objective: goal.objective,
      amendments: notes.map((note) => note.text).filter((text) => text !== ""),
      blocker: claim.kind === "active" ? (goal.detail ?? undefined) : undefined,
      ciOutput: task?.round.output,
      checkCommands: goal.checks,
      checks,
      diff: diff ?? undefined,
      ignored,
      calls: yield* journal.calls(goal.id),
      claim: claim.text && clipMiddle(claim.text, MAX_CLAIM_LENGTH),
    },
    tag,
    room,
  )
  if (Result.isFailure(parts) && parts.failure === "brief") {
    return yield* new ReviewerError({
      message: "the objective, your messages and the attachments overflow the reviewer's context",
    })
  }
  if (diff === undefined || Result.isFailure(parts)) return undefined
  return { goal, model, claim: claim.kind, tree, tag, room, parts: parts.success, attachments }
})
