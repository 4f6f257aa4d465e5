/** A Markdown body, read three ways. Line ends are LF in all of them. */
export interface Body {
  /** As it was written. Only for finding markers and keeping people's edits. */
  readonly raw: string
  /** What a reader of the page sees: no HTML comments, invisible characters or the like. */
  readonly visible: string
  /** The writer's own words, line by line: `visible` without quotes, code, HTML or URLs. */
  readonly prose: string
  /** Whether `prose` is all there is, apart from quoted text. */
  readonly isOnlyProse: boolean
}

export interface Account {
  /** In lower case, and empty for a deleted account. */
  readonly login: string
  readonly isBot: boolean
}

export interface Repository {
  readonly id: number
  readonly fullName: string
  readonly defaultBranch: string
  readonly isPrivate: boolean
}

export interface Issue {
  readonly number: number
  readonly isPullRequest: boolean
  readonly isOpen: boolean
  readonly author: Account
  /** Without invisible characters. */
  readonly title: string
  readonly body: Body
}

/** A comment in the conversation of an issue or a pull request. Times are the server's. */
export interface Comment {
  readonly id: number
  readonly issue: number
  readonly author: Account
  readonly body: Body
  readonly createdAt: number
  readonly updatedAt: number
}

export interface Changes {
  readonly issues: ReadonlyArray<Issue>
  readonly comments: ReadonlyArray<Comment>
  /** Issues whose comments could not be listed. */
  readonly unread: ReadonlyArray<number>
  /** The server's time of the newest change that earlier scans saw; null for the first scan. */
  readonly since: number | null
  /** To be stored together with what was made of these changes. */
  readonly cursor: string
}

export interface PullRequest {
  readonly number: number
  readonly url: string
  readonly state: "open" | "closed" | "merged"
  readonly head: string
  readonly base: string
  readonly body: string
  /** Null while the forge is still working it out. */
  readonly mergeable: boolean | null
}

export interface PullReview {
  readonly id: number
  readonly author: Account
  readonly state: "approved" | "changes-requested" | "commented" | "dismissed"
  readonly body: Body
  readonly commit: string | null
}

export interface InlineComment {
  readonly reviewID: number | null
  readonly author: Account
  readonly body: Body
  readonly path: string
  readonly line: number | null
  readonly hunk: string
}

export interface FailedCheck {
  readonly name: string
  readonly output: string
}

/** Check runs and commit statuses together. `unknown` is a list that the token may not read. */
export interface Checks {
  readonly state: "green" | "failing" | "pending" | "none" | "unknown"
  readonly failures: ReadonlyArray<FailedCheck>
}

export type MergeMethod = "merge" | "squash" | "rebase"

/** What a scan found out about an open pull request. */
export interface PullStatus {
  readonly pull: PullRequest
  readonly reviews: ReadonlyArray<PullReview>
  readonly inline: ReadonlyArray<InlineComment>
  readonly checks: Checks
  readonly canWrite: (login: string) => boolean
}

/** `owner/name` from any form of a git remote's address. */
export const repositoryOf = (url: string): string | undefined =>
  /[/:]([\w.-]+\/[\w.-]+?)(?:\.git)?\/*$/.exec(url)?.[1]
