// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema } from "effect";
import type { Alarm, Wake } from "../domain/alarm/Alarm.ts";
import type { BotState } from "../domain/bot/BotState.ts";
import type { Heartbeat, Machine } from "../domain/bot/fleet.ts";
import type { Holding, Seat } from "../domain/bot/Seat.ts";
import type { Task } from "../domain/bot/Task.ts";
import type { Usage } from "../domain/budget.ts";
import type { Goal, Note } from "../domain/goal/Goal.ts";
import type { RecordedCall, Review } from "../domain/review/Review.ts";
declare const StoreError_base: Schema.Class<StoreError, Schema.TaggedStruct<"StoreError", {
    readonly message: Schema.String;
}>, import("effect/Cause").YieldableError>;
export declare class StoreError extends StoreError_base {
}
type Stored<A = void> = Effect.Effect<A, StoreError>;
export interface GoalStore {
    readonly insert: (goal: Goal) => Stored;
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: Goal, after: Goal) => Stored;
    readonly get: (id: string) => Stored<Goal | undefined>;
    /** True also for a row that does not decode. */
    readonly exists: (id: string) => Stored<boolean>;
    /** Records which process is taking the snapshots of a goal that may have no row yet. */
    readonly beginStart: (id: string, owner: string) => Stored;
    readonly endStart: (id: string) => Stored;
    readonly starterOf: (id: string) => Stored<string | undefined>;
    /** The goal that the session started last. */
    readonly current: (sessionID: string) => Stored<Goal | undefined>;
    /** All of the session's goals: those that started, in that order, then the rest. */
    readonly history: (sessionID: string) => Stored<ReadonlyArray<Goal>>;
    readonly queue: (sessionID: string) => Stored<ReadonlyArray<Goal>>;
    readonly nextOrdinal: (sessionID: string) => Stored<number>;
    /** The ids of the session's rows that do not decode. */
    readonly unreadable: (sessionID: string) => Stored<ReadonlyArray<string>>;
    /** The unfinished goals of a project's bot. */
    readonly ofTasks: (host: string, project: string) => Stored<ReadonlyArray<Goal>>;
    /** A project's active, waiting and queued goals. */
    readonly open: (host: string, directory: string) => Stored<ReadonlyArray<Goal>>;
    /** One project's goals or all projects', but for the bot's, unless they ended before `since`. */
    readonly recent: (host: string, directory: string | undefined, since: number) => Stored<ReadonlyArray<Goal>>;
    /** The goal that the project started last. */
    readonly newest: (host: string, directory: string) => Stored<Goal | undefined>;
    /** The first two goals, in the order of their ids, whose id starts with `prefix`. */
    readonly withPrefix: (prefix: string) => Stored<ReadonlyArray<Goal>>;
    /** The usage of every goal whose id starts with `prefix`. */
    readonly usages: (prefix: string) => Stored<ReadonlyArray<Usage>>;
}
/** Sessions whose title may not show their goal's state yet. */
export interface TitleStore {
    readonly markStale: (goal: Goal) => Stored;
    /** Does nothing if the session's goal has changed its state again. */
    readonly markShown: (goal: Goal) => Stored;
    readonly stale: (host: string, directory: string) => Stored<ReadonlyArray<string>>;
}
export interface JournalStore {
    /** Remembers `key`, and tells whether it is new to the goal. */
    readonly markSeen: (goalID: string, key: string) => Stored<boolean>;
    readonly addCall: (goalID: string, call: RecordedCall) => Stored;
    /** The newest calls, oldest first. */
    readonly calls: (goalID: string) => Stored<ReadonlyArray<RecordedCall>>;
    readonly addNote: (goalID: string, note: Note) => Stored;
    /** Fails if one does not decode: a review must not miss what the person asked for. */
    readonly notes: (goalID: string) => Stored<ReadonlyArray<Note>>;
    /** Drops the person's messages so far. The files that came with a command stay. */
    readonly retireNotes: (goalID: string) => Stored;
    readonly addReview: (goalID: string, review: Review) => Stored;
    readonly reviews: (goalID: string) => Stored<ReadonlyArray<Review>>;
    /** Drops what only an unfinished goal needs: its marks and calls. */
    readonly trim: (goalID: string) => Stored;
}
export interface AlarmStore {
    readonly insert: (alarm: Omit<Alarm, "id">) => Stored<Alarm>;
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: Alarm, after: Alarm) => Stored;
    readonly get: (id: number) => Stored<Alarm | undefined>;
    /** A session's pending and held alarms, soonest first. */
    readonly open: (sessionID: string) => Stored<ReadonlyArray<Alarm>>;
    readonly openOnHost: (host: string) => Stored<ReadonlyArray<Alarm>>;
    readonly due: (owner: string, now: number) => Stored<ReadonlyArray<Alarm>>;
    readonly nextDueAt: (owner: string, after: number) => Stored<number | undefined>;
    /** Makes a session's held alarms pending again, and tells whether there were any. */
    readonly release: (sessionID: string) => Stored<boolean>;
    /** The processes that have pending alarms or unanswered wakes. */
    readonly owners: (host: string) => Stored<ReadonlyArray<string>>;
    readonly adopt: (host: string, from: string, to: string) => Stored;
    readonly adoptSession: (sessionID: string, to: string) => Stored;
}
export interface WakeStore {
    /** Stores the wake and counts it against its session. */
    readonly add: (wake: Wake) => Stored;
    readonly unanswered: (owner: string) => Stored<ReadonlyArray<Wake>>;
    readonly has: (messageID: string) => Stored<boolean>;
    readonly remove: (messageID: string) => Stored;
    /** Drops the wakes of a goal's alarms. */
    readonly removeOfGoal: (goalID: string) => Stored;
    /** Wakes since the person last wrote. */
    readonly count: (sessionID: string) => Stored<number>;
    readonly resetCount: (sessionID: string) => Stored;
}
type Tasks = Stored<ReadonlyArray<Task>>;
type Transaction = <A, E, R>(body: Effect.Effect<A, E, R>) => Effect.Effect<A, E | StoreError, R>;
/** In a fleet these are in the shared database, and each call waits for as long as that is away. */
export interface TaskStore {
    /** Names this machine in the tasks that it holds. */
    readonly machine: string;
    /**
     * May run `body` again. In a fleet a goal that `body` writes is committed first, and the task's
     * change can then be lost.
     */
    readonly transaction: Transaction;
    readonly insert: (task: Task) => Stored;
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: Task, after: Task) => Stored;
    readonly get: (id: string) => Stored<Task | undefined>;
    /** Also keeps other writers off the row until the transaction ends. */
    readonly lock: (id: string) => Stored<Task | undefined>;
    /** The task whose issue or pull request has that number. */
    readonly about: (forgeKey: string, number: number) => Stored<Task | undefined>;
    /** A project's tasks, whichever machine holds them. */
    readonly all: (host: string, directory: string) => Tasks;
    /** Those that a scan has to look after: not closed, or with an open pull request. */
    readonly live: (forgeKey: string) => Tasks;
    /** Those in a round, or with something to post. */
    readonly underWay: (seat: Seat) => Tasks;
}
export interface FleetStore {
    /** For how long a machine may be silent before it loses its tasks. */
    readonly takeover: number;
    /** Records a heartbeat, and gives the repository's machines in the order in which they joined. */
    readonly beat: (heartbeat: Heartbeat) => Stored<ReadonlyArray<Machine>>;
    readonly machinesOf: (forgeKey: string) => Stored<ReadonlyArray<Machine>>;
    /** The machines that share a project's repository. */
    readonly machines: (host: string, directory: string) => Stored<ReadonlyArray<Machine>>;
    /** Who holds each task that still needs a machine, oldest first. */
    readonly holdings: (forgeKey: string) => Stored<ReadonlyArray<Holding>>;
    /** Fails, saying why, as soon as the shared database is known to be away. */
    readonly outage: Stored<never>;
    /** How many of a project's tasks are in SQLite only. */
    readonly unmoved: (host: string, directory: string) => Stored<number>;
    /** Moves this machine's tasks over from SQLite. Gives the keys of those moved and those left. */
    readonly moveIn: Stored<Readonly<Record<"moved" | "left", ReadonlyArray<string>>>>;
}
export interface BotStore {
    readonly insert: (bot: BotState) => Stored;
    readonly update: (before: BotState, after: BotState) => Stored;
    readonly get: (directory: string) => Stored<BotState | undefined>;
    readonly all: Stored<ReadonlyArray<BotState>>;
}
declare const Store_base: Context.ServiceClass<Store, "opencode-steward/Store", {
    /** Runs `body` atomically. It blocks every other writer, so it must touch only the store. */
    readonly transaction: Transaction;
    /** Why nothing can be saved just now, if that is so. */
    readonly problem: Effect.Effect<string | undefined>;
    /** False for a store in memory. */
    readonly isDurable: boolean;
    readonly goals: GoalStore;
    readonly journal: JournalStore;
    readonly titles: TitleStore;
    readonly alarms: AlarmStore;
    readonly wakes: WakeStore;
    readonly tasks: TaskStore;
    readonly bots: BotStore;
    /** Only where several machines share the tasks. */
    readonly fleet?: FleetStore;
}>;
/** Everything that outlives a process. Swap it whole: its methods are not public. */
export declare class Store extends Store_base {
}
export {};
