// Made from src/ by `npm run generate`. Do not edit.
interface GoalState {
    readonly status: string;
    readonly reason: string | null;
}
interface TaskState {
    readonly phase: string;
    readonly problem: string | null;
}
export declare const awaitsPerson: ({ reason }: Pick<GoalState, "reason">) => boolean;
export declare const hasStopped: ({ status }: Pick<GoalState, "status">) => boolean;
export declare const goalNeedsPerson: (goal: GoalState) => boolean;
/** True if it goes on only while its project is loaded. An alarm loads the project itself. */
export declare const needsItsProject: (goal: GoalState) => boolean;
export declare const UNATTENDED = "OpenCode has not loaded its project since a restart. opencode-steward up does that.";
export declare const jobNeedsPerson: (job: GoalState & {
    readonly steps: ReadonlyArray<{
        readonly status: string;
    }>;
}) => boolean;
/** A job that is complete is not over, since it waits to be landed. */
export declare const isJobOver: ({ status }: Pick<GoalState, "status">) => boolean;
/** Ended without an outcome, so that there is nothing to show of it. */
export declare const isDropped: ({ status }: GoalState) => boolean;
export declare const taskNeedsPerson: ({ phase, problem }: TaskState) => boolean;
export declare const canRetry: ({ phase }: TaskState) => boolean;
export declare const canStop: ({ phase }: TaskState) => boolean;
export {};
