// Made from src/ by `npm run generate`. Do not edit.
import { Result, Schema } from "effect";
import { type Event } from "../event.ts";
export declare const MAX_ANSWER_LENGTH = 20000;
/** Something that a goal, a job or a task cannot go on without. `needs.ts` finds them. */
export declare const Need: Schema.Struct<{
    /** Tells it from the other needs of its row. While the key stays, so does the code. */
    readonly key: Schema.String;
    readonly kind: Schema.Literals<readonly ["question", "permission", "blocked", "paused"]>;
    /** The worker's own words, the exact operation, or why the work stopped. */
    readonly text: Schema.String;
    readonly options: Schema.$Array<Schema.String>;
    readonly since: Schema.Finite;
    readonly target: Schema.Union<readonly [Schema.TaggedStruct<"Goal", {}>, Schema.TaggedStruct<"Job", {}>, Schema.TaggedStruct<"Request", {
        readonly askedIn: Schema.String;
        readonly requestID: Schema.NullOr<Schema.String>;
    }>, Schema.TaggedStruct<"ParkedStep", {
        readonly key: Schema.String;
    }>, Schema.TaggedStruct<"Task", {
        readonly epoch: Schema.Int;
    }>]>;
    /** The goal, job or task that a person knows it by: for a step's goal, its job. */
    readonly about: Schema.String;
    readonly title: Schema.String;
    /** The project, as a person knows it. */
    readonly directory: Schema.String;
    /** Where the answer is delivered, which may be a worktree, and a session that loads that place. */
    readonly place: Schema.String;
    readonly sessionID: Schema.NullOr<Schema.String>;
    readonly host: Schema.String;
}>;
export type Need = typeof Need.Type;
/** A need as it is stored. The row stays when it is closed, so that no code is ever used twice. */
export declare const Question: Schema.Struct<{
    /** Tells it from the other needs of its row. While the key stays, so does the code. */
    readonly key: Schema.String;
    readonly kind: Schema.Literals<readonly ["question", "permission", "blocked", "paused"]>;
    /** The worker's own words, the exact operation, or why the work stopped. */
    readonly text: Schema.String;
    readonly options: Schema.$Array<Schema.String>;
    readonly since: Schema.Finite;
    readonly target: Schema.Union<readonly [Schema.TaggedStruct<"Goal", {}>, Schema.TaggedStruct<"Job", {}>, Schema.TaggedStruct<"Request", {
        readonly askedIn: Schema.String;
        readonly requestID: Schema.NullOr<Schema.String>;
    }>, Schema.TaggedStruct<"ParkedStep", {
        readonly key: Schema.String;
    }>, Schema.TaggedStruct<"Task", {
        readonly epoch: Schema.Int;
    }>]>;
    /** The goal, job or task that a person knows it by: for a step's goal, its job. */
    readonly about: Schema.String;
    readonly title: Schema.String;
    /** The project, as a person knows it. */
    readonly directory: Schema.String;
    /** Where the answer is delivered, which may be a worktree, and a session that loads that place. */
    readonly place: Schema.String;
    readonly sessionID: Schema.NullOr<Schema.String>;
    readonly host: Schema.String;
    /** Its code. */
    readonly id: Schema.String;
    readonly revision: Schema.Int;
    /** The id of the row that has the need. */
    readonly source: Schema.String;
    /** An `answered` one has yet to be delivered. */
    readonly status: Schema.Literals<readonly ["open", "answered", "closed"]>;
    /** Null if it was settled in some other way, as in the session or on the issue. */
    readonly answer: Schema.NullOr<Schema.String>;
    readonly closedAt: Schema.NullOr<Schema.Finite>;
}>;
export type Question = typeof Question.Type;
/** With no vowels a code is never a word, and none of these is mistaken for another. */
export declare const CODE_ALPHABET = "bcdfghjkmnpqrstvwxz23456789";
export declare const CODE_LENGTH = 4;
export declare const newQuestion: (id: string, source: string, need: Need) => Question;
export type QuestionEvent = Event<"Seen", {
    need: Need;
}> | Event<"Answered", {
    text: string;
}>
/** The answer could not be delivered, so another is wanted. */
 | Event<"Reopened"> | Event<"Closed">;
/** The question after `event`. Its revision grows unless the event means nothing to it. */
export declare const transition: (row: Question, event: QuestionEvent, now: number) => Question;
export declare const YES: "yes", NO: "no", RESUME: "resume";
/** The answer as it is stored, or why the words are none. */
export declare const readAnswer: ({ kind }: Need, typed: string) => Result.Result<string, string>;
/** `<code> <text>`, as a phone's keyboard may leave it. */
export declare const readReply: (message: string) => {
    code: string;
    text: string;
} | undefined;
