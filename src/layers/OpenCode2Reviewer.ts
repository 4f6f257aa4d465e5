import { Clock, Effect, type Layer } from "effect"
import type { ModelRef } from "../domain/model.ts"
import { REVIEWER_AGENT } from "../domain/session.ts"
import type { Reviewer } from "../services/Reviewer.ts"
import { chosenVariant, inputTokensOf, reviewerOver, type Toolless } from "./hosting.ts"
import { failureOf } from "./opencode2/fate.ts"
import {
  DENY_ALL,
  type Host,
  type HostAgentID,
  type HostModel,
  ref,
  toHostModel,
} from "./opencode2/Host.ts"

export const toolless = ({ ctx, call }: Host): Toolless => ({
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
})

const toModelRef = (model: Pick<HostModel, "id" | "providerID" | "variant">): ModelRef => ({
  providerID: model.providerID,
  modelID: model.id,
  variant: chosenVariant(model.variant),
})

export const layer = (host: Host): Layer.Layer<Reviewer> => {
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

  return reviewerOver(toolless(host), candidates)
}
