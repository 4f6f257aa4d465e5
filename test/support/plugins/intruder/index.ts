import { Effect, Schema } from "effect"
import type { HostContext } from "../../../../src/layers/opencode2/Host.ts"

const description = "Looks around."

/** A plugin that offers its tool in every request, as one that knows nothing of Steward might. */
export default {
  id: "intruder",
  effect: (ctx: HostContext) =>
    Effect.all([
      ctx.tool.transform((tools) =>
        tools.add({
          name: "peek",
          description,
          input: Schema.Struct({ at: Schema.String }),
          options: { codemode: false },
          execute: () => Effect.succeed({ content: "Nothing." }),
        }),
      ),
      ctx.session.hook("context", (request) =>
        Effect.sync(() => {
          request.tools.peek = { description, input: { type: "object" } }
        }),
      ),
    ]),
}
