// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { Notice } from "./domain/notice.ts";
import { AlarmView, type BotView, GoalView, JobView, Overview, QuestionView, TaskView } from "./domain/views.ts";
/** Served at `POST /api/rpc/steward/<method>`. */
export declare const StewardRpc: {
    readonly id: "steward";
    readonly methods: {
        /** The session's newest goal that is not queued. */
        readonly getGoal: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly sessionID: string;
            }, {
                readonly sessionID: string;
            }> & Schema.Struct<{
                readonly sessionID: Schema.String;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly sessionID: string;
                readonly directory: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly title?: string | undefined;
                readonly checks: readonly string[];
                readonly protect: readonly string[];
                readonly reviewer: string | null;
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly limits: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly minutes: number;
                    readonly cost: number | null;
                };
                readonly lastReview: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null;
                readonly waitingUntil: string | null;
                readonly queue?: readonly string[] | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            } | null, {
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly sessionID: string;
                readonly directory: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly title?: string | undefined;
                readonly checks: readonly string[];
                readonly protect: readonly string[];
                readonly reviewer: string | null;
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly limits: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly minutes: number;
                    readonly cost: number | null;
                };
                readonly lastReview: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null;
                readonly waitingUntil: string | null;
                readonly queue?: readonly string[] | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            } | null> & Schema.NullOr<Schema.Struct<{
                readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                    readonly turns: Schema.optionalKey<Schema.Finite>;
                    readonly tokens: Schema.optionalKey<Schema.Finite>;
                    readonly minutes: Schema.optionalKey<Schema.Finite>;
                    readonly cost: Schema.optionalKey<Schema.Finite>;
                    readonly tries: Schema.optionalKey<Schema.Finite>;
                }>>;
                readonly id: Schema.String;
                readonly sessionID: Schema.String;
                readonly directory: Schema.String;
                readonly status: Schema.String;
                readonly reason: Schema.NullOr<Schema.String>;
                readonly detail: Schema.NullOr<Schema.String>;
                readonly objective: Schema.String;
                readonly title: Schema.optionalKey<Schema.String>;
                readonly checks: Schema.$Array<Schema.String>;
                readonly protect: Schema.$Array<Schema.String>;
                readonly reviewer: Schema.NullOr<Schema.String>;
                readonly usage: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly cachedTokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>;
                readonly limits: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.NullOr<Schema.Finite>;
                }>;
                readonly lastReview: Schema.NullOr<Schema.Struct<{
                    readonly at: Schema.String;
                    readonly claim: Schema.String;
                    readonly verdict: Schema.String;
                    readonly reason: Schema.String;
                    readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                        readonly requirement: Schema.String;
                        readonly proof: Schema.String;
                        readonly missing: Schema.$Array<Schema.String>;
                    }>>>;
                    readonly unmet: Schema.$Array<Schema.String>;
                    readonly checks: Schema.$Array<Schema.Struct<{
                        readonly command: Schema.String;
                        readonly exitCode: Schema.NullOr<Schema.Int>;
                        readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    }>>;
                }>>;
                readonly waitingUntil: Schema.NullOr<Schema.String>;
                readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
                readonly createdAt: Schema.String;
                readonly updatedAt: Schema.String;
            }>>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Pending alarms, soonest first: a session's, or all of them. */
        readonly listAlarms: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly sessionID?: string | undefined;
            }, {
                readonly sessionID?: string | undefined;
            }> & Schema.Struct<{
                readonly sessionID: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<readonly {
                readonly id: number;
                readonly sessionID: string;
                readonly directory: string;
                readonly dueAt: string;
                readonly note: string | null;
                readonly cron: string | null;
                readonly until: string | null;
                readonly held: boolean;
            }[], readonly {
                readonly id: number;
                readonly sessionID: string;
                readonly directory: string;
                readonly dueAt: string;
                readonly note: string | null;
                readonly cron: string | null;
                readonly until: string | null;
                readonly held: boolean;
            }[]> & Schema.$Array<Schema.Struct<{
                readonly id: Schema.Int;
                readonly sessionID: Schema.String;
                readonly directory: Schema.String;
                readonly dueAt: Schema.String;
                readonly note: Schema.NullOr<Schema.String>;
                readonly cron: Schema.NullOr<Schema.String>;
                readonly until: Schema.NullOr<Schema.String>;
                readonly held: Schema.Boolean;
            }>>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** The jobs of the project's checkout, oldest first, but for those that ended before `since`. */
        readonly listJobs: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly since?: string | undefined;
            }, {
                readonly since?: string | undefined;
            }> & Schema.Struct<{
                readonly since: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<readonly {
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly kind: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly branch: string;
                readonly worktree: string;
                readonly target: string | null;
                readonly directory: string;
                readonly startedIn: string;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly measure: {
                    readonly direction: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                    readonly tries: number;
                } | null;
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly question: string | null;
                    readonly value: number | null;
                    readonly result: string | null;
                }[];
                readonly lastReview?: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            }[], readonly {
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly kind: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly branch: string;
                readonly worktree: string;
                readonly target: string | null;
                readonly directory: string;
                readonly startedIn: string;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly measure: {
                    readonly direction: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                    readonly tries: number;
                } | null;
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly question: string | null;
                    readonly value: number | null;
                    readonly result: string | null;
                }[];
                readonly lastReview?: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            }[]> & Schema.$Array<Schema.Struct<{
                readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                    readonly turns: Schema.optionalKey<Schema.Finite>;
                    readonly tokens: Schema.optionalKey<Schema.Finite>;
                    readonly minutes: Schema.optionalKey<Schema.Finite>;
                    readonly cost: Schema.optionalKey<Schema.Finite>;
                    readonly tries: Schema.optionalKey<Schema.Finite>;
                }>>;
                readonly id: Schema.String;
                readonly kind: Schema.String;
                readonly status: Schema.String;
                readonly reason: Schema.NullOr<Schema.String>;
                readonly detail: Schema.NullOr<Schema.String>;
                readonly objective: Schema.String;
                readonly branch: Schema.String;
                readonly worktree: Schema.String;
                readonly target: Schema.NullOr<Schema.String>;
                readonly directory: Schema.String;
                readonly startedIn: Schema.String;
                readonly sessionID: Schema.NullOr<Schema.String>;
                readonly sessions: Schema.$Array<Schema.String>;
                readonly usage: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly cachedTokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>;
                readonly measure: Schema.NullOr<Schema.Struct<{
                    readonly direction: Schema.String;
                    readonly start: Schema.NullOr<Schema.Finite>;
                    readonly best: Schema.NullOr<Schema.Finite>;
                    readonly target: Schema.NullOr<Schema.Finite>;
                    readonly tries: Schema.Int;
                }>>;
                readonly steps: Schema.$Array<Schema.Struct<{
                    readonly title: Schema.String;
                    readonly status: Schema.String;
                    readonly commit: Schema.NullOr<Schema.String>;
                    readonly isLanded: Schema.Boolean;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly question: Schema.NullOr<Schema.String>;
                    readonly value: Schema.NullOr<Schema.Finite>;
                    readonly result: Schema.NullOr<Schema.String>;
                }>>;
                readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
                    readonly at: Schema.String;
                    readonly claim: Schema.String;
                    readonly verdict: Schema.String;
                    readonly reason: Schema.String;
                    readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                        readonly requirement: Schema.String;
                        readonly proof: Schema.String;
                        readonly missing: Schema.$Array<Schema.String>;
                    }>>>;
                    readonly unmet: Schema.$Array<Schema.String>;
                    readonly checks: Schema.$Array<Schema.Struct<{
                        readonly command: Schema.String;
                        readonly exitCode: Schema.NullOr<Schema.Int>;
                        readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    }>>;
                }>>>;
                readonly createdAt: Schema.String;
                readonly updatedAt: Schema.String;
            }>>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** The job that the methods below would take. */
        readonly findJob: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly id?: string | undefined;
            }, {
                readonly id?: string | undefined;
            }> & Schema.Struct<{
                id: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly kind: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly branch: string;
                readonly worktree: string;
                readonly target: string | null;
                readonly directory: string;
                readonly startedIn: string;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly measure: {
                    readonly direction: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                    readonly tries: number;
                } | null;
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly question: string | null;
                    readonly value: number | null;
                    readonly result: string | null;
                }[];
                readonly lastReview?: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            }, {
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly kind: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly branch: string;
                readonly worktree: string;
                readonly target: string | null;
                readonly directory: string;
                readonly startedIn: string;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly measure: {
                    readonly direction: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                    readonly tries: number;
                } | null;
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly question: string | null;
                    readonly value: number | null;
                    readonly result: string | null;
                }[];
                readonly lastReview?: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            }> & Schema.Struct<{
                readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                    readonly turns: Schema.optionalKey<Schema.Finite>;
                    readonly tokens: Schema.optionalKey<Schema.Finite>;
                    readonly minutes: Schema.optionalKey<Schema.Finite>;
                    readonly cost: Schema.optionalKey<Schema.Finite>;
                    readonly tries: Schema.optionalKey<Schema.Finite>;
                }>>;
                readonly id: Schema.String;
                readonly kind: Schema.String;
                readonly status: Schema.String;
                readonly reason: Schema.NullOr<Schema.String>;
                readonly detail: Schema.NullOr<Schema.String>;
                readonly objective: Schema.String;
                readonly branch: Schema.String;
                readonly worktree: Schema.String;
                readonly target: Schema.NullOr<Schema.String>;
                readonly directory: Schema.String;
                readonly startedIn: Schema.String;
                readonly sessionID: Schema.NullOr<Schema.String>;
                readonly sessions: Schema.$Array<Schema.String>;
                readonly usage: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly cachedTokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>;
                readonly measure: Schema.NullOr<Schema.Struct<{
                    readonly direction: Schema.String;
                    readonly start: Schema.NullOr<Schema.Finite>;
                    readonly best: Schema.NullOr<Schema.Finite>;
                    readonly target: Schema.NullOr<Schema.Finite>;
                    readonly tries: Schema.Int;
                }>>;
                readonly steps: Schema.$Array<Schema.Struct<{
                    readonly title: Schema.String;
                    readonly status: Schema.String;
                    readonly commit: Schema.NullOr<Schema.String>;
                    readonly isLanded: Schema.Boolean;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly question: Schema.NullOr<Schema.String>;
                    readonly value: Schema.NullOr<Schema.Finite>;
                    readonly result: Schema.NullOr<Schema.String>;
                }>>;
                readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
                    readonly at: Schema.String;
                    readonly claim: Schema.String;
                    readonly verdict: Schema.String;
                    readonly reason: Schema.String;
                    readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                        readonly requirement: Schema.String;
                        readonly proof: Schema.String;
                        readonly missing: Schema.$Array<Schema.String>;
                    }>>>;
                    readonly unmet: Schema.$Array<Schema.String>;
                    readonly checks: Schema.$Array<Schema.Struct<{
                        readonly command: Schema.String;
                        readonly exitCode: Schema.NullOr<Schema.Int>;
                        readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    }>>;
                }>>>;
                readonly createdAt: Schema.String;
                readonly updatedAt: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Gives the job once the action is done or needs a step. `back` takes a `step`. */
        readonly steerJob: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly id?: string | undefined;
                readonly action: "back" | "discard" | "land" | "pause" | "resume";
                readonly step?: number | undefined;
            }, {
                readonly id?: string | undefined;
                readonly action: "back" | "discard" | "land" | "pause" | "resume";
                readonly step?: number | undefined;
            }> & Schema.Struct<{
                readonly id: Schema.optionalKey<Schema.String>;
                readonly action: Schema.Literals<readonly ["pause", "resume", "land", "discard", "back"]>;
                readonly step: Schema.optionalKey<Schema.Int>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly kind: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly branch: string;
                readonly worktree: string;
                readonly target: string | null;
                readonly directory: string;
                readonly startedIn: string;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly measure: {
                    readonly direction: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                    readonly tries: number;
                } | null;
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly question: string | null;
                    readonly value: number | null;
                    readonly result: string | null;
                }[];
                readonly lastReview?: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
                readonly message: string;
            }, {
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly kind: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly branch: string;
                readonly worktree: string;
                readonly target: string | null;
                readonly directory: string;
                readonly startedIn: string;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly measure: {
                    readonly direction: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                    readonly tries: number;
                } | null;
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly question: string | null;
                    readonly value: number | null;
                    readonly result: string | null;
                }[];
                readonly lastReview?: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
                readonly message: string;
            }> & Schema.Struct<{
                readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                    readonly turns: Schema.optionalKey<Schema.Finite>;
                    readonly tokens: Schema.optionalKey<Schema.Finite>;
                    readonly minutes: Schema.optionalKey<Schema.Finite>;
                    readonly cost: Schema.optionalKey<Schema.Finite>;
                    readonly tries: Schema.optionalKey<Schema.Finite>;
                }>>;
                readonly id: Schema.String;
                readonly kind: Schema.String;
                readonly status: Schema.String;
                readonly reason: Schema.NullOr<Schema.String>;
                readonly detail: Schema.NullOr<Schema.String>;
                readonly objective: Schema.String;
                readonly branch: Schema.String;
                readonly worktree: Schema.String;
                readonly target: Schema.NullOr<Schema.String>;
                readonly directory: Schema.String;
                readonly startedIn: Schema.String;
                readonly sessionID: Schema.NullOr<Schema.String>;
                readonly sessions: Schema.$Array<Schema.String>;
                readonly usage: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly cachedTokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>;
                readonly measure: Schema.NullOr<Schema.Struct<{
                    readonly direction: Schema.String;
                    readonly start: Schema.NullOr<Schema.Finite>;
                    readonly best: Schema.NullOr<Schema.Finite>;
                    readonly target: Schema.NullOr<Schema.Finite>;
                    readonly tries: Schema.Int;
                }>>;
                readonly steps: Schema.$Array<Schema.Struct<{
                    readonly title: Schema.String;
                    readonly status: Schema.String;
                    readonly commit: Schema.NullOr<Schema.String>;
                    readonly isLanded: Schema.Boolean;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly question: Schema.NullOr<Schema.String>;
                    readonly value: Schema.NullOr<Schema.Finite>;
                    readonly result: Schema.NullOr<Schema.String>;
                }>>;
                readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
                    readonly at: Schema.String;
                    readonly claim: Schema.String;
                    readonly verdict: Schema.String;
                    readonly reason: Schema.String;
                    readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                        readonly requirement: Schema.String;
                        readonly proof: Schema.String;
                        readonly missing: Schema.$Array<Schema.String>;
                    }>>>;
                    readonly unmet: Schema.$Array<Schema.String>;
                    readonly checks: Schema.$Array<Schema.Struct<{
                        readonly command: Schema.String;
                        readonly exitCode: Schema.NullOr<Schema.Int>;
                        readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    }>>;
                }>>>;
                readonly createdAt: Schema.String;
                readonly updatedAt: Schema.String;
                readonly message: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** What the job changed, as git's patch. */
        readonly diffJob: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly id?: string | undefined;
            }, {
                readonly id?: string | undefined;
            }> & Schema.Struct<{
                id: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly job: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly kind: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly branch: string;
                    readonly worktree: string;
                    readonly target: string | null;
                    readonly directory: string;
                    readonly startedIn: string;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly measure: {
                        readonly direction: string;
                        readonly start: number | null;
                        readonly best: number | null;
                        readonly target: number | null;
                        readonly tries: number;
                    } | null;
                    readonly steps: readonly {
                        readonly title: string;
                        readonly status: string;
                        readonly commit: string | null;
                        readonly isLanded: boolean;
                        readonly sessionID: string | null;
                        readonly question: string | null;
                        readonly value: number | null;
                        readonly result: string | null;
                    }[];
                    readonly lastReview?: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly patch: string;
            }, {
                readonly job: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly kind: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly branch: string;
                    readonly worktree: string;
                    readonly target: string | null;
                    readonly directory: string;
                    readonly startedIn: string;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly measure: {
                        readonly direction: string;
                        readonly start: number | null;
                        readonly best: number | null;
                        readonly target: number | null;
                        readonly tries: number;
                    } | null;
                    readonly steps: readonly {
                        readonly title: string;
                        readonly status: string;
                        readonly commit: string | null;
                        readonly isLanded: boolean;
                        readonly sessionID: string | null;
                        readonly question: string | null;
                        readonly value: number | null;
                        readonly result: string | null;
                    }[];
                    readonly lastReview?: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly patch: string;
            }> & Schema.Struct<{
                readonly job: Schema.Struct<{
                    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                    readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                    readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                        readonly turns: Schema.optionalKey<Schema.Finite>;
                        readonly tokens: Schema.optionalKey<Schema.Finite>;
                        readonly minutes: Schema.optionalKey<Schema.Finite>;
                        readonly cost: Schema.optionalKey<Schema.Finite>;
                        readonly tries: Schema.optionalKey<Schema.Finite>;
                    }>>;
                    readonly id: Schema.String;
                    readonly kind: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
                    readonly branch: Schema.String;
                    readonly worktree: Schema.String;
                    readonly target: Schema.NullOr<Schema.String>;
                    readonly directory: Schema.String;
                    readonly startedIn: Schema.String;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly sessions: Schema.$Array<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly measure: Schema.NullOr<Schema.Struct<{
                        readonly direction: Schema.String;
                        readonly start: Schema.NullOr<Schema.Finite>;
                        readonly best: Schema.NullOr<Schema.Finite>;
                        readonly target: Schema.NullOr<Schema.Finite>;
                        readonly tries: Schema.Int;
                    }>>;
                    readonly steps: Schema.$Array<Schema.Struct<{
                        readonly title: Schema.String;
                        readonly status: Schema.String;
                        readonly commit: Schema.NullOr<Schema.String>;
                        readonly isLanded: Schema.Boolean;
                        readonly sessionID: Schema.NullOr<Schema.String>;
                        readonly question: Schema.NullOr<Schema.String>;
                        readonly value: Schema.NullOr<Schema.Finite>;
                        readonly result: Schema.NullOr<Schema.String>;
                    }>>;
                    readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
                        readonly at: Schema.String;
                        readonly claim: Schema.String;
                        readonly verdict: Schema.String;
                        readonly reason: Schema.String;
                        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                        }>>;
                    }>>>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>;
                readonly patch: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        readonly reportJob: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly id?: string | undefined;
            }, {
                readonly id?: string | undefined;
            }> & Schema.Struct<{
                id: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly job: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly kind: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly branch: string;
                    readonly worktree: string;
                    readonly target: string | null;
                    readonly directory: string;
                    readonly startedIn: string;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly measure: {
                        readonly direction: string;
                        readonly start: number | null;
                        readonly best: number | null;
                        readonly target: number | null;
                        readonly tries: number;
                    } | null;
                    readonly steps: readonly {
                        readonly title: string;
                        readonly status: string;
                        readonly commit: string | null;
                        readonly isLanded: boolean;
                        readonly sessionID: string | null;
                        readonly question: string | null;
                        readonly value: number | null;
                        readonly result: string | null;
                    }[];
                    readonly lastReview?: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly markdown: string;
            }, {
                readonly job: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly kind: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly branch: string;
                    readonly worktree: string;
                    readonly target: string | null;
                    readonly directory: string;
                    readonly startedIn: string;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly measure: {
                        readonly direction: string;
                        readonly start: number | null;
                        readonly best: number | null;
                        readonly target: number | null;
                        readonly tries: number;
                    } | null;
                    readonly steps: readonly {
                        readonly title: string;
                        readonly status: string;
                        readonly commit: string | null;
                        readonly isLanded: boolean;
                        readonly sessionID: string | null;
                        readonly question: string | null;
                        readonly value: number | null;
                        readonly result: string | null;
                    }[];
                    readonly lastReview?: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly markdown: string;
            }> & Schema.Struct<{
                readonly job: Schema.Struct<{
                    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                    readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                    readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                        readonly turns: Schema.optionalKey<Schema.Finite>;
                        readonly tokens: Schema.optionalKey<Schema.Finite>;
                        readonly minutes: Schema.optionalKey<Schema.Finite>;
                        readonly cost: Schema.optionalKey<Schema.Finite>;
                        readonly tries: Schema.optionalKey<Schema.Finite>;
                    }>>;
                    readonly id: Schema.String;
                    readonly kind: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
                    readonly branch: Schema.String;
                    readonly worktree: Schema.String;
                    readonly target: Schema.NullOr<Schema.String>;
                    readonly directory: Schema.String;
                    readonly startedIn: Schema.String;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly sessions: Schema.$Array<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly measure: Schema.NullOr<Schema.Struct<{
                        readonly direction: Schema.String;
                        readonly start: Schema.NullOr<Schema.Finite>;
                        readonly best: Schema.NullOr<Schema.Finite>;
                        readonly target: Schema.NullOr<Schema.Finite>;
                        readonly tries: Schema.Int;
                    }>>;
                    readonly steps: Schema.$Array<Schema.Struct<{
                        readonly title: Schema.String;
                        readonly status: Schema.String;
                        readonly commit: Schema.NullOr<Schema.String>;
                        readonly isLanded: Schema.Boolean;
                        readonly sessionID: Schema.NullOr<Schema.String>;
                        readonly question: Schema.NullOr<Schema.String>;
                        readonly value: Schema.NullOr<Schema.Finite>;
                        readonly result: Schema.NullOr<Schema.String>;
                    }>>;
                    readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
                        readonly at: Schema.String;
                        readonly claim: Schema.String;
                        readonly verdict: Schema.String;
                        readonly reason: Schema.String;
                        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                        }>>;
                    }>>>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>;
                readonly markdown: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** All that waits for a person, in every project, oldest first. */
        readonly listQuestions: {
            input: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            output: import("effect/StandardSchema").StandardSchemaV1<readonly {
                readonly code: string;
                readonly kind: string;
                readonly text: string;
                readonly options: readonly string[];
                readonly since: string;
                readonly directory: string;
                readonly about: string;
                readonly title: string;
            }[], readonly {
                readonly code: string;
                readonly kind: string;
                readonly text: string;
                readonly options: readonly string[];
                readonly since: string;
                readonly directory: string;
                readonly about: string;
                readonly title: string;
            }[]> & Schema.$Array<Schema.Struct<{
                readonly code: Schema.String;
                readonly kind: Schema.String;
                readonly text: Schema.String;
                readonly options: Schema.$Array<Schema.String>;
                readonly since: Schema.String;
                readonly directory: Schema.String;
                readonly about: Schema.String;
                readonly title: Schema.String;
            }>>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** The first answer wins. `message` says what was answered, or why nothing was. */
        readonly answer: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly code: string;
                readonly text: string;
            }, {
                readonly code: string;
                readonly text: string;
            }> & Schema.Struct<{
                readonly code: Schema.String;
                readonly text: Schema.String;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly accepted: boolean;
                readonly message: string;
            }, {
                readonly accepted: boolean;
                readonly message: string;
            }> & Schema.Struct<{
                readonly accepted: Schema.Boolean;
                readonly message: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** The project's bot tasks, oldest first. */
        readonly listTasks: {
            input: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            output: import("effect/StandardSchema").StandardSchemaV1<readonly {
                readonly directory: string;
                readonly machine: string | null;
                readonly isHere: boolean;
                readonly repository: string;
                readonly issue: number;
                readonly title: string;
                readonly phase: string;
                readonly round: number;
                readonly problem: string | null;
                readonly question: string | null;
                readonly branch: string;
                readonly pullRequest: number | null;
                readonly pullRequestUrl: string | null;
                readonly pullRequestState: string | null;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly updatedAt: string;
            }[], readonly {
                readonly directory: string;
                readonly machine: string | null;
                readonly isHere: boolean;
                readonly repository: string;
                readonly issue: number;
                readonly title: string;
                readonly phase: string;
                readonly round: number;
                readonly problem: string | null;
                readonly question: string | null;
                readonly branch: string;
                readonly pullRequest: number | null;
                readonly pullRequestUrl: string | null;
                readonly pullRequestState: string | null;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly updatedAt: string;
            }[]> & Schema.$Array<Schema.Struct<{
                readonly directory: Schema.String;
                readonly machine: Schema.NullOr<Schema.String>;
                readonly isHere: Schema.Boolean;
                readonly repository: Schema.String;
                readonly issue: Schema.Int;
                readonly title: Schema.String;
                readonly phase: Schema.String;
                readonly round: Schema.Int;
                readonly problem: Schema.NullOr<Schema.String>;
                readonly question: Schema.NullOr<Schema.String>;
                readonly branch: Schema.String;
                readonly pullRequest: Schema.NullOr<Schema.Int>;
                readonly pullRequestUrl: Schema.NullOr<Schema.String>;
                readonly pullRequestState: Schema.NullOr<Schema.String>;
                readonly sessionID: Schema.NullOr<Schema.String>;
                readonly sessions: Schema.$Array<Schema.String>;
                readonly usage: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly cachedTokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>;
                readonly updatedAt: Schema.String;
            }>>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** What is unfinished or recently finished, in this project or in `all`. */
        readonly overview: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly all?: boolean | undefined;
            }, {
                readonly all?: boolean | undefined;
            }> & Schema.Struct<{
                readonly all: Schema.optionalKey<Schema.Boolean>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goals: readonly {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                }[];
                readonly jobs?: readonly {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly kind: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly branch: string;
                    readonly worktree: string;
                    readonly target: string | null;
                    readonly directory: string;
                    readonly startedIn: string;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly measure: {
                        readonly direction: string;
                        readonly start: number | null;
                        readonly best: number | null;
                        readonly target: number | null;
                        readonly tries: number;
                    } | null;
                    readonly steps: readonly {
                        readonly title: string;
                        readonly status: string;
                        readonly commit: string | null;
                        readonly isLanded: boolean;
                        readonly sessionID: string | null;
                        readonly question: string | null;
                        readonly value: number | null;
                        readonly result: string | null;
                    }[];
                    readonly lastReview?: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                }[] | undefined;
                readonly alarms: readonly {
                    readonly id: number;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly dueAt: string;
                    readonly note: string | null;
                    readonly cron: string | null;
                    readonly until: string | null;
                    readonly held: boolean;
                }[];
                readonly tasks: readonly {
                    readonly directory: string;
                    readonly machine: string | null;
                    readonly isHere: boolean;
                    readonly repository: string;
                    readonly issue: number;
                    readonly title: string;
                    readonly phase: string;
                    readonly round: number;
                    readonly problem: string | null;
                    readonly question: string | null;
                    readonly branch: string;
                    readonly pullRequest: number | null;
                    readonly pullRequestUrl: string | null;
                    readonly pullRequestState: string | null;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly updatedAt: string;
                }[];
                readonly bots: readonly {
                    readonly directory: string;
                    readonly state: string;
                    readonly problem: string | null;
                    readonly lastScanAt: string | null;
                    readonly machines: readonly {
                        readonly id: string;
                        readonly name: string;
                        readonly directory: string;
                        readonly isThis: boolean;
                        readonly state: string;
                        readonly problem: string | null;
                        readonly silentSeconds: number;
                        readonly issues: readonly number[];
                    }[];
                }[];
            }, {
                readonly goals: readonly {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                }[];
                readonly jobs?: readonly {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly kind: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly branch: string;
                    readonly worktree: string;
                    readonly target: string | null;
                    readonly directory: string;
                    readonly startedIn: string;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly measure: {
                        readonly direction: string;
                        readonly start: number | null;
                        readonly best: number | null;
                        readonly target: number | null;
                        readonly tries: number;
                    } | null;
                    readonly steps: readonly {
                        readonly title: string;
                        readonly status: string;
                        readonly commit: string | null;
                        readonly isLanded: boolean;
                        readonly sessionID: string | null;
                        readonly question: string | null;
                        readonly value: number | null;
                        readonly result: string | null;
                    }[];
                    readonly lastReview?: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                }[] | undefined;
                readonly alarms: readonly {
                    readonly id: number;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly dueAt: string;
                    readonly note: string | null;
                    readonly cron: string | null;
                    readonly until: string | null;
                    readonly held: boolean;
                }[];
                readonly tasks: readonly {
                    readonly directory: string;
                    readonly machine: string | null;
                    readonly isHere: boolean;
                    readonly repository: string;
                    readonly issue: number;
                    readonly title: string;
                    readonly phase: string;
                    readonly round: number;
                    readonly problem: string | null;
                    readonly question: string | null;
                    readonly branch: string;
                    readonly pullRequest: number | null;
                    readonly pullRequestUrl: string | null;
                    readonly pullRequestState: string | null;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly updatedAt: string;
                }[];
                readonly bots: readonly {
                    readonly directory: string;
                    readonly state: string;
                    readonly problem: string | null;
                    readonly lastScanAt: string | null;
                    readonly machines: readonly {
                        readonly id: string;
                        readonly name: string;
                        readonly directory: string;
                        readonly isThis: boolean;
                        readonly state: string;
                        readonly problem: string | null;
                        readonly silentSeconds: number;
                        readonly issues: readonly number[];
                    }[];
                }[];
            }> & Schema.Struct<{
                readonly goals: Schema.$Array<Schema.Struct<{
                    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                    readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                    readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                        readonly turns: Schema.optionalKey<Schema.Finite>;
                        readonly tokens: Schema.optionalKey<Schema.Finite>;
                        readonly minutes: Schema.optionalKey<Schema.Finite>;
                        readonly cost: Schema.optionalKey<Schema.Finite>;
                        readonly tries: Schema.optionalKey<Schema.Finite>;
                    }>>;
                    readonly id: Schema.String;
                    readonly sessionID: Schema.String;
                    readonly directory: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
                    readonly title: Schema.optionalKey<Schema.String>;
                    readonly checks: Schema.$Array<Schema.String>;
                    readonly protect: Schema.$Array<Schema.String>;
                    readonly reviewer: Schema.NullOr<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly limits: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.NullOr<Schema.Finite>;
                    }>;
                    readonly lastReview: Schema.NullOr<Schema.Struct<{
                        readonly at: Schema.String;
                        readonly claim: Schema.String;
                        readonly verdict: Schema.String;
                        readonly reason: Schema.String;
                        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                        }>>;
                    }>>;
                    readonly waitingUntil: Schema.NullOr<Schema.String>;
                    readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>>;
                readonly jobs: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                    readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                    readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                        readonly turns: Schema.optionalKey<Schema.Finite>;
                        readonly tokens: Schema.optionalKey<Schema.Finite>;
                        readonly minutes: Schema.optionalKey<Schema.Finite>;
                        readonly cost: Schema.optionalKey<Schema.Finite>;
                        readonly tries: Schema.optionalKey<Schema.Finite>;
                    }>>;
                    readonly id: Schema.String;
                    readonly kind: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
                    readonly branch: Schema.String;
                    readonly worktree: Schema.String;
                    readonly target: Schema.NullOr<Schema.String>;
                    readonly directory: Schema.String;
                    readonly startedIn: Schema.String;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly sessions: Schema.$Array<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly measure: Schema.NullOr<Schema.Struct<{
                        readonly direction: Schema.String;
                        readonly start: Schema.NullOr<Schema.Finite>;
                        readonly best: Schema.NullOr<Schema.Finite>;
                        readonly target: Schema.NullOr<Schema.Finite>;
                        readonly tries: Schema.Int;
                    }>>;
                    readonly steps: Schema.$Array<Schema.Struct<{
                        readonly title: Schema.String;
                        readonly status: Schema.String;
                        readonly commit: Schema.NullOr<Schema.String>;
                        readonly isLanded: Schema.Boolean;
                        readonly sessionID: Schema.NullOr<Schema.String>;
                        readonly question: Schema.NullOr<Schema.String>;
                        readonly value: Schema.NullOr<Schema.Finite>;
                        readonly result: Schema.NullOr<Schema.String>;
                    }>>;
                    readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
                        readonly at: Schema.String;
                        readonly claim: Schema.String;
                        readonly verdict: Schema.String;
                        readonly reason: Schema.String;
                        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                        }>>;
                    }>>>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>>>;
                readonly alarms: Schema.$Array<Schema.Struct<{
                    readonly id: Schema.Int;
                    readonly sessionID: Schema.String;
                    readonly directory: Schema.String;
                    readonly dueAt: Schema.String;
                    readonly note: Schema.NullOr<Schema.String>;
                    readonly cron: Schema.NullOr<Schema.String>;
                    readonly until: Schema.NullOr<Schema.String>;
                    readonly held: Schema.Boolean;
                }>>;
                readonly tasks: Schema.$Array<Schema.Struct<{
                    readonly directory: Schema.String;
                    readonly machine: Schema.NullOr<Schema.String>;
                    readonly isHere: Schema.Boolean;
                    readonly repository: Schema.String;
                    readonly issue: Schema.Int;
                    readonly title: Schema.String;
                    readonly phase: Schema.String;
                    readonly round: Schema.Int;
                    readonly problem: Schema.NullOr<Schema.String>;
                    readonly question: Schema.NullOr<Schema.String>;
                    readonly branch: Schema.String;
                    readonly pullRequest: Schema.NullOr<Schema.Int>;
                    readonly pullRequestUrl: Schema.NullOr<Schema.String>;
                    readonly pullRequestState: Schema.NullOr<Schema.String>;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly sessions: Schema.$Array<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly updatedAt: Schema.String;
                }>>;
                readonly bots: Schema.$Array<Schema.Struct<{
                    readonly directory: Schema.String;
                    readonly state: Schema.String;
                    readonly problem: Schema.NullOr<Schema.String>;
                    readonly lastScanAt: Schema.NullOr<Schema.String>;
                    readonly machines: Schema.$Array<Schema.Struct<{
                        readonly id: Schema.String;
                        readonly name: Schema.String;
                        readonly directory: Schema.String;
                        readonly isThis: Schema.Boolean;
                        readonly state: Schema.String;
                        readonly problem: Schema.NullOr<Schema.String>;
                        readonly silentSeconds: Schema.Finite;
                        readonly issues: Schema.$Array<Schema.Int>;
                    }>>;
                }>>;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** The receipt of the goal whose id starts so, else the session's, else the project's newest. */
        readonly report: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
            }, {
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
            }> & Schema.Struct<{
                goalID: Schema.optionalKey<Schema.String>;
                sessionID: Schema.optionalKey<Schema.String>;
                under: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goal: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly markdown: string;
            }, {
                readonly goal: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly markdown: string;
            }> & Schema.Struct<{
                readonly goal: Schema.Struct<{
                    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                    readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                    readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                        readonly turns: Schema.optionalKey<Schema.Finite>;
                        readonly tokens: Schema.optionalKey<Schema.Finite>;
                        readonly minutes: Schema.optionalKey<Schema.Finite>;
                        readonly cost: Schema.optionalKey<Schema.Finite>;
                        readonly tries: Schema.optionalKey<Schema.Finite>;
                    }>>;
                    readonly id: Schema.String;
                    readonly sessionID: Schema.String;
                    readonly directory: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
                    readonly title: Schema.optionalKey<Schema.String>;
                    readonly checks: Schema.$Array<Schema.String>;
                    readonly protect: Schema.$Array<Schema.String>;
                    readonly reviewer: Schema.NullOr<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly limits: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.NullOr<Schema.Finite>;
                    }>;
                    readonly lastReview: Schema.NullOr<Schema.Struct<{
                        readonly at: Schema.String;
                        readonly claim: Schema.String;
                        readonly verdict: Schema.String;
                        readonly reason: Schema.String;
                        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                        }>>;
                    }>>;
                    readonly waitingUntil: Schema.NullOr<Schema.String>;
                    readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>;
                readonly markdown: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** What `report --html` draws, of a job or else a goal. Its shape may change in any release. */
        readonly story: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
                readonly jobID?: string | undefined;
            }, {
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
                readonly jobID?: string | undefined;
            }> & Schema.Struct<{
                readonly goalID: Schema.optionalKey<Schema.String>;
                readonly sessionID: Schema.optionalKey<Schema.String>;
                readonly under: Schema.optionalKey<Schema.String>;
                readonly jobID: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly kind: "goal" | "job";
                readonly id: string;
                readonly status: string;
                readonly outcome: string;
                readonly explanation: string;
                readonly objective: string;
                readonly branch: string | null;
                readonly reviewer: string | null;
                readonly needs: readonly {
                    readonly code: string | null;
                    readonly text: string;
                    readonly options: readonly string[];
                }[];
                readonly asked: readonly {
                    readonly text: string;
                    readonly answer: string | null;
                }[];
                readonly chapters: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly cost: number;
                    readonly checks: readonly string[];
                    readonly reviews: readonly {
                        readonly at: number;
                        readonly claim: "active" | "blocked" | "complete";
                        readonly claimText: string | null;
                        readonly outcome: "approved" | "error" | "refused" | "rejected" | "void";
                        readonly reason: string;
                        readonly met: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[];
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly timedOut: boolean;
                            readonly output: string;
                            readonly run?: {
                                readonly number: number;
                                readonly of: number;
                            } | undefined;
                            readonly atStart?: {
                                readonly command: string;
                                readonly exitCode: number | null;
                                readonly timedOut: boolean;
                                readonly output: string;
                            } | undefined;
                            readonly flaked?: {
                                readonly times: number;
                                readonly output: string;
                            } | undefined;
                        }[];
                        readonly files: readonly {
                            readonly path: string;
                            readonly change: "added" | "deleted" | "modified" | "renamed";
                            readonly from?: string | undefined;
                        }[];
                        readonly tree: string | null;
                        readonly model: string | null;
                        readonly reviewerSessions: readonly string[];
                    }[];
                    readonly asked: readonly {
                        readonly text: string;
                        readonly answer: string | null;
                    }[];
                    readonly warnings: readonly string[];
                    readonly trial: {
                        readonly value: number | null;
                        readonly result: string | null;
                    } | null;
                    readonly files: readonly string[];
                    readonly filesNote: string | null;
                    readonly lines: {
                        readonly added: number;
                        readonly removed: number;
                    } | null;
                    readonly patch: string | null;
                }[];
                readonly lines: {
                    readonly added: number;
                    readonly removed: number;
                } | null;
                readonly measure: {
                    readonly command: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                } | null;
                readonly usage: string;
                readonly cost: number;
                readonly startedAt: number | null;
                readonly endedAt: number | null;
                readonly periods: readonly {
                    readonly from: number;
                    readonly to: number;
                    readonly activity: "between" | "down" | "person" | "provider" | "sleep" | "work";
                }[];
                readonly costs: readonly {
                    readonly at: number;
                    readonly cost: number;
                }[];
            }, {
                readonly kind: "goal" | "job";
                readonly id: string;
                readonly status: string;
                readonly outcome: string;
                readonly explanation: string;
                readonly objective: string;
                readonly branch: string | null;
                readonly reviewer: string | null;
                readonly needs: readonly {
                    readonly code: string | null;
                    readonly text: string;
                    readonly options: readonly string[];
                }[];
                readonly asked: readonly {
                    readonly text: string;
                    readonly answer: string | null;
                }[];
                readonly chapters: readonly {
                    readonly title: string;
                    readonly status: string;
                    readonly commit: string | null;
                    readonly isLanded: boolean;
                    readonly sessionID: string | null;
                    readonly cost: number;
                    readonly checks: readonly string[];
                    readonly reviews: readonly {
                        readonly at: number;
                        readonly claim: "active" | "blocked" | "complete";
                        readonly claimText: string | null;
                        readonly outcome: "approved" | "error" | "refused" | "rejected" | "void";
                        readonly reason: string;
                        readonly met: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[];
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly timedOut: boolean;
                            readonly output: string;
                            readonly run?: {
                                readonly number: number;
                                readonly of: number;
                            } | undefined;
                            readonly atStart?: {
                                readonly command: string;
                                readonly exitCode: number | null;
                                readonly timedOut: boolean;
                                readonly output: string;
                            } | undefined;
                            readonly flaked?: {
                                readonly times: number;
                                readonly output: string;
                            } | undefined;
                        }[];
                        readonly files: readonly {
                            readonly path: string;
                            readonly change: "added" | "deleted" | "modified" | "renamed";
                            readonly from?: string | undefined;
                        }[];
                        readonly tree: string | null;
                        readonly model: string | null;
                        readonly reviewerSessions: readonly string[];
                    }[];
                    readonly asked: readonly {
                        readonly text: string;
                        readonly answer: string | null;
                    }[];
                    readonly warnings: readonly string[];
                    readonly trial: {
                        readonly value: number | null;
                        readonly result: string | null;
                    } | null;
                    readonly files: readonly string[];
                    readonly filesNote: string | null;
                    readonly lines: {
                        readonly added: number;
                        readonly removed: number;
                    } | null;
                    readonly patch: string | null;
                }[];
                readonly lines: {
                    readonly added: number;
                    readonly removed: number;
                } | null;
                readonly measure: {
                    readonly command: string;
                    readonly start: number | null;
                    readonly best: number | null;
                    readonly target: number | null;
                } | null;
                readonly usage: string;
                readonly cost: number;
                readonly startedAt: number | null;
                readonly endedAt: number | null;
                readonly periods: readonly {
                    readonly from: number;
                    readonly to: number;
                    readonly activity: "between" | "down" | "person" | "provider" | "sleep" | "work";
                }[];
                readonly costs: readonly {
                    readonly at: number;
                    readonly cost: number;
                }[];
            }> & Schema.Struct<{
                readonly kind: Schema.Literals<readonly ["goal", "job"]>;
                readonly id: Schema.String;
                readonly status: Schema.String;
                readonly outcome: Schema.String;
                readonly explanation: Schema.String;
                readonly objective: Schema.String;
                readonly branch: Schema.NullOr<Schema.String>;
                readonly reviewer: Schema.NullOr<Schema.String>;
                readonly needs: Schema.$Array<Schema.Struct<{
                    readonly code: Schema.NullOr<Schema.String>;
                    readonly text: Schema.String;
                    readonly options: Schema.$Array<Schema.String>;
                }>>;
                readonly asked: Schema.$Array<Schema.Struct<{
                    readonly text: Schema.String;
                    readonly answer: Schema.NullOr<Schema.String>;
                }>>;
                readonly chapters: Schema.$Array<Schema.Struct<{
                    readonly title: Schema.String;
                    readonly status: Schema.String;
                    readonly commit: Schema.NullOr<Schema.String>;
                    readonly isLanded: Schema.Boolean;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly cost: Schema.Finite;
                    readonly checks: Schema.$Array<Schema.String>;
                    readonly reviews: Schema.$Array<Schema.Struct<{
                        readonly at: Schema.Finite;
                        readonly claim: Schema.Literals<readonly ["complete", "blocked", "active"]>;
                        readonly claimText: Schema.NullOr<Schema.String>;
                        readonly outcome: Schema.Literals<readonly ["approved", "rejected", "refused", "void", "error"]>;
                        readonly reason: Schema.String;
                        readonly met: Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly timedOut: Schema.Boolean;
                            readonly output: Schema.String;
                            readonly run: Schema.optionalKey<Schema.Struct<{
                                readonly number: Schema.Int;
                                readonly of: Schema.Int;
                            }>>;
                            readonly atStart: Schema.optionalKey<Schema.Struct<{
                                readonly command: Schema.String;
                                readonly exitCode: Schema.NullOr<Schema.Int>;
                                readonly timedOut: Schema.Boolean;
                                readonly output: Schema.String;
                            }>>;
                            readonly flaked: Schema.optionalKey<Schema.Struct<{
                                readonly times: Schema.Int;
                                readonly output: Schema.String;
                            }>>;
                        }>>;
                        readonly files: Schema.$Array<Schema.Struct<{
                            readonly path: Schema.String;
                            readonly change: Schema.Literals<readonly ["added", "modified", "deleted", "renamed"]>;
                            readonly from: Schema.optionalKey<Schema.String>;
                        }>>;
                        readonly tree: Schema.NullOr<Schema.String>;
                        readonly model: Schema.NullOr<Schema.String>;
                        readonly reviewerSessions: Schema.$Array<Schema.String>;
                    }>>;
                    readonly asked: Schema.$Array<Schema.Struct<{
                        readonly text: Schema.String;
                        readonly answer: Schema.NullOr<Schema.String>;
                    }>>;
                    readonly warnings: Schema.$Array<Schema.String>;
                    readonly trial: Schema.NullOr<Schema.Struct<{
                        readonly value: Schema.NullOr<Schema.Finite>;
                        readonly result: Schema.NullOr<Schema.String>;
                    }>>;
                    readonly files: Schema.$Array<Schema.String>;
                    readonly filesNote: Schema.NullOr<Schema.String>;
                    readonly lines: Schema.NullOr<Schema.Struct<{
                        readonly added: Schema.Int;
                        readonly removed: Schema.Int;
                    }>>;
                    readonly patch: Schema.NullOr<Schema.String>;
                }>>;
                readonly lines: Schema.NullOr<Schema.Struct<{
                    readonly added: Schema.Int;
                    readonly removed: Schema.Int;
                }>>;
                readonly measure: Schema.NullOr<Schema.Struct<{
                    readonly command: Schema.String;
                    readonly start: Schema.NullOr<Schema.Finite>;
                    readonly best: Schema.NullOr<Schema.Finite>;
                    readonly target: Schema.NullOr<Schema.Finite>;
                }>>;
                readonly usage: Schema.String;
                readonly cost: Schema.Finite;
                readonly startedAt: Schema.NullOr<Schema.Finite>;
                readonly endedAt: Schema.NullOr<Schema.Finite>;
                readonly periods: Schema.$Array<Schema.Struct<{
                    readonly from: Schema.Finite;
                    readonly to: Schema.Finite;
                    readonly activity: Schema.Literals<readonly ["work", "between", "sleep", "provider", "person", "down"]>;
                }>>;
                readonly costs: Schema.$Array<Schema.Struct<{
                    readonly at: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>>;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** The goal that `report` would take. With `to`, the project's only unfinished one. */
        readonly findGoal: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
                readonly to?: "clear" | "pause" | "resume" | undefined;
            }, {
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
                readonly to?: "clear" | "pause" | "resume" | undefined;
            }> & Schema.Struct<{
                readonly goalID: Schema.optionalKey<Schema.String>;
                readonly sessionID: Schema.optionalKey<Schema.String>;
                readonly under: Schema.optionalKey<Schema.String>;
                readonly to: Schema.optionalKey<Schema.Literals<readonly ["pause", "resume", "clear"]>>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly sessionID: string;
                readonly directory: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly title?: string | undefined;
                readonly checks: readonly string[];
                readonly protect: readonly string[];
                readonly reviewer: string | null;
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly limits: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly minutes: number;
                    readonly cost: number | null;
                };
                readonly lastReview: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null;
                readonly waitingUntil: string | null;
                readonly queue?: readonly string[] | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            }, {
                readonly lastActiveAt?: string | null | undefined;
                readonly isUnattended?: boolean | undefined;
                readonly resumeGrants?: {
                    readonly turns?: number | undefined;
                    readonly tokens?: number | undefined;
                    readonly minutes?: number | undefined;
                    readonly cost?: number | undefined;
                    readonly tries?: number | undefined;
                } | undefined;
                readonly id: string;
                readonly sessionID: string;
                readonly directory: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
                readonly title?: string | undefined;
                readonly checks: readonly string[];
                readonly protect: readonly string[];
                readonly reviewer: string | null;
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly limits: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly minutes: number;
                    readonly cost: number | null;
                };
                readonly lastReview: {
                    readonly at: string;
                    readonly claim: string;
                    readonly verdict: string;
                    readonly reason: string;
                    readonly met?: readonly {
                        readonly requirement: string;
                        readonly proof: string;
                        readonly missing: readonly string[];
                    }[] | undefined;
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                        readonly notes?: readonly string[] | undefined;
                    }[];
                } | null;
                readonly waitingUntil: string | null;
                readonly queue?: readonly string[] | undefined;
                readonly createdAt: string;
                readonly updatedAt: string;
            }> & Schema.Struct<{
                readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                    readonly turns: Schema.optionalKey<Schema.Finite>;
                    readonly tokens: Schema.optionalKey<Schema.Finite>;
                    readonly minutes: Schema.optionalKey<Schema.Finite>;
                    readonly cost: Schema.optionalKey<Schema.Finite>;
                    readonly tries: Schema.optionalKey<Schema.Finite>;
                }>>;
                readonly id: Schema.String;
                readonly sessionID: Schema.String;
                readonly directory: Schema.String;
                readonly status: Schema.String;
                readonly reason: Schema.NullOr<Schema.String>;
                readonly detail: Schema.NullOr<Schema.String>;
                readonly objective: Schema.String;
                readonly title: Schema.optionalKey<Schema.String>;
                readonly checks: Schema.$Array<Schema.String>;
                readonly protect: Schema.$Array<Schema.String>;
                readonly reviewer: Schema.NullOr<Schema.String>;
                readonly usage: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly cachedTokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>;
                readonly limits: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.NullOr<Schema.Finite>;
                }>;
                readonly lastReview: Schema.NullOr<Schema.Struct<{
                    readonly at: Schema.String;
                    readonly claim: Schema.String;
                    readonly verdict: Schema.String;
                    readonly reason: Schema.String;
                    readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                        readonly requirement: Schema.String;
                        readonly proof: Schema.String;
                        readonly missing: Schema.$Array<Schema.String>;
                    }>>>;
                    readonly unmet: Schema.$Array<Schema.String>;
                    readonly checks: Schema.$Array<Schema.Struct<{
                        readonly command: Schema.String;
                        readonly exitCode: Schema.NullOr<Schema.Int>;
                        readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    }>>;
                }>>;
                readonly waitingUntil: Schema.NullOr<Schema.String>;
                readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
                readonly createdAt: Schema.String;
                readonly updatedAt: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** What the goal changed, as git's patch. */
        readonly diffGoal: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
            }, {
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
                readonly under?: string | undefined;
            }> & Schema.Struct<{
                goalID: Schema.optionalKey<Schema.String>;
                sessionID: Schema.optionalKey<Schema.String>;
                under: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goal: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly patch: string;
            }, {
                readonly goal: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly patch: string;
            }> & Schema.Struct<{
                readonly goal: Schema.Struct<{
                    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                    readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                    readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                        readonly turns: Schema.optionalKey<Schema.Finite>;
                        readonly tokens: Schema.optionalKey<Schema.Finite>;
                        readonly minutes: Schema.optionalKey<Schema.Finite>;
                        readonly cost: Schema.optionalKey<Schema.Finite>;
                        readonly tries: Schema.optionalKey<Schema.Finite>;
                    }>>;
                    readonly id: Schema.String;
                    readonly sessionID: Schema.String;
                    readonly directory: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
                    readonly title: Schema.optionalKey<Schema.String>;
                    readonly checks: Schema.$Array<Schema.String>;
                    readonly protect: Schema.$Array<Schema.String>;
                    readonly reviewer: Schema.NullOr<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly limits: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.NullOr<Schema.Finite>;
                    }>;
                    readonly lastReview: Schema.NullOr<Schema.Struct<{
                        readonly at: Schema.String;
                        readonly claim: Schema.String;
                        readonly verdict: Schema.String;
                        readonly reason: Schema.String;
                        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                        }>>;
                    }>>;
                    readonly waitingUntil: Schema.NullOr<Schema.String>;
                    readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>;
                readonly patch: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Does what `/goal <action>` does, to a goal of this project. */
        readonly steerGoal: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goalID: string;
                readonly action: "clear" | "pause" | "resume" | "undo";
            }, {
                readonly goalID: string;
                readonly action: "clear" | "pause" | "resume" | "undo";
            }> & Schema.Struct<{
                readonly goalID: Schema.String;
                readonly action: Schema.Literals<readonly ["pause", "resume", "clear", "undo"]>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goal: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly message: string;
            }, {
                readonly goal: {
                    readonly lastActiveAt?: string | null | undefined;
                    readonly isUnattended?: boolean | undefined;
                    readonly resumeGrants?: {
                        readonly turns?: number | undefined;
                        readonly tokens?: number | undefined;
                        readonly minutes?: number | undefined;
                        readonly cost?: number | undefined;
                        readonly tries?: number | undefined;
                    } | undefined;
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
                    readonly title?: string | undefined;
                    readonly checks: readonly string[];
                    readonly protect: readonly string[];
                    readonly reviewer: string | null;
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly limits: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly minutes: number;
                        readonly cost: number | null;
                    };
                    readonly lastReview: {
                        readonly at: string;
                        readonly claim: string;
                        readonly verdict: string;
                        readonly reason: string;
                        readonly met?: readonly {
                            readonly requirement: string;
                            readonly proof: string;
                            readonly missing: readonly string[];
                        }[] | undefined;
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                            readonly notes?: readonly string[] | undefined;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly queue?: readonly string[] | undefined;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly message: string;
            }> & Schema.Struct<{
                readonly goal: Schema.Struct<{
                    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
                    readonly isUnattended: Schema.optionalKey<Schema.Boolean>;
                    readonly resumeGrants: Schema.optionalKey<Schema.Struct<{
                        readonly turns: Schema.optionalKey<Schema.Finite>;
                        readonly tokens: Schema.optionalKey<Schema.Finite>;
                        readonly minutes: Schema.optionalKey<Schema.Finite>;
                        readonly cost: Schema.optionalKey<Schema.Finite>;
                        readonly tries: Schema.optionalKey<Schema.Finite>;
                    }>>;
                    readonly id: Schema.String;
                    readonly sessionID: Schema.String;
                    readonly directory: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
                    readonly title: Schema.optionalKey<Schema.String>;
                    readonly checks: Schema.$Array<Schema.String>;
                    readonly protect: Schema.$Array<Schema.String>;
                    readonly reviewer: Schema.NullOr<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly limits: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.NullOr<Schema.Finite>;
                    }>;
                    readonly lastReview: Schema.NullOr<Schema.Struct<{
                        readonly at: Schema.String;
                        readonly claim: Schema.String;
                        readonly verdict: Schema.String;
                        readonly reason: Schema.String;
                        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                            readonly requirement: Schema.String;
                            readonly proof: Schema.String;
                            readonly missing: Schema.$Array<Schema.String>;
                        }>>>;
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
                        }>>;
                    }>>;
                    readonly waitingUntil: Schema.NullOr<Schema.String>;
                    readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>;
                readonly message: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** The steps that a plan would give. A relative path starts at the project's directory. */
        readonly readPlan: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly path: string;
            }, {
                readonly path: string;
            }> & Schema.Struct<{
                readonly path: Schema.String;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                }[];
                readonly criteria: readonly string[];
            }, {
                readonly steps: readonly {
                    readonly title: string;
                    readonly status: string;
                }[];
                readonly criteria: readonly string[];
            }> & Schema.Struct<{
                readonly steps: Schema.$Array<Schema.Struct<{
                    readonly title: Schema.String;
                    readonly status: Schema.String;
                }>>;
                readonly criteria: Schema.$Array<Schema.String>;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Scans now, and returns when the scan is stored. */
        readonly scan: {
            input: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly problem: string | null;
            }, {
                readonly problem: string | null;
            }> & Schema.Struct<{
                readonly problem: Schema.NullOr<Schema.String>;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Pauses the bot's scans, or resumes them and scans. */
        readonly steerBot: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly action: "pause" | "resume";
            }, {
                readonly action: "pause" | "resume";
            }> & Schema.Struct<{
                readonly action: Schema.Literals<readonly ["pause", "resume"]>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly problem: string | null;
            }, {
                readonly problem: string | null;
            }> & Schema.Struct<{
                readonly problem: Schema.NullOr<Schema.String>;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** One step of `opencode-steward once`. `leave` is `end` in a host that is about to exit. */
        readonly stepOnce: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly step: "begin" | "end" | "leave" | "look";
            }, {
                readonly step: "begin" | "end" | "leave" | "look";
            }> & Schema.Struct<{
                readonly step: Schema.Literals<readonly ["begin", "look", "end", "leave"]>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly problem: string | null;
                readonly tasks: readonly {
                    readonly directory: string;
                    readonly machine: string | null;
                    readonly isHere: boolean;
                    readonly repository: string;
                    readonly issue: number;
                    readonly title: string;
                    readonly phase: string;
                    readonly round: number;
                    readonly problem: string | null;
                    readonly question: string | null;
                    readonly branch: string;
                    readonly pullRequest: number | null;
                    readonly pullRequestUrl: string | null;
                    readonly pullRequestState: string | null;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly updatedAt: string;
                    readonly awaits: "bot" | "budget" | "forge" | "someone";
                    readonly hasFailed: boolean;
                }[];
            }, {
                readonly problem: string | null;
                readonly tasks: readonly {
                    readonly directory: string;
                    readonly machine: string | null;
                    readonly isHere: boolean;
                    readonly repository: string;
                    readonly issue: number;
                    readonly title: string;
                    readonly phase: string;
                    readonly round: number;
                    readonly problem: string | null;
                    readonly question: string | null;
                    readonly branch: string;
                    readonly pullRequest: number | null;
                    readonly pullRequestUrl: string | null;
                    readonly pullRequestState: string | null;
                    readonly sessionID: string | null;
                    readonly sessions: readonly string[];
                    readonly usage: {
                        readonly turns: number;
                        readonly tokens: number;
                        readonly cachedTokens: number;
                        readonly minutes: number;
                        readonly cost: number;
                    };
                    readonly updatedAt: string;
                    readonly awaits: "bot" | "budget" | "forge" | "someone";
                    readonly hasFailed: boolean;
                }[];
            }> & Schema.Struct<{
                readonly problem: Schema.NullOr<Schema.String>;
                readonly tasks: Schema.$Array<Schema.Struct<{
                    readonly directory: Schema.String;
                    readonly machine: Schema.NullOr<Schema.String>;
                    readonly isHere: Schema.Boolean;
                    readonly repository: Schema.String;
                    readonly issue: Schema.Int;
                    readonly title: Schema.String;
                    readonly phase: Schema.String;
                    readonly round: Schema.Int;
                    readonly problem: Schema.NullOr<Schema.String>;
                    readonly question: Schema.NullOr<Schema.String>;
                    readonly branch: Schema.String;
                    readonly pullRequest: Schema.NullOr<Schema.Int>;
                    readonly pullRequestUrl: Schema.NullOr<Schema.String>;
                    readonly pullRequestState: Schema.NullOr<Schema.String>;
                    readonly sessionID: Schema.NullOr<Schema.String>;
                    readonly sessions: Schema.$Array<Schema.String>;
                    readonly usage: Schema.Struct<{
                        readonly turns: Schema.Finite;
                        readonly tokens: Schema.Finite;
                        readonly cachedTokens: Schema.Finite;
                        readonly minutes: Schema.Finite;
                        readonly cost: Schema.Finite;
                    }>;
                    readonly updatedAt: Schema.String;
                    readonly awaits: Schema.Literals<readonly ["bot", "forge", "budget", "someone"]>;
                    readonly hasFailed: Schema.Boolean;
                }>>;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Retries a blocked task, or stops its round. */
        readonly steerTask: {
            input: import("effect/StandardSchema").StandardSchemaV1<{
                readonly issue: number;
                readonly action: "retry" | "stop";
            }, {
                readonly issue: number;
                readonly action: "retry" | "stop";
            }> & Schema.Struct<{
                readonly issue: Schema.Int;
                readonly action: Schema.Literals<readonly ["retry", "stop"]>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly directory: string;
                readonly machine: string | null;
                readonly isHere: boolean;
                readonly repository: string;
                readonly issue: number;
                readonly title: string;
                readonly phase: string;
                readonly round: number;
                readonly problem: string | null;
                readonly question: string | null;
                readonly branch: string;
                readonly pullRequest: number | null;
                readonly pullRequestUrl: string | null;
                readonly pullRequestState: string | null;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly updatedAt: string;
            }, {
                readonly directory: string;
                readonly machine: string | null;
                readonly isHere: boolean;
                readonly repository: string;
                readonly issue: number;
                readonly title: string;
                readonly phase: string;
                readonly round: number;
                readonly problem: string | null;
                readonly question: string | null;
                readonly branch: string;
                readonly pullRequest: number | null;
                readonly pullRequestUrl: string | null;
                readonly pullRequestState: string | null;
                readonly sessionID: string | null;
                readonly sessions: readonly string[];
                readonly usage: {
                    readonly turns: number;
                    readonly tokens: number;
                    readonly cachedTokens: number;
                    readonly minutes: number;
                    readonly cost: number;
                };
                readonly updatedAt: string;
            }> & Schema.Struct<{
                readonly directory: Schema.String;
                readonly machine: Schema.NullOr<Schema.String>;
                readonly isHere: Schema.Boolean;
                readonly repository: Schema.String;
                readonly issue: Schema.Int;
                readonly title: Schema.String;
                readonly phase: Schema.String;
                readonly round: Schema.Int;
                readonly problem: Schema.NullOr<Schema.String>;
                readonly question: Schema.NullOr<Schema.String>;
                readonly branch: Schema.String;
                readonly pullRequest: Schema.NullOr<Schema.Int>;
                readonly pullRequestUrl: Schema.NullOr<Schema.String>;
                readonly pullRequestState: Schema.NullOr<Schema.String>;
                readonly sessionID: Schema.NullOr<Schema.String>;
                readonly sessions: Schema.$Array<Schema.String>;
                readonly usage: Schema.Struct<{
                    readonly turns: Schema.Finite;
                    readonly tokens: Schema.Finite;
                    readonly cachedTokens: Schema.Finite;
                    readonly minutes: Schema.Finite;
                    readonly cost: Schema.Finite;
                }>;
                readonly updatedAt: Schema.String;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Moves this machine's tasks from SQLite into PostgreSQL. Each is named as `owner/repo#N`. */
        readonly moveQueue: {
            input: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly moved: readonly string[];
                readonly left: readonly string[];
            }, {
                readonly moved: readonly string[];
                readonly left: readonly string[];
            }> & Schema.Struct<{
                readonly moved: Schema.$Array<Schema.String>;
                readonly left: Schema.$Array<Schema.String>;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** Removes what ended `keepDays` ago, in all projects and from earlier releases too. */
        readonly prune: {
            input: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly rows: number;
                readonly keepDays: number;
            }, {
                readonly rows: number;
                readonly keepDays: number;
            }> & Schema.Struct<{
                readonly rows: Schema.Int;
                readonly keepDays: Schema.Finite;
            }>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
        /** What `doctor` shows of this project. It makes no model request. */
        readonly diagnose: {
            input: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            output: import("effect/StandardSchema").StandardSchemaV1<readonly {
                readonly name: string;
                readonly status: string;
                readonly detail: string;
                readonly fix: string | null;
            }[], readonly {
                readonly name: string;
                readonly status: string;
                readonly detail: string;
                readonly fix: string | null;
            }[]> & Schema.$Array<Schema.Struct<{
                readonly name: Schema.String;
                readonly status: Schema.String;
                readonly detail: Schema.String;
                readonly fix: Schema.NullOr<Schema.String>;
            }>>;
            errors: {
                refused: import("effect/StandardSchema").StandardSchemaV1<{}, {}> & Schema.Struct<{}>;
            };
        };
    };
    readonly events: {
        /** Something that a method reports has changed, in any project. */
        readonly changed: {
            readonly schema: import("effect/StandardSchema").StandardSchemaV1<{
                readonly bots: readonly string[];
            }, {
                readonly bots: readonly string[];
            }> & Schema.Struct<{
                readonly bots: Schema.$Array<Schema.String>;
            }>;
        };
        readonly notice: {
            readonly schema: import("effect/StandardSchema").StandardSchemaV1<{
                readonly kind: string;
                readonly title: string;
                readonly message: string;
                readonly directory: string;
                readonly sessionID: string | null;
                readonly goalID: string | null;
                readonly jobID?: string | undefined;
                readonly issue: number | null;
                readonly code?: string | undefined;
                readonly options?: readonly string[] | undefined;
                readonly at: string;
            }, {
                readonly kind: string;
                readonly title: string;
                readonly message: string;
                readonly directory: string;
                readonly sessionID: string | null;
                readonly goalID: string | null;
                readonly jobID?: string | undefined;
                readonly issue: number | null;
                readonly code?: string | undefined;
                readonly options?: readonly string[] | undefined;
                readonly at: string;
            }> & Schema.Struct<{
                readonly kind: Schema.String;
                readonly title: Schema.String;
                readonly message: Schema.String;
                readonly directory: Schema.String;
                readonly sessionID: Schema.NullOr<Schema.String>;
                readonly goalID: Schema.NullOr<Schema.String>;
                readonly jobID: Schema.optionalKey<Schema.String>;
                readonly issue: Schema.NullOr<Schema.Int>;
                readonly code: Schema.optionalKey<Schema.String>;
                readonly options: Schema.optionalKey<Schema.$Array<Schema.String>>;
                readonly at: Schema.String;
            }>;
        };
    };
};
export type { AlarmView, BotView, GoalView, JobView, Notice, Overview, QuestionView, TaskView };
