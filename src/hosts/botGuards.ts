import { Effect, Schema } from "effect"
import type { Operation } from "../domain/bot/Task.ts"
import { refusal } from "../domain/Refusal.ts"
import { isWorkFile } from "../layers/worktrees/workFile.ts"
import { askIssue, type Assignment, assignmentOf, judgeOperation } from "../programs/bot/worker.ts"
import type { Lineage } from "./lineage.ts"

/** Where a session stands in the bot's work. */
export interface Post {
  readonly rootID: string
  readonly assignment: Assignment
}

const Questions = Schema.Struct({
  questions: Schema.Array(
    Schema.Struct({
      question: Schema.String,
      options: Schema.optionalKey(
        Schema.Array(
          Schema.Struct({ label: Schema.String, description: Schema.optionalKey(Schema.String) }),
        ),
      ),
    }),
  ),
})

const asText = ({ questions }: typeof Questions.Type): string =>
  questions
    .map(({ question, options = [] }) =>
      [
        `${question}\n`,
        ...options.map(
          ({ label, description }) => `- ${[label, description].filter(Boolean).join(": ")}`,
        ),
      ].join("\n"),
    )
    .join("\n\n")

/** Nothing, for a person's own session in a worktree. */
export const postOf = Effect.fnUntraced(function* (lineage: Lineage, sessionID: string) {
  const { rootID } = yield* lineage.of(sessionID)
  const assignment = yield* assignmentOf(rootID)
  return assignment && ({ rootID, assignment } satisfies Post)
})

/** Gives a message if the bot denies an operation in the worktree `directory`. */
export const judge = (
  { rootID, assignment }: Post,
  directory: string,
  operation: Operation,
  byUser: "allow" | "ask",
) =>
  judgeOperation(rootID, assignment, operation, {
    byUser,
    isWorkFile: (resource) => isWorkFile(directory, resource),
  })

/** Asks on the issue, and fails the host's own question tool with what the worker should do now. */
export const redirectQuestion = Effect.fnUntraced(function* ({ rootID }: Post, input: unknown) {
  const question = asText(yield* Schema.decodeUnknownEffect(Questions)(input))
  return yield* refusal(yield* askIssue(rootID, question))
})
