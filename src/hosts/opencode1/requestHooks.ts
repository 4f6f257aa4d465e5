import type { Hooks } from "@opencode-ai/plugin"
import type { Part, UserMessage } from "@opencode-ai/sdk"
import { Effect } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { isOwnMessage, isStatusLine, isToolless } from "../../domain/session.ts"
import { NO_ANSWER } from "../../layers/hosting.ts"
import { Sessions } from "../../services/Sessions.ts"
import type { Request } from "../Request.ts"
import type { Instance } from "./Instance.ts"

export const requestHooks = Effect.fnUntraced(function* ({ activity, policy, run }: Instance) {
  const sessions = yield* Sessions
  const compacting = new Set<string>()
  // Kept for the whole run, since the host's retries pass only the system prompt's hook.
  const isolated = new Map<string, string>()

  /**
   * The system prompt's own hook cannot tell a step from a title or a summary. But each step reads
   * its newest user message afresh, and takes more instructions and hidden tools from it.
   */
  const requestFor = (user: UserMessage, opening: Array<Part>): Request => ({
    sessionID: user.sessionID,
    agent: user.agent,
    providerID: user.model.providerID,
    instruct: (text) => (user.system = [user.system, text].filter(Boolean).join("\n\n")),
    inform: (text) => {
      const { id: messageID, sessionID } = user
      opening.unshift({ id: "prt_data", sessionID, messageID, type: "text", text, synthetic: true })
    },
    hide: (tool) => (user.tools = { ...user.tools, [tool]: false }),
    isolate: (system) => isolated.set(user.sessionID, system),
  })

  const prepare = Effect.fnUntraced(function* (request: Request, ownMessage: boolean) {
    const forbidden = yield* policy.prepareRequest(request, ownMessage)
    if (forbidden === undefined) return
    // The host gives up on this hook as it stops, and so never sees the failure if the stop worked.
    yield* sessions.stop(forbidden)
    return yield* refusal("The goal allows no more model requests.")
  })

  return {
    "experimental.session.compacting": async ({ sessionID }) => {
      // A verdict on a summary of the evidence counts for nothing, so none is paid for.
      const { agent } = await run(sessions.get(sessionID))
      if (isToolless(agent)) throw new Error(NO_ANSWER.overflow)
      compacting.add(sessionID)
    },
    "experimental.chat.messages.transform": async (_, { messages }) => {
      const users = messages
        .flatMap(({ info }) => (info.role === "user" ? [info] : []))
        .toSorted((left, right) => left.time.created - right.time.created)
      const newest = users.at(-1)
      // A summary's request passes here too, right after its own hook.
      if (newest === undefined || compacting.delete(newest.sessionID)) return
      for (const id of isolated.keys()) if (!activity.isRunning(id)) isolated.delete(id)
      const ownMessage = isOwnMessage(users.findLast(({ id }) => !isStatusLine(id))?.id)
      const opening = messages.find(({ info }) => info.role === "user")?.parts ?? []
      await run(prepare(requestFor(newest, opening), ownMessage))
    },
    "experimental.chat.system.transform": async ({ sessionID = "" }, { system }) => {
      const own = isolated.get(sessionID)
      if (own !== undefined) system.splice(0, system.length, ...(own === "" ? [] : [own]))
    },
    // A summary of no messages names no session above.
    "chat.params": async ({ sessionID, agent }) => {
      if (agent === "compaction") compacting.delete(sessionID)
    },
  } satisfies Hooks
})
