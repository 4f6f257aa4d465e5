import { Context, Effect } from "effect"
import type { Goal } from "../../domain/goal/Goal.ts"
import type { Objection } from "../../domain/review/objections.ts"
import type { Span, WorkspaceError } from "../../services/Workspace.ts"

export type TrialResult = { readonly objection: Objection } | { readonly evidence: string }

/**
 * A test that a goal's parent may put the work to, between the checks and the review. A goal that
 * has one gets a single try: the trial's no, or the reviewer's, pauses it.
 */
export const Trial = Context.Reference<
  (goal: Goal, work: Span) => Effect.Effect<TrialResult | undefined, WorkspaceError>
>("opencode-steward/Trial", { defaultValue: () => () => Effect.undefined })
