import type { Hooks, ToolContext } from "@opencode-ai/plugin"
import { Effect, Schema } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { CurrentCall } from "../../layers/OpenCode1Sessions.ts"
import { beforeToolCall } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import { type Tool, TOOLS, withoutPlaceholders } from "../tools.ts"
import type { Guards } from "./botGuards.ts"
import type { Instance } from "./Instance.ts"

const jsonSchemaOf = ({ input }: Tool): object => {
  const { schema } = Schema.toJsonSchemaDocument(input)
  // A struct with no fields would be "an object or an array", which providers refuse.
  return "properties" in schema ? schema : { type: "object", properties: {} }
}

export const toolHooks = ({ lineage, run }: Instance, guards: Guards | undefined): Hooks => {
  const tools = [...TOOLS, ...(guards?.tools ?? [])]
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

  const authorize = Effect.fnUntraced(function* (sessionID: string, tool: string, input: unknown) {
    const caller = yield* logged("Finding a tool call's session")(lineage.of(sessionID))
    if (caller !== undefined) yield* beforeToolCall(caller.rootID, { tool, input })
    if (guards) yield* guards.inspect(sessionID, tool, input)
  })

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
