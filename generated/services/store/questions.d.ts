// Made from src/ by `npm run generate`. Do not edit.
import { Context } from "effect";
import type { Line, Outgoing } from "../../domain/phone/Phone.ts";
import type { Question } from "../../domain/question/Question.ts";
import type { Stored } from "./Database.ts";
type Questions = Stored<ReadonlyArray<Question>>;
declare const QuestionStore_base: Context.ServiceClass<QuestionStore, "opencode-steward/QuestionStore", {
    readonly insert: (row: Question) => Stored;
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: Question, after: Question) => Stored;
    readonly get: (code: string) => Stored<Question | undefined>;
    /** Those that are open, or whose answer has yet to be delivered. */
    readonly unclosed: (host: string) => Questions;
    /** The same, of one goal, job or task. */
    readonly unclosedOf: (source: string) => Questions;
    /** All that were ever asked about a goal, a job or a task. */
    readonly about: (id: string) => Questions;
}>;
/** All that waits for a person, on this machine. Every list is oldest first. */
export declare class QuestionStore extends QuestionStore_base {
}
declare const PhoneStore_base: Context.ServiceClass<PhoneStore, "opencode-steward/PhoneStore", {
    readonly add: (outgoing: Omit<Outgoing, "id">) => Stored;
    readonly oldest: (host: string) => Stored<Outgoing | undefined>;
    readonly remove: (id: number) => Stored;
    readonly line: (host: string) => Stored<Line | undefined>;
    readonly setLine: (line: Line) => Stored;
}>;
/** What the phone has yet to be told, and how far its replies have been read. */
export declare class PhoneStore extends PhoneStore_base {
}
export {};
