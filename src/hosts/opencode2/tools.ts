import type { PermissionEvaluation } from "@opencode/plugin/effect/permission"
import type { ToolHooks } from "@opencode/plugin/effect/tool"
import { Effect, Predicate, Schema } from "effect"
import type { ToolCall } from "../../domain/session.ts"
import { GUARD_COMMAND } from "../../layers/OpenCode2Models.ts"
import { noteShell } from "../../layers/workerShells.ts"
import { authorizeMove } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import type { Guards } from "../policy.ts"
import { type Services } from "../runtime.ts"
import { withoutPlaceholders } from "../tools.ts"
import { explained } from "../commands.ts"
import type { Instance } from "./Instance.ts"

/** The host does not export its own error class, and knows it by this tag. */
class ToolError extends Schema.TaggedError<ToolError>()("Tool.Error", {
  message: Schema.String,
}) {}

const MOVE_TOOL = "opencode_session_move"
const isMove = Schema.is(Schema.Struct({ directory: Schema.String }))
const isAimed = Schema.is(Schema.Struct({ sessionID: Schema.String }))

/** Runs a program for a tool call, whose failure the model reads. */
const runForTool = <A>(
  { run }: Instance,
  program: Effect.Effect<A, { readonly message: string }, Services>,
) => Effect.mapError(run(explained(program)), ({ message }) => new ToolError({ message }))

export const registerTools = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, lineage, policy, run } = instance
  yield* ctx.tool.transform((editor) => {
    for (const { name, description, input, run: execute } of policy.tools) {
      editor.add({
        name,
        description,
        input,
        options: { codemode: false },
        execute: (args, { sessionID }) =>
          lineage.of(sessionID).pipe(
            // The host has decoded the arguments with this tool's own schema.
            Effect.flatMap(({ rootID }) => execute(args as never, { sessionID, rootID })),
            Effect.map((content) => ({ content })),
            (call) => runForTool(instance, call),
          ),
      })
    }
  })
  const authorize = Effect.fnUntraced(function* (call: ToolHooks["execute.before"]) {
    const own = policy.tools.find(({ name }) => name === call.tool)
    // This runs before the host checks the arguments.
    if (own !== undefined) call.input = withoutPlaceholders(own, call.input)
    const { tool, input, sessionID } = call
    yield* policy.authorizeCall(sessionID, { tool, input })
    if (tool !== MOVE_TOOL) return
    const { rootID } = yield* lineage.of(isAimed(input) ? input.sessionID : sessionID)
    yield* authorizeMove(rootID, isMove(input) ? input.directory : "")
  })
  yield* ctx.tool.hook("execute.before", (call) => runForTool(instance, authorize(call)))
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
      Effect.flatMap(({ rootID }) => policy.afterCall(rootID, toToolCall(call))),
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

/** Puts the host's permission requests to the bot's guards, and adds what a worktree needs. */
export const registerWorktreeHooks = Effect.fnUntraced(function* (
  { ctx, run }: Instance,
  guards: Guards,
) {
  const evaluate = Effect.fnUntraced(function* (request: PermissionEvaluation) {
    const { action, resources, effect: byUser } = request
    if (byUser === "deny") return
    const ruling = yield* guards.judge(request.sessionID, { action, resources }, byUser)
    if (ruling === undefined) return
    request.effect = ruling.denial === undefined ? "allow" : "deny"
    request.message = ruling.denial
  })

  yield* ctx.permission.hook("evaluate", (request) =>
    run(
      Effect.catchCause(evaluate(request), (cause) => {
        request.effect = "deny"
        return Effect.logError("Judging a permission request failed", cause)
      }),
    ),
  )
  yield* ctx.command.transform((commands) =>
    commands.add({
      name: GUARD_COMMAND,
      description: "Shows the bot that its guards are in place here",
      execute: () => Effect.void,
    }),
  )
})
