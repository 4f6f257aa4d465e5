// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { Notice } from "./domain/notice.ts";
import { AlarmView, type BotView, GoalView, Overview, TaskView } from "./domain/views.ts";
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
                readonly id: string;
                readonly sessionID: string;
                readonly directory: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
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
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                    }[];
                } | null;
                readonly waitingUntil: string | null;
                readonly createdAt: string;
                readonly updatedAt: string;
            } | null, {
                readonly id: string;
                readonly sessionID: string;
                readonly directory: string;
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
                readonly objective: string;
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
                    readonly unmet: readonly string[];
                    readonly checks: readonly {
                        readonly command: string;
                        readonly exitCode: number | null;
                    }[];
                } | null;
                readonly waitingUntil: string | null;
                readonly createdAt: string;
                readonly updatedAt: string;
            } | null> & Schema.NullOr<Schema.Struct<{
                readonly id: Schema.String;
                readonly sessionID: Schema.String;
                readonly directory: Schema.String;
                readonly status: Schema.String;
                readonly reason: Schema.NullOr<Schema.String>;
                readonly detail: Schema.NullOr<Schema.String>;
                readonly objective: Schema.String;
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
                    readonly unmet: Schema.$Array<Schema.String>;
                    readonly checks: Schema.$Array<Schema.Struct<{
                        readonly command: Schema.String;
                        readonly exitCode: Schema.NullOr<Schema.Int>;
                    }>>;
                }>>;
                readonly waitingUntil: Schema.NullOr<Schema.String>;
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
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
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
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                }[];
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
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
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
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                }[];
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
                    readonly id: Schema.String;
                    readonly sessionID: Schema.String;
                    readonly directory: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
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
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                        }>>;
                    }>>;
                    readonly waitingUntil: Schema.NullOr<Schema.String>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>>;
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
            }, {
                readonly goalID?: string | undefined;
                readonly sessionID?: string | undefined;
            }> & Schema.Struct<{
                readonly goalID: Schema.optionalKey<Schema.String>;
                readonly sessionID: Schema.optionalKey<Schema.String>;
            }>;
            output: import("effect/StandardSchema").StandardSchemaV1<{
                readonly goal: {
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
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
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly markdown: string;
            }, {
                readonly goal: {
                    readonly id: string;
                    readonly sessionID: string;
                    readonly directory: string;
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                    readonly objective: string;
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
                        readonly unmet: readonly string[];
                        readonly checks: readonly {
                            readonly command: string;
                            readonly exitCode: number | null;
                        }[];
                    } | null;
                    readonly waitingUntil: string | null;
                    readonly createdAt: string;
                    readonly updatedAt: string;
                };
                readonly markdown: string;
            }> & Schema.Struct<{
                readonly goal: Schema.Struct<{
                    readonly id: Schema.String;
                    readonly sessionID: Schema.String;
                    readonly directory: Schema.String;
                    readonly status: Schema.String;
                    readonly reason: Schema.NullOr<Schema.String>;
                    readonly detail: Schema.NullOr<Schema.String>;
                    readonly objective: Schema.String;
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
                        readonly unmet: Schema.$Array<Schema.String>;
                        readonly checks: Schema.$Array<Schema.Struct<{
                            readonly command: Schema.String;
                            readonly exitCode: Schema.NullOr<Schema.Int>;
                        }>>;
                    }>>;
                    readonly waitingUntil: Schema.NullOr<Schema.String>;
                    readonly createdAt: Schema.String;
                    readonly updatedAt: Schema.String;
                }>;
                readonly markdown: Schema.String;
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
                readonly issue: number | null;
                readonly at: string;
            }, {
                readonly kind: string;
                readonly title: string;
                readonly message: string;
                readonly directory: string;
                readonly sessionID: string | null;
                readonly goalID: string | null;
                readonly issue: number | null;
                readonly at: string;
            }> & Schema.Struct<{
                readonly kind: Schema.String;
                readonly title: Schema.String;
                readonly message: Schema.String;
                readonly directory: Schema.String;
                readonly sessionID: Schema.NullOr<Schema.String>;
                readonly goalID: Schema.NullOr<Schema.String>;
                readonly issue: Schema.NullOr<Schema.Int>;
                readonly at: Schema.String;
            }>;
        };
    };
};
export type { AlarmView, BotView, GoalView, Notice, Overview, TaskView };
