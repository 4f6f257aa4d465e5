import type { PermissionEvaluation } from "@opencode/plugin/effect/permission"
import { Effect } from "effect"
import { VIEWER_AGENT } from "../../domain/session.ts"
import { GUARD_COMMAND } from "../../layers/OpenCode2Agents.ts"
import { DENY_ALL } from "../../layers/opencode2/conversation.ts"
import { AGENT_DESCRIPTIONS } from "../agents.ts"
import type { Guards } from "../botGuards.ts"
import type { Instance } from "./Instance.ts"

/** Puts the host's permission requests to the bot's guards, and adds what a worktree needs. */
export const registerWorktreeHooks = Effect.fnUntraced(function* (
  { ctx, run }: Instance,
  guards: Guards,
) {
  const evaluate = Effect.fnUntraced(function* (request: PermissionEvaluation) {
    const { action, resources, effect: byUser } = request
    if (byUser === "deny") return
    const ruling = yield* guards.judge(request.sessionID, { action, resources }, byUser)
    if (ruling === undefined) return
    request.effect = ruling.denial === undefined ? "allow" : "deny"
    request.message = ruling.denial
  })

  yield* ctx.permission.hook("evaluate", (request) =>
    run(
      Effect.catchCause(evaluate(request), (cause) => {
        request.effect = "deny"
        return Effect.logError("Judging a permission request failed", cause)
      }),
    ),
  )
  yield* ctx.agent.transform((agents) =>
    agents.update(VIEWER_AGENT, (agent) => {
      agent.description = AGENT_DESCRIPTIONS[VIEWER_AGENT]
      agent.mode = "subagent"
      agent.hidden = true
      agent.permissions = [DENY_ALL]
    }),
  )
  yield* ctx.command.transform((commands) =>
    commands.add({
      name: GUARD_COMMAND,
      description: "Shows the bot that its guards are in place here",
      execute: () => Effect.void,
    }),
  )
})
