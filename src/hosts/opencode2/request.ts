import type { SessionContext } from "@opencode/plugin/effect/session"
import type { Request } from "../Request.ts"

/**
 * A Claude subscription is never sent the system prompt. A hook of the host's copies it into these
 * two options, and may run before Steward's hooks or after them.
 */
const CLAUDE = {
  providerID: "claude-agent",
  role: "claudeCodeAgent",
  instructions: "claudeCodeInstructions",
} as const

/** Sets an option so that a later hook's write to it does nothing. */
const pin = (options: object, name: string, value: string): void => {
  Object.defineProperty(options, name, {
    configurable: true,
    enumerable: true,
    get: () => value,
    set: () => {},
  })
}

export const toRequest = (context: SessionContext): Request => ({
  sessionID: context.sessionID,
  agent: context.agent,
  providerID: context.model.providerID,
  instruct: (text) => {
    context.system.push({ type: "text", text })
    // If the copy is yet to be made, it will have the text.
    const copied = context.options[CLAUDE.instructions]
    if (typeof copied === "string") context.options[CLAUDE.instructions] = `${copied}\n\n${text}`
  },
  inform: (text) => context.messages.unshift({ role: "user", content: [{ type: "text", text }] }),
  hide: (tool) => delete context.tools[tool],
  isolate: (system) => {
    context.system = system === "" ? [] : [{ type: "text", text: system }]
    context.messages = context.messages.filter((message) => message.role !== "system")
    context.tools = {}
    if (context.model.providerID !== CLAUDE.providerID) return
    // The host's copy takes the role from the agent's file, which the worker can write.
    pin(context.options, CLAUDE.role, system)
    pin(context.options, CLAUDE.instructions, "")
  },
})
