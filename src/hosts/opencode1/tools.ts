import type { Hooks, ToolContext } from "@opencode-ai/plugin"
import { Effect, Schema } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { CurrentCall } from "../../layers/OpenCode1Sessions.ts"
import { type Tool, withoutPlaceholders } from "../tools.ts"
import type { Instance } from "./Instance.ts"
import type { WorktreeHooks } from "./worktreeHooks.ts"

const jsonSchemaOf = ({ input }: Tool): object => {
  const { schema } = Schema.toJsonSchemaDocument(input)
  // A struct with no fields would be "an object or an array", which providers refuse.
  return "properties" in schema ? schema : { type: "object", properties: {} }
}

export const toolHooks = (
  { lineage, policy, run }: Instance,
  worktree: WorktreeHooks | undefined,
): Hooks => {
  const { tools } = policy
  const schemas = new Map(tools.map((tool) => [tool.name, jsonSchemaOf(tool)]))

  const execute = Effect.fnUntraced(function* (tool: Tool, args: unknown, sessionID: string) {
    // The host checks nothing.
    const given = withoutPlaceholders(tool, args)
    const input = yield* Effect.mapError(Schema.decodeEffect(tool.input)(given), ({ message }) =>
      refusal(`Invalid arguments for ${tool.name}: ${message}`),
    )
    const { rootID } = yield* lineage.of(sessionID)
    return yield* tool.run(input as never, { sessionID, rootID })
  })

  const authorize = (sessionID: string, tool: string, input: unknown) =>
    policy.authorizeCall(sessionID, { tool, input }, worktree?.operationOf(tool, input))

  const define = (tool: Tool) => ({
    description: tool.description,
    // Anything listed here would be required, so the real schema is put in below.
    args: {},
    execute: (args: unknown, context: ToolContext) =>
      run(
        Effect.provideService(execute(tool, args, context.sessionID), CurrentCall, context),
        context.abort,
      ),
  })

  return {
    tool: Object.fromEntries(tools.map((tool) => [tool.name, define(tool)])),
    "tool.execute.before": ({ sessionID, tool }, { args }) => run(authorize(sessionID, tool, args)),
    "tool.definition": async ({ toolID }, definition) => {
      if (schemas.has(toolID)) Object.assign(definition, { jsonSchema: schemas.get(toolID) })
    },
  }
}
