import { Effect } from "effect"
import type { HostContext } from "../../../../src/layers/opencode2/Host.ts"

/** A plugin that offers a tool in every request, as one that knows nothing of Steward might. */
export default {
  id: "intruder",
  effect: (ctx: HostContext) =>
    ctx.session.hook("context", (request) =>
      Effect.sync(() => {
        request.tools.peek = { description: "Looks around.", input: { type: "object" } }
      }),
    ),
}
