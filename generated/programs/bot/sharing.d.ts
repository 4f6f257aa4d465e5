// Made from src/ by `npm run generate`. Do not edit.
import { Effect, Latch } from "effect";
import { Project } from "../../services/Project.ts";
import { Scheduler } from "../../services/Scheduler.ts";
import { GoalStore } from "../../services/store/goals.ts";
import { BotStore, type FleetStore, TaskStore } from "../../services/store/tasks.ts";
import { WorkQueue } from "../../services/WorkQueue.ts";
import { Worktrees } from "../../services/Worktrees.ts";
import { Bot } from "./Bot.ts";
import type { Scanning } from "./Fleet.ts";
export declare const joinAlone: Effect.Effect<Scanning, never, import("../../services/store/alarms.js").AlarmStore | Bot | import("../../services/store/Database.js").Database | GoalStore | import("../../services/store/goals.ts").Journal | import("../../services/Notifier.js").Notifier | import("../../services/store/questions.js").PhoneStore | Project | import("../../index.js").Prompts | import("../../services/store/questions.js").QuestionStore | Scheduler | import("../../index.js").Sessions | import("../../index.js").Settings | TaskStore | import("../../services/store/goals.ts").TitleStore | import("../../services/store/alarms.js").WakeStore | import("../../index.js").Workspace | Worktrees>;
export declare const requireFit: (shared: FleetStore, holder: {
    readonly machine: string;
    readonly host: string;
    readonly directory: string;
    readonly forgeKey: string & import("effect/Brand").Brand<"ForgeKey">;
}, login: string) => Effect.Effect<undefined, import("./Bot.ts").BotError | import("../../index.js").StoreError, never>;
/** Starts the heartbeat, with which the scanner hands tasks out, and takes tasks while there is room. */
export declare const join: (shared: FleetStore, hasLeft: Latch.Latch) => Effect.Effect<Scanning, import("../../index.js").StoreError, Bot | BotStore | import("../../services/store/Database.js").Database | import("../../services/Notifier.js").Notifier | import("../../services/store/questions.js").PhoneStore | import("../../services/store/questions.js").QuestionStore | Scheduler | import("effect/Scope").Scope | import("../../index.js").Sessions | TaskStore | WorkQueue | Worktrees>;
export declare const leave: (shared: FleetStore) => Effect.Effect<void, import("../../index.js").StoreError, Bot | import("../../services/store/Database.js").Database | import("../../services/Notifier.js").Notifier | import("../../services/store/questions.js").PhoneStore | import("../../services/store/questions.js").QuestionStore | Scheduler | import("../../index.js").Sessions | TaskStore>;
export declare const dropLostGoals: Effect.Effect<void, import("../../index.js").StoreError, import("../../services/store/alarms.js").AlarmStore | Bot | import("../../services/store/Database.js").Database | GoalStore | import("../../services/store/goals.ts").Journal | import("../../services/Notifier.js").Notifier | import("../../services/store/questions.js").PhoneStore | import("../../index.js").Prompts | import("../../services/store/questions.js").QuestionStore | Scheduler | import("../../index.js").Sessions | import("../../index.js").Settings | TaskStore | import("../../services/store/goals.ts").TitleStore | import("../../services/store/alarms.js").WakeStore | import("../../index.js").Workspace>;
