import { Effect } from "effect"
import type { SessionContext, SessionRequest } from "@opencode/plugin/effect/session"
import { isOwnMessage, isStatusLine, REVIEWER_AGENT } from "../../domain/session.ts"
import { SECOND } from "../../domain/time.ts"
import { NO_ANSWER } from "../../layers/hosting.ts"
import { DENY_ALL } from "../../layers/opencode2/conversation.ts"
import { clearRequest } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import { Prompts } from "../../services/Prompts.ts"
import { type SessionError, Sessions } from "../../services/Sessions.ts"
import { AGENT_DESCRIPTIONS } from "../agents.ts"
import { dropExecution, loneStatusLine } from "./emptyRequest.ts"
import { failRunIfPaused } from "./headless.ts"
import type { Instance } from "./Instance.ts"

/** The host would retry for longer than a review may take, and the true cause would be lost. */
const REVIEWER_RETRIES = { attempts: 3, longestDelay: 20 * SECOND }
const TIME_TO_STOP = "10 seconds"

const hideStatusLines = (request: SessionRequest): void => {
  request.messages = request.messages.filter((message) => !isStatusLine(message.id))
}

/** The worker can write AGENTS.md and agent files, and the host would add both. */
export const isolate = (request: SessionContext, system: string): void => {
  request.system = [{ type: "text", text: system }]
  request.messages = request.messages.filter((message) => message.role !== "system")
  request.tools = {}
}

export const registerRequestHooks = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, lineage, run } = instance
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

  /** Gives the root session, if the goal forbids this request. */
  const applyGoal = Effect.fnUntraced(function* (request: SessionContext) {
    const { rootID } = yield* lineage.of(request.sessionID)
    const { allowed, brief } = yield* clearRequest({
      rootID,
      fromRoot: rootID === request.sessionID,
      agent: request.agent,
      ownMessage: isOwnMessage(request.messages.findLast(({ role }) => role === "user")?.id),
    })
    if (brief !== undefined) request.system.push({ type: "text", text: brief })
    return allowed ? undefined : rootID
  })

  const prepare = Effect.fnUntraced(function* (request: SessionContext) {
    yield* instance.stopLock(request.sessionID, Effect.void)
    yield* logged("Looking for input")(dropIfEmpty(request))
    hideStatusLines(request)
    if (request.agent === REVIEWER_AGENT) isolate(request, reviewerSystem)
    const forbidden = yield* logged("Applying the goal")(applyGoal(request))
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
    request.agent === REVIEWER_AGENT
      ? Effect.die(new Error(NO_ANSWER.overflow))
      : Effect.sync(() => hideStatusLines(request)),
  )

  for (const name of ["title", "generate"] as const) {
    yield* ctx.session.hook(name, (request) => Effect.sync(() => hideStatusLines(request)))
  }

  yield* ctx.session.hook("retry", (retry) =>
    Effect.sync(() => {
      const { attempts, longestDelay } = REVIEWER_RETRIES
      if (retry.agent !== REVIEWER_AGENT || !retry.decision.retry) return
      if (retry.attempt > attempts || retry.decision.delay > longestDelay) {
        retry.decision = { retry: false }
      }
    }),
  )

  yield* ctx.agent.transform((agents) =>
    agents.update(REVIEWER_AGENT, (agent) => {
      agent.description = AGENT_DESCRIPTIONS[REVIEWER_AGENT]
      agent.mode = "subagent"
      agent.hidden = true
      agent.system = reviewerSystem
      agent.permissions = [DENY_ALL]
    }),
  )
})
