// Made from src/ by `npm run generate`. Do not edit.
/** A Markdown body, read three ways. Line ends are LF in all of them. */
export interface Body {
    /** As it was written. Only for finding markers and keeping people's edits. */
    readonly raw: string;
    /** What a reader of the page sees: no HTML comments, invisible characters or the like. */
    readonly visible: string;
    /** The writer's own words, line by line: `visible` without quotes, code, HTML or URLs. */
    readonly prose: string;
    /** `prose` with the single words that stand in backticks, as a branch's name often does. */
    readonly proseWithNames?: string;
    /** Whether `prose` is all there is, apart from quoted text. */
    readonly isOnlyProse: boolean;
}
export interface Account {
    /** In lower case, and empty for a deleted account. */
    readonly login: string;
    readonly isBot: boolean;
}
export interface Repository {
    readonly id: number;
    readonly fullName: string;
    readonly defaultBranch: string;
    readonly isPrivate: boolean;
}
export interface Issue {
    readonly number: number;
    readonly isPullRequest: boolean;
    readonly isOpen: boolean;
    readonly author: Account;
    /** Without invisible characters. */
    readonly title: string;
    readonly body: Body;
    readonly labels?: ReadonlyArray<string>;
    /** Logins, in lower case. */
    readonly assignees?: ReadonlyArray<string>;
    readonly createdAt?: number;
}
/** Somebody has set a label on an issue, or assigned it. */
export interface IssueEvent {
    readonly kind: "labeled" | "assigned";
    /** The label, or the assignee's login in lower case. */
    readonly name: string;
    readonly actor: Account;
    readonly createdAt: number;
}
/** What can get a reaction: an issue or a pull request by its number, or a comment by its id. */
export interface Reactable {
    readonly kind: "issue" | "comment" | "inline";
    readonly id: number;
}
/** A comment in the conversation of an issue or a pull request. Times are the server's. */
export interface Comment {
    readonly id: number;
    readonly issue: number;
    readonly author: Account;
    readonly body: Body;
    readonly createdAt: number;
    readonly updatedAt: number;
}
export interface Changes {
    readonly issues: ReadonlyArray<Issue>;
    readonly comments: ReadonlyArray<Comment>;
    /** Those on any pull request. A first scan lists none. */
    readonly inline?: ReadonlyArray<InlineComment>;
    /** The server's time as the scan began. Known at least in a first scan. */
    readonly at?: number;
    /** Issues whose comments could not be listed. */
    readonly unread: ReadonlyArray<number>;
    /** The server's time of the newest change that earlier scans saw; null for the first scan. */
    readonly since: number | null;
    /** To be stored together with what was made of these changes. */
    readonly cursor: string;
}
export interface PullRequest {
    readonly number: number;
    readonly url: string;
    readonly state: "open" | "closed" | "merged";
    readonly head: string;
    readonly base: string;
    readonly body: string;
    /** Null while the forge is still working it out. */
    readonly mergeable: boolean | null;
    readonly title?: string;
    /** The name of the head's branch. */
    readonly branch?: string;
    /** Whether that branch is in another repository. */
    readonly isFork?: boolean;
    readonly isDraft?: boolean;
    readonly labels?: ReadonlyArray<string>;
    /**
     * What else stands in the way: the base's rules, a base that has to be merged in first, a check
     * that has not passed and is not required, or that the forge has yet to look.
     */
    readonly mergeState?: "blocked" | "behind" | "unstable" | "unknown" | undefined;
}
export interface PullReview {
    readonly id: number;
    readonly author: Account;
    readonly state: "approved" | "changes-requested" | "commented" | "dismissed";
    readonly body: Body;
    readonly commit: string | null;
    readonly createdAt?: number;
}
export interface InlineComment {
    readonly reviewID: number | null;
    readonly author: Account;
    readonly body: Body;
    readonly path: string;
    readonly line: number | null;
    readonly hunk: string;
    readonly id?: number;
    readonly pull?: number;
    /** Set if it is about several lines, of which `line` is the last. */
    readonly startLine?: number;
    /** For a reply, the id of its thread's first comment. */
    readonly inReplyTo?: number;
    readonly createdAt?: number;
}
export interface FailedCheck {
    readonly name: string;
    readonly output: string;
}
/** Check runs and commit statuses together. `unknown` is a list that the token may not read. */
export interface Checks {
    readonly state: "green" | "failing" | "pending" | "none" | "unknown";
    readonly failures: ReadonlyArray<FailedCheck>;
    /** Those that stay `pending` until a person approves them, or runs them again. */
    readonly stalled?: ReadonlyArray<{
        readonly name: string;
        readonly result: string;
    }>;
    readonly passed?: ReadonlyArray<string>;
    /** True if the runs of Actions stand in for check runs, which the token may not read. */
    readonly isOnlyActions?: boolean;
}
/** What a branch asks of a pull request. */
export interface BranchRules {
    readonly approvals: number;
    readonly checks: ReadonlyArray<string>;
    readonly needsCodeOwner: boolean;
    readonly needsResolvedThreads: boolean;
    readonly needsSignatures: boolean;
    readonly hasMergeQueue: boolean;
}
export declare const NO_RULES: BranchRules;
/** As the settings of a token or an App name them. */
export type Permission = "Contents" | "Issues" | "Pull requests" | "Workflows" | "Checks" | "Commit statuses" | "Actions";
export declare const ACTIONS_APP = "github-actions";
export declare const isApp: (login: string) => boolean;
/** The forge takes a machine's account for a person's, so only its name can tell. */
export declare const looksLikeBot: (login: string) => boolean;
export type MergeMethod = "merge" | "squash" | "rebase";
/** What a scan found out about an open pull request. */
export interface PullStatus {
    readonly pull: PullRequest;
    readonly reviews: ReadonlyArray<PullReview>;
    readonly inline: ReadonlyArray<InlineComment>;
    readonly checks: Checks;
    readonly canWrite: (login: string) => boolean;
    /** The base's, if they hold the pull request up. */
    readonly rules?: BranchRules | undefined;
    /** Set if the merge queue has dropped it. The forge's reason may be empty. */
    readonly whyDropped?: string | undefined;
}
/** `owner/name` from any form of a git remote's address. */
export declare const repositoryOf: (url: string) => string | undefined;
