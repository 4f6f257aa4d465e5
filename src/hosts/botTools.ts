import { Schema } from "effect"
import { inspectMedia } from "../programs/bot/media.ts"
import { askIssue } from "../programs/bot/worker.ts"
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
