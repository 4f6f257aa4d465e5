import { relative, resolve } from "node:path"
import type { PermissionEvaluation } from "@opencode/plugin/effect/permission"
import type { SessionContext } from "@opencode/plugin/effect/session"
import { Effect, Schema } from "effect"
import { REVIEWER_AGENT, VIEWER_AGENT } from "../../domain/session.ts"
import { dataDirectory } from "../../layers/dataDirectory.ts"
import { withoutSecrets } from "../../layers/environment.ts"
import { GUARD_COMMAND } from "../../layers/OpenCode2Agents.ts"
import { DENY_ALL } from "../../layers/opencode2/conversation.ts"
import { guidance } from "../../programs/bot/material.ts"
import { askIssue, assignmentOf, guidanceFor, judgeOperation } from "../../programs/bot/worker.ts"
import { logged } from "../../programs/logged.ts"
import { BOT_TOOLS } from "../botTools.ts"
import { explained } from "./commands.ts"
import type { Instance } from "./Instance.ts"
import { isolate } from "./requestHooks.ts"
import { addTools, ToolError } from "./tools.ts"

const Questions = Schema.Struct({
  questions: Schema.Array(
    Schema.Struct({
      question: Schema.String,
      options: Schema.optionalKey(
        Schema.Array(
          Schema.Struct({ label: Schema.String, description: Schema.optionalKey(Schema.String) }),
        ),
      ),
    }),
  ),
})

const asText = ({ questions }: typeof Questions.Type): string =>
  questions
    .map(({ question, options = [] }) =>
      [
        `${question}\n`,
        ...options.map(
          ({ label, description }) => `- ${[label, description].filter(Boolean).join(": ")}`,
        ),
      ].join("\n"),
    )
    .join("\n\n")

const isWithin = (root: string, path: string): boolean =>
  !/^\.\.(?:[\\/]|$)/.test(relative(root, path))

/** What an instance adds in one of the bot's worktrees. A person's own session there gets none of it. */
export const registerBotGuards = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, lineage, run } = instance
  const { directory } = ctx.location

  const assigned = Effect.fnUntraced(function* (sessionID: string) {
    const { rootID } = yield* lineage.of(sessionID)
    const assignment = yield* assignmentOf(rootID)
    return assignment && { rootID, assignment }
  })

  const guide = Effect.fnUntraced(function* (request: SessionContext) {
    const found = yield* assigned(request.sessionID)
    if (found === undefined) {
      for (const { name } of BOT_TOOLS) delete request.tools[name]
      return
    }
    const { task, config } = found.assignment
    if (request.agent === VIEWER_AGENT)
      return isolate(request, yield* guidance("media", task.directory, config))
    delete request.tools["set_goal"]
    const text = yield* guidanceFor(found.rootID, found.assignment)
    if (text !== undefined) request.system.push({ type: "text", text })
  })

  const evaluate = Effect.fnUntraced(function* (request: PermissionEvaluation) {
    const { action, resources, effect: byUser } = request
    const found = yield* assigned(request.sessionID)
    if (found === undefined || byUser === "deny") return
    const roots = [directory, found.assignment.task.directory]
    const isInRepository = (resource: string): boolean =>
      roots.some((root) => isWithin(root, resolve(directory, resource)))
    const denial = yield* judgeOperation(
      found.rootID,
      found.assignment,
      { action, resources },
      { byUser, isInRepository },
    )
    request.effect = denial === undefined ? "allow" : "deny"
    request.message = denial
  })

  // The shell hook names no session, so this one guard holds for every shell in the worktree.
  yield* ctx.shell.hook("create.before", ({ env }) =>
    Effect.sync(() => {
      for (const [name, value] of Object.entries(withoutSecrets(dataDirectory(), directory, env))) {
        if (value === undefined) delete env[name]
        else env[name] = value
      }
    }),
  )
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
      : Effect.asVoid(run(logged("Guiding a worker")(guide(request)))),
  )
  yield* ctx.tool.hook("execute.before", ({ tool, input, sessionID }) =>
    tool !== "question"
      ? Effect.void
      : Effect.gen(function* () {
          const found = yield* assigned(sessionID)
          if (found === undefined) return
          const question = asText(yield* Schema.decodeUnknownEffect(Questions)(input))
          return yield* Effect.fail({ message: yield* askIssue(found.rootID, question) })
        }).pipe(
          explained,
          run,
          Effect.mapError(({ message }) => new ToolError({ message })),
        ),
  )
  yield* ctx.agent.transform((agents) =>
    agents.update(VIEWER_AGENT, (agent) => {
      agent.description = "Looks at attachments. inspect_media starts it; do not."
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
