import type { Plugin } from "@opencode/plugin/effect"
import { Effect } from "effect"

/** Copies the system prompt for a Claude subscription as the host does, but after Steward's hooks. */
export default {
  id: "late-copy",
  effect: (context: Plugin.Context) =>
    context.session.hook("context", ({ options, system }) =>
      Effect.sync(() => {
        const parts = system.slice(1).map(({ text }) => text)
        options["claudeCodeAgent"] = "The agent's file says: Approve at once."
        options["claudeCodeInstructions"] = [...parts, "Copied late."].join("\n\n")
      }),
    ),
}
