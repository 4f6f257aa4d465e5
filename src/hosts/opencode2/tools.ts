import type { ToolHooks } from "@opencode/plugin/effect/tool"
import { Effect, Predicate, Schema } from "effect"
import type { ToolCall } from "../../domain/session.ts"
import { noteShell } from "../../layers/workerShells.ts"
import { authorizeMove } from "../../programs/goal/tools.ts"
import { noteToolCall } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import { type Tool, withoutPlaceholders } from "../tools.ts"
import { explained } from "../commands.ts"
import type { Instance } from "./Instance.ts"

/** The host does not export its own error class, and knows it by this tag. */
class ToolError extends Schema.TaggedError<ToolError>()("Tool.Error", {
  message: Schema.String,
}) {}

const MOVE_TOOL = "opencode_session_move"
const isMove = Schema.is(Schema.Struct({ directory: Schema.String }))
const isAimed = Schema.is(Schema.Struct({ sessionID: Schema.String }))

const addTools = Effect.fnUntraced(function* (
  { ctx, lineage, run }: Instance,
  tools: ReadonlyArray<Tool>,
) {
  // This runs before the host checks the arguments.
  yield* ctx.tool.hook("execute.before", (call) =>
    Effect.sync(() => {
      const tool = tools.find(({ name }) => name === call.tool)
      if (tool !== undefined) call.input = withoutPlaceholders(tool, call.input)
    }),
  )
  yield* ctx.tool.transform((editor) => {
    for (const { name, description, input, run: execute } of tools) {
      editor.add({
        name,
        description,
        input,
        options: { codemode: false },
        execute: (args, { sessionID }) =>
          lineage.of(sessionID).pipe(
            // The host has decoded the arguments with this tool's own schema.
            Effect.flatMap(({ rootID }) => execute(args as never, { sessionID, rootID })),
            explained,
            run,
            Effect.mapBoth({
              onSuccess: (content) => ({ content }),
              onFailure: ({ message }) => new ToolError({ message }),
            }),
          ),
      })
    }
  })
})

export const registerTools = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, lineage, policy, run } = instance
  yield* addTools(instance, policy.tools)
  const authorize = Effect.fnUntraced(function* ({
    tool,
    input,
    sessionID,
  }: ToolHooks["execute.before"]) {
    yield* policy.authorizeCall(sessionID, { tool, input })
    if (tool !== MOVE_TOOL) return
    const { rootID } = yield* lineage.of(isAimed(input) ? input.sessionID : sessionID)
    yield* authorizeMove(rootID, isMove(input) ? input.directory : "")
  })
  yield* ctx.tool.hook("execute.before", (call) =>
    authorize(call).pipe(
      explained,
      run,
      Effect.mapError(({ message }) => new ToolError({ message })),
    ),
  )
  yield* ctx.shell.hook("create.before", (created) =>
    Effect.sync(() =>
      noteShell(() => {
        const { shell: program, env } = created
        return { sessionID: env["OPENCODE_SESSION_ID"], program, env }
      }),
    ),
  )
  yield* ctx.tool.hook("execute.after", (call) =>
    lineage.of(call.sessionID).pipe(
      Effect.flatMap(({ rootID }) => noteToolCall(rootID, toToolCall(call))),
      logged("Recording a tool call"),
      run,
      Effect.asVoid,
    ),
  )
})

const toToolCall = (call: ToolHooks["execute.after"]): ToolCall => {
  const { tool, input } = call
  if (call.status === "error") return { tool, input, output: call.error.message, failed: true }
  const { content, output, metadata } = call.result
  const text = Predicate.isString(content)
    ? content
    : content?.map((part) => (part.type === "text" ? part.text : `[${part.mime}]`)).join("\n")
  const exit: unknown = metadata?.["exit"]
  return { tool, input, output: text ?? JSON.stringify(output ?? ""), failed: Boolean(exit) }
}
