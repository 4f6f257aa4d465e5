import { Schema } from "effect"
import { orElse } from "../settings.ts"
import { Flag, IDs, Text } from "./fields.ts"

export const MergeBlocker = Schema.Literals([
  "checks-failing",
  "auto-merge-off",
  "merge-held",
  "unverified",
  "draft",
  "hold-label",
  "changes-requested",
  "not-approved",
  "not-mergeable",
  "checks-none",
  "checks-pending",
  "checks-unknown",
  "checks-stalled",
  "behind",
  "protected",
  "queued",
])
export type MergeBlocker = typeof MergeBlocker.Type

export const Pull = Schema.Struct({
  number: Schema.Int,
  url: Schema.String,
  state: Schema.Literals(["open", "closed", "merged"]),
  head: Schema.String,
  headSince: Schema.Finite,
  /** Until the thread has been read again, a merge phrase in it may be about the head before. */
  isHeadNew: Schema.Boolean,
  lastCommentID: Schema.Int,
  seenReviews: Schema.Array(Schema.Int),
  /** Merge phrases, by who wrote them on which head. */
  approvals: Schema.Array(Schema.Struct({ login: Schema.String, head: Schema.String })),
  /** Approving reviews that count for nothing: they came before a stop, or asked for work. */
  voidReviews: IDs,
  /** True from a stop until the reviews have been read, since one of them may be from before it. */
  hasNewStop: Flag,
  /** True from a `/draft` until a round on the whole branch is approved. */
  isUnverified: Flag,
  /** Repairs since the checks were last green or a person gave feedback. */
  repairs: Schema.Int,
  /** Each is acted on once a head. */
  repairedHead: Text,
  /** The checks whose failure on `repairedHead` has been acted on. Null stands for all. */
  repairedChecks: orElse(Schema.NullOr(Schema.Array(Schema.String)), null),
  conflictedHead: Text,
  unmergeableHead: Text,
  updatedHead: orElse(Text, null),
  /** The head that the bot has put in the merge queue. */
  queuedHead: orElse(Text, null),
  mergeBlocker: Schema.NullOr(MergeBlocker),
  /** What the base's rules or a stalled check wait for, as inert sentences. */
  missing: orElse(Schema.Array(Schema.String), []),
  /** The head and the blocker that the bot last explained unasked. */
  explained: orElse(Text, null),
  /** Replies that wait for the scan to look at the pull request, so that they say what holds now. */
  owed: Schema.optionalKey(
    Schema.Array(
      Schema.Struct({ to: Schema.Literals(["status", "approval"]), thread: Schema.Int }),
    ),
  ),
})
export type Pull = typeof Pull.Type
