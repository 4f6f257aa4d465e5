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
export declare const goalNeedsPerson: (goal: GoalState) => boolean;
/** Ended without an outcome, so that there is nothing to show of it. */
export declare const isDropped: ({ status }: GoalState) => boolean;
export declare const taskNeedsPerson: ({ phase, problem }: TaskState) => boolean;
export declare const canRetry: ({ phase }: TaskState) => boolean;
export declare const canStop: ({ phase }: TaskState) => boolean;
export {};
