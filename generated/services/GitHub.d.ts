// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, type Redacted, Schema } from "effect";
import type * as Forge from "../domain/bot/forge.ts";
declare const GitHubError_base: Schema.Class<GitHubError, Schema.TaggedStruct<"GitHubError", {
    /**
     * `passing` and `limited` are worth trying again. `gone` is a deleted or transferred issue, or
     * anything not found. `conflict` is a merge whose head moved or that cannot be made.
     */
    readonly reason: Schema.Literals<readonly ["passing", "limited", "gone", "conflict", "refused", "no-token"]>;
    readonly message: Schema.String;
    /** With `limited`: when requests may be made again. */
    readonly retryAt: Schema.optionalKey<Schema.Finite>;
    /** The HTTP status, if that is what the error was made from. */
    readonly status: Schema.optionalKey<Schema.Int>;
}>, import("effect/Cause").YieldableError>;
export declare class GitHubError extends GitHubError_base {
}
type Called<A = void> = Effect.Effect<A, GitHubError>;
/**
 * One repository, which it follows through a rename. Reads are conditional and whole: every page,
 * or an error. A write is sent once and never retried here, since its reply may be what was lost.
 * Without an optional method, the bot does without what needs it.
 */
export interface Connection {
    /** The forge's host name, such as github.com. */
    readonly host: string;
    /** The token's account, in lower case. An App's ends in `[bot]`. */
    readonly login: string;
    /** As it was on connecting. */
    readonly token: Redacted.Redacted;
    /** For a token that expires: one that outlasts a fetch or a push begun now. */
    readonly currentToken?: Called<Redacted.Redacted>;
    /** What else no post may hold. A check or a worker can print all of its environment. */
    readonly secrets?: ReadonlyArray<Redacted.Redacted>;
    /** Tries what the token can do, and changes nothing that a person would see. */
    readonly missingPermissions?: Called<ReadonlyArray<Forge.Permission>>;
    readonly repository: Called<Forge.Repository>;
    /** What changed since `cursor`; with null, every open issue and its comments. May repeat some. */
    readonly changes: (cursor: string | null) => Called<Forge.Changes>;
    readonly canWrite: (login: string) => Called<boolean>;
    readonly issue: (number: number) => Called<Forge.Issue>;
    /** Oldest first. */
    readonly comments: (number: number) => Called<ReadonlyArray<Forge.Comment>>;
    /** Gives the new comment's id. */
    readonly comment: (number: number, body: string) => Called<number>;
    readonly editComment?: (id: number, body: string) => Called;
    /** Puts the bot's "seen" on it. Doing so twice changes nothing. */
    readonly react?: (on: Forge.Reactable) => Called;
    /** Oldest first. */
    readonly issueEvents?: (number: number) => Called<ReadonlyArray<Forge.IssueEvent>>;
    readonly addLabels?: (number: number, labels: ReadonlyArray<string>) => Called;
    /** One that is gone already counts as deleted. */
    readonly deleteComment: (id: number) => Called;
    readonly closeIssue: (number: number) => Called;
    /** The signed address of an attachment in a thread, or `url` itself if it has none. */
    readonly signedUrl: (number: number, url: string) => Called<string>;
    readonly pullRequest: (number: number) => Called<Forge.PullRequest>;
    /** The open pull request from a branch of this repository. */
    readonly findPullRequest: (branch: string) => Called<Forge.PullRequest | undefined>;
    readonly createPullRequest: (draft: Readonly<Record<"branch" | "base" | "title" | "body", string>> & {
        readonly isDraft?: boolean;
    }) => Called<Forge.PullRequest>;
    readonly setPullRequestBody: (number: number, body: string) => Called;
    readonly editPullRequest?: (number: number, change: {
        readonly title: string;
    } | {
        readonly state: "closed";
    }) => Called;
    readonly convertToDraft?: (number: number) => Called;
    /** Each is a login, or `org/team`. */
    readonly requestReviews?: (number: number, reviewers: ReadonlyArray<string>) => Called;
    readonly isProtected?: (branch: string) => Called<boolean>;
    /** Replies in the inline thread that starts with comment `thread`, and gives the reply's id. */
    readonly replyInline?: (number: number, thread: number, body: string) => Called<number>;
    /** Submitted reviews, oldest first. */
    readonly reviews: (number: number) => Called<ReadonlyArray<Forge.PullReview>>;
    readonly inlineComments: (number: number) => Called<ReadonlyArray<Forge.InlineComment>>;
    readonly checks: (commit: string) => Called<Forge.Checks>;
    readonly merge: (number: number, head: string, method: Forge.MergeMethod) => Called;
    /** Without this, no branch has rules. */
    readonly branchRules?: (branch: string) => Called<Forge.BranchRules>;
    readonly mergeQueue?: {
        readonly join: (number: number, head: string) => Called;
        readonly leave: (number: number) => Called;
        /** The forge's reason, which may be empty. Undefined while it is queued, and once it is merged. */
        readonly whyDropped: (number: number) => Called<string | undefined>;
    };
}
declare const GitHub_base: Context.ServiceClass<GitHub, "opencode-steward/GitHub", {
    /** Finds the token and connects to `owner/name`. Nothing is loaded before this is called. */
    readonly connect: (fullName: string) => Called<Connection>;
}>;
/** The forge that issues come from and pull requests go to. */
export declare class GitHub extends GitHub_base {
}
export {};
