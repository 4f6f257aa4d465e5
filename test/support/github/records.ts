export type Permission = "admin" | "write" | "read" | "none"
export type MergeMethod = "merge" | "squash" | "rebase"
export type ReviewState = "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED" | "PENDING"

export type Grant =
  | "contents"
  | "issues"
  | "pull_requests"
  | "workflows"
  | "checks"
  | "statuses"
  | "actions"
export type Grants = Partial<Record<Grant, "read" | "write">>

/** What a token is, beyond whose. */
export interface Bearer {
  login: string
  /** Of a fine-grained token or an installation's. A classic token may do what its account may. */
  grants?: Grants
  expiresAt?: number
  isInstallation?: boolean
}

export interface User {
  id: number
  login: string
  type: "User" | "Bot"
  token: string
  /** In every repository that does not say otherwise. */
  permission: Permission
}

export interface Post {
  id: number
  /** Null for a deleted account. */
  author: string | null
  body: string
  createdAt: number
  updatedAt: number
  /** Fields that replace those of the JSON, to serve a malformed item. */
  overrides?: Record<string, unknown>
}

export interface Issue extends Post {
  number: number
  title: string
  state: "open" | "closed"
  labels: string[]
  assignees: string[]
  /** Set once the issue has left: the new address of a transferred one, or "deleted". */
  left?: { repositoryID: number; number: number } | "deleted"
}

export interface Pull extends Issue {
  branch: string
  base: string
  head: string
  merged?: { at: number; by: string; commit: string; method: MergeMethod }
  isDraft?: boolean
  /** Its branch counts as one of another repository. */
  isFork?: boolean
  /** Logins and teams that were asked for a review. */
  reviewers?: string[]
  /** While true, `mergeable` is null. */
  isComputing?: boolean
  isQueued?: boolean
  /** Why it last left the merge queue unmerged. */
  droppedBecause?: string
}

export interface Comment extends Post {
  issue: number
}

export interface Review extends Post {
  pull: number
  state: ReviewState
  commit: string
}

export interface InlineComment extends Post {
  pull: number
  reviewID: number
  commit: string
  path: string
  line: number
  hunk: string
  startLine?: number
  /** The first comment of its thread. */
  inReplyTo?: number
}

export interface IssueEvent {
  id: number
  issue: number
  kind: "labeled" | "assigned"
  /** The label, or the assignee. */
  name: string
  actor: string
  at: number
}

export interface Reaction {
  id: number
  /** The id of an issue or a comment. */
  on: number
  login: string
  content: string
  at: number
}

export interface Annotation {
  path: string
  line: number
  message: string
  level?: "notice" | "warning" | "failure"
}

export interface CheckOutput {
  title?: string
  summary?: string
  text?: string
  annotations?: Annotation[]
  /** Makes the run a job of GitHub Actions. */
  log?: string
  /** Makes it a job of this run of a workflow. A run replaces only those of its own suite. */
  of?: WorkflowRun
}

export interface WorkflowRun {
  id: number
  commit: string
  name: string
  result: CheckRun["result"]
  at: number
}

export interface CheckRun extends CheckOutput {
  id: number
  commit: string
  name: string
  result:
    | "pending"
    | "success"
    | "failure"
    | "neutral"
    | "skipped"
    | "cancelled"
    | "timed_out"
    | "action_required"
  at: number
}

export interface Status {
  id: number
  commit: string
  context: string
  state: "pending" | "success" | "failure" | "error"
  description: string
  at: number
}

/** What every repository on a server shares. */
export interface Site {
  readonly origin: string
  readonly url: string
  readonly directory: string
  readonly attachments: { signedUpload(content: Uint8Array, type: string): string }
  now(): number
  nextID(): number
  user(login: string): User
}

/** Something GitHub would not do. Over HTTP it is the reply; in a test's own call it is thrown. */
export class Refusal extends Error {
  readonly status: number
  readonly detail: string | undefined

  constructor(status: number, message: string, detail?: string) {
    super(message)
    this.status = status
    this.detail = detail
  }
}

export const invalid = (detail: string) => new Refusal(422, "Validation Failed", detail)

export const isPull = (issue: Issue): issue is Pull => "branch" in issue

export const canWrite = (permission: Permission) => permission === "admin" || permission === "write"

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, "Not Found")
  return value
}

const MAX_BODY = 65_536

export function withinLimit(body: string): string {
  if (Array.from(body).length > MAX_BODY)
    throw invalid(`body is too long (maximum is ${MAX_BODY} characters)`)
  return body
}
