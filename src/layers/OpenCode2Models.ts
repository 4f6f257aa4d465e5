import { Clock, Effect, Predicate } from "effect"
import type { ModelRef } from "../domain/model.ts"
import { REVIEWER_AGENT } from "../domain/session.ts"
import {
  chosenVariant,
  inputTokensOf,
  type ModelLayers,
  modelLayers,
  NEVER_PUBLISH,
} from "./hosting.ts"
import {
  DENY_ALL,
  failureOf,
  type Host,
  type HostAgentID,
  type HostModel,
  ref,
  toHostModel,
} from "./opencode2/Host.ts"

const toModelRef = (model: Pick<HostModel, "id" | "providerID" | "variant">): ModelRef => ({
  providerID: model.providerID,
  modelID: model.id,
  variant: chosenVariant(model.variant),
})

/** A command that only an instance with the bot's guards in place has. */
export const GUARD_COMMAND = "steward-guarded"

const loadConfig = Effect.promise(() => import("./opencode2/worktreeConfig.ts"))

export const layers = (host: Host): ModelLayers => {
  const { ctx, call } = host

  const candidates = Effect.fn("Reviewer.candidates")(function* (sessionID: string) {
    const { data: models } = yield* call(ctx.model.list())
    const { data: agents } = yield* call(ctx.agent.list())
    const session = yield* call(ctx.session.get(ref(sessionID)))
    const pinned = agents.find((agent) => agent.id === REVIEWER_AGENT)?.model
    const parent =
      session.model ??
      // The host lists the default agent first.
      agents.find((agent) => agent.id === (session.agent ?? agents[0]?.id))?.model ??
      (yield* call(ctx.model.default())).data
    return {
      catalog: models.map(({ providerID, id, variants, limit, cost }) => ({
        providerID,
        modelID: id,
        variants: variants.map((variant) => variant.id),
        inputTokens: inputTokensOf(limit),
        isFree: cost.every(({ input }) => input === 0),
      })),
      pinned: pinned && toModelRef(pinned),
      parent: parent ? toModelRef(parent) : undefined,
    }
  })

  return modelLayers({
    candidates,
    create: ({ parentID, model, agent, title }) =>
      call(
        ctx.session.create({
          ...(parentID === undefined
            ? { location: { directory: ctx.location.directory } }
            : { parentID: ref(parentID).sessionID }),
          title,
          agent: agent as HostAgentID,
          model: toHostModel(model),
          // Only a session's own rules outrank the user's config.
          permissions: [DENY_ALL],
        }),
      ).pipe(Effect.map(({ id }) => id)),
    stop: (id) => call(ctx.session.interrupt(ref(id))),
    send: Effect.fnUntraced(function* (id, { model }, message) {
      yield* call(ctx.session.prompt({ ...ref(id), ...message }))
      yield* call(ctx.session.wait(ref(id)))
      const messages = yield* call(ctx.session.context(ref(id)))
      const sinceAsked = messages.slice(messages.findLastIndex(({ type }) => type === "user"))
      const step = sinceAsked.findLast((it) => it.type === "assistant")
      const error = sinceAsked.findLast((it) => it.type === "idle")?.error ?? step?.error
      const texts = step?.content.flatMap((it) => (it.type === "text" ? it.text : [])) ?? []
      return {
        isCompacted: messages.some(({ type }) => type === "compaction"),
        failure: error && failureOf(error, yield* Clock.currentTimeMillis),
        asked: messages.flatMap((it) => (it.type === "user" ? it.text : [])).join("\n"),
        lastStep: step && { model, tokens: step.tokens, finish: step.finish, text: texts.join("") },
      }
    }),

    usages: (sessionID) => Effect.map(call(ctx.session.get(ref(sessionID))), (usage) => [usage]),
    remove: (sessionID) => call(ctx.session.remove(ref(sessionID))),
    equip: (home) =>
      Effect.flatMap(loadConfig, ({ writeWorktreeConfig }) => writeWorktreeConfig(host, home)),
    openWorker: ({ id, directory, title, model, agent }) =>
      Effect.asVoid(
        call(
          ctx.session.create({
            id: ref(id).sessionID,
            title,
            location: { directory: directory as typeof ctx.location.directory },
            model: model && toHostModel(model),
            agent: agent as NonNullable<Parameters<typeof ctx.session.create>[0]>["agent"],
            permissions: NEVER_PUBLISH.map((resource) => ({
              action: "shell",
              resource,
              effect: "deny",
            })),
          }),
        ),
      ),
    isGuarded: (sessionID) =>
      ctx.session.command({ ...ref(sessionID), name: GUARD_COMMAND, text: "" }).pipe(
        Effect.as(true),
        Effect.catchIf(Predicate.isTagged("Command.NotFoundError"), () => Effect.succeed(false)),
        call,
      ),
  })
}
