import type { PermissionEvaluation } from "@opencode/plugin/effect/permission"
import { Effect } from "effect"
import { REVIEWER_AGENT, VIEWER_AGENT } from "../../domain/session.ts"
import { GUARD_COMMAND } from "../../layers/OpenCode2Agents.ts"
import { DENY_ALL } from "../../layers/opencode2/conversation.ts"
import { logged } from "../../programs/logged.ts"
import { AGENT_DESCRIPTIONS } from "../agents.ts"
import { guide, judge, postOf, redirectQuestion } from "../botGuards.ts"
import { BOT_TOOLS } from "../botTools.ts"
import { explained } from "../commands.ts"
import type { Instance } from "./Instance.ts"
import { toRequest } from "./request.ts"
import { addTools, ToolError } from "./tools.ts"

/** What an instance adds in one of the bot's worktrees. A person's own session there gets none of it. */
export const registerBotGuards = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, lineage, run } = instance
  const { directory } = ctx.location

  const evaluate = Effect.fnUntraced(function* (request: PermissionEvaluation) {
    const { action, resources, effect: byUser } = request
    const found = yield* postOf(lineage, request.sessionID)
    if (found === undefined || byUser === "deny") return
    const denial = yield* judge(found, directory, { action, resources }, byUser)
    request.effect = denial === undefined ? "allow" : "deny"
    request.message = denial
  })

  yield* ctx.permission.hook("evaluate", (request) =>
    run(
      Effect.catchCause(evaluate(request), (cause) => {
        request.effect = "deny"
        return Effect.logError("Judging a permission request failed", cause)
      }),
    ),
  )
  yield* ctx.session.hook("context", (request) =>
    request.agent === REVIEWER_AGENT
      ? Effect.void
      : Effect.asVoid(run(logged("Guiding a worker")(guide(lineage, toRequest(request))))),
  )
  yield* ctx.tool.hook("execute.before", ({ tool, input, sessionID }) =>
    tool !== "question"
      ? Effect.void
      : Effect.gen(function* () {
          const found = yield* postOf(lineage, sessionID)
          if (found === undefined) return
          return yield* redirectQuestion(found, input)
        }).pipe(
          explained,
          run,
          Effect.mapError(({ message }) => new ToolError({ message })),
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
  yield* addTools(instance, BOT_TOOLS)
  yield* ctx.command.transform((commands) =>
    commands.add({
      name: GUARD_COMMAND,
      description: "Shows the bot that its guards are in place here",
      execute: () => Effect.void,
    }),
  )
})
