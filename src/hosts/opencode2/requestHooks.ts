import { Effect } from "effect"
import type { SessionContext, SessionRequest } from "@opencode/plugin/effect/session"
import { isOwnMessage, isStatusLine, REVIEWER_AGENT } from "../../domain/session.ts"
import { SECOND } from "../../domain/time.ts"
import { DENY_ALL } from "../../layers/OpenCode2Reviewer.ts"
import { clearRequest } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Sessions } from "../../services/Sessions.ts"
import type { Instance } from "./Instance.ts"

/** The host would retry for longer than a review may take, and the true cause would be lost. */
const REVIEWER_RETRIES = { attempts: 3, longestDelay: 20 * SECOND }
const TIME_TO_STOP = "10 seconds"

const hideStatusLines = (request: SessionRequest): void => {
  request.messages = request.messages.filter((message) => !isStatusLine(message.id))
}

/** The worker can write AGENTS.md and agent files, and the host would add both. */
const isolateReviewer = (request: SessionContext, system: string): void => {
  request.system = [{ type: "text", text: system }]
  request.messages = request.messages.filter((message) => message.role !== "system")
  request.tools = {}
}

export const registerRequestHooks = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, lineage, run } = instance
  const sessions = yield* Sessions
  const scope = yield* Effect.scope
  const reviewerSystem = (yield* Prompts).render("reviewer/system", {})

  const applyGoal = Effect.fnUntraced(function* (request: SessionContext) {
    const { rootID } = yield* lineage.of(request.sessionID)
    const { allowed, brief } = yield* clearRequest({
      rootID,
      fromRoot: rootID === request.sessionID,
      agent: request.agent,
      ownMessage: isOwnMessage(request.messages.findLast(({ role }) => role === "user")?.id),
    })
    if (brief !== undefined) request.system.push({ type: "text", text: brief })
    if (allowed) return
    // The interrupt ends this very fiber, so it has to come from another one.
    yield* Effect.forkIn(logged("Stopping a session")(sessions.stop(rootID)), scope)
    yield* Effect.sleep(TIME_TO_STOP)
    return yield* Effect.interrupt
  })

  yield* ctx.session.hook("context", (request) =>
    Effect.suspend(() => {
      const reply = instance.replies.get(request.sessionID)
      // An execution's error is the only text that `opencode run` prints with no model request.
      if (instance.replies.delete(request.sessionID)) return Effect.die(new Error(reply))
      instance.running.add(request.sessionID)
      hideStatusLines(request)
      if (request.agent === REVIEWER_AGENT) isolateReviewer(request, reviewerSystem)
      return Effect.asVoid(run(logged("Applying the goal")(applyGoal(request))))
    }),
  )

  for (const name of ["compaction", "title", "generate"] as const) {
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
      agent.description = "Judges a goal's evidence. Steward starts it; do not."
      agent.mode = "subagent"
      agent.hidden = true
      agent.system = reviewerSystem
      agent.permissions = [DENY_ALL]
    }),
  )
})
