import { Schema } from "effect"
import { Review } from "../review/Review.ts"
import { CostPoint, Period } from "./timeline.ts"

const Text = Schema.NullOr(Schema.String)
const Texts = Schema.Array(Schema.String)
const Amount = Schema.NullOr(Schema.Finite)

/** What was asked of a person. An answer that was given in the session is not recorded. */
const Asked = Schema.Struct({ text: Schema.String, answer: Text })

const Lines = Schema.Struct({ added: Schema.Int, removed: Schema.Int })
export type Lines = typeof Lines.Type

/** A job's step or its closing review, or the whole of a goal. */
export const Chapter = Schema.Struct({
  title: Schema.String,
  /** As a step's, or its job's if that has stopped in it. */
  status: Schema.String,
  commit: Text,
  isLanded: Schema.Boolean,
  sessionID: Text,
  cost: Schema.Finite,
  checks: Texts,
  reviews: Schema.Array(Review),
  asked: Schema.Array(Asked),
  warnings: Texts,
  /** Set for a try: what Steward measured, and why it was kept or not. */
  trial: Schema.NullOr(Schema.Struct({ value: Amount, result: Text })),
  /** A line for each changed file, and what to know about that list. */
  files: Texts,
  filesNote: Text,
  lines: Schema.NullOr(Lines),
  /** Null if it was not asked for, or can no longer be had. */
  patch: Text,
})
export type Chapter = typeof Chapter.Type

/** All that is known of a goal or a job. The receipt and the page are both drawn from it. */
export const Story = Schema.Struct({
  kind: Schema.Literals(["goal", "job"]),
  id: Schema.String,
  status: Schema.String,
  /** Such as `Goal complete.`, and then why, and what to do. */
  outcome: Schema.String,
  explanation: Schema.String,
  objective: Schema.String,
  branch: Text,
  reviewer: Text,
  needs: Schema.Array(Schema.Struct({ code: Text, text: Schema.String, options: Texts })),
  asked: Schema.Array(Asked),
  chapters: Schema.Array(Chapter),
  lines: Schema.NullOr(Lines),
  measure: Schema.NullOr(
    Schema.Struct({ command: Schema.String, start: Amount, best: Amount, target: Amount }),
  ),
  usage: Schema.String,
  cost: Schema.Finite,
  startedAt: Amount,
  endedAt: Amount,
  periods: Schema.Array(Period),
  costs: Schema.Array(CostPoint),
})
export type Story = typeof Story.Type
