// Made from src/ by `npm run generate`. Do not edit.
import { Context, Effect, Layer } from "effect";
import { AlarmStore, WakeStore } from "./store/alarms.ts";
import { Archive } from "./store/Archive.ts";
import { Database } from "./store/Database.ts";
import { GoalStore, Journal, TitleStore } from "./store/goals.ts";
import { LocalJobStore } from "./store/localJobs.ts";
import { PhoneStore, QuestionStore } from "./store/questions.ts";
import { BotStore, type FleetStore, TaskStore } from "./store/tasks.ts";
export { StoreError } from "./store/Database.ts";
declare const PARTS: {
    goals: typeof GoalStore;
    journal: typeof Journal;
    titles: typeof TitleStore;
    alarms: typeof AlarmStore;
    wakes: typeof WakeStore;
    localJobs: typeof LocalJobStore;
    questions: typeof QuestionStore;
    phone: typeof PhoneStore;
    tasks: typeof TaskStore;
    bots: typeof BotStore;
    archive: typeof Archive;
};
type Parts = typeof PARTS;
declare const Store_base: Context.ServiceClass<Store, "opencode-steward/Store", {
    readonly transaction: import("./store/Database.ts").Transaction;
    readonly problem: Effect.Effect<string | undefined>;
    readonly isUntold: (key: string) => Effect.Effect<boolean>;
    readonly isDurable: boolean;
} & {
    readonly goals: {
        readonly insert: (goal: import("../domain/goal/Goal.js").Goal) => import("./store/Database.ts").Stored;
        readonly update: (before: import("../domain/goal/Goal.js").Goal, after: import("../domain/goal/Goal.js").Goal) => import("./store/Database.ts").Stored;
        readonly get: (id: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<import("../domain/goal/Goal.js").Goal | undefined>;
        readonly exists: (id: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<boolean>;
        readonly beginStart: (id: import("../domain/goal/Goal.js").GoalID, owner: string) => import("./store/Database.ts").Stored;
        readonly endStart: (id: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored;
        readonly starterOf: (id: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<string | undefined>;
        readonly current: (sessionID: string) => import("./store/Database.ts").Stored<import("../domain/goal/Goal.js").Goal | undefined>;
        readonly history: (sessionID: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/goal/Goal.js").Goal>>;
        readonly queue: (sessionID: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/goal/Goal.js").Goal>>;
        readonly nextOrdinal: (sessionID: string) => import("./store/Database.ts").Stored<number>;
        readonly unreadable: (sessionID: string) => import("./store/Database.ts").Stored<ReadonlyArray<string>>;
        readonly withParent: (host: string, project: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/goal/Goal.js").Goal>>;
        readonly open: (host: string, directory: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/goal/Goal.js").Goal>>;
        readonly recent: (host: string, directory: string | undefined, since: number) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/goal/Goal.js").Goal>>;
        readonly newest: (host: string, directory: string) => import("./store/Database.ts").Stored<import("../domain/goal/Goal.js").Goal | undefined>;
        readonly newestUnder: (host: string, folder: string) => import("./store/Database.ts").Stored<import("../domain/goal/Goal.js").Goal | undefined>;
        readonly withPrefix: (prefix: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/goal/Goal.js").Goal>>;
        readonly usages: (prefix: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/budget.js").Usage>>;
    };
    readonly journal: {
        readonly markSeen: (goalID: import("../domain/goal/Goal.js").GoalID, key: string) => import("./store/Database.ts").Stored<boolean>;
        readonly addCall: (goalID: import("../domain/goal/Goal.js").GoalID, call: import("../domain/review/Review.js").RecordedCall) => import("./store/Database.ts").Stored;
        readonly calls: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/review/Review.js").RecordedCall>>;
        readonly addNote: (goalID: import("../domain/goal/Goal.js").GoalID, note: import("../domain/goal/Goal.js").Note) => import("./store/Database.ts").Stored;
        readonly notes: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/goal/Goal.js").Note>>;
        readonly retireNotes: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored;
        readonly addReview: (goalID: import("../domain/goal/Goal.js").GoalID, review: import("../domain/review/Review.js").Review) => import("./store/Database.ts").Stored;
        readonly reviews: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/review/Review.js").Review>>;
        readonly addMoment: (goalID: import("../domain/goal/Goal.js").GoalID, moment: import("../domain/report/timeline.js").Moment) => import("./store/Database.ts").Stored;
        readonly moments: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/report/timeline.js").Moment>>;
        readonly lastRequestAt: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored<number | undefined>;
        readonly trim: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored;
    };
    readonly titles: {
        readonly markStale: (goal: import("../domain/goal/Goal.js").Goal) => import("./store/Database.ts").Stored;
        readonly markShown: (goal: import("../domain/goal/Goal.js").Goal) => import("./store/Database.ts").Stored;
        readonly stale: (host: string, directory: string) => import("./store/Database.ts").Stored<ReadonlyArray<string>>;
    };
    readonly alarms: {
        readonly insert: (alarm: Omit<import("../domain/alarm/Alarm.js").Alarm, "id">) => import("./store/Database.ts").Stored<import("../domain/alarm/Alarm.js").Alarm>;
        readonly update: (before: import("../domain/alarm/Alarm.js").Alarm, after: import("../domain/alarm/Alarm.js").Alarm) => import("./store/Database.ts").Stored;
        readonly get: (id: number) => import("./store/Database.ts").Stored<import("../domain/alarm/Alarm.js").Alarm | undefined>;
        readonly open: (sessionID: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/alarm/Alarm.js").Alarm>>;
        readonly openOnHost: (host: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/alarm/Alarm.js").Alarm>>;
        readonly due: (owner: string, now: number) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/alarm/Alarm.js").Alarm>>;
        readonly nextDueAt: (owner: string, after: number) => import("./store/Database.ts").Stored<number | undefined>;
        readonly release: (sessionID: string) => import("./store/Database.ts").Stored<boolean>;
        readonly owners: (host: string) => import("./store/Database.ts").Stored<ReadonlyArray<string>>;
        readonly adopt: (host: string, from: string, to: string) => import("./store/Database.ts").Stored;
        readonly adoptSession: (sessionID: string, to: string) => import("./store/Database.ts").Stored;
    };
    readonly wakes: {
        readonly add: (wake: import("../domain/alarm/Alarm.js").Wake) => import("./store/Database.ts").Stored;
        readonly unanswered: (owner: string) => import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/alarm/Alarm.js").Wake>>;
        readonly has: (messageID: string) => import("./store/Database.ts").Stored<boolean>;
        readonly remove: (messageID: string) => import("./store/Database.ts").Stored;
        readonly removeOfGoal: (goalID: import("../domain/goal/Goal.js").GoalID) => import("./store/Database.ts").Stored;
        readonly count: (sessionID: string) => import("./store/Database.ts").Stored<number>;
        readonly resetCount: (sessionID: string) => import("./store/Database.ts").Stored;
    };
    readonly localJobs: {
        readonly insert: (row: import("../domain/localJob/LocalJob.js").LocalJob) => import("./store/Database.ts").Stored;
        readonly update: (before: import("../domain/localJob/LocalJob.js").LocalJob, after: import("../domain/localJob/LocalJob.js").LocalJob) => import("./store/Database.ts").Stored;
        readonly get: (id: string) => import("./store/Database.ts").Stored<import("../domain/localJob/LocalJob.js").LocalJob | undefined>;
        readonly recent: (host: string, since: number) => Effect.Effect<readonly {
            readonly id: string & import("effect/Brand").Brand<"JobID">;
            readonly revision: number;
            readonly host: string;
            readonly owner: string;
            readonly directory: string;
            readonly sessionID: string;
            readonly createdAt: number;
            readonly updatedAt: number;
            readonly objective: string;
            readonly checks: readonly string[];
            readonly protect: readonly string[];
            readonly repeat: number;
            readonly files: readonly {
                readonly uri: string;
                readonly name?: string | undefined;
            }[];
            readonly allowance: {
                readonly turns?: number | undefined;
                readonly tokens?: number | undefined;
                readonly minutes?: number | undefined;
                readonly cost?: number | null | undefined;
            };
            readonly limits: {
                readonly turns?: number | undefined;
                readonly tokens?: number | undefined;
                readonly minutes?: number | undefined;
                readonly cost?: number | null | undefined;
            };
            readonly worker: {
                readonly model: {
                    readonly providerID: string;
                    readonly modelID: string;
                    readonly variant?: string | undefined;
                } | null;
                readonly agent: string | null;
            };
            readonly port: number;
            readonly setup: string | null;
            readonly plan: {
                readonly file: string;
                readonly path: string | null;
                readonly keepGoing: boolean;
                readonly prose: string;
                readonly criteria: readonly string[];
                readonly links: readonly string[];
                readonly rejections: number;
                readonly isAccepted: boolean;
                readonly advice?: readonly string[] | undefined;
            } | null;
            readonly measure: {
                readonly direction: "maximize" | "minimize";
                readonly command: string;
                readonly holdout: string | null;
                readonly target: number | null;
                readonly tries: number;
                readonly limit: number;
                readonly scripts: readonly string[];
                readonly packageScripts: readonly string[];
                readonly start: number | null;
                readonly best: {
                    readonly value: number;
                    readonly spread: number;
                    readonly commit: string;
                    readonly holdout: {
                        readonly value: number;
                        readonly spread: number;
                    } | null;
                } | null;
                readonly twinAt: string | null;
                readonly advice?: readonly string[] | undefined;
            } | null;
            readonly origin: {
                readonly branch: string | null;
                readonly commit: string;
                readonly folder: string;
                readonly author: {
                    readonly name: string;
                    readonly email: string;
                };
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
            readonly steps: readonly {
                readonly key: string;
                readonly source: "draft" | "landing" | "objective" | "plan" | "review" | "try";
                readonly title: string;
                readonly text: string;
                readonly links: readonly string[];
                readonly status: "active" | "done" | "parked" | "pending" | "reverted" | "skipped";
                readonly sessionID: string | null;
                readonly commit: string | null;
                readonly isLanded: boolean;
                readonly shelved: string | null;
                readonly redoes: string | null;
                readonly setback: string | null;
                readonly questions: readonly {
                    readonly text: string;
                    readonly answer: string | null;
                }[];
                readonly notes: readonly string[];
                readonly strays?: readonly {
                    readonly command: string;
                    readonly paths: readonly string[];
                }[] | undefined;
                readonly trial: {
                    readonly value: number;
                    readonly isGain: boolean;
                    readonly heldOut: number | null;
                } | null;
                readonly result: string | null;
            }[];
            readonly current: string | null;
            readonly goalState: {
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
            } | null;
            readonly hold: {
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
            } | null;
            readonly outcome: "complete" | "discarded" | "landed" | null;
            readonly remains: "commits" | "nothing" | "worktree";
            readonly staleFiles: {
                readonly standOn: string;
                readonly ofStep: string | null;
                readonly isKept: boolean;
                readonly withIgnored?: boolean | undefined;
            } | null;
            readonly wish: {
                readonly action: "discard" | "land" | "pause" | "resume";
            } | {
                readonly action: "back";
                readonly step: number;
            } | null;
            readonly refusal: string | null;
            readonly start: string;
            readonly base: string;
            readonly landing: {
                readonly hold: {
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                } | null;
            } | null;
            readonly toReplay: readonly string[];
            readonly isChecked: boolean;
        }[], import("./store/Database.ts").StoreError, never>;
        readonly unfinished: (host: string, directory?: string) => Effect.Effect<readonly {
            readonly id: string & import("effect/Brand").Brand<"JobID">;
            readonly revision: number;
            readonly host: string;
            readonly owner: string;
            readonly directory: string;
            readonly sessionID: string;
            readonly createdAt: number;
            readonly updatedAt: number;
            readonly objective: string;
            readonly checks: readonly string[];
            readonly protect: readonly string[];
            readonly repeat: number;
            readonly files: readonly {
                readonly uri: string;
                readonly name?: string | undefined;
            }[];
            readonly allowance: {
                readonly turns?: number | undefined;
                readonly tokens?: number | undefined;
                readonly minutes?: number | undefined;
                readonly cost?: number | null | undefined;
            };
            readonly limits: {
                readonly turns?: number | undefined;
                readonly tokens?: number | undefined;
                readonly minutes?: number | undefined;
                readonly cost?: number | null | undefined;
            };
            readonly worker: {
                readonly model: {
                    readonly providerID: string;
                    readonly modelID: string;
                    readonly variant?: string | undefined;
                } | null;
                readonly agent: string | null;
            };
            readonly port: number;
            readonly setup: string | null;
            readonly plan: {
                readonly file: string;
                readonly path: string | null;
                readonly keepGoing: boolean;
                readonly prose: string;
                readonly criteria: readonly string[];
                readonly links: readonly string[];
                readonly rejections: number;
                readonly isAccepted: boolean;
                readonly advice?: readonly string[] | undefined;
            } | null;
            readonly measure: {
                readonly direction: "maximize" | "minimize";
                readonly command: string;
                readonly holdout: string | null;
                readonly target: number | null;
                readonly tries: number;
                readonly limit: number;
                readonly scripts: readonly string[];
                readonly packageScripts: readonly string[];
                readonly start: number | null;
                readonly best: {
                    readonly value: number;
                    readonly spread: number;
                    readonly commit: string;
                    readonly holdout: {
                        readonly value: number;
                        readonly spread: number;
                    } | null;
                } | null;
                readonly twinAt: string | null;
                readonly advice?: readonly string[] | undefined;
            } | null;
            readonly origin: {
                readonly branch: string | null;
                readonly commit: string;
                readonly folder: string;
                readonly author: {
                    readonly name: string;
                    readonly email: string;
                };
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
            readonly steps: readonly {
                readonly key: string;
                readonly source: "draft" | "landing" | "objective" | "plan" | "review" | "try";
                readonly title: string;
                readonly text: string;
                readonly links: readonly string[];
                readonly status: "active" | "done" | "parked" | "pending" | "reverted" | "skipped";
                readonly sessionID: string | null;
                readonly commit: string | null;
                readonly isLanded: boolean;
                readonly shelved: string | null;
                readonly redoes: string | null;
                readonly setback: string | null;
                readonly questions: readonly {
                    readonly text: string;
                    readonly answer: string | null;
                }[];
                readonly notes: readonly string[];
                readonly strays?: readonly {
                    readonly command: string;
                    readonly paths: readonly string[];
                }[] | undefined;
                readonly trial: {
                    readonly value: number;
                    readonly isGain: boolean;
                    readonly heldOut: number | null;
                } | null;
                readonly result: string | null;
            }[];
            readonly current: string | null;
            readonly goalState: {
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
            } | null;
            readonly hold: {
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
            } | null;
            readonly outcome: "complete" | "discarded" | "landed" | null;
            readonly remains: "commits" | "nothing" | "worktree";
            readonly staleFiles: {
                readonly standOn: string;
                readonly ofStep: string | null;
                readonly isKept: boolean;
                readonly withIgnored?: boolean | undefined;
            } | null;
            readonly wish: {
                readonly action: "discard" | "land" | "pause" | "resume";
            } | {
                readonly action: "back";
                readonly step: number;
            } | null;
            readonly refusal: string | null;
            readonly start: string;
            readonly base: string;
            readonly landing: {
                readonly hold: {
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                } | null;
            } | null;
            readonly toReplay: readonly string[];
            readonly isChecked: boolean;
        }[], import("./store/Database.ts").StoreError, never>;
        readonly expired: (expiry: import("./store/Archive.ts").Expiry) => Effect.Effect<readonly {
            readonly id: string & import("effect/Brand").Brand<"JobID">;
            readonly revision: number;
            readonly host: string;
            readonly owner: string;
            readonly directory: string;
            readonly sessionID: string;
            readonly createdAt: number;
            readonly updatedAt: number;
            readonly objective: string;
            readonly checks: readonly string[];
            readonly protect: readonly string[];
            readonly repeat: number;
            readonly files: readonly {
                readonly uri: string;
                readonly name?: string | undefined;
            }[];
            readonly allowance: {
                readonly turns?: number | undefined;
                readonly tokens?: number | undefined;
                readonly minutes?: number | undefined;
                readonly cost?: number | null | undefined;
            };
            readonly limits: {
                readonly turns?: number | undefined;
                readonly tokens?: number | undefined;
                readonly minutes?: number | undefined;
                readonly cost?: number | null | undefined;
            };
            readonly worker: {
                readonly model: {
                    readonly providerID: string;
                    readonly modelID: string;
                    readonly variant?: string | undefined;
                } | null;
                readonly agent: string | null;
            };
            readonly port: number;
            readonly setup: string | null;
            readonly plan: {
                readonly file: string;
                readonly path: string | null;
                readonly keepGoing: boolean;
                readonly prose: string;
                readonly criteria: readonly string[];
                readonly links: readonly string[];
                readonly rejections: number;
                readonly isAccepted: boolean;
                readonly advice?: readonly string[] | undefined;
            } | null;
            readonly measure: {
                readonly direction: "maximize" | "minimize";
                readonly command: string;
                readonly holdout: string | null;
                readonly target: number | null;
                readonly tries: number;
                readonly limit: number;
                readonly scripts: readonly string[];
                readonly packageScripts: readonly string[];
                readonly start: number | null;
                readonly best: {
                    readonly value: number;
                    readonly spread: number;
                    readonly commit: string;
                    readonly holdout: {
                        readonly value: number;
                        readonly spread: number;
                    } | null;
                } | null;
                readonly twinAt: string | null;
                readonly advice?: readonly string[] | undefined;
            } | null;
            readonly origin: {
                readonly branch: string | null;
                readonly commit: string;
                readonly folder: string;
                readonly author: {
                    readonly name: string;
                    readonly email: string;
                };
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
            readonly steps: readonly {
                readonly key: string;
                readonly source: "draft" | "landing" | "objective" | "plan" | "review" | "try";
                readonly title: string;
                readonly text: string;
                readonly links: readonly string[];
                readonly status: "active" | "done" | "parked" | "pending" | "reverted" | "skipped";
                readonly sessionID: string | null;
                readonly commit: string | null;
                readonly isLanded: boolean;
                readonly shelved: string | null;
                readonly redoes: string | null;
                readonly setback: string | null;
                readonly questions: readonly {
                    readonly text: string;
                    readonly answer: string | null;
                }[];
                readonly notes: readonly string[];
                readonly strays?: readonly {
                    readonly command: string;
                    readonly paths: readonly string[];
                }[] | undefined;
                readonly trial: {
                    readonly value: number;
                    readonly isGain: boolean;
                    readonly heldOut: number | null;
                } | null;
                readonly result: string | null;
            }[];
            readonly current: string | null;
            readonly goalState: {
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
            } | null;
            readonly hold: {
                readonly status: string;
                readonly reason: string | null;
                readonly detail: string | null;
            } | null;
            readonly outcome: "complete" | "discarded" | "landed" | null;
            readonly remains: "commits" | "nothing" | "worktree";
            readonly staleFiles: {
                readonly standOn: string;
                readonly ofStep: string | null;
                readonly isKept: boolean;
                readonly withIgnored?: boolean | undefined;
            } | null;
            readonly wish: {
                readonly action: "discard" | "land" | "pause" | "resume";
            } | {
                readonly action: "back";
                readonly step: number;
            } | null;
            readonly refusal: string | null;
            readonly start: string;
            readonly base: string;
            readonly landing: {
                readonly hold: {
                    readonly status: string;
                    readonly reason: string | null;
                    readonly detail: string | null;
                } | null;
            } | null;
            readonly toReplay: readonly string[];
            readonly isChecked: boolean;
        }[], import("./store/Database.ts").StoreError, never>;
        readonly measurer: import("./store/Database.ts").Stored<string | null | undefined>;
        readonly setMeasurer: (owner: string | null) => import("./store/Database.ts").Stored;
    };
    readonly questions: {
        readonly insert: (row: import("../domain/question/Question.js").Question) => import("./store/Database.ts").Stored;
        readonly update: (before: import("../domain/question/Question.js").Question, after: import("../domain/question/Question.js").Question) => import("./store/Database.ts").Stored;
        readonly get: (code: string) => import("./store/Database.ts").Stored<import("../domain/question/Question.js").Question | undefined>;
        readonly unclosed: (host: string) => Effect.Effect<readonly {
            readonly key: string;
            readonly kind: "blocked" | "paused" | "permission" | "question";
            readonly text: string;
            readonly options: readonly string[];
            readonly since: number;
            readonly target: {
                readonly _tag: "Goal";
            } | {
                readonly _tag: "Job";
            } | {
                readonly _tag: "Request";
                readonly askedIn: string;
                readonly requestID: string | null;
            } | {
                readonly _tag: "ParkedStep";
                readonly key: string;
            } | {
                readonly _tag: "Task";
                readonly epoch: number;
            };
            readonly about: string;
            readonly title: string;
            readonly directory: string;
            readonly place: string;
            readonly sessionID: string | null;
            readonly host: string;
            readonly id: string;
            readonly revision: number;
            readonly source: string;
            readonly status: "answered" | "closed" | "open";
            readonly answer: string | null;
            readonly closedAt: number | null;
        }[], import("./store/Database.ts").StoreError, never>;
        readonly unclosedOf: (source: string) => Effect.Effect<readonly {
            readonly key: string;
            readonly kind: "blocked" | "paused" | "permission" | "question";
            readonly text: string;
            readonly options: readonly string[];
            readonly since: number;
            readonly target: {
                readonly _tag: "Goal";
            } | {
                readonly _tag: "Job";
            } | {
                readonly _tag: "Request";
                readonly askedIn: string;
                readonly requestID: string | null;
            } | {
                readonly _tag: "ParkedStep";
                readonly key: string;
            } | {
                readonly _tag: "Task";
                readonly epoch: number;
            };
            readonly about: string;
            readonly title: string;
            readonly directory: string;
            readonly place: string;
            readonly sessionID: string | null;
            readonly host: string;
            readonly id: string;
            readonly revision: number;
            readonly source: string;
            readonly status: "answered" | "closed" | "open";
            readonly answer: string | null;
            readonly closedAt: number | null;
        }[], import("./store/Database.ts").StoreError, never>;
        readonly about: (id: string) => Effect.Effect<readonly {
            readonly key: string;
            readonly kind: "blocked" | "paused" | "permission" | "question";
            readonly text: string;
            readonly options: readonly string[];
            readonly since: number;
            readonly target: {
                readonly _tag: "Goal";
            } | {
                readonly _tag: "Job";
            } | {
                readonly _tag: "Request";
                readonly askedIn: string;
                readonly requestID: string | null;
            } | {
                readonly _tag: "ParkedStep";
                readonly key: string;
            } | {
                readonly _tag: "Task";
                readonly epoch: number;
            };
            readonly about: string;
            readonly title: string;
            readonly directory: string;
            readonly place: string;
            readonly sessionID: string | null;
            readonly host: string;
            readonly id: string;
            readonly revision: number;
            readonly source: string;
            readonly status: "answered" | "closed" | "open";
            readonly answer: string | null;
            readonly closedAt: number | null;
        }[], import("./store/Database.ts").StoreError, never>;
    };
    readonly phone: {
        readonly add: (outgoing: Omit<import("../domain/phone/Phone.js").Outgoing, "id">) => import("./store/Database.ts").Stored;
        readonly oldest: (host: string) => import("./store/Database.ts").Stored<import("../domain/phone/Phone.js").Outgoing | undefined>;
        readonly remove: (id: number) => import("./store/Database.ts").Stored;
        readonly line: (host: string) => import("./store/Database.ts").Stored<import("../domain/phone/Phone.js").Line | undefined>;
        readonly setLine: (line: import("../domain/phone/Phone.js").Line) => import("./store/Database.ts").Stored;
    };
    readonly tasks: {
        readonly machine: string;
        readonly transaction: import("./store/Database.ts").Transaction;
        readonly insert: (task: import("../domain/bot/Task.js").Task) => import("./store/Database.ts").Stored;
        readonly update: (before: import("../domain/bot/Task.js").Task, after: import("../domain/bot/Task.js").Task) => import("./store/Database.ts").Stored;
        readonly get: (id: import("../domain/bot/Task.js").Task["id"]) => import("./store/Database.ts").Stored<import("../domain/bot/Task.js").Task | undefined>;
        readonly lock: (id: import("../domain/bot/Task.js").Task["id"]) => import("./store/Database.ts").Stored<import("../domain/bot/Task.js").Task | undefined>;
        readonly about: (forgeKey: import("../domain/bot/Task.js").ForgeKey, number: number) => import("./store/Database.ts").Stored<import("../domain/bot/Task.js").Task | undefined>;
        readonly all: (host: string, directory: string) => Effect.Effect<readonly {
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
        }[], import("./store/Database.ts").StoreError, never>;
        readonly live: (forgeKey: import("../domain/bot/Task.js").ForgeKey) => Effect.Effect<readonly {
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
        }[], import("./store/Database.ts").StoreError, never>;
        readonly underWay: (holder: import("../domain/bot/Task.js").Holder) => Effect.Effect<readonly {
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
        }[], import("./store/Database.ts").StoreError, never>;
    };
    readonly bots: {
        readonly insert: (bot: import("../domain/bot/BotState.js").BotState) => import("./store/Database.ts").Stored;
        readonly update: (before: import("../domain/bot/BotState.js").BotState, after: import("../domain/bot/BotState.js").BotState) => import("./store/Database.ts").Stored;
        readonly get: (directory: string) => import("./store/Database.ts").Stored<import("../domain/bot/BotState.js").BotState | undefined>;
        readonly all: import("./store/Database.ts").Stored<ReadonlyArray<import("../domain/bot/BotState.js").BotState>>;
    };
    readonly archive: {
        readonly tasks: (expiry: import("./store/Archive.ts").Expiry) => import("./store/Database.ts").Stored<ReadonlyArray<string>>;
        readonly remove: (expiry: import("./store/Archive.ts").Expiry, kept: ReadonlyArray<string>) => import("./store/Database.ts").Stored<number>;
        readonly releaseInherited: import("./store/Database.ts").Stored;
        readonly compact: import("./store/Database.ts").Stored;
    };
} & {
    /** Only where several machines share the tasks. Programs ask `Fleet`. */
    readonly fleet?: FleetStore;
}>;
/**
 * Everything that outlives a process, as one service so that it can be swapped whole. Its methods
 * are not public. Programs never ask for it, but for the parts that they use.
 */
export declare class Store extends Store_base {
}
export type StoreParts = Database | Parts[keyof Parts]["Identifier"];
export declare const partsOf: (store: Store["Service"]) => Context.Context<StoreParts>;
/** Also gives each part of the store as a service of its own. */
export declare const withParts: <E, R>(store: Layer.Layer<Store, E, R>) => Layer.Layer<Store | StoreParts, E, R>;
