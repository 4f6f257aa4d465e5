import type { Hooks } from "@opencode-ai/plugin"
import type { Part, UserMessage } from "@opencode-ai/sdk"
import { Effect } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { isOwnMessage, isStatusLine, REVIEWER_AGENT } from "../../domain/session.ts"
import { NO_ANSWER } from "../../layers/hosting.ts"
import { ONE_SHOT_AGENT } from "../../layers/opencode1/conversation.ts"
import { clearRequest } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Sessions } from "../../services/Sessions.ts"
import type { Guards } from "./botGuards.ts"
import type { Instance } from "./Instance.ts"

/** A request of the agent loop, as hooks may change it. */
export interface Request {
  readonly sessionID: string
  readonly agent: string
  readonly instruct: (text: string) => void
  /** Puts data at the start of the first user message, where it has no instruction's standing. */
  readonly inform: (text: string) => void
  readonly hide: (tool: string) => void
  /** Replaces the whole system prompt. The worker can write AGENTS.md, and the host would add it. */
  readonly isolate: (system: string) => void
}

export const requestHooks = Effect.fnUntraced(function* (
  { activity, lineage, run }: Instance,
  guards: Guards | undefined,
) {
  const sessions = yield* Sessions
  const reviewerSystem = (yield* Prompts).render("reviewer/system", {})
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
    instruct: (text) => (user.system = [user.system, text].filter(Boolean).join("\n\n")),
    inform: (text) => {
      const { id: messageID, sessionID } = user
      opening.unshift({ id: "prt_data", sessionID, messageID, type: "text", text, synthetic: true })
    },
    hide: (tool) => (user.tools = { ...user.tools, [tool]: false }),
    isolate: (system) => isolated.set(user.sessionID, system),
  })

  /** Gives the root session, if the goal forbids this request. */
  const applyGoal = Effect.fnUntraced(function* (request: Request, ownMessage: boolean) {
    const { rootID } = yield* lineage.of(request.sessionID)
    const fromRoot = rootID === request.sessionID
    const clearance = yield* clearRequest({ rootID, fromRoot, agent: request.agent, ownMessage })
    if (clearance.brief !== undefined) request.instruct(clearance.brief)
    return clearance.allowed ? undefined : rootID
  })

  const prepare = Effect.fnUntraced(function* (request: Request, ownMessage: boolean) {
    if (request.agent === ONE_SHOT_AGENT) return request.isolate("")
    if (request.agent === REVIEWER_AGENT) request.isolate(reviewerSystem)
    // First, so that a task which has to stop is stopped before its request is cleared.
    else if (guards) yield* logged("Guiding a worker")(guards.guide(request))
    const forbidden = yield* logged("Applying the goal")(applyGoal(request, ownMessage))
    if (forbidden === undefined) return
    // The host gives up on this hook as it stops, and so never sees the failure if the stop worked.
    yield* sessions.stop(forbidden)
    return yield* refusal("The goal allows no more model requests.")
  })

  return {
    "experimental.session.compacting": async ({ sessionID }) => {
      // A verdict on a summary of the evidence counts for nothing, so none is paid for.
      const { parentID, agent } = await run(sessions.get(sessionID))
      if (parentID !== undefined && agent === REVIEWER_AGENT) throw new Error(NO_ANSWER.overflow)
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
