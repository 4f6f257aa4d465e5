import { Schema } from "effect"
import { ClaimKind } from "../goal/Goal.ts"
import { CheckResult } from "./checks.ts"

export const ChangedFile = Schema.Struct({
  path: Schema.String,
  change: Schema.Literals(["added", "modified", "deleted", "renamed"]),
  from: Schema.optionalKey(Schema.String),
})
export type ChangedFile = typeof ChangedFile.Type

export interface FileDiff extends ChangedFile {
  /** A lock file's is condensed, and undefined if that leaves nothing. */
  readonly patch: string | undefined
  /** The whole of a text file that was there before and still is, unless it is large. */
  readonly texts?: { readonly before: string; readonly after: string }
}

/** A tool call as the reviewer will see it. */
export const RecordedCall = Schema.Struct({
  tool: Schema.String,
  input: Schema.String,
  output: Schema.String,
  failed: Schema.Boolean,
})
export type RecordedCall = typeof RecordedCall.Type

export const MetRequirement = Schema.Struct({
  requirement: Schema.String,
  /** The place, check or call that shows it, in the reviewer's words. */
  proof: Schema.String,
  /** The places that the proof cites and that do not exist. */
  missing: Schema.Array(Schema.String),
})
export type MetRequirement = typeof MetRequirement.Type

/** One pass through the gate, kept for the receipt. */
export const Review = Schema.Struct({
  at: Schema.Finite,
  claim: ClaimKind,
  /** The worker's own account. */
  claimText: Schema.NullOr(Schema.String),
  /** `refused` is the plugin's own no, given without asking the reviewer. */
  outcome: Schema.Literals(["approved", "rejected", "refused", "void", "error"]),
  reason: Schema.String,
  met: Schema.Array(MetRequirement),
  unmet: Schema.Array(Schema.String),
  checks: Schema.Array(CheckResult),
  files: Schema.Array(ChangedFile),
  tree: Schema.NullOr(Schema.String),
  model: Schema.NullOr(Schema.String),
  reviewerSessions: Schema.Array(Schema.String),
})
export type Review = typeof Review.Type

/** Quoted where a name could pass for something else, such as a line of its own. */
export const quotePath = (path: string): string =>
  /^[\p{L}\p{N}_@+./-]+$/u.test(path) ? path : JSON.stringify(path)

export const describeChange = ({ change, path, from }: ChangedFile): string =>
  `${change} ${from === undefined ? "" : `${quotePath(from)} -> `}${quotePath(path)}`

export const pathsOf = ({ path, from }: ChangedFile): ReadonlyArray<string> =>
  from === undefined ? [path] : [from, path]

/** A relative path as git writes it, with no `.`, `..` or doubled slash. */
export const plainPath = (path: string): string =>
  path
    .split("/")
    .filter((name) => name !== "" && name !== ".")
    .reduce<ReadonlyArray<string>>(
      (names, name) => (name === ".." ? names.slice(0, -1) : names.concat(name)),
      [],
    )
    .join("/")

/** How many requests a large diff may be read in. */
export const MAX_PARTS = 8
