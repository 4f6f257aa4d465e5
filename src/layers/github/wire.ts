import { Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { withoutInvisible } from "../../domain/invisible.ts"
import { readBody } from "./markdown.ts"

export const maybe = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema))
const Text = maybe(Schema.String)
export const Time = Schema.String.check(
  Schema.makeFilter((text) => !Number.isNaN(Date.parse(text))),
)
const PARENT = /\/(\d+)$/

/** A page whose items are decoded one by one, so that a bad one costs only itself. */
export const Items = Schema.Array(Schema.Unknown)

export const User = Schema.Struct({ login: Schema.String, type: Text })

const toAccount = (user: typeof User.Type | null | undefined): Forge.Account => ({
  // GitHub shows a deleted account as null in some places and as "ghost" in others.
  login: user?.login.toLowerCase().replace(/^ghost$/, "") ?? "",
  isBot: user?.type === "Bot" || user?.login.endsWith("[bot]") === true,
})

export const Repository = Schema.Struct({
  id: Schema.Int,
  full_name: Schema.String,
  default_branch: Schema.String,
  private: Schema.Boolean,
})

export const toRepository = (wire: typeof Repository.Type): Forge.Repository => ({
  id: wire.id,
  fullName: wire.full_name,
  defaultBranch: wire.default_branch,
  isPrivate: wire.private,
})

export const Permission = Schema.Struct({ permission: Schema.String })
export const Identified = Schema.Struct({ id: Schema.Int })
export const Merged = Schema.Struct({ merged: Schema.Literal(true) })
export const Rendered = Schema.Struct({
  id: Schema.Int,
  body: Text,
  body_html: Text,
  pull_request: Schema.optional(Schema.Unknown),
})

const Label = Schema.Struct({ name: Schema.String })
const Labels = maybe(Schema.Array(Schema.Union([Schema.String, Label])))

const toLabels = (labels: typeof Labels.Type): ReadonlyArray<string> =>
  (labels ?? []).map((label) => (typeof label === "string" ? label : label.name))

export const Issue = Schema.Struct({
  id: Schema.Int,
  number: Schema.Int,
  state: Schema.String,
  title: Schema.String,
  body: Text,
  user: maybe(User),
  comments: Schema.Int,
  pull_request: maybe(Schema.Unknown),
  labels: Labels,
  assignees: maybe(Schema.Array(User)),
  created_at: Time,
  updated_at: Time,
})

export const toIssue = (wire: typeof Issue.Type): Forge.Issue => ({
  number: wire.number,
  isPullRequest: Boolean(wire.pull_request),
  isOpen: wire.state === "open",
  author: toAccount(wire.user),
  title: withoutInvisible(wire.title),
  body: readBody(wire.body ?? ""),
  labels: toLabels(wire.labels),
  assignees: (wire.assignees ?? []).map((user) => toAccount(user).login),
  createdAt: Date.parse(wire.created_at),
})

export const IssueEvent = Schema.Struct({
  id: Schema.Int,
  event: Schema.String,
  actor: maybe(User),
  label: maybe(Label),
  assignee: maybe(User),
  assigner: maybe(User),
  created_at: Time,
})

/** Gives nothing for the kinds of event that start no work. */
export const toIssueEvents = (wire: typeof IssueEvent.Type): ReadonlyArray<Forge.IssueEvent> => {
  const { event: kind, label, assignee, assigner, actor } = wire
  const createdAt = Date.parse(wire.created_at)
  if (kind === "labeled" && label)
    return [{ kind, name: label.name, actor: toAccount(actor), createdAt }]
  // The `actor` of an assignment can be the assignee, whoever made it.
  if (kind === "assigned" && assignee)
    return [
      { kind, name: toAccount(assignee).login, actor: toAccount(assigner ?? actor), createdAt },
    ]
  return []
}

export const Branch = Schema.Struct({ protected: Schema.Boolean })

export const Comment = Schema.Struct({
  id: Schema.Int,
  issue_url: Schema.String.check(Schema.isPattern(PARENT)),
  body: Text,
  user: maybe(User),
  created_at: Time,
  updated_at: Time,
})

export const parentOf = (wire: typeof Comment.Type): number =>
  Number(PARENT.exec(wire.issue_url)?.[1])

export const toComment = (wire: typeof Comment.Type): Forge.Comment => ({
  id: wire.id,
  issue: parentOf(wire),
  author: toAccount(wire.user),
  body: readBody(wire.body ?? ""),
  createdAt: Date.parse(wire.created_at),
  updatedAt: Date.parse(wire.updated_at),
})

