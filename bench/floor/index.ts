import { Effect } from "effect"
import type { HostContext } from "../../src/layers/opencode2/Host.ts"

/** The least that a plugin can do to keep a session going for `options.turns` turns. */
export default {
  id: "floor",
  effect: (ctx: HostContext) => {
    const turns = new Map<string, number>()
    return ctx.session.hook("experimental.idle", ({ sessionID }) =>
      Effect.suspend(() => {
        const done = (turns.get(sessionID) ?? 0) + 1
        turns.set(sessionID, done)
        if (done >= Number(ctx.options["turns"])) return Effect.void
        return Effect.ignore(ctx.session.synthetic({ sessionID, text: "Continue." }))
      }),
    )
  },
}
