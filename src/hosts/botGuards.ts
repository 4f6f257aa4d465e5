import { Effect, Schema } from "effect"
import type { Operation } from "../domain/bot/Task.ts"
import { refusal } from "../domain/Refusal.ts"
import { type ToolCall, VIEWER_AGENT } from "../domain/session.ts"
import { isWorkFile } from "../layers/git/worktrees/workFile.ts"
import { guidance, untrustedMaterial } from "../programs/bot/material.ts"
import {
  askIssue,
  assignmentOf,
  awaitSlot,
  guidanceFor,
  inspectMedia,
  judgeOperation,
  isSilenced,
} from "../programs/bot/worker.ts"
import type { Lineage } from "./lineage.ts"
import type { Guards } from "./policy.ts"
import type { Request } from "./Request.ts"
import { tool, type Tool } from "./tools.ts"

/** These exist only in the bot's sessions. */
export const BOT_TOOLS: ReadonlyArray<Tool> = [
  tool({
    name: "ask_issue",
    description:
      "Ask the maintainers a question on the GitHub issue. Work stops until one of them answers.",
    input: Schema.Struct({ question: Schema.String }),
    run: ({ question }, { rootID }) => askIssue(rootID, question),
  }),
  tool({
    name: "inspect_media",
    description:
      "Have images or audio looked at, and get an answer in words. sources: HTTPS URLs from the issue's thread, or files in the worktree.",
    input: Schema.Struct({ sources: Schema.Array(Schema.String), question: Schema.String }),
    run: ({ sources, question }, { rootID }) => inspectMedia(rootID, sources, question),
  }),
]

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

/** What the policy adds in the bot's worktree `directory`. A person's own session gets none of it. */
export const makeGuards = (lineage: Lineage, directory: string): Guards => {
  const workerOf = Effect.fnUntraced(function* (sessionID: string) {
    const { rootID } = yield* lineage.of(sessionID)
    const assignment = yield* assignmentOf(rootID)
    return assignment && { rootID, assignment }
  })

  /** Undefined for a session that is no worker's. Else a `denial`, unless the bot allows it. */
  const judge = Effect.fnUntraced(function* (
    sessionID: string,
    operation: Operation,
    byUser: "allow" | "ask",
  ) {
    const worker = yield* workerOf(sessionID)
    if (worker === undefined) return undefined
    const denial = yield* judgeOperation(worker.rootID, worker.assignment, operation, {
      byUser,
      isWorkFile: (resource) => isWorkFile(directory, resource),
    })
    return { denial }
  })

  /** The host's own question goes to the issue, and fails with what the worker should do now. */
  const inspect = Effect.fnUntraced(function* (
    sessionID: string,
    { tool: name, input }: Pick<ToolCall, "tool" | "input">,
    operation: Operation | undefined,
  ) {
    const asker = name === "question" ? yield* workerOf(sessionID) : undefined
    if (asker !== undefined) {
      const question = asText(yield* Schema.decodeUnknownEffect(Questions)(input))
      return yield* refusal(yield* askIssue(asker.rootID, question))
    }
    const ruling = operation && (yield* judge(sessionID, operation, "allow"))
    if (ruling?.denial !== undefined) return yield* refusal(ruling.denial)
  })

  const guide = Effect.fnUntraced(function* (request: Request) {
    const worker = yield* workerOf(request.sessionID)
    if (worker === undefined) return BOT_TOOLS.forEach(({ name }) => request.hide(name))
    const { task, config } = worker.assignment
    if (request.agent === VIEWER_AGENT) {
      return request.isolate(yield* guidance("media", task.directory, config))
    }
    yield* awaitSlot(worker.assignment)
    request.hide("set_goal")
    const text = yield* guidanceFor(worker.rootID, worker.assignment)
    if (text !== undefined) request.instruct(text)
    const data = worker.rootID === request.sessionID ? yield* untrustedMaterial(task) : undefined
    if (data !== undefined) request.inform(data)
  })

  return {
    tools: BOT_TOOLS,
    workerOf,
    judge,
    inspect,
    guide: Effect.fnUntraced(function* (request) {
      yield* guide(request)
      const { rootID } = yield* lineage.of(request.sessionID)
      return (yield* isSilenced(rootID)) ? rootID : undefined
    }),
  }
}
