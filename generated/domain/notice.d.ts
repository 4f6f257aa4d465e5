// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
import type { Task } from "./bot/Task.ts";
import { type Goal } from "./goal/Goal.ts";
import type { Question } from "./question/Question.ts";
/** Something that a person who is not watching would want to be told. */
export declare const Notice: Schema.Struct<{
    /** A plain string, since the list grows. */
    readonly kind: Schema.String;
    /** Each is one line that is safe to print. */
    readonly title: Schema.String;
    readonly message: Schema.String;
    /** The project: for the bot's work, its main checkout. */
    readonly directory: Schema.String;
    readonly sessionID: Schema.NullOr<Schema.String>;
    readonly goalID: Schema.NullOr<Schema.String>;
    readonly jobID: Schema.optionalKey<Schema.String>;
    readonly issue: Schema.NullOr<Schema.Int>;
    /** What `answer` takes, if the notice is of something that waits for a person. */
    readonly code: Schema.optionalKey<Schema.String>;
    readonly options: Schema.optionalKey<Schema.$Array<Schema.String>>;
    readonly at: Schema.String;
}>;
export type Notice = typeof Notice.Type;
/** Goals and alarms may have changed anywhere. `bots` names the projects whose bot or tasks have. */
export declare const Changes: Schema.Struct<{
    readonly bots: Schema.$Array<Schema.String>;
}>;
export type Changes = typeof Changes.Type;
/** The notice, if any, for a goal that has just come into its state. */
export declare const goalNotice: (goal: Goal) => Notice | undefined;
/** For a question that comes up with no change of state, as the second of two requests does. */
export declare const questionNotice: (question: Question) => Notice;
/** For a goal that cannot even record that it has stopped. */
export declare const stallNotice: (goal: Goal, problem: string, now: number) => Notice;
export declare const taskNotice: (before: Task, task: Task) => Notice | undefined;
