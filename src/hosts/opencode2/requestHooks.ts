import type { SessionContext, SessionRequest, SessionRetry } from "@opencode/plugin/effect/session"
import { Clock, Effect } from "effect"
import {
  AGENT_DESCRIPTIONS,
  isOwnMessage,
  isStatusLine,
  isToolless,
  ONE_SHOT_AGENT,
  REVIEWER_AGENT,
  VIEWER_AGENT,
} from "../../domain/session.ts"
import { NO_ANSWER } from "../../layers/hosting.ts"
import {
  DENY_ALL,
  failureOf,
  type HostMessage,
  type HostMessageID,
  interrupt,
  ref,
} from "../../layers/opencode2/Host.ts"
import { logged } from "../../programs/logged.ts"
import { Prompts } from "../../services/Prompts.ts"
import { type SessionError, Sessions } from "../../services/Sessions.ts"
import type { Request } from "../Request.ts"
import { failRunIfPaused } from "./turnHooks.ts"
import type { Instance } from "./Instance.ts"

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

const toRequest = (context: SessionContext): Request => ({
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

const callsForAnswer = (message: HostMessage): boolean =>
  message.type === "user" ||
  message.type === "assistant" ||
  message.type === "skill" ||
  (message.type === "synthetic" && !isStatusLine(message.id)) ||
  (message.type === "compaction" && message.reason !== "manual")

/**
 * A status line waits in the inbox, where any execution finds it, even a manual compaction. Gives
 * the line's id if it is the only reason for this request.
 */
const loneStatusLine = Effect.fnUntraced(function* (
  { ctx, call }: Instance,
  { sessionID, messages }: SessionContext,
) {
  const id = messages.findLast(({ role }) => role !== "system")?.id
  if (!isStatusLine(id)) return undefined
  const stored = yield* call(ctx.session.context(ref(sessionID)))
  const execution = stored.slice(stored.findLastIndex(({ type }) => type === "idle") + 1)
  return execution.some(callsForAnswer) ? undefined : id
})

/** Ends an execution that has nothing to answer. */
const dropExecution = Effect.fnUntraced(function* (
  instance: Instance,
  sessionID: string,
  lineID: string,
) {
  const { ctx, call } = instance
  yield* interrupt(instance, sessionID)
  // An interrupt parks any real input behind the line. A repeated id adds nothing, and wakes that.
  yield* call(ctx.session.synthetic({ ...ref(sessionID), id: lineID as HostMessageID, text: "" }))
})

/** The host would try eleven times. Whoever asked a session with no tools has retries of their own. */
const TOOLLESS_ATTEMPTS = 3
const TIME_TO_STOP = "10 seconds"

const hideStatusLines = (request: SessionRequest): void => {
  request.messages = request.messages.filter((message) => !isStatusLine(message.id))
}

export const registerRequestHooks = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, policy, run } = instance
  const sessions = yield* Sessions
  const scope = yield* Effect.scope
  const reviewerSystem = (yield* Prompts).render("reviewer/system", {})

  // An interrupt ends the hook's own fiber, so it has to come from another one.
  const withhold = (stop: Effect.Effect<void, SessionError>): Effect.Effect<never> =>
    Effect.forkIn(logged("Stopping a session")(stop), scope).pipe(
      Effect.andThen(Effect.sleep(TIME_TO_STOP)),
      Effect.andThen(Effect.interrupt),
    )

  const dropIfEmpty = Effect.fnUntraced(function* (request: SessionContext) {
    const lineID = yield* loneStatusLine(instance, request)
    if (lineID !== undefined)
      return yield* withhold(dropExecution(instance, request.sessionID, lineID))
  })

  const prepare = Effect.fnUntraced(function* (request: SessionContext) {
    yield* instance.stopLock(request.sessionID, Effect.void)
    yield* logged("Looking for input")(dropIfEmpty(request))
    hideStatusLines(request)
    const ownMessage = isOwnMessage(request.messages.findLast(({ role }) => role === "user")?.id)
    const forbidden = yield* policy.prepareRequest(toRequest(request), ownMessage)
    if (forbidden === undefined) return
    yield* failRunIfPaused(instance, request.sessionID)
    return yield* withhold(sessions.stop(forbidden))
  })

  yield* ctx.session.hook("context", (request) =>
    Effect.suspend(() => {
      const reply = instance.replies.get(request.sessionID)
      // An execution's error is the only text that `opencode run` prints with no model request.
      if (instance.replies.delete(request.sessionID)) {
        instance.feed.answering.add(request.sessionID)
        return Effect.die(new Error(reply))
      }
      instance.running.add(request.sessionID)
      return run(prepare(request))
    }),
  )

  // A verdict on a summary of the evidence counts for nothing, so none is paid for.
  yield* ctx.session.hook("compaction", (request) =>
    isToolless(request.agent)
      ? Effect.die(new Error(NO_ANSWER.overflow))
      : Effect.sync(() => hideStatusLines(request)),
  )

  for (const name of ["title", "generate"] as const) {
    yield* ctx.session.hook(name, (request) => Effect.sync(() => hideStatusLines(request)))
  }

  yield* ctx.session.hook("retry", (retry) =>
    Effect.asVoid(run(logged("Limiting retries")(limitRetries(instance, retry)))),
  )

  yield* ctx.agent.transform((agents) => {
    for (const name of [REVIEWER_AGENT, ONE_SHOT_AGENT, VIEWER_AGENT] as const) {
      // Only the bot's workers look at attachments.
      if (name === VIEWER_AGENT && policy.guards === undefined) continue
      agents.update(name, (agent) => {
        agent.description = AGENT_DESCRIPTIONS[name]
        agent.mode = "subagent"
        agent.hidden = true
        agent.permissions = [DENY_ALL]
        if (name === REVIEWER_AGENT) agent.system = reviewerSystem
      })
    }
  })
})

const limitRetries = Effect.fnUntraced(function* ({ policy }: Instance, retry: SessionRetry) {
  const { sessionID, agent, attempt, error, decision } = retry
  if (!decision.retry) return
  const now = yield* Clock.currentTimeMillis
  // The host reads a reset only from the headers, and a plan states it in the body.
  const wait = Math.max(decision.delay, (failureOf(error, now).resetsAt ?? now) - now)
  const attempts = isToolless(agent) ? TOOLLESS_ATTEMPTS : undefined
  const mayRetry =
    attempt <= (attempts ?? Infinity) &&
    (yield* policy.mayRetry({ sessionID, agent, wait, total: wait * (attempts ?? 1) }))
  if (!mayRetry) retry.decision = { retry: false }
})
