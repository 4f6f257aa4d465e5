// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import { type Alarm } from "./alarm/Alarm.ts";
import type { BotState } from "./bot/BotState.ts";
import { type Machine } from "./bot/fleet.ts";
import { type Holder, type Task } from "./bot/Task.ts";
import { type Usage } from "./budget.ts";
import type { Goal } from "./goal/Goal.ts";
import { type LocalJob } from "./localJob/LocalJob.ts";
import type { Question } from "./question/Question.ts";
import { type Review } from "./review/Review.ts";
declare const ReviewView: Schema.Struct<{
    readonly at: Schema.String;
    readonly claim: Schema.String;
    readonly verdict: Schema.String;
    readonly reason: Schema.String;
    /** `missing` has the places that a proof cites and that do not exist. */
    readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
        readonly requirement: Schema.String;
        readonly proof: Schema.String;
        readonly missing: Schema.$Array<Schema.String>;
    }>>>;
    readonly unmet: Schema.$Array<Schema.String>;
    /** The checks that ran for this claim. A null exit code is one that did not finish. */
    readonly checks: Schema.$Array<Schema.Struct<{
        readonly command: Schema.String;
        readonly exitCode: Schema.NullOr<Schema.Int>;
        readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
    }>>;
}>;
export declare const viewReview: (review: Review) => typeof ReviewView.Type;
export declare const GoalView: Schema.Struct<{
    /** When a model last answered. */
    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
    /** True if it should be going on, and no running OpenCode has loaded its project. */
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
    /** For a step of a plan, whose objective starts with instructions. */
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
        /** `missing` has the places that a proof cites and that do not exist. */
        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
            readonly requirement: Schema.String;
            readonly proof: Schema.String;
            readonly missing: Schema.$Array<Schema.String>;
        }>>>;
        readonly unmet: Schema.$Array<Schema.String>;
        /** The checks that ran for this claim. A null exit code is one that did not finish. */
        readonly checks: Schema.$Array<Schema.Struct<{
            readonly command: Schema.String;
            readonly exitCode: Schema.NullOr<Schema.Int>;
            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
        }>>;
    }>>;
    /** When a wait ends by itself. */
    readonly waitingUntil: Schema.NullOr<Schema.String>;
    /** The objectives that wait for this goal to complete, in order. */
    readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
    readonly createdAt: Schema.String;
    readonly updatedAt: Schema.String;
}>;
export type GoalView = typeof GoalView.Type;
export declare const viewGoal: (goal: Goal, reviews: ReadonlyArray<Review>, queue?: ReadonlyArray<Goal>) => GoalView;
export declare const JobView: Schema.Struct<{
    /** When a model last answered. */
    readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
    /** True if it should be going on, and no running OpenCode has loaded its project. */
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
    /** The branch that it lands on. */
    readonly target: Schema.NullOr<Schema.String>;
    /** The project and the session that it was started in. */
    readonly directory: Schema.String;
    readonly startedIn: Schema.String;
    /** Its newest session, once there is one. */
    readonly sessionID: Schema.NullOr<Schema.String>;
    /** All of them, oldest first. */
    readonly sessions: Schema.$Array<Schema.String>;
    readonly usage: Schema.Struct<{
        readonly turns: Schema.Finite;
        readonly tokens: Schema.Finite;
        readonly cachedTokens: Schema.Finite;
        readonly minutes: Schema.Finite;
        readonly cost: Schema.Finite;
    }>;
    /** `start` and `best` are null until the first measure. */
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
        /** What a parked step waits to have answered. */
        readonly question: Schema.NullOr<Schema.String>;
        /** What a try measured, and why it was kept or not. */
        readonly value: Schema.NullOr<Schema.Finite>;
        readonly result: Schema.NullOr<Schema.String>;
    }>>;
    /** Of the step that is under way, once that has stopped. */
    readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
        readonly at: Schema.String;
        readonly claim: Schema.String;
        readonly verdict: Schema.String;
        readonly reason: Schema.String;
        /** `missing` has the places that a proof cites and that do not exist. */
        readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
            readonly requirement: Schema.String;
            readonly proof: Schema.String;
            readonly missing: Schema.$Array<Schema.String>;
        }>>>;
        readonly unmet: Schema.$Array<Schema.String>;
        /** The checks that ran for this claim. A null exit code is one that did not finish. */
        readonly checks: Schema.$Array<Schema.Struct<{
            readonly command: Schema.String;
            readonly exitCode: Schema.NullOr<Schema.Int>;
            readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
        }>>;
    }>>>;
    readonly createdAt: Schema.String;
    readonly updatedAt: Schema.String;
}>;
export type JobView = typeof JobView.Type;
export declare const viewJob: (row: LocalJob, usage: Usage) => JobView;
export declare const QuestionView: Schema.Struct<{
    readonly code: Schema.String;
    /** `question`, `permission`, `blocked` or `paused`. */
    readonly kind: Schema.String;
    readonly text: Schema.String;
    readonly options: Schema.$Array<Schema.String>;
    readonly since: Schema.String;
    readonly directory: Schema.String;
    /** The id of its goal, job or task, and what that is for. */
    readonly about: Schema.String;
    readonly title: Schema.String;
}>;
export type QuestionView = typeof QuestionView.Type;
export declare const viewQuestion: (question: Question) => QuestionView;
export declare const AlarmView: Schema.Struct<{
    readonly id: Schema.Int;
    readonly sessionID: Schema.String;
    readonly directory: Schema.String;
    /** For an `until` alarm, its deadline. */
    readonly dueAt: Schema.String;
    readonly note: Schema.NullOr<Schema.String>;
    readonly cron: Schema.NullOr<Schema.String>;
    readonly until: Schema.NullOr<Schema.String>;
    readonly held: Schema.Boolean;
}>;
export type AlarmView = typeof AlarmView.Type;
export declare const viewAlarm: (alarm: Alarm) => AlarmView;
export declare const TaskView: Schema.Struct<{
    /** The project on this machine, whichever machine holds the task. */
    readonly directory: Schema.String;
    /** The id of the machine that holds it; null while it waits for one. */
    readonly machine: Schema.NullOr<Schema.String>;
    /** Whether this project's bot holds it. If not, it has no sessions here. */
    readonly isHere: Schema.Boolean;
    readonly repository: Schema.String;
    readonly issue: Schema.Int;
    readonly title: Schema.String;
    readonly phase: Schema.String;
    readonly round: Schema.Int;
    readonly problem: Schema.NullOr<Schema.String>;
    /** What the task waits to have answered. */
    readonly question: Schema.NullOr<Schema.String>;
    readonly branch: Schema.String;
    readonly pullRequest: Schema.NullOr<Schema.Int>;
    readonly pullRequestUrl: Schema.NullOr<Schema.String>;
    readonly pullRequestState: Schema.NullOr<Schema.String>;
    /** The session of the newest run, once there is one. */
    readonly sessionID: Schema.NullOr<Schema.String>;
    /** Every run's session and its media helpers. */
    readonly sessions: Schema.$Array<Schema.String>;
    /** Summed over its goals on this machine. */
    readonly usage: Schema.Struct<{
        readonly turns: Schema.Finite;
        readonly tokens: Schema.Finite;
        readonly cachedTokens: Schema.Finite;
        readonly minutes: Schema.Finite;
        readonly cost: Schema.Finite;
    }>;
    readonly updatedAt: Schema.String;
}>;
export type TaskView = typeof TaskView.Type;
export declare const viewTask: (task: Task, usages: ReadonlyArray<Usage>, viewer: Omit<Holder, "forgeKey">) => TaskView;
export declare const OnceStep: Schema.Literals<readonly ["begin", "look", "end", "leave"]>;
export type OnceStep = typeof OnceStep.Type;
export declare const OnceView: Schema.Struct<{
    readonly problem: Schema.NullOr<Schema.String>;
    /** Without those that another live machine holds. */
    readonly tasks: Schema.$Array<Schema.Struct<{
        /** The project on this machine, whichever machine holds the task. */
        readonly directory: Schema.String;
        /** The id of the machine that holds it; null while it waits for one. */
        readonly machine: Schema.NullOr<Schema.String>;
        /** Whether this project's bot holds it. If not, it has no sessions here. */
        readonly isHere: Schema.Boolean;
        readonly repository: Schema.String;
        readonly issue: Schema.Int;
        readonly title: Schema.String;
        readonly phase: Schema.String;
        readonly round: Schema.Int;
        readonly problem: Schema.NullOr<Schema.String>;
        /** What the task waits to have answered. */
        readonly question: Schema.NullOr<Schema.String>;
        readonly branch: Schema.String;
        readonly pullRequest: Schema.NullOr<Schema.Int>;
        readonly pullRequestUrl: Schema.NullOr<Schema.String>;
        readonly pullRequestState: Schema.NullOr<Schema.String>;
        /** The session of the newest run, once there is one. */
        readonly sessionID: Schema.NullOr<Schema.String>;
        /** Every run's session and its media helpers. */
        readonly sessions: Schema.$Array<Schema.String>;
        /** Summed over its goals on this machine. */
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
export type OnceView = typeof OnceView.Type;
export declare const MachineView: Schema.Struct<{
    readonly id: Schema.String;
    readonly name: Schema.String;
    readonly directory: Schema.String;
    readonly isThis: Schema.Boolean;
    /** `scanning`, `working`, `paused` or `silent`. */
    readonly state: Schema.String;
    readonly problem: Schema.NullOr<Schema.String>;
    readonly silentSeconds: Schema.Finite;
    /** The issues whose unfinished tasks it holds. */
    readonly issues: Schema.$Array<Schema.Int>;
}>;
export type MachineView = typeof MachineView.Type;
export declare const viewMachines: (machines: ReadonlyArray<Machine>, tasks: ReadonlyArray<Task>, { self, takeover }: {
    readonly self: string;
    readonly takeover: number;
}) => ReadonlyArray<MachineView>;
export declare const BotView: Schema.Struct<{
    readonly directory: Schema.String;
    readonly state: Schema.String;
    readonly problem: Schema.NullOr<Schema.String>;
    readonly lastScanAt: Schema.NullOr<Schema.String>;
    /** Empty unless several machines share the tasks. */
    readonly machines: Schema.$Array<Schema.Struct<{
        readonly id: Schema.String;
        readonly name: Schema.String;
        readonly directory: Schema.String;
        readonly isThis: Schema.Boolean;
        /** `scanning`, `working`, `paused` or `silent`. */
        readonly state: Schema.String;
        readonly problem: Schema.NullOr<Schema.String>;
        readonly silentSeconds: Schema.Finite;
        /** The issues whose unfinished tasks it holds. */
        readonly issues: Schema.$Array<Schema.Int>;
    }>>;
}>;
export type BotView = typeof BotView.Type;
export declare const viewBot: (directory: string, bot: BotState | undefined, engine: "off" | "starting" | "running") => BotView;
export declare const Overview: Schema.Struct<{
    /** Oldest first, without the goals of steps, which their jobs and tasks stand for. */
    readonly goals: Schema.$Array<Schema.Struct<{
        /** When a model last answered. */
        readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
        /** True if it should be going on, and no running OpenCode has loaded its project. */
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
        /** For a step of a plan, whose objective starts with instructions. */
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
            /** `missing` has the places that a proof cites and that do not exist. */
            readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                readonly requirement: Schema.String;
                readonly proof: Schema.String;
                readonly missing: Schema.$Array<Schema.String>;
            }>>>;
            readonly unmet: Schema.$Array<Schema.String>;
            /** The checks that ran for this claim. A null exit code is one that did not finish. */
            readonly checks: Schema.$Array<Schema.Struct<{
                readonly command: Schema.String;
                readonly exitCode: Schema.NullOr<Schema.Int>;
                readonly notes: Schema.optionalKey<Schema.$Array<Schema.String>>;
            }>>;
        }>>;
        /** When a wait ends by itself. */
        readonly waitingUntil: Schema.NullOr<Schema.String>;
        /** The objectives that wait for this goal to complete, in order. */
        readonly queue: Schema.optionalKey<Schema.$Array<Schema.String>>;
        readonly createdAt: Schema.String;
        readonly updatedAt: Schema.String;
    }>>;
    readonly jobs: Schema.optionalKey<Schema.$Array<Schema.Struct<{
        /** When a model last answered. */
        readonly lastActiveAt: Schema.optionalKey<Schema.NullOr<Schema.String>>;
        /** True if it should be going on, and no running OpenCode has loaded its project. */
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
        /** The branch that it lands on. */
        readonly target: Schema.NullOr<Schema.String>;
        /** The project and the session that it was started in. */
        readonly directory: Schema.String;
        readonly startedIn: Schema.String;
        /** Its newest session, once there is one. */
        readonly sessionID: Schema.NullOr<Schema.String>;
        /** All of them, oldest first. */
        readonly sessions: Schema.$Array<Schema.String>;
        readonly usage: Schema.Struct<{
            readonly turns: Schema.Finite;
            readonly tokens: Schema.Finite;
            readonly cachedTokens: Schema.Finite;
            readonly minutes: Schema.Finite;
            readonly cost: Schema.Finite;
        }>;
        /** `start` and `best` are null until the first measure. */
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
            /** What a parked step waits to have answered. */
            readonly question: Schema.NullOr<Schema.String>;
            /** What a try measured, and why it was kept or not. */
            readonly value: Schema.NullOr<Schema.Finite>;
            readonly result: Schema.NullOr<Schema.String>;
        }>>;
        /** Of the step that is under way, once that has stopped. */
        readonly lastReview: Schema.optionalKey<Schema.NullOr<Schema.Struct<{
            readonly at: Schema.String;
            readonly claim: Schema.String;
            readonly verdict: Schema.String;
            readonly reason: Schema.String;
            /** `missing` has the places that a proof cites and that do not exist. */
            readonly met: Schema.optionalKey<Schema.$Array<Schema.Struct<{
                readonly requirement: Schema.String;
                readonly proof: Schema.String;
                readonly missing: Schema.$Array<Schema.String>;
            }>>>;
            readonly unmet: Schema.$Array<Schema.String>;
            /** The checks that ran for this claim. A null exit code is one that did not finish. */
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
        /** For an `until` alarm, its deadline. */
        readonly dueAt: Schema.String;
        readonly note: Schema.NullOr<Schema.String>;
        readonly cron: Schema.NullOr<Schema.String>;
        readonly until: Schema.NullOr<Schema.String>;
        readonly held: Schema.Boolean;
    }>>;
    readonly tasks: Schema.$Array<Schema.Struct<{
        /** The project on this machine, whichever machine holds the task. */
        readonly directory: Schema.String;
        /** The id of the machine that holds it; null while it waits for one. */
        readonly machine: Schema.NullOr<Schema.String>;
        /** Whether this project's bot holds it. If not, it has no sessions here. */
        readonly isHere: Schema.Boolean;
        readonly repository: Schema.String;
        readonly issue: Schema.Int;
        readonly title: Schema.String;
        readonly phase: Schema.String;
        readonly round: Schema.Int;
        readonly problem: Schema.NullOr<Schema.String>;
        /** What the task waits to have answered. */
        readonly question: Schema.NullOr<Schema.String>;
        readonly branch: Schema.String;
        readonly pullRequest: Schema.NullOr<Schema.Int>;
        readonly pullRequestUrl: Schema.NullOr<Schema.String>;
        readonly pullRequestState: Schema.NullOr<Schema.String>;
        /** The session of the newest run, once there is one. */
        readonly sessionID: Schema.NullOr<Schema.String>;
        /** Every run's session and its media helpers. */
        readonly sessions: Schema.$Array<Schema.String>;
        /** Summed over its goals on this machine. */
        readonly usage: Schema.Struct<{
            readonly turns: Schema.Finite;
            readonly tokens: Schema.Finite;
            readonly cachedTokens: Schema.Finite;
            readonly minutes: Schema.Finite;
            readonly cost: Schema.Finite;
        }>;
        readonly updatedAt: Schema.String;
    }>>;
    /** The first is always this project's. */
    readonly bots: Schema.$Array<Schema.Struct<{
        readonly directory: Schema.String;
        readonly state: Schema.String;
        readonly problem: Schema.NullOr<Schema.String>;
        readonly lastScanAt: Schema.NullOr<Schema.String>;
        /** Empty unless several machines share the tasks. */
        readonly machines: Schema.$Array<Schema.Struct<{
            readonly id: Schema.String;
            readonly name: Schema.String;
            readonly directory: Schema.String;
            readonly isThis: Schema.Boolean;
            /** `scanning`, `working`, `paused` or `silent`. */
            readonly state: Schema.String;
            readonly problem: Schema.NullOr<Schema.String>;
            readonly silentSeconds: Schema.Finite;
            /** The issues whose unfinished tasks it holds. */
            readonly issues: Schema.$Array<Schema.Int>;
        }>>;
    }>>;
}>;
export type Overview = typeof Overview.Type;
export {};