export const PullRequest = Schema.Struct({
  id: Schema.Int,
  number: Schema.Int,
  html_url: Schema.String,
  state: Schema.String,
  merged_at: Text,
  head: Schema.Struct({ sha: Schema.String, ref: Schema.String, repo: maybe(Identified) }),
  base: Schema.Struct({ ref: Schema.String, repo: maybe(Identified) }),
  title: Text,
  draft: maybe(Schema.Boolean),
  labels: Labels,
  body: Text,
  mergeable: maybe(Schema.Boolean),
  mergeable_state: Text,
})

const MERGE_STATES = ["blocked", "behind", "unstable", "unknown"] as const

export const toPullRequest = (wire: typeof PullRequest.Type): Forge.PullRequest => ({
  number: wire.number,
  url: wire.html_url,
  state: wire.merged_at ? "merged" : wire.state === "open" ? "open" : "closed",
  head: wire.head.sha,
  base: wire.base.ref,
  body: (wire.body ?? "").replace(/\r\n?/g, "\n"),
  mergeable: wire.mergeable ?? null,
  title: wire.title ?? "",
  branch: wire.head.ref,
  // A fork that was deleted leaves its pull request with no repository.
  isFork: !wire.head.repo || wire.head.repo.id !== wire.base.repo?.id,
  isDraft: wire.draft ?? false,
  labels: toLabels(wire.labels),
  mergeState: MERGE_STATES.find((state) => state === wire.mergeable_state),
})

export const Review = Schema.Struct({
  id: Schema.Int,
  state: Schema.String,
  body: Text,
  user: maybe(User),
  commit_id: Text,
  submitted_at: Text,
})

const REVIEW_STATES: Readonly<Record<string, Forge.PullReview["state"]>> = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes-requested",
  DISMISSED: "dismissed",
}

export const toReview = (wire: typeof Review.Type): Forge.PullReview => ({
  id: wire.id,
  author: toAccount(wire.user),
  state: REVIEW_STATES[wire.state] ?? "commented",
  body: readBody(wire.body ?? ""),
  commit: wire.commit_id ?? null,
  createdAt: Date.parse(wire.submitted_at ?? ""),
})

export const InlineComment = Schema.Struct({
  id: Schema.Int,
  pull_request_review_id: maybe(Schema.Int),
  body: Text,
  user: maybe(User),
  path: Schema.String,
  line: maybe(Schema.Int),
  original_line: maybe(Schema.Int),
  start_line: maybe(Schema.Int),
  original_start_line: maybe(Schema.Int),
  diff_hunk: Text,
  in_reply_to_id: maybe(Schema.Int),
  pull_request_url: Schema.String,
  created_at: Time,
  updated_at: Time,
})

export const toInlineComment = (wire: typeof InlineComment.Type): Forge.InlineComment => ({
  reviewID: wire.pull_request_review_id ?? null,
  author: toAccount(wire.user),
  body: readBody(wire.body ?? ""),
  path: wire.path,
  line: wire.line ?? wire.original_line ?? null,
  hunk: wire.diff_hunk ?? "",
  id: wire.id,
  pull: Number(PARENT.exec(wire.pull_request_url)?.[1]),
  startLine: (wire.line ? wire.start_line : wire.original_start_line) ?? undefined,
  inReplyTo: wire.in_reply_to_id ?? undefined,
  createdAt: Date.parse(wire.created_at),
})

export const CheckRuns = Schema.Struct({ check_runs: Items })
export const CheckRun = Schema.Struct({
  id: Schema.Int,
  name: Schema.String,
  status: Schema.String,
  conclusion: Text,
  app: maybe(Schema.Struct({ slug: Text })),
  check_suite: maybe(Identified),
  output: maybe(
    Schema.Struct({ title: Text, summary: Text, text: Text, annotations_count: maybe(Schema.Int) }),
  ),
})
export const Annotation = Schema.Struct({
  path: Schema.String,
  start_line: Schema.Int,
  annotation_level: Text,
  message: Text,
})

export const WorkflowRuns = Schema.Struct({ workflow_runs: Items })
export const WorkflowRun = Schema.Struct({
  id: Schema.Int,
  workflow_id: Schema.Int,
  check_suite_id: maybe(Schema.Int),
  name: Text,
  status: Text,
  conclusion: Text,
})
export const Jobs = Schema.Struct({ jobs: Items })

export const Statuses = Schema.Struct({ statuses: Schema.NullOr(Items) })
export const Status = Schema.Struct({
  context: Schema.String,
  state: Schema.String,
  description: Text,
  target_url: Text,
})
