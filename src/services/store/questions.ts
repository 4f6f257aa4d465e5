import { Context } from "effect"
import type { Question } from "../../domain/question/Question.ts"
import type { Stored } from "./Database.ts"

type Questions = Stored<ReadonlyArray<Question>>

/** All that waits for a person, on this machine. Every list is oldest first. */
export class QuestionStore extends Context.Service<
  QuestionStore,
  {
    readonly insert: (row: Question) => Stored
    /** Fails unless the row still has the revision of `before`. */
    readonly update: (before: Question, after: Question) => Stored
    readonly get: (code: string) => Stored<Question | undefined>
    /** Those that are open, or whose answer has yet to be delivered. */
    readonly unclosed: (host: string) => Questions
    /** The same, of one goal, job or task. */
    readonly unclosedOf: (source: string) => Questions
    /** All that were ever asked about a goal, a job or a task. */
    readonly about: (id: string) => Questions
  }
>()("opencode-steward/QuestionStore") {}
