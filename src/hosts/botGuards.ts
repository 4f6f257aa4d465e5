import { Effect, Schema } from "effect"
import type { Operation } from "../domain/bot/Task.ts"
import { refusal } from "../domain/Refusal.ts"
import { VIEWER_AGENT } from "../domain/session.ts"
import { isWorkFile } from "../layers/worktrees/workFile.ts"
import { guidance, untrustedMaterial } from "../programs/bot/material.ts"
import {
  askIssue,
  type Assignment,
  assignmentOf,
  guidanceFor,
  judgeOperation,
} from "../programs/bot/worker.ts"
import { BOT_TOOLS } from "./botTools.ts"
import type { Lineage } from "./lineage.ts"
import type { Request } from "./requests.ts"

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

/** Gives a task's sessions their guidance. A person's own session only loses the bot's tools. */
export const guide = Effect.fnUntraced(function* (lineage: Lineage, request: Request) {
  const post = yield* postOf(lineage, request.sessionID)
  if (post === undefined) return BOT_TOOLS.forEach(({ name }) => request.hide(name))
  const { task, config } = post.assignment
  if (request.agent === VIEWER_AGENT) {
    return request.isolate(yield* guidance("media", task.directory, config))
  }
  request.hide("set_goal")
  const text = yield* guidanceFor(post.rootID, post.assignment)
  if (text !== undefined) request.instruct(text)
  const data = post.rootID === request.sessionID ? yield* untrustedMaterial(task) : undefined
  if (data !== undefined) request.inform(data)
})
