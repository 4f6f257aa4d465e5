// Made from src/ by `npm run generate`. Do not edit.
import { Context, Effect, Redacted, Schema } from "effect";
import type { BotConfig } from "../../domain/bot/config.ts";
import type { Account, BranchRules, Checks, PullRequest, PullStatus } from "../../domain/bot/forge.ts";
import type { Holder } from "../../domain/bot/Task.ts";
import type { Connection, GitHubError } from "../../services/GitHub.ts";
/** Whether the forge is asked again, or its last answer will do. */
export type AsOf = "now" | "last";
declare const Bot_base: Context.ServiceClass<Bot, "opencode-steward/Bot", {
    readonly directory: string;
    readonly holder: Holder;
    readonly config: BotConfig;
    readonly origin: string;
    readonly forge: Connection;
    readonly canWrite: (login: string, asOf: AsOf) => Effect.Effect<boolean, GitHubError>;
    readonly rulesOf: (branch: string, asOf: AsOf) => Effect.Effect<BranchRules, GitHubError>;
    /** The checks of every round: the configured command, or none. */
    readonly checks: ReadonlyArray<string>;
}>;
/** A project's running bot: its config as it stood at the start, and its repository. */
export declare class Bot extends Bot_base {
}
declare const BotError_base: Schema.Class<BotError, Schema.TaggedStruct<"BotError", {
    readonly reason: Schema.Literals<readonly ["misconfigured", "base-gone", "no-answer", "unusable-answer"]>;
    readonly message: Schema.String;
}>, import("effect/Cause").YieldableError>;
/** Trouble that the bot ran into by itself, rather than in one of its services. */
export declare class BotError extends BotError_base {
}
export declare const misconfigured: (message: string) => BotError;
/** Why nobody could call the bot, if that is so. */
export declare const whyUncallable: ({ authors }: Pick<BotConfig, "authors">, login: string) => string | undefined;
export declare const signatureOf: ({ config, forge }: Bot["Service"]) => string;
export declare const withoutSecrets: ({ forge }: Bot["Service"], text: string) => string;
/** Where a task fetches and pushes: the address that its job recorded, or origin's until it has. */
export declare const remoteOf: (args_0: {
    readonly request: {
        readonly title: string;
        readonly body: string;
        readonly prose: string;
        readonly byStranger: boolean;
        readonly reporter: string | null;
    };
    readonly dialogue: readonly {
        readonly from: string | null;
        readonly text: string;
        readonly prose: string;
    }[];
    readonly statement: string | null;
    readonly lastCommentID: number;
    readonly quotes: readonly {
        readonly from: string;
        readonly text: string;
    }[];
    readonly unsorted: readonly {
        readonly id: number;
        readonly from: string;
        readonly text: string;
        readonly thread: number;
        readonly inline: readonly number[];
        readonly targets: readonly {
            readonly kind: "comment" | "inline" | "issue";
            readonly id: number;
        }[];
        readonly mentionsBot: boolean;
        readonly isApproval: boolean;
        readonly follows: string | null;
    }[];
    readonly feedback: readonly {
        readonly id?: number | undefined;
        readonly text: string;
        readonly thread: number;
        readonly inline: readonly number[];
        readonly wantsUpdate: boolean;
    }[];
    readonly outbox: readonly {
        readonly kind: string;
        readonly id: string;
        readonly thread: number;
        readonly text: string;
        readonly closing: string | null;
        readonly target: {
            readonly kind: "comment" | "inline" | "issue";
            readonly id: number;
        } | null;
    }[];
    readonly posts: number;
    readonly statusComment: {
        readonly intro: string;
        readonly shown: string;
        readonly postID: string | null;
        readonly commentID: number | null;
    } | null;
    readonly notes: readonly string[];
    readonly told: readonly ("no-budget" | "no-plan" | "over")[];
    readonly resultCommentID: number;
    readonly rounds: number;
    readonly replies: number;
    readonly host: string;
    readonly directory: string;
    readonly forgeKey: string & import("effect/Brand").Brand<"ForgeKey">;
    readonly machine: string | null;
    readonly lease: number;
    readonly id: string & import("effect/Brand").Brand<"JobID">;
    readonly revision: number;
    readonly phase: "asking" | "base" | "blocked" | "closed" | "closing" | "idle" | "merging" | "preparing" | "publishing" | "queued" | "resuming" | "sleeping" | "stopping" | "triage" | "working";
    readonly epoch: number;
    readonly next: "asking" | "base" | "blocked" | "closed" | "closing" | "idle" | "merging" | "preparing" | "publishing" | "queued" | "resuming" | "sleeping" | "stopping" | "triage" | "working" | null;
    readonly block: "failed" | "rounds" | "stopped" | null;
    readonly question: {
        readonly topic: "base" | "conflict" | "goal" | "permission" | "triage" | "work";
        readonly text: string;
        readonly postID: string;
        readonly commentID: number | null;
        readonly permission: {
            readonly action: string;
            readonly resources: readonly string[];
            readonly id: string;
        } | null;
        readonly inline: number | null;
        readonly isProposal: boolean;
    } | null;
    readonly problem: string | null;
    readonly attempts: number;
    readonly outages: number;
    readonly wakeAt: number | null;
    readonly triageVersion: string | null;
    readonly pushed: string | null;
    readonly title: string | null;
    readonly summaries: readonly {
        readonly commit: string;
        readonly text: string;
        readonly met: readonly {
            readonly requirement: string;
            readonly proof: string;
            readonly missing: readonly string[];
        }[];
        readonly proof: string;
        readonly failing: string;
    }[];
    readonly description: {
        readonly run: number;
        readonly text: string;
        readonly setsTitle: boolean;
    } | null;
    readonly toldOfBudget: boolean;
    readonly uuid: string;
    readonly repository: string;
    readonly issue: number;
    readonly key: string;
    readonly createdAt: number;
    readonly updatedAt: number;
    readonly usage: readonly {
        readonly run: number;
        readonly usage: {
            readonly turns: number;
            readonly tokens: number;
            readonly cachedTokens: number;
            readonly cost: number;
            readonly activeMillis: number;
        };
    }[];
    readonly base: string | null;
    readonly guestBranch: string | null;
    readonly plan: {
        readonly steps: readonly {
            readonly title: string;
            readonly text: string;
        }[];
        readonly done: number;
    } | null;
    readonly round: {
        readonly number: number;
        readonly kind: "conflict" | "feedback" | "issue" | "repair" | "step" | "update";
        readonly input: string;
        readonly output: string;
        readonly thread: number;
        readonly grants: readonly {
            readonly action: string;
            readonly resources: readonly string[];
            readonly allowed: boolean;
        }[];
        readonly inline: readonly number[];
        readonly sources: readonly number[];
        readonly afterStop: "draft" | "restart" | "retry" | null;
        readonly isDraft: boolean;
        readonly wasStopped?: boolean | undefined;
        readonly rehearsal: readonly {
            readonly command: string;
            readonly exitCode: number | null;
            readonly timedOut: boolean;
            readonly output: string;
        }[] | null;
    };
    readonly job: {
        readonly id: string & import("effect/Brand").Brand<"JobID">;
        readonly goalPrefix: string;
        readonly checkout: string;
        readonly branch: string;
        readonly worktree: string;
        readonly remoteUrl: string | null;
        readonly head: string | null;
        readonly isSetUp: boolean;
        readonly sessions: readonly string[];
        readonly step: {
            readonly run: number;
            readonly merging: string | null;
            readonly conflicts: readonly string[];
            readonly reply: string | null;
            readonly commit: string | null;
        };
    };
    readonly pull: {
        readonly number: number;
        readonly url: string;
        readonly state: "closed" | "merged" | "open";
        readonly head: string;
        readonly headSince: number;
        readonly isHeadNew: boolean;
        readonly lastCommentID: number;
        readonly seenReviews: readonly number[];
        readonly approvals: readonly {
            readonly login: string;
            readonly head: string;
        }[];
        readonly voidReviews: readonly number[];
        readonly hasNewStop: boolean;
        readonly isUnverified: boolean;
        readonly repairs: number;
        readonly repairedHead: string | null;
        readonly repairedChecks: readonly string[] | null;
        readonly conflictedHead: string | null;
        readonly unmergeableHead: string | null;
        readonly updatedHead: string | null;
        readonly queuedHead: string | null;
        readonly mergeBlocker: "auto-merge-off" | "behind" | "changes-requested" | "checks-failing" | "checks-none" | "checks-pending" | "checks-stalled" | "checks-unknown" | "draft" | "hold-label" | "merge-held" | "not-approved" | "not-mergeable" | "protected" | "queued" | "unverified" | null;
        readonly missing: readonly string[];
        readonly explained: string | null;
        readonly owed?: readonly {
            readonly to: "approval" | "status";
            readonly thread: number;
        }[] | undefined;
    } | null;
}) => Effect.Effect<{
    directory: string;
    url: string;
    forgeHost: string;
    token: Redacted.Redacted<string>;
}, GitHubError, Bot>;
/** Gives undefined for an issue that was deleted or transferred. */
export declare const issueUnlessGone: (number: number) => Effect.Effect<import("../../domain/bot/forge.ts").Issue | undefined, GitHubError, Bot>;
/** Whether a person's branch is one that the bot never pushes to. If the forge cannot tell, it is. */
export declare const isOffLimits: (branch: string) => Effect.Effect<boolean, GitHubError, Bot>;
/** Who is who among these accounts. The forge is asked only for `@writers`. */
export declare const audienceOf: (accounts: readonly Account[], asOf?: AsOf | undefined) => Effect.Effect<{
    config: {
        readonly $schema?: string | undefined;
        readonly model: string;
        readonly trigger: string;
        readonly label?: string | undefined;
        readonly readFrom: readonly string[];
        readonly authors?: readonly string[] | undefined;
        readonly everySeconds: number;
        readonly check?: false | readonly [string, ...string[]] | undefined;
        readonly baseBranch?: string | undefined;
        readonly branchPrefix: string;
        readonly pullRequest: {
            readonly draft: boolean;
            readonly labels: readonly string[];
            readonly reviewers: readonly string[];
            readonly signOff: boolean;
        };
        readonly holdLabels: readonly string[];
        readonly capabilities: readonly ("audio" | "text" | "vision")[];
        readonly mediaModel?: {
            readonly model: string;
            readonly capabilities: readonly ("audio" | "text" | "vision")[];
        } | undefined;
        readonly systemPromptFile?: string | undefined;
        readonly signature?: string | undefined;
        readonly autoMerge: {
            readonly enabled?: boolean | undefined;
            readonly method: "merge" | "rebase" | "squash";
            readonly comments: readonly string[];
        };
        readonly autoApproveRepositoryFiles: boolean;
        readonly repository?: string | undefined;
        readonly setup?: readonly [string, ...string[]] | undefined;
        readonly concurrency: number;
        readonly maxRounds: number;
        readonly maxAttempts: number;
        readonly dailyBudget: {
            readonly tokens: number;
            readonly cost?: number | undefined;
        };
    };
    self: string;
    mentions: string[];
    isAuthor: (login: string) => boolean;
    isReadFrom: (login: string) => boolean;
}, GitHubError, Bot>;
export declare const UNREAD_CHECKS: Checks;
/** Reads an open pull request's reviews and, between rounds, its checks. */
export declare const readPullStatus: (task: {
    readonly request: {
        readonly title: string;
        readonly body: string;
        readonly prose: string;
        readonly byStranger: boolean;
        readonly reporter: string | null;
    };
    readonly dialogue: readonly {
        readonly from: string | null;
        readonly text: string;
        readonly prose: string;
    }[];
    readonly statement: string | null;
    readonly lastCommentID: number;
    readonly quotes: readonly {
        readonly from: string;
        readonly text: string;
    }[];
    readonly unsorted: readonly {
        readonly id: number;
        readonly from: string;
        readonly text: string;
        readonly thread: number;
        readonly inline: readonly number[];
        readonly targets: readonly {
            readonly kind: "comment" | "inline" | "issue";
            readonly id: number;
        }[];
        readonly mentionsBot: boolean;
        readonly isApproval: boolean;
        readonly follows: string | null;
    }[];
    readonly feedback: readonly {
        readonly id?: number | undefined;
        readonly text: string;
        readonly thread: number;
        readonly inline: readonly number[];
        readonly wantsUpdate: boolean;
    }[];
    readonly outbox: readonly {
        readonly kind: string;
        readonly id: string;
        readonly thread: number;
        readonly text: string;
        readonly closing: string | null;
        readonly target: {
            readonly kind: "comment" | "inline" | "issue";
            readonly id: number;
        } | null;
    }[];
    readonly posts: number;
    readonly statusComment: {
        readonly intro: string;
        readonly shown: string;
        readonly postID: string | null;
        readonly commentID: number | null;
    } | null;
    readonly notes: readonly string[];
    readonly told: readonly ("no-budget" | "no-plan" | "over")[];
    readonly resultCommentID: number;
    readonly rounds: number;
    readonly replies: number;
    readonly host: string;
    readonly directory: string;
    readonly forgeKey: string & import("effect/Brand").Brand<"ForgeKey">;
    readonly machine: string | null;
    readonly lease: number;
    readonly id: string & import("effect/Brand").Brand<"JobID">;
    readonly revision: number;
    readonly phase: "asking" | "base" | "blocked" | "closed" | "closing" | "idle" | "merging" | "preparing" | "publishing" | "queued" | "resuming" | "sleeping" | "stopping" | "triage" | "working";
    readonly epoch: number;
    readonly next: "asking" | "base" | "blocked" | "closed" | "closing" | "idle" | "merging" | "preparing" | "publishing" | "queued" | "resuming" | "sleeping" | "stopping" | "triage" | "working" | null;
    readonly block: "failed" | "rounds" | "stopped" | null;
    readonly question: {
        readonly topic: "base" | "conflict" | "goal" | "permission" | "triage" | "work";
        readonly text: string;
        readonly postID: string;
        readonly commentID: number | null;
        readonly permission: {
            readonly action: string;
            readonly resources: readonly string[];
            readonly id: string;
        } | null;
        readonly inline: number | null;
        readonly isProposal: boolean;
    } | null;
    readonly problem: string | null;
    readonly attempts: number;
    readonly outages: number;
    readonly wakeAt: number | null;
    readonly triageVersion: string | null;
    readonly pushed: string | null;
    readonly title: string | null;
    readonly summaries: readonly {
        readonly commit: string;
        readonly text: string;
        readonly met: readonly {
            readonly requirement: string;
            readonly proof: string;
            readonly missing: readonly string[];
        }[];
        readonly proof: string;
        readonly failing: string;
    }[];
    readonly description: {
        readonly run: number;
        readonly text: string;
        readonly setsTitle: boolean;
    } | null;
    readonly toldOfBudget: boolean;
    readonly uuid: string;
    readonly repository: string;
    readonly issue: number;
    readonly key: string;
    readonly createdAt: number;
    readonly updatedAt: number;
    readonly usage: readonly {
        readonly run: number;
        readonly usage: {
            readonly turns: number;
            readonly tokens: number;
            readonly cachedTokens: number;
            readonly cost: number;
            readonly activeMillis: number;
        };
    }[];
    readonly base: string | null;
    readonly guestBranch: string | null;
    readonly plan: {
        readonly steps: readonly {
            readonly title: string;
            readonly text: string;
        }[];
        readonly done: number;
    } | null;
    readonly round: {
        readonly number: number;
        readonly kind: "conflict" | "feedback" | "issue" | "repair" | "step" | "update";
        readonly input: string;
        readonly output: string;
        readonly thread: number;
        readonly grants: readonly {
            readonly action: string;
            readonly resources: readonly string[];
            readonly allowed: boolean;
        }[];
        readonly inline: readonly number[];
        readonly sources: readonly number[];
        readonly afterStop: "draft" | "restart" | "retry" | null;
        readonly isDraft: boolean;
        readonly wasStopped?: boolean | undefined;
        readonly rehearsal: readonly {
            readonly command: string;
            readonly exitCode: number | null;
            readonly timedOut: boolean;
            readonly output: string;
        }[] | null;
    };
    readonly job: {
        readonly id: string & import("effect/Brand").Brand<"JobID">;
        readonly goalPrefix: string;
        readonly checkout: string;
        readonly branch: string;
        readonly worktree: string;
        readonly remoteUrl: string | null;
        readonly head: string | null;
        readonly isSetUp: boolean;
        readonly sessions: readonly string[];
        readonly step: {
            readonly run: number;
            readonly merging: string | null;
            readonly conflicts: readonly string[];
            readonly reply: string | null;
            readonly commit: string | null;
        };
    };
    readonly pull: {
        readonly number: number;
        readonly url: string;
        readonly state: "closed" | "merged" | "open";
        readonly head: string;
        readonly headSince: number;
        readonly isHeadNew: boolean;
        readonly lastCommentID: number;
        readonly seenReviews: readonly number[];
        readonly approvals: readonly {
            readonly login: string;
            readonly head: string;
        }[];
        readonly voidReviews: readonly number[];
        readonly hasNewStop: boolean;
        readonly isUnverified: boolean;
        readonly repairs: number;
        readonly repairedHead: string | null;
        readonly repairedChecks: readonly string[] | null;
        readonly conflictedHead: string | null;
        readonly unmergeableHead: string | null;
        readonly updatedHead: string | null;
        readonly queuedHead: string | null;
        readonly mergeBlocker: "auto-merge-off" | "behind" | "changes-requested" | "checks-failing" | "checks-none" | "checks-pending" | "checks-stalled" | "checks-unknown" | "draft" | "hold-label" | "merge-held" | "not-approved" | "not-mergeable" | "protected" | "queued" | "unverified" | null;
        readonly missing: readonly string[];
        readonly explained: string | null;
        readonly owed?: readonly {
            readonly to: "approval" | "status";
            readonly thread: number;
        }[] | undefined;
    } | null;
}, known: {
    readonly number: number;
    readonly url: string;
    readonly state: "closed" | "merged" | "open";
    readonly head: string;
    readonly headSince: number;
    readonly isHeadNew: boolean;
    readonly lastCommentID: number;
    readonly seenReviews: readonly number[];
    readonly approvals: readonly {
        readonly login: string;
        readonly head: string;
    }[];
    readonly voidReviews: readonly number[];
    readonly hasNewStop: boolean;
    readonly isUnverified: boolean;
    readonly repairs: number;
    readonly repairedHead: string | null;
    readonly repairedChecks: readonly string[] | null;
    readonly conflictedHead: string | null;
    readonly unmergeableHead: string | null;
    readonly updatedHead: string | null;
    readonly queuedHead: string | null;
    readonly mergeBlocker: "auto-merge-off" | "behind" | "changes-requested" | "checks-failing" | "checks-none" | "checks-pending" | "checks-stalled" | "checks-unknown" | "draft" | "hold-label" | "merge-held" | "not-approved" | "not-mergeable" | "protected" | "queued" | "unverified" | null;
    readonly missing: readonly string[];
    readonly explained: string | null;
    readonly owed?: readonly {
        readonly to: "approval" | "status";
        readonly thread: number;
    }[] | undefined;
}, pull: PullRequest) => Effect.Effect<{
    status: PullStatus;
    audience: {
        config: {
            readonly $schema?: string | undefined;
            readonly model: string;
            readonly trigger: string;
            readonly label?: string | undefined;
            readonly readFrom: readonly string[];
            readonly authors?: readonly string[] | undefined;
            readonly everySeconds: number;
            readonly check?: false | readonly [string, ...string[]] | undefined;
            readonly baseBranch?: string | undefined;
            readonly branchPrefix: string;
            readonly pullRequest: {
                readonly draft: boolean;
                readonly labels: readonly string[];
                readonly reviewers: readonly string[];
                readonly signOff: boolean;
            };
            readonly holdLabels: readonly string[];
            readonly capabilities: readonly ("audio" | "text" | "vision")[];
            readonly mediaModel?: {
                readonly model: string;
                readonly capabilities: readonly ("audio" | "text" | "vision")[];
            } | undefined;
            readonly systemPromptFile?: string | undefined;
            readonly signature?: string | undefined;
            readonly autoMerge: {
                readonly enabled?: boolean | undefined;
                readonly method: "merge" | "rebase" | "squash";
                readonly comments: readonly string[];
            };
            readonly autoApproveRepositoryFiles: boolean;
            readonly repository?: string | undefined;
            readonly setup?: readonly [string, ...string[]] | undefined;
            readonly concurrency: number;
            readonly maxRounds: number;
            readonly maxAttempts: number;
            readonly dailyBudget: {
                readonly tokens: number;
                readonly cost?: number | undefined;
            };
        };
        self: string;
        mentions: string[];
        isAuthor: (login: string) => boolean;
        isReadFrom: (login: string) => boolean;
    };
}, GitHubError, Bot>;
export {};
